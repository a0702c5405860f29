"""The house typeface, Source Sans Pro, which has Latin, Greek and Cyrillic letters."""

from importlib.resources import files

from betsukai.drawing.figure import Face

FAMILY = "Source Sans Pro"


def is_bold(face: Face) -> bool:
    return face in ("bold", "own-bold")


def font_file(face: Face) -> str:
    weight = "Semibold" if is_bold(face) else "Regular"
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")
