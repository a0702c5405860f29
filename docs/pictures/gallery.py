"""Make gallery.png, thermo.png and library.png here: `python docs/pictures/gallery.py`."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import betsukai
from betsukai.drawing.figure import QUIET, Figure, Group, Shape, label
from betsukai.formats.library import subjects
from betsukai.genres import by_family
from betsukai.rendering.figures import answer_figure, extent_of, puzzle_figure
from betsukai.rendering.images import encoded

WIDTH, GAP, CAPTION = 760.0, 14.0, 24.0  # in points
SHOWN_FIRST, ACROSS = ("slitherlink", "nonogram"), 7
SHELVES = (
    (
        "--theme all --colours 5 --size 25",
        {"colours": 5, "size": 25},
        "Fox, Parrot, Owl, Locomotive, Toadstool, Desert island, Tractor, Tropical fish",
    ),
    (
        "--theme animals --size 30",
        {"size": 30},
        "Raccoon, Galloping horse, Wolf, Flamingo, Deer, Crab, Zebra, Snail",
    ),
    (
        "--theme christmas,halloween",
        {},
        "Christmas tree, Sleigh, Candy cane, Present, Witch's hat, Black cat, Skull, Spider",
    ),
    (
        "--theme all --difficulty hard",
        {"difficulty": "hard"},
        "Armchair, Teapot, Saxophone, Whale, Goldfish, Cottage, Guitar, Kangaroo",
    ),
)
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


def shown(titles: str, **options: Any) -> list[betsukai.Record]:
    """These pictures of the library, in this order."""
    wanted = titles.split(", ")
    others = [
        betsukai.Nonogram([[1]], [[1]], title=title, licence=subject.drawings[0].credit)
        for title, subject in subjects().items()
        if title not in wanted
    ]
    options |= {"theme": "all", "number": len(wanted), "seed": 1, "exclude": others}
    made = betsukai.generate("nonogram", **options)
    return sorted(made, key=lambda record: wanted.index(record.puzzle.title or ""))


def credited(shapes: list[Shape], top: float, records: list[betsukai.Record]) -> Figure:
    for credit in sorted({record.puzzle.licence or "" for record in records}):
        shapes.append(label(WIDTH, top + 4, credit, 7, colour=QUIET, align="end"))
        top += 10
    return Figure(WIDTH, top - 6, shapes)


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
    animals = shown("Rabbit, Cat, Owl, Dolphin, Snail, Penguin, Duck, Jellyfish")
    vehicles = shown("Anchor, Aeroplane, Tractor, Sailing boat, Helicopter, Bus, Tram, Rocket")
    (coloured,) = betsukai.generate("nonogram", size=20, colours=4, number=1, seed=1)
    (loop,) = betsukai.generate("slitherlink", difficulty="hard", number=1, seed=1)
    with TemporaryDirectory() as folder:
        (pattern := Path(folder, "heart.txt")).write_text(HEART)
        (heart,) = betsukai.generate("slitherlink", pattern=pattern, number=1, seed=1)

    large, side, small = side_for(4), side_for(ACROSS), side_for(8)
    first = [
        (question(animals[0], large), "Nonogram, --theme animals"),
        (answer(coloured, large), "--colours 4, solved"),
        (question(loop, large), "Slitherlink"),
        (answer(heart, large), "--pattern heart.txt, solved"),
    ]
    shapes, top = row(first, large, 0), large + CAPTION
    infos = {info.genre: info for info in betsukai.list_genres()}
    others = [infos[g] for genres in by_family().values() for g in genres if g not in SHOWN_FIRST]
    for start in range(0, len(others), ACROSS):
        chosen = others[start : start + ACROSS]
        shapes += row([(question(usual(info), side), info.name) for info in chosen], side, top)
        top += side + CAPTION
    for records in (animals, vehicles):
        shapes += row([(answer(r, small), r.puzzle.title or "") for r in records], small, top)
        top += small + CAPTION
    return credited(shapes, top, animals + vehicles)


def thermo() -> Figure:
    """The puzzle that the README's command makes."""
    (record,) = betsukai.generate("variant", rules="thermo", difficulty="hard", number=1, seed=1)
    return question(record, side_for(4))


def library() -> Figure:
    side, top, shapes, records = side_for(8), 0.0, list[Shape](), []
    for heading, options, titles in SHELVES:
        made = shown(titles, **options)
        shapes.append(label(0, top + 9, heading, 9, "bold"))
        shapes += row([(answer(r, side), r.puzzle.title or "") for r in made], side, top + 16)
        top, records = top + 16 + side + CAPTION, records + made
    return credited(shapes, top, records)


if __name__ == "__main__":
    for draw in (gallery, thermo, library):
        png = encoded(draw(), ".png", "Puzzles made by Betsukai", "")
        Path(__file__).with_name(f"{draw.__name__}.png").write_bytes(png)
