"""Our puzzles beside published ones of the same size.

    python benchmarks/looks.py [--sheet FILE.png] [--blind] [GENRE ...]

It prints each genre's traits, and the shape of its solves. `--sheet` also draws both; with
`--blind` each row is shuffled and has no captions, and the key is printed.
"""

import argparse
import io
import json
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from statistics import mean, quantiles

from PIL import Image, ImageDraw
from timing import header, need_corpus, row

import betsukai
from betsukai import Puzzle
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.shapes import has_shape
from betsukai.genres import GENRES
from betsukai.model.grades import DIFFICULTIES, EXTREME
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.grading import Grading

NUMBER, SHOWN, SIDE = 60, 4, 230
SIZES = {"kakuro": 12}  # where few that are published have our usual size


def published(genre: str, side: int) -> list[Puzzle]:
    corpus = need_corpus()
    paths = [corpus / folder / f"{genre}.jsonl" for folder in ("genres", "levels")]
    lines = [line for path in paths if path.exists() for line in path.read_text().splitlines()]
    lines = [line for line in lines if len(json.loads(line).get("clues", ())) == side]
    puzzles = {puzzle.id: puzzle for line in lines for puzzle in betsukai.parse(line)}
    return [puzzle for puzzle in puzzles.values() if puzzle.width == side]


def summary(values: list[float]) -> str:
    if len(values) < 2:
        return ""
    low, *_, high = quantiles(values, n=10, method="inclusive")
    return f"{mean(values):.2f} ({low:.2f} to {high:.2f})"


def is_symmetric(puzzle: Puzzle) -> bool:
    """In its cages or regions if it has any, and else in the places of its clues."""
    groups = {
        frozenset(cells) for at, cells in puzzle.groups().items() if at.kind in ("cage", "region")
    }
    rim = int(puzzle.genre == "kakuro")  # its first row and column are all black
    groups = groups or {frozenset(cell for cell in puzzle.clued() if min(cell) >= rim)}
    bottom, right = puzzle.height - 1 + rim, puzzle.width - 1 + rim
    turns: list[Callable[[int, int], tuple[int, int]]] = [
        lambda y, x: (bottom - y, right - x),
        lambda y, x: (y, right - x),
        lambda y, x: (bottom - y, x),
        lambda y, x: (x, y),
        lambda y, x: (right - x, bottom - y),
    ]
    return any({frozenset(turn(*c) for c in cells) for cells in groups} == groups for turn in turns)


def has_its_shape(puzzle: Puzzle) -> bool | None:
    record = betsukai.check(puzzle, proof="fastest", time_limit=5)
    if not record.grade or (level := DIFFICULTIES.index(record.grade.difficulty)) == EXTREME:
        return None
    (grading := Grading(puzzle, Budget())).finish(record.solution)
    return has_shape(puzzle, grading, level, Budget())


def compare(genre: str, ours: list[Puzzle], theirs: list[Puzzle]) -> None:
    name = f"{genre} {ours[0].width}, {len(theirs)} published"
    traits = {trait.name: trait.of for trait in generator_of(genre).taste}
    for trait, of in traits.items():
        row(name, trait, *(summary([*map(of, puzzles)]) for puzzles in (ours, theirs)))
    for trait, holds in {"symmetric": is_symmetric, "solve has its shape": has_its_shape}.items():
        counts = [Counter(map(holds, puzzles[:NUMBER])) for puzzles in (ours, theirs)]
        shares = [f"{c[True] / (c[True] + c[False]):.0%}" if c else "" for c in counts]
        row(name, trait, *shares)


def sheet(rows: dict[str, list[tuple[str, Puzzle]]], path: str, is_blind: bool) -> None:
    pitch = SIDE + 20
    page = Image.new("RGB", (2 * SHOWN * pitch, len(rows) * pitch), "white")
    for y, (genre, shown) in enumerate(rows.items()):
        if is_blind:
            random.shuffle(shown)
            print(genre, *(at + 1 for at, (whose, _) in enumerate(shown) if whose == "ours"))
        for x, (whose, puzzle) in enumerate(shown):
            bare = replace(puzzle, title=None, author=None, licence=None)
            picture = Image.open(io.BytesIO(betsukai.to_png(bare, dpi=150))).convert("RGB")
            picture.thumbnail((SIDE, SIDE))
            page.paste(picture, (x * pitch + 10, y * pitch + 16))
            if not is_blind:
                ImageDraw.Draw(page).text((x * pitch + 10, y * pitch + 3), whose, "black")
    page.save(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=[g for g in GENRES if generator_of(g).taste])
    parser.add_argument("--sheet")
    parser.add_argument("--blind", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    asked, rows = parser.parse_args(), {}
    header("genre and size", "trait", "ours: mean (8 in 10)", "published")
    for genre in asked.genres:
        side = SIZES.get(genre, generator_of(genre).default_size)
        made = betsukai.generate(genre, size=side, number=NUMBER, seed=asked.seed, proof="fastest")
        ours, theirs = [record.puzzle for record in made], published(genre, side)
        compare(genre, ours, theirs)
        some = random.Random(asked.seed).sample(theirs, min(SHOWN, len(theirs)))
        rows[genre] = [("ours", p) for p in ours[:SHOWN]] + [("published", p) for p in some]
    if asked.sheet:
        sheet(rows, asked.sheet, asked.blind)
