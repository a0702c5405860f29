"""An author's image for the front of a cover."""

import logging
import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from betsukai.drawing.figure import PAPER, Point
from betsukai.errors import InputError
from betsukai.rendering.design import INCH

_PRINT_DPI, _FINEST_DPI = 300, 600
_log = logging.getLogger("betsukai")


def opened(path: Path) -> Image.Image:
    """The right way up, and on white."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I"):  # Pillow would clip a 16-bit grey, and not scale it
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA")
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        cause = getattr(error, "strerror", None) or "this is not an image, or it is damaged"
        raise InputError(f"{path}: {cause}") from None
    return Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image).convert("RGB")


def filling(image: Image.Image, size: Point) -> bytes:
    """A JPEG of the image's middle, in the shape of an area."""
    dpi = INCH * min(image.width / size[0], image.height / size[1])
    if round(dpi) < _PRINT_DPI:
        wanted = "x".join(str(round(side * _PRINT_DPI / INCH)) for side in size)
        _log.warning(
            f"warning: the cover's image has {dpi:.0f} dots to an inch, and print needs "
            f"{_PRINT_DPI}; use an image of at least {wanted} pixels"
        )
    across, down = (max(1, round(side * min(dpi, _FINEST_DPI) / INCH)) for side in size)
    file = BytesIO()
    ImageOps.fit(image, (across, down)).save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()
