"""Reading a TOML file that an author has typed, with advice on the usual slips."""

import re
import tomllib
from pathlib import Path
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.decode import lines_in, opened, whole


def table_in(path: Path, command: str, part: str) -> dict[str, Any]:
    """`command` writes such a file, and `part` is the table that it repeats."""
    try:
        with opened(path) as stream:
            text = "".join(f"{line.raw}\n" for line in whole(lines_in(stream)))
    except InputError as error:
        raise InputError(f"{error}; `betsukai {command} --new` writes a {command} file") from None
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("its lists are nested too deeply") from None
    except ValueError as error:  # or a number with thousands of digits
        found = re.search(r"at line (\d+)", str(error))
        typed = text.split("\n")[int(found[1]) - 1].strip() if found else ""
        raise InputError(f"this is not TOML: {error}{_advice_on(typed, part)}") from None


def how_to_start(part: str) -> str:
    return f"each {part} starts with a line that says [[{part}]]"


def _advice_on(line: str, part: str) -> str:
    if re.search(r"=\s*[“”„‘’«]", line):
        return '; use straight quotes, as in title = "Sudoku"'
    if "\\" in line:
        return "; write a path with /, or in 'single quotes'"
    if re.match(rf"\[\s*{part}", line):
        return f"; {how_to_start(part)}"
    if re.search(r"=\s*(True|False|yes|no)\b", line):
        return "; write true or false"
    if re.search(r"=\s*\d+[-./]\d+[-./]\d", line):
        return "; a date is a real one, written as in 2027-01-31"
    return '; text goes in quotes, as in page = "6x9"' if re.search(r"=\s*\w", line) else ""
