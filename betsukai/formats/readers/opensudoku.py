"""OpenSudoku's XML, with or without a game's state."""

import re
from xml.etree.ElementTree import Element

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Entry, credited
from betsukai.formats.readers.grids import rows_entry
from betsukai.formats.readers.leftovers import weighed

# By the data's version, the fields of a cell: its value, notes, and whether it is editable.
_FIELDS = {"": 3, "1": 3, "2": 3, "3": 3, "4": 4, "5": 5}


def entry_in(game: Element, root: Element) -> Entry:
    data = game.get("data") or game.get("cells_data") or ""
    if not data.strip():
        raise InputError("a game has no data")
    others = {part.tag: (part.text or "").strip() or part.attrib for part in (*root, *game)}
    others.pop("name", None)  # the folder's
    others |= {k: v for k, v in game.attrib.items() if not k.endswith("data")}
    data = _givens(data) if "|" in data else "".join(data.split())
    credits = {"author": root.findtext("author", "").strip()}
    return weighed(credited(rows_entry([data], "sudoku"), credits), others)


def _givens(data: str) -> str:
    """An editable cell's value is the player's."""
    header = re.match(r"\s*version:\s*([0-9]+)\s", data)
    version = header[1] if header else ""
    if version not in _FIELDS:
        raise InputError(
            f"version {version:.10} of a game's data is newer than those that are read"
        )
    fields, each = re.findall(r"[^|\s]+", data[header.end() if header else 0 :]), _FIELDS[version]
    if len(fields) != 81 * each or not set(editable := fields[each - 1 :: each]) <= {"0", "1"}:
        raise InputError(f"the data has {len(fields)} fields, and not {each} for each of 81 cells")
    return "".join(v if e == "0" else "0" for v, e in zip(fields[::each], editable, strict=True))
