"""Game ids from Tatham's Loopy, Pattern and Solo, alone or in a saved game."""

import re
from collections.abc import Callable, Iterator, Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.clues import clue_in, nonogram_entry
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, number_in, parts
from betsukai.formats.readers.names import other_rules
from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import BLANK, check_size, split_rows
from betsukai.puzzles.slitherlink import CLUES, Slitherlink
from betsukai.puzzles.sudoku import DIGITS, Sudoku

# A lone number needs letters in its body, or a time such as 12:30 would be an id.
GAME_ID = re.compile(
    r"(?P<first>[0-9]{1,12})(?:x(?P<second>[0-9]{1,12})|(?=[a-z][a-z0-9]*[:#]|:[0-9_]*[a-z]))"
    r"(?P<flags>(?:[a-z][a-z0-9]{0,12})?)(?P<mark>[:#])(?P<body>[0-9a-zA-Z_./,]+)"
)
_GAMES = {"Loopy": "slitherlink", "Pattern": "nonogram", "Solo": "sudoku"}
_SOLO_VARIANTS = {"k": "killer Sudoku", "j": "jigsaw Sudoku", "x": "diagonal Sudoku"}
_FOR_GENERATING = re.compile(r"d[a-z]|md?[248]|r[24]|a")


def id_entry(game: re.Match[str], genre: str | None) -> Entry:
    if game["mark"] == "#":
        raise InputError("this is a random seed, which only Tatham's own program can expand")
    first, second = int(game["first"]), int(game["second"] or game["first"])
    flags, body = game["flags"], game["body"]
    return _READERS[_genre_of(first * second, flags, body, genre)](first, second, flags, body)


def is_save(head: Sequence[str]) -> bool:
    return head[0].startswith("SAVEFILE:")


def read_save(lines: Iterator[Line], context: Context) -> Entries:
    for part in parts(lines, lambda text: text.startswith("SAVEFILE:")):
        yield attempt(part[0].number, _saved_entry, part)


def _saved_entry(lines: list[Line]) -> Entry:
    """A line is a key, a length and a value. CPARAMS are the game's, and PARAMS the next one's."""
    fields = {f[1]: f[2] for line in lines if (f := re.match(r"(\w+) *:[0-9]+:(.*)", line.text))}
    if (name := fields.get("GAME", "").strip()) not in _GAMES:
        raise other_rules(f"Tatham's game {name!r:.30}")
    params = fields.get("CPARAMS") or fields.get("PARAMS", "")
    if not (game := GAME_ID.fullmatch(f"{params.strip()}:{fields.get('DESC', '').strip()}")):
        raise InputError("the saved game's PARAMS and DESC don't make an id")
    return id_entry(game, _GAMES[name])


def _genre_of(area: int, flags: str, body: str, given: str | None) -> str:
    if "/" in body:
        return "nonogram"
    if flags.startswith("t"):
        return "slitherlink"
    if "_" in body or re.search("[jkx]", flags):
        return "sudoku"
    # Loopy's body covers the area, and Solo's its square.
    cells = sum(ord(code) - ord("`") if code.islower() else 1 for code in body)
    return given or ("slitherlink" if abs(cells - area) <= abs(cells - area**2) else "sudoku")


def _loopy(width: int, height: int, flags: str, body: str) -> Entry:
    if (tiling := re.match("t([0-9]+)", flags)) and int(tiling[1]):
        raise other_rules(f"Loopy on a grid that is not square (t{tiling[1]})")
    check_size(Slitherlink, width, height)
    if stray := re.search(f"[^a-z{CLUES}]", body):
        raise InputError(f"{stray[0]!r} is not a Slitherlink clue")
    return Entry(Slitherlink(_rows(list(body), width, height)))


def _solo(box_height: int, box_width: int, flags: str, body: str) -> Entry:
    for flag in _FOR_GENERATING.sub("", flags):
        if flag in _SOLO_VARIANTS:
            raise other_rules(_SOLO_VARIANTS[flag])
    side = box_width * box_height
    check_size(Sudoku, side, side)
    if stray := re.search("[^a-z0-9_]", body):
        raise InputError(f"{stray[0]!r} has no meaning in a Solo id")
    codes = re.findall("[a-z]|[0-9]+", body)
    for position, code in enumerate(codes):
        if code.isdigit():
            if not 1 <= number_in(code, "a given") <= side:
                raise InputError(f"{code} is not a digit of a {side}x{side} Sudoku")
            codes[position] = DIGITS[int(code) - 1]
    return Entry(Sudoku(_rows(codes, side, side), (box_width, box_height)))


def _rows(codes: list[str], width: int, height: int) -> tuple[str, ...]:
    """A small letter is a run of blanks."""
    runs = [ord(code) - ord("`") if code.islower() else 0 for code in codes]
    if (count := sum(run or 1 for run in runs)) != width * height:
        raise InputError(f"the id has {count} cells, and its size needs {width * height}")
    cells = (BLANK * run or code for run, code in zip(runs, codes, strict=True))
    return split_rows("".join(cells), width)


def _pattern(width: int, height: int, _: str, body: str) -> Entry:
    check_size(Nonogram, width, height)
    body, _, givens = body.partition(",")
    if (
        len(givens.replace("z", "")) > 1
        or givens != givens.lower()
        or _fixes(givens, width * height)
    ):
        raise other_rules("a nonogram with cells given in advance")
    fields = body.split("/")
    if len(fields) != width + height:
        raise InputError(f"the id has {len(fields)} clues, and its size needs {width + height}")
    if stray := re.search("[^0-9./]|[0-9]{10}", body):
        raise InputError(f"{stray[0]!r} is not the length of a block")
    clues = [clue_in(Line(0, field, field)) for field in fields]
    return nonogram_entry(clues[width:], clues[:width])


def _fixes(givens: str, area: int) -> bool:
    """Whether a list's last letter falls on a cell, and not just past the end."""
    return bool(givens) and sum(ord(code) - ord("a") for code in givens) < area


_READERS: dict[str, Callable[[int, int, str, str], Entry]] = {
    "slitherlink": _loopy,
    "nonogram": _pattern,
    "sudoku": _solo,
}
