"""Giving a real picture one solution, and a level: by drawing it another way, if that will do."""

from collections.abc import Iterable, Iterator
from itertools import islice, tee

from betsukai.generator.genres.nonogram.retouching import (
    gently_retouched,
    retouched,
    steps_for,
    untouched,
)
from betsukai.generator.pictures.picture import Picture, unseen_changes
from betsukai.generator.pictures.ways import Ways
from betsukai.generator.proposal import Proposal, at_most
from betsukai.model.grades import EXPERT, EXTREME, HARD, MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

_MOST_TO_RETOUCH = 3
_MORE_IN_OWN = 3  # times as many gentle changes, since a user's picture has no stand-in
_WAYS_TO_SHARE_STEPS = 8


def drafts_of(
    picture: Picture, level: int | None, stream: Stream, budget: Budget
) -> Iterator[Proposal]:
    """Puzzles of a picture at a level, or at any, beginning with those that are truest to it."""
    steps, ways = steps_for(picture), Ways(picture)

    def as_drawn(drawn: Iterable[Picture], *solvers: int) -> Iterator[Proposal | None]:
        """With no level to meet, a way that a weaker solver finishes is the fairer puzzle."""
        solvers = solvers if level is None else (level,)
        for solver, copy in zip(solvers, tee(drawn, len(solvers)), strict=True):
            for way in copy:
                if budget.exhausted:
                    return
                with at_most(budget, steps if way is picture else steps // _WAYS_TO_SHARE_STEPS):
                    draft = untouched(way, solver, level is not None, budget)
                yield draft

    def touched_up(most: int) -> Iterator[Proposal | None]:
        for way in islice(ways.refitted(), _MOST_TO_RETOUCH if level != EXTREME else 0):
            with at_most(budget, steps // _MOST_TO_RETOUCH):
                draft = gently_retouched(way, level, min(most, way.most_changes), stream, budget)
            yield draft

    def of_library() -> Iterator[Proposal | None]:
        yield from as_drawn(ways.refitted(), MEDIUM, HARD)
        yield from as_drawn(ways.restyled(), MEDIUM, HARD)
        if level is None:
            yield from as_drawn(ways.refitted(), EXPERT)
        yield from touched_up(picture.most_changes)

    def of_own() -> Iterator[Proposal | None]:
        yield from as_drawn([picture], EXTREME)
        yield from as_drawn(islice(ways.refitted(), 1, None), MEDIUM, EXPERT)
        yield from touched_up(_MORE_IN_OWN * unseen_changes(picture.width, picture.height))
        yield from as_drawn(ways.restyled(), MEDIUM, EXPERT)
        while level != EXTREME and (draft := retouched(picture, level, stream, budget)):
            yield draft

    return filter(None, of_own() if picture.is_users_own else of_library())
