"""Draws reduction.png: K4 on the grid, beside its puzzle, with one cycle and its loop."""

from itertools import pairwise, product
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import betsukai
from betsukai.generator.reduction.gadgets import PITCH
from betsukai.model.layers import edges_of

EDGES = ["ab", "ac", "ad", "bc", "bd", "cd"]
CYCLE = "abcd"

SMOOTHING = 3  # drawn this many times too large, then reduced
CELL, MARGIN = 22 * SMOOTHING, 20 * SMOOTHING
INK, FAINT, LOOP, BLOCK = "#222222", "#a8a8a8", "#c8372d", "#fbeec8"

reduction = betsukai.reduce_graph((start, end) for start, end in EDGES)
puzzle = reduction.puzzle
panel = puzzle.width * CELL + 2 * MARGIN
image = Image.new("RGB", (2 * panel, puzzle.height * CELL + 2 * MARGIN), "white")
pen = ImageDraw.Draw(image)


def in_graph(x: int, y: int) -> tuple[float, float]:
    """Level with the middle of the point's block."""
    return MARGIN + (PITCH * x + 3) * CELL, MARGIN + (PITCH * y + 3) * CELL


def in_puzzle(x: float, y: float) -> tuple[float, float]:
    return panel + MARGIN + x * CELL, MARGIN + y * CELL


def draw_graph() -> None:
    used = {frozenset(edge) for edge in pairwise(CYCLE + CYCLE[0])}
    for edge, path in reduction.paths.items():
        colour, width = (LOOP, CELL // 4) if frozenset(edge) in used else (FAINT, CELL // 8)
        pen.line([in_graph(*point) for point in path], colour, width, joint="curve")
    for vertex, point in reduction.points.items():
        pen.circle(in_graph(*point), CELL, BLOCK, INK, SMOOTHING)
        pen.text(in_graph(*point), vertex, INK, ImageFont.load_default(CELL), anchor="mm")


def draw_puzzle() -> None:
    for x, y in reduction.points.values():
        left, top = PITCH * x, PITCH * y
        pen.rectangle([in_puzzle(left, top), in_puzzle(left + 6, top + 6)], BLOCK)
    font = ImageFont.load_default(0.65 * CELL)
    for y, row in enumerate(puzzle.clues):
        for x, clue in enumerate(row):
            colour = FAINT if clue == "0" else INK
            pen.text(in_puzzle(x + 0.5, y + 0.5), clue.strip("."), colour, font, anchor="mm")
    for x, y in product(range(puzzle.width + 1), range(puzzle.height + 1)):
        pen.circle(in_puzzle(x, y), SMOOTHING, FAINT)
    for y, row in enumerate(edges_of(reduction.loop_of(CYCLE))):
        for x in (x for x, site in enumerate(row) if site == "#"):
            ends = in_puzzle(x // 2, y // 2), in_puzzle((x + 1) // 2, (y + 1) // 2)
            pen.line(ends, LOOP, CELL // 6)
            for end in ends:
                pen.circle(end, CELL // 12, LOOP)


draw_graph()
draw_puzzle()
image.reduce(SMOOTHING).quantize(64).save(Path(__file__).with_suffix(".png"), optimize=True)
