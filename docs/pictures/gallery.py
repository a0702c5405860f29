"""Make gallery.png, beside this file: `python docs/pictures/gallery.py`."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import betsukai
from betsukai.drawing.figure import QUIET, Figure, Group, Shape, label
from betsukai.export.figures import answer_figure, extent_of, puzzle_figure
from betsukai.export.images import encoded
from betsukai.generator.pictures.picture import ICON_CREDIT
from betsukai.generator.pictures.themes import themes

WIDTH, GAP, CAPTION = 760.0, 14.0, 24.0  # in points
SHOWN_FIRST = ("slitherlink", "nonogram")
HEART = """
.###...###.
#####.#####
###########
###########
###########
.#########.
..#######..
...#####...
....###....
.....#.....
"""


def shown(theme: str, titles: str) -> list[betsukai.Record]:
    made = betsukai.generate("nonogram", theme=theme, number=len(themes()[theme]), seed=1)
    by_title = {record.puzzle.title: record for record in made}
    return [by_title[title] for title in titles.split(", ")]


def usual(info: betsukai.GenreInfo) -> betsukai.Record:
    return betsukai.generate(info.genre, difficulty="medium", number=1, seed=1)[0]


def answer(record: betsukai.Record, side: float) -> Figure:
    return answer_figure(record.puzzle, side / record.puzzle.width, record.solution or ())


def question(record: betsukai.Record, side: float) -> Figure:
    return puzzle_figure(record.puzzle, side / max(extent_of(record.puzzle)))


def side_for(count: int) -> float:
    return (WIDTH - GAP * (count - 1)) / count


def row(panels: Iterable[tuple[Figure, str]], side: float, top: float) -> list[Shape]:
    shapes: list[Shape] = []
    for position, (figure, caption) in enumerate(panels):
        middle = position * (side + GAP) + side / 2
        shapes.append(Group(middle - figure.width / 2, top + side - figure.height, figure.shapes))
        shapes.append(label(middle, top + side + 13, caption, 9, align="middle"))
    return shapes


def gallery() -> Figure:
    animals = shown("animals", "Rabbit, Cat, Owl, Dolphin, Snail, Penguin, Duck, Jellyfish")
    vehicles = shown(
        "travel", "Anchor, Aeroplane, Tractor, Sailing boat, Helicopter, Cyclist, Tram, Rocket"
    )
    (coloured,) = betsukai.generate("nonogram", size=20, colours=4, number=1, seed=1)
    (loop,) = betsukai.generate("slitherlink", difficulty="hard", number=1, seed=1)
    with TemporaryDirectory() as folder:
        (pattern := Path(folder, "heart.txt")).write_text(HEART)
        (heart,) = betsukai.generate("slitherlink", pattern=pattern, number=1, seed=1)

    large, small = side_for(4), side_for(8)
    first = [
        (question(animals[0], large), "--theme animals"),
        (answer(coloured, large), "--colours 4, solved"),
        (question(loop, large), "a hard Slitherlink"),
        (answer(heart, large), "--pattern heart.txt, solved"),
    ]
    shapes, top = row(first, large, 0), large + CAPTION
    others = [info for info in betsukai.list_genres() if info.genre not in SHOWN_FIRST]
    for start in range(0, len(others), 4):
        panels = [(question(usual(info), large), info.name) for info in others[start : start + 4]]
        shapes += row(panels, large, top)
        top += large + CAPTION
    for records in (animals, vehicles):
        shapes += row([(answer(r, small), r.puzzle.title or "") for r in records], small, top)
        top += small + CAPTION
    shapes.append(label(WIDTH, top + 4, ICON_CREDIT, 7, colour=QUIET, align="end"))
    return Figure(WIDTH, top + 4, shapes)


if __name__ == "__main__":
    png = encoded(gallery(), ".png", "Puzzles made by Betsukai", ICON_CREDIT)
    Path(__file__).with_suffix(".png").write_bytes(png)
