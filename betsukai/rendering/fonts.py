"""The house typeface, Source Sans Pro, which has Latin, Greek and Cyrillic; and installed fonts."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from betsukai.drawing.figure import Face

FAMILY = "Source Sans Pro"

# Gothic faces with TrueType outlines and Japanese forms, the best for a book first.
_JAPANESE = (
    "ipaexg.ttf",
    "bizudpgothic-regular.ttf",
    "ipagp.ttf",
    "ipag.ttf",
    "takaopgothic.ttf",
    "vl-pgothic-regular.ttf",
    "yugothm.ttc",
    "meiryo.ttc",
    "msgothic.ttc",
    "arial unicode.ttf",
)
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)


def is_bold(face: Face) -> bool:
    return face in ("bold", "own-bold")


def font_file(face: Face, *, heavy: bool = False) -> str:
    weight = "Regular" if not is_bold(face) else "Black" if heavy else "Semibold"
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


def installed_fonts(language: str) -> Iterator[Path]:
    """Files that may have a language's characters: those known by name, and then fontconfig's."""
    if language == "ja":
        folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
        found = {f.name.lower(): f for folder in folders for f in sorted(folder.rglob("*.*"))}
        yield from (found[name] for name in _JAPANESE if name in found)
    with suppress(OSError):  # Windows and macOS have no fontconfig
        wanted = f":lang={language}:fontformat=TrueType:weight=80:slant=0"
        listed = subprocess.run(["fc-list", "--format=%{file}\n", wanted], capture_output=True)
        yield from sorted(Path(os.fsdecode(line)) for line in listed.stdout.splitlines())
