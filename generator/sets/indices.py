"""Which record goes at each index of a set. Workers make them; the order is settled here."""

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from betsukai.errors import ShortfallError
from betsukai.formats.record import parse_json, stored_record, to_json
from betsukai.formats.statistics import Measures, measures_of
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.sets.excluded import NEW, Exclusion
from betsukai.generator.sets.one_puzzle import Candidate, candidates, proved
from betsukai.generator.sets.request import Request
from betsukai.model.grades import DIFFICULTIES, EXPERT, HARD
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import new_stream
from betsukai.runtime.parallel import Workers

if TYPE_CHECKING:
    from betsukai.generator.pictures.album import Album

IsTaken = Callable[[str], bool]

_log = logging.getLogger("betsukai")

_MOST_MISSES = 60  # so many of a theme's pictures in a row, and the rest are unlikely to do better
_MOST_OLD_ANSWERS = 20  # in a row, for one puzzle


class Made(NamedTuple):
    """A record in the form that is cheapest to send from a worker and store."""

    line: bytes
    puzzle_id: str
    measures: Measures


def at_random(
    request: Request,
    indices: range,
    is_taken: IsTaken,
    workers: Workers,
    deadline: float,
    excluded: Exclusion,
) -> Generator[Made, None, None]:
    """Each index has a stream of its own."""
    work = partial(_at_index, request)
    with closing(workers.map_within(work, indices, len(indices), deadline)) as results:
        for index, made in zip(indices, results, strict=True):
            if made is None:
                raise ShortfallError(_no_such_level(*request.part_at(index)))
            # Workers don't know what came before. Going on along the same stream from here gives
            # what a single job would have.
            if is_taken(made.puzzle_id) or (excluded.names and _has_old_answer(made, excluded)):
                again = partial(work, is_taken=is_taken, likeness=excluded.likeness)
                [made] = Workers().map_within(again, [index], 1, deadline)
            if made is None:
                raise ShortfallError(_no_more(*request.part_at(index)))
            yield made


def from_album(
    request: Request,
    indices: range,
    is_taken: IsTaken,
    workers: Workers,
    deadline: float,
    albums: list["Album"],
    stored: list[Record],
) -> Generator[Made, None, None]:
    """Each index takes the next unused picture that can be given its size and level.

    What comes of a picture depends only on it, those and the seed. So workers can run ahead,
    and the titles of the stored records are all that is needed to go on.
    """

    def kind_at(index: int) -> tuple[int, int]:
        return index % len(albums), request.order(index).level

    used = {record.puzzle.title for record in stored}
    latest = {kind_at(index): each.puzzle.title for index, each in enumerate(stored)}

    def of_kind(index: int) -> Generator[Made, None, None]:
        album, (part, within) = albums[index % len(albums)], request.part_at(index)
        # Those before the latest have mostly failed already, but a set may be older than the album.
        before = latest.get(kind_at(index))
        passed = set(album.titles[: album.titles.index(before)] if before in album.titles else ())
        pictures: Iterator[Picture] = (album.picture(t) for t in album.titles if t not in used)
        misses, work = 0, partial(_of_picture, part, within)
        with closing(workers.map_within(work, pictures, len(indices), deadline)) as results:
            for title, made in results:
                if title in used:
                    continue
                if made and not is_taken(made.puzzle_id):
                    if title in album.makeshifts and used.isdisjoint(album.makeshifts):
                        _log.warning(_makeshifts_follow(part, len(used)))
                    used.add(title)
                    misses = 0
                    yield made
                elif title in passed:
                    continue
                elif not request.theme:
                    _log.warning(f"Passed over {title}: {_why_not(part, within, made)}")
                elif not made and (misses := misses + 1) == _MOST_MISSES:
                    return

    with ExitStack() as stack:
        by_kind: dict[tuple[int, int], Iterator[Made]] = {}
        for index in indices:
            if (kind := kind_at(index)) not in by_kind:
                by_kind[kind] = stack.enter_context(closing(of_kind(index)))
            if not (made := next(by_kind[kind], None)):
                raise ShortfallError(_run_out(request, index, used >= set(albums[kind[0]].titles)))
            yield made


def _has_old_answer(made: Made, excluded: Exclusion) -> bool:
    record = stored_record(parse_json(made.line))
    return excluded.likeness(record.puzzle, record.solution or ()) != NEW


