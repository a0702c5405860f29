"""OpenSudoku's XML, in both versions."""

from xml.etree.ElementTree import Element

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Entry
from betsukai.formats.readers.grids import Details, Row, as_square, grid_entry


def entry_in(game: Element, root: Element) -> Entry:
    data = "".join(game.get("data", "").split())
    if not data:
        raise InputError("a game has no data")
    if "|" in data:
        # Each cell is `value|notes|editable|`, and an editable cell's value is the player's.
        fields = data.removeprefix("version:")[data.startswith("version:") :].split("|")
        cells = zip(fields[::3], fields[2::3], strict=False)
        data = "".join(value if editable == "0" else "0" for value, editable in cells)
    row = Row(0, data)
    credits = {"author": root.findtext("author", "").strip() or None}
    try:
        return grid_entry(as_square(row) or [row], "sudoku", Details(credits))
    except InputError as error:
        raise InputError(str(error).removeprefix("line 0: ")) from None
