"""Changes by kernels that take a sketch no further from its genre's taste."""

from typing import Any

from betsukai.generator.patched import register
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch, vary
from betsukai.runtime.chance import below
from betsukai.runtime.jit.kernel import by_genre, entry, implements

_TRIES, _MENDS_A_CELL = 6, 20


@by_genre
def change(trials: Any, row: int, column: int, is_eased: int) -> bool:
    """Change the TRIAL at or near a cell. False if it can't be, and then it may be left spoilt."""
    raise NotImplementedError


@by_genre
def excess(trials: Any) -> int:
    """How far the TRIAL is from looking right."""
    raise NotImplementedError


def register_tasteful(kind: type) -> None:
    """For a NamedTuple that also has a `stream`, and implements those two."""
    register(kind)
    implements(vary, kind)(_vary)


def _vary(trials: Any, row: int, column: int, is_eased: int, seed: int) -> bool:
    trials.stream[0], allowed = seed, excess(trials)
    copy_sketch(trials, TRIAL, BEFORE)
    for _ in range(_TRIES):
        is_made = change(trials, row, column, is_eased)
        if is_made and (is_eased or excess(trials) <= allowed):
            return True
        copy_sketch(trials, BEFORE, TRIAL)
        if not is_made:
            break
    return False


@entry
def mend(trials: Any, width: int, height: int) -> bool:
    """Change the TRIAL until it looks right, or for long enough. Gives whether it does."""
    stream = trials.stream
    for _ in range(_MENDS_A_CELL * width * height):
        if not excess(trials):
            return True
        vary(trials, below(stream, height), below(stream, width), 0, below(stream, 1 << 30))
    return False
