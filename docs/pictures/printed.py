"""Draws worksheets.png, book.png, tips.png and series.png: python docs/pictures/printed.py"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import betsukai

HEIGHT, GAP = 620, 20  # in pixels
VOLUME = """series = "Tea Break Puzzles"
volume = {}
author = "Ada Quill"
page = "6x9"
cover_layout = "mosaic"
per_page = 1
seed = 5
[[chapter]]
genre = ["sudoku", "kakuro", "slitherlink", "star-battle", "hashi", "masyu"]
difficulty = ["easy", "medium"]
number = 132
[[chapter]]
genre = "nonogram"
theme = "animals"
number = 8
"""


def page_of(path: Path, opening: str = "") -> Image.Image:
    """The first whose text starts so."""
    pages = pypdfium2.PdfDocument(path)
    page = next(each for each in pages if each.get_textpage().get_text_range().startswith(opening))
    return page.render(scale=2 * HEIGHT / page.get_height()).to_pil().reduce(2)


def save(name: str, images: list[Image.Image]) -> None:
    framed = [ImageOps.expand(image, 1, "#bbb") for image in images]
    row = Image.new("RGB", (sum(each.width + GAP for each in framed) - GAP, HEIGHT + 2), "white")
    left = 0
    for image in framed:
        row.paste(image, (left, 0))
        left += image.width + GAP
    row.quantize(method=Image.Quantize.FASTOCTREE).save(
        Path(__file__).with_name(name), optimize=True
    )


def main(folder: Path) -> None:
    def sheet(genres: dict[str, int], number: int, title: str, symbols: str | None = None) -> Path:
        options = {"number": number, "difficulty": "easy", "seed": 1}
        sets = [betsukai.generate(genre, size=size, **options) for genre, size in genres.items()]
        out = folder / f"{title}.pdf"
        return betsukai.export(sets, format="worksheet", out=out, title=title, symbols=symbols)[0]

    shapes = sheet({"sudoku": 4}, 4, "Shape Sudoku", "pictures")
    mixed = sheet({"futoshiki": 5, "hashi": 7, "kakuro": 5, "tents": 6}, 1, "Friday Logic")
    save("worksheets.png", [page_of(shapes), page_of(mixed), page_of(mixed, "Friday Logic ·")])
    fronts = []
    for number in (1, 2, 3):
        (file := folder / f"volume-{number}.toml").write_text(VOLUME.format(number))
        interior, cover, *_ = betsukai.book(file, under=folder)
        whole = page_of(cover)
        back = round(HEIGHT * 6.125 / 9.25)  # with its bleed
        fronts.append(whole.crop((back, 0, *whole.size)))
    save("series.png", fronts)
    openings = "Tips for Sudoku", "Tips for Slitherlink", "Sums for Kakuro"
    save("tips.png", [page_of(interior, opening) for opening in openings])
    interior, *_ = betsukai.book(
        Path(__file__).parents[2] / "examples" / "variety.toml", under=folder
    )
    save(
        "book.png",
        [page_of(interior, start) for start in ("The P", "Chapter 3", "Kakuro", "Answers")],
    )


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
