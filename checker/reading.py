"""Reading puzzles, and vouching that nothing their files say in words would change a verdict."""

from collections.abc import Iterable, Iterator
from itertools import islice

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Entry
from betsukai.formats.sources import Found, Reading, Source, puzzles_in, puzzles_in_text
from betsukai.model.puzzle import Puzzle

_AS_IT_COMES = Reading()


def load(
    source: Source,
    *,
    genre: str | None = None,
    format: str | None = None,
    ignore_text: bool = False,
) -> list[Puzzle]:
    """All the puzzles in a file, a folder, a URL or game id, or on standard input (`-`).

    The format and the genre are recognised by content, and needed only where that is ambiguous.
    A puzzle whose text may add a rule is refused, unless `ignore_text`.
    """
    return _all(find(source, Reading(genre, format, ignore_text)))


def parse(
    text: str, *, genre: str | None = None, format: str | None = None, ignore_text: bool = False
) -> list[Puzzle]:
    """All the puzzles in a text. Unlike `load`, this never opens a file."""
    reading = Reading(genre, format, ignore_text)
    return _all(_vouched(puzzles_in_text(text, reading), reading))


def find(source: Source, reading: Reading = _AS_IT_COMES) -> Iterator[Found | InputError]:
    """Each puzzle in turn, or in its place the reason that it can't be read."""
    return _vouched(puzzles_in(source, reading), reading)


def only(source: Source, reading: Reading) -> Found:
    """The puzzle in a source that must have just one."""
    first, *more = islice(all_readable(find(source, reading)), 2)
    if more:
        raise InputError(f"{more[0].location}: a second puzzle, and this command takes one")
    return first


def all_readable(items: Iterable[Found | InputError]) -> Iterator[Found]:
    """Raises the reason for the first that is not."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        yield item


def _all(items: Iterable[Found | InputError]) -> list[Puzzle]:
    return [found.entry.puzzle for found in all_readable(items)]


def _vouched(items: Iterable[Found | InputError], reading: Reading) -> Iterator[Found | InputError]:
    for item in items:
        if not isinstance(item, InputError) and (caveat := item.entry.caveat):
            where = f"{item.name}: " * bool(item.name) + f"line {item.entry.line}"
            if not (reading.ignore_text or (caveat.is_in_words and _is_settled(item.entry))):
                item = InputError(f"{where}: {caveat.text}; --ignore-text goes on without it")
        yield item


def _is_settled(entry: Entry) -> bool:
    """Whether the file's own solution is the only one, so that no further rule is needed."""
    from betsukai.checker.verdict import check

    puzzle, answer = entry.puzzle, entry.answer
    if not answer or puzzle.broken_rule(answer):
        return False
    return check(puzzle, proof="fastest", grade=False, solution=answer).verdict == "unique"
