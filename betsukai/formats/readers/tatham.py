"""The ids of Tatham's games, alone or in a saved game."""

import re
from contextlib import suppress

from betsukai.errors import InputError, other_rules
from betsukai.formats.answers.saved_games import progress_in
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import refuse_as_loopys
from betsukai.formats.readers.entry import Entry
from betsukai.genres import GENRES, declared
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.links.tatham import Description, GameId
from betsukai.model.english import listed

SAVE = re.compile("SAVEFILE:")
# A lone number needs letters in its body, or a time such as 12:30 would be an id.
_LETTERED = r":(?:[0-9_]*[a-z]|_[0-9_]*,[a-z]|[0-9,]*[0-9][URDL]|(?:[0-9]{1,2},){9}|(?:[0-9]?/){8})"
GAME_ID = re.compile(
    rf"(?P<first>[0-9]{{1,12}})(?:x(?P<second>[0-9]{{1,12}})|(?=[a-z][a-z0-9]*[:#]|{_LETTERED}))"
    r"(?P<flags>(?:[a-z][a-z0-9L]{0,16})?)(?P<mark>[:#])(?P<body>[0-9a-zA-Z_./,]+)"
)


def id_entry(game: re.Match[str], genre: str | None, program: str | None = None) -> Entry:
    """`program` is the game's name, if that is known. It may have several genres."""
    if game["mark"] == "#":
        raise InputError("this is a random seed, which only Tatham's own program can expand")
    first, second = int(game["first"]), int(game["second"] or game["first"])
    description = Description(first, second, game["flags"], game["body"])
    program = program or _program_before(game)
    games = {name: game_id for name, game_id in _games().items() if program in (None, game_id.game)}
    likely = [name for name, game_id in games.items() if game_id.looks_like(description)]
    if genre in games and (genre in likely or not likely or not re.search("[/_]", game["body"])):
        likely = [genre]
    if program and not likely:
        likely = [*games][:1]
    if likely[1:]:
        likely = [name for name in likely if _fits(games[name], description)] or likely
    if len(likely) != 1:
        names = listed(dict.fromkeys(games[name].game for name in likely or games), "or")
        cause = f"this id could be {names}'s" if likely else f"this is not an id of {names}"
        raise InputError(f"{cause}; name its genre with --genre")
    puzzle = games[likely[0]].read(description)
    if isinstance(puzzle, Slitherlink) and not (genre or program or game["flags"].startswith("t")):
        refuse_as_loopys(puzzle)
    return Entry(puzzle)


def _program_before(game: re.Match[str]) -> str | None:
    """The page that plays an id, or a word before it, names its game."""
    before = game.string[: game.start("first")].lower().replace(" ", "")
    names = {each.game.lower().replace(" ", ""): each.game for each in _games().values()}
    if (page := re.search(r"puzzles/\w+/(\w+)\.html", before)) and page[1] not in names:
        raise other_rules(f"Tatham's game {page[1]!r:.30}")
    return names.get(page[1] if page else re.sub(r"\W|html", "", before.rpartition("/")[2]))


def _fits(game_id: GameId, description: Description) -> bool:
    with suppress(InputError):
        return bool(game_id.read(description))
    return False


def _games() -> dict[str, GameId]:
    return {name: game_id for name in GENRES if (game_id := declared(name).game_id)}


def saved_entry(lines: list[Line]) -> Entry:
    """A line is a key, a length and a value. CPARAMS are the game's, and PARAMS the next one's."""
    pairs = [(f[1], f[2]) for line in lines if (f := re.match(r"(\w+) *:[0-9]+:(.*)", line.text))]
    fields = dict(pairs)
    name = fields.get("GAME", "").strip()
    if all(game_id.game != name for game_id in _games().values()):
        raise other_rules(f"Tatham's game {name!r:.30}")
    params = fields.get("CPARAMS") or fields.get("PARAMS", "")
    if not (game := GAME_ID.fullmatch(f"{params.strip()}:{fields.get('DESC', '').strip()}")):
        raise InputError("the saved game's PARAMS and DESC don't make an id")
    puzzle = id_entry(game, None, name).puzzle
    return Entry(puzzle, progress=progress_in(_games()[puzzle.genre], pairs, puzzle))
