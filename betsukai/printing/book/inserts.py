"""An author's own pages, from PDFs, laid on pages that the book leaves empty for them."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter

from betsukai.errors import InputError
from betsukai.rendering.design import INCH, PAGES, Design

_TOLERANCE = 2.0  # word processors round a page's size
_log = logging.getLogger("betsukai")
logging.getLogger("pypdf").addHandler(logging.NullHandler())  # what it mends is no user's concern


def pages_in(paths: Sequence[Path], design: Design) -> list[PageObject]:
    return [page for path in paths for page in _checked_pages(path, design)]


def warn_of_loose_fonts(paths: Sequence[Path], design: Design) -> None:
    for path in paths:
        pages = _checked_pages(path, design)
        if loose := sorted({name for page in pages for name in _loose_fonts(page)}):
            _log.warning(f"warning: {path} doesn't embed the font {loose[0]}, as KDP asks it to")


def with_pages(book: bytes, own: Mapping[int, PageObject]) -> bytes:
    """`own` is by page number. The book keeps its metadata, or its lack of any."""
    reader = PdfReader(BytesIO(book))
    writer = PdfWriter(clone_from=reader)
    writer.metadata = reader.metadata or None
    for number, page in own.items():
        box, target = page.trimbox, writer.pages[number - 1]
        target.merge_translated_page(page, -float(box.left), -float(box.bottom))
        target.compress_content_streams()
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def _checked_pages(path: Path, design: Design) -> list[PageObject]:
    try:
        pages = list(PdfWriter(clone_from=PdfReader(BytesIO(path.read_bytes()))).pages)
        for page in pages:
            page.pop("/Annots", None)  # links and comments don't print, and KDP refuses them
            if page.rotation:
                page.transfer_rotation_to_content()
            _ = (contents := page.get_contents()) and contents.operations  # which parses them
        sizes = [(float(page.trimbox.width), float(page.trimbox.height)) for page in pages]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except Exception:  # pypdf raises errors of many kinds
        raise InputError(f"{path}: this is not a PDF, or it is damaged or has a password") from None
    wanted = PAGES[design.page_name]
    for number, size in enumerate(sizes, 1):
        if any(abs(a - b) > _TOLERANCE for a, b in zip(size, wanted, strict=True)):
            theirs, ours = ("x".join(f"{n / INCH:.3g}" for n in each) for each in (size, wanted))
            raise InputError(
                f"{path}: page {number} is {theirs} inches, and the book's are {ours}; "
                "save it at the book's size"
            )
    return pages


def _loose_fonts(page: Any) -> Iterator[str]:
    resources = page["/Resources"] if "/Resources" in page else {}  # noqa: SIM401 - [] follows links
    for font in resources["/Font"].values() if "/Font" in resources else ():
        font = font.get_object()
        font = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
        described = font["/FontDescriptor"] if "/FontDescriptor" in font else {}  # noqa: SIM401
        if "/BaseFont" in font and not any(key.startswith("/FontFile") for key in described):
            yield font["/BaseFont"][1:]
