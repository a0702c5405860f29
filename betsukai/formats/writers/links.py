"""Writing a puzzle as one line that opens it: a puzz.link URL, or one of Tatham's game ids."""

from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle

_PUZZ_LINK = "https://puzz.link/p?"


def to_url(puzzle: Puzzle) -> str:
    url = declared(puzzle.genre).url
    assert url
    size = f"{puzzle.width - url.margin}/{puzzle.height - url.margin}"
    # A full stop at its end would be taken for the end of a sentence.
    body = url.write(puzzle)
    return f"{_PUZZ_LINK}{url.types[0]}/{size}/{body}{'/' * body.endswith('.')}"


def to_tatham(puzzle: Puzzle) -> str:
    game_id = declared(puzzle.genre).game_id
    assert game_id
    return game_id.write(puzzle)


def url_lacks(puzzle: Puzzle) -> str | None:
    """What this puzzle has that a URL can't say."""
    url = declared(puzzle.genre).url
    return url.lacks(puzzle) if url else "its rules"


def tatham_lacks(puzzle: Puzzle) -> str | None:
    game_id = declared(puzzle.genre).game_id
    return game_id.lacks(puzzle) if game_id else "its rules"
