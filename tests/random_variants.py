"""Small variant Sudokus with rules of any kind: most true of some grid, and a few not."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from random_puzzles import full_grid

from betsukai import InputError, Variant, count_solutions, solve
from betsukai.model.clues.variants.kinds import KINDS, NEGATED, usual_value
from betsukai.model.clues.variants.rule import Rule, groups_of, is_on
from betsukai.model.clues.variants.spots import as_answered, places_for

JIGSAW = [[0, 0, 1, 1], [2, 0, 3, 1], [2, 0, 3, 1], [2, 2, 3, 3]]


def walk(rng, side, length):
    cells = [(rng.randrange(side), rng.randrange(side))]
    for _ in range(length - 1):
        y, x = cells[-1]
        near = product((y - 1, y, y + 1), (x - 1, x, x + 1))
        cells += rng.sample([at for at in near if is_on(at, side) and at not in cells] or [None], 1)
        if cells[-1] is None:
            return tuple(cells[:-1])
    return tuple(cells)


def any_rule(rng, kind, side):
    anchor, digits = KINDS[kind].anchor, range(1, side + 1)
    cells, value = walk(rng, side, rng.randint(2, 5)), usual_value(kind, side)
    if anchor == "grid":
        return Rule(kind, digits=rng.choice([(2,), (2, 3)]) * (kind == "negative-ratio"))
    if anchor in ("edge", "row", "diagonal"):
        value = rng.choice([5, 10] if kind == "xv" else digits if anchor != "edge" else [value, 3])
        return rng.choice(places_for(kind, side))._replace(value=value)
    if anchor == "cell":
        return Rule(kind, cells[:1], digits=tuple(rng.sample(digits, 2)) * (kind == "candidates"))
    if anchor == "corner":
        y, x = rng.randrange(side - 1), rng.randrange(side - 1)
        held = tuple(rng.choices(digits, k=rng.randint(1, 4)))
        return Rule(kind, tuple(product((y, y + 1), (x, x + 1))), digits=held)
    if kind == "clone":
        return Rule(kind, cells[:2] + walk(rng, side, 2), split=2)
    if kind == "arrow":
        return Rule(
            kind, *[(walk(rng, side, 7), None, (), 2), (cells, None, (), 1)][rng.random() < 0.7]
        )
    if kind == "extra-region":
        return Rule(kind, walk(rng, side, side))
    if kind == "killer":
        value = rng.choice([None, rng.randint(3, 12), rng.randint(3, 12)])
    is_few = kind in ("maximum", "minimum") or kind.endswith("indexer")
    return Rule(kind, cells[: rng.randint(1, 2)] if is_few else cells, value)


def variant_with(kinds, rng):
    """It has fewer than 40 solutions."""
    sides = [6] if "entropic" in kinds else [4] if "windoku" in kinds else [4, 4, 6]
    side = rng.choice(sides)
    regions = JIGSAW if side == 4 and rng.random() < 0.2 else None
    puzzle = Variant(["." * side] * side, regions=regions)
    grid = (
        rng.choice(solve(puzzle, solver="search", limit=30))
        if regions
        else full_grid(rng, side // 2, 2)
    )
    for kind in sorted(kinds, key=lambda kind: KINDS[kind].anchor != "grid"):
        for _ in range(1 if KINDS[kind].anchor == "grid" else rng.randint(1, 3)):
            puzzle, grid = _with_one_more(puzzle, grid, kind, rng)
    cells, tokens = rng.sample(range(side * side), side * side), puzzle.tokens
    for at in cells:
        if count_solutions(puzzle, limit=40) < rng.choice([2, 10, 40]) and (
            side == 4 or tokens.count(".") < 25
        ):
            break
        tokens[at] = rng.choice(grid[0]) if rng.random() < 0.02 else "".join(grid)[at]
        puzzle = puzzle.with_tokens(tokens)
    return puzzle


def _with_one_more(puzzle, grid, kind, rng):
    side, is_wild = puzzle.width, rng.random() < 0.08
    for attempt in reversed(range(200)):
        with suppress(InputError):
            rule = any_rule(rng, kind, side)
            more = replace(puzzle, rules=(*puzzle.rules, rule))
            if KINDS[kind].anchor == "grid" or groups_of(rule, puzzle):
                marks = [m for name in NEGATED.get(kind, ()) for m in places_for(name, side)]
                true = [each for mark in marks for each in as_answered(mark, more, grid)]
                more = replace(more, rules=(*more.rules, *true))
                others = (
                    solve(more, solver="search", limit=20) if more.broken_rule(grid) else [grid]
                )
                return more, rng.choice(others or [grid])
            for true in [rule] if is_wild or not attempt else as_answered(rule, puzzle, grid):
                return replace(puzzle, rules=(*puzzle.rules, true)), grid
    return puzzle, grid
