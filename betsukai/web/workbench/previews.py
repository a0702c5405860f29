"""A look at what was made, from the files themselves."""

import threading
from base64 import b64encode
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

import pypdfium2

from betsukai.formats.folders import COVER, INTERIOR
from betsukai.model.puzzle import Fields

_WIDTH = 1000  # in pixels
_MOST_PAGES, _MOST_FILES, _MOST_TEXT = 4, 4, 3000
_CHAPTERS_FROM = 3  # a book's first pages are its title, its imprint and its contents
_FIRST = (COVER, INTERIOR)

_lock = threading.Lock()  # PDFium takes one thread at a time


def views_of(folder: Path, names: Sequence[str], address: str) -> list[Fields]:
    """Each is an `image`, a `page` to put in a frame, or some `text`."""
    for suffix in (".pdf", ".html", ".svg", ".png"):
        if not (chosen := [name for name in names if name.endswith(suffix)]):
            continue
        chosen.sort(key=lambda name: (name not in _FIRST, name.replace("-answer.", "~")))
        if suffix == ".html":
            # A daily site would show nothing before its first day.
            return [{"page": f"{address}/{chosen[0]}?preview", "name": chosen[0]}]
        if suffix == ".pdf":
            return [view for name in chosen[:_MOST_FILES] for view in _pages_of(folder / name)]
        return [{"image": f"{address}/{name}", "name": name} for name in chosen[:_MOST_FILES]]
    with (folder / names[0]).open(encoding="utf-8", errors="replace") as file:
        return [{"text": file.read(_MOST_TEXT), "name": names[0]}]


def _pages_of(path: Path) -> Iterator[Fields]:
    first, images = _CHAPTERS_FROM * (path.name == INTERIOR), []
    with _lock, pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        for number in range(first, min(len(pdf), first + _MOST_PAGES)):
            page, png = pdf[number], BytesIO()
            scale = _WIDTH * (1.5 if path.name == COVER else 1) / max(page.get_size())
            bitmap = page.render(scale=scale)
            bitmap.to_pil().save(png, "PNG", compress_level=1)
            bitmap.close()
            images.append((f", page {number + 1}" * (len(pdf) > 1), png.getvalue()))
    for where, data in images:
        image = f"data:image/png;base64,{b64encode(data).decode()}"
        looks = {"isWide": path.name == COVER, "isBare": path.with_suffix(".svg").exists()}
        yield {"image": image, "name": path.name + where} | looks
