"""Draws covers.png, the example books' fronts, with Poppler: python docs/pictures/covers.py"""

import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from pypdf import PdfReader

import betsukai
from betsukai.printing.book.wrap import BLEED

HEIGHT, GAP = 640, 24  # in pixels
EXAMPLES = Path(__file__).parents[2] / "examples"


def front_of(file: Path) -> Image.Image:
    with TemporaryDirectory() as folder:
        interior, cover, *_ = betsukai.book(file, out=folder)
        width, height = map(float, PdfReader(interior).pages[0].mediabox[2:])
        drawn = subprocess.check_output(["pdftoppm", "-r", "288", cover])
    sheet, scale = Image.open(BytesIO(drawn)), 288 / 72
    right, top = sheet.width - scale * BLEED, scale * BLEED
    box = right - scale * width, top, right, top + scale * height
    return sheet.resize((round(HEIGHT * width / height), HEIGHT), Image.Resampling.LANCZOS, box)


def main() -> None:
    fronts = [front_of(file) for file in sorted(EXAMPLES.glob("*.toml"), reverse=True)]
    shelf = Image.new("RGB", (sum(front.width + GAP for front in fronts) - GAP, HEIGHT), "white")
    left = 0
    for front in fronts:
        shelf.paste(front, (left, 0))
        left += front.width + GAP
    shelf.quantize(method=Image.Quantize.FASTOCTREE).save(
        Path(__file__).with_suffix(".png"), optimize=True
    )


if __name__ == "__main__":
    main()