def _at_index(
    request: Request,
    index: int,
    budget: Budget,
    is_taken: IsTaken = lambda _: False,
    likeness: Callable[[Puzzle, Grid], int] = lambda puzzle, solution: NEW,
) -> Made | None:
    """The first candidate with a new answer. If the size has run out of those, the least like."""
    stream, old = new_stream(request.seed, request.stream_key, index), []
    for each in candidates(request, request.order(index), stream, budget, is_taken):
        if (like := likeness(each.puzzle, each.solution)) == NEW:
            return _packed(each, request, budget)
        old.append((like, each))
        if len(old) == _MOST_OLD_ANSWERS:
            break
    return _packed(min(old, key=itemgetter(0))[1] if old else None, request, budget)


def _of_picture(
    request: Request, index: int, picture: Picture, budget: Budget
) -> tuple[str, Made | None]:
    if (most := request.max_changes) is not None:
        most = most if picture.is_users_own else min(most, picture.most_changes)
        picture = picture._replace(most_changes=most)
    order = request.order(index)
    order = order._replace(width=picture.width, height=picture.height, picture=picture)
    stream = new_stream(request.seed, order.level, *picture.title.encode())
    return picture.title, _packed(
        next(candidates(request, order, stream, budget), None), request, budget
    )


def _packed(candidate: Candidate | None, request: Request, budget: Budget) -> Made | None:
    record = candidate and proved(candidate, request, budget)
    budget.raise_if_stopped()  # a solver that was stopped may have led to another puzzle
    if not record:
        return None
    return Made(to_json(record).encode() + b"\n", record.puzzle.id, measures_of(record))


def _wanted(request: Request, index: int) -> str:
    level = f"{DIFFICULTIES[request.order(index).level]} " if request.difficulty else ""
    size = "" if request.images else f"{request.width}x{request.height} "
    band = " with a score from {:g} to {:g}".format(*request.score) if request.score else ""
    clues = " of {} to {} clues".format(*request.clues) if request.clues else ""
    return f"{level}{size}{request.genre}{clues}{band}"


def _other_level(request: Request) -> str:
    if request.score:
        return " or another band"
    return " or another difficulty" if request.difficulty else ""


def _no_such_level(request: Request, index: int) -> str:
    if request.pattern:
        return (
            f"found no {_wanted(request, index)} with this pattern within the step budget; "
            f"try a pattern with more clues and smaller gaps{_other_level(request)}"
        )
    if request.technique:
        wanted = f"{_wanted(request, index)} whose hardest technique is {request.technique}"
        return f"found no {wanted} within the step budget; try another seed, or no symmetry"
    looser = ", no symmetry" if request.symmetry not in (None, "none") else ""
    looser += ", fewer colours" if request.colours else ""
    looser += ", a wider --clues" if request.clues else ""
    looser += (
        ", --no-fair"
        if request.fair is None and request.order(index).level in (HARD, EXPERT)
        else ""
    )
    found = dict.fromkeys((request.difficulty or ())[:index])
    found.pop(DIFFICULTIES[request.order(index).level], None)
    other = f" or --difficulty {','.join(found)}" if found else _other_level(request)
    return (
        f"found no {_wanted(request, index)} within the step budget; "
        f"try another size{looser}{other}"
    )


def _no_more(request: Request, index: int) -> str:
    larger = "a larger pattern" if request.pattern else "a larger size"
    return (
        f"found no new {_wanted(request, index)} within the step budget, only repeats; "
        f"try {larger}, fewer puzzles{_other_level(request)}"
    )


def _why_not(request: Request, index: int, made: Made | None) -> str:
    if made:
        return "its puzzle is a repeat"
    looser = "" if request.max_changes is None else "; try a larger --max-changes"
    return f"found no unique {_wanted(request, index)} close enough to the picture{looser}"


def _makeshifts_follow(request: Request, count: int) -> str:
    return (
        f"warning: the pictures that suit {request.width}x{request.height} have run out after "
        f"{count}, and the rest read better at another size; see `betsukai themes`"
    )


def _run_out(request: Request, index: int, all_used: bool) -> str:
    source = f"the theme {request.theme} has" if request.theme else "the images have"
    if all_used:
        more = "another theme" if request.theme else "more images"
        return f"{source} run out after {index}, as none is used twice; try {more} or a smaller -n"
    ran_out = f"{source} run out after {index}: found no other" if index else "found no"
    return (
        f"{ran_out} picture that makes a new, unique {_wanted(*request.part_at(index))} "
        f"without being spoilt; try another size{_other_level(request)}"
    )
