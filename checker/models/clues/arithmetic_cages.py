"""Cages with operations for CP-SAT. A product is a sum for each prime."""

from math import prod

from betsukai.checker.models.latin import digits_in
from betsukai.checker.models.model import FALSE, Model
from betsukai.model.clues.cages import Cage
from betsukai.model.latin import Latin

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23)


def add(model: Model, puzzle: Latin, cages: tuple[Cage, ...]) -> None:
    for cage in cages:
        guard, target = model.guard(cage.place), cage.target
        cells = [dict(enumerate(digits_in(model, puzzle, cell), 1)) for cell in cage.cells]
        digit_of = {literal: digit for cell in cells for digit, literal in cell.items()}
        if cage.op == "*" and (
            not target or prod(p ** _power(p, target) for p in _PRIMES) != target
        ):
            model.any_of(FALSE, ~guard)
        elif len(cells) == 2:
            for own, other in (cells, cells[::-1]):
                for digit, literal in own.items():
                    fitting = (other[d] for d in other if _make(cage, *sorted((d, digit))))
                    model.any_of(~guard, ~literal, *fitting)
        elif cage.op == "+":
            model.total(target, digit_of, guard)
        else:
            for prime in _PRIMES:
                powers = {literal: _power(prime, digit) for literal, digit in digit_of.items()}
                model.total(_power(prime, target), powers, guard)


def _make(cage: Cage, low: int, high: int) -> bool:
    if cage.op == "/":
        return low * cage.target == high
    return {"+": low + high, "*": low * high, "-": high - low}[cage.op] == cage.target


def _power(prime: int, number: int) -> int:
    return 0 if number % prime else 1 + _power(prime, number // prime)
