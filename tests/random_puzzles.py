"""Small seeded puzzles of every genre: unique, ambiguous and unsolvable ones."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from math import log2

from betsukai import (
    InputError,
    Nonogram,
    Slitherlink,
    Sudoku,
    count_solutions,
    generate,
    new_puzzle,
    solve,
)
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.lessons import levels_of_techniques
from betsukai.genres import GENRES
from betsukai.model.grades import HARD
from betsukai.solvers.patterns.finding import PATTERNS

PALETTE = {"r": "#cc0000", "g": "#00aa00", "b": "#0000cc"}


@cache
def loops(width, height):
    return solve(Slitherlink(["." * width] * height), solver="brute-force", limit=None)


def sides_on_loop(solution, x, y):
    def mark(x, y):
        return solution[y][x] if 0 <= y < len(solution) and 0 <= x < len(solution[0]) else "."

    return 4 - [mark(x - 1, y), mark(x + 1, y), mark(x, y - 1), mark(x, y + 1)].count(mark(x, y))


def slitherlink(rng):
    width, height = rng.choice([(1, 1), (3, 1), (1, 4), (2, 2), (3, 2), (3, 3), (4, 3), (2, 5)])
    loop = rng.choice(loops(width, height))
    kept, wrong = rng.choice([0.3, 0.5, 0.8, 1]), rng.choice([0, 0, 0.15, 1])

    def clue(x, y):
        if rng.random() > kept:
            return "."
        return rng.choice("01223334") if rng.random() < wrong else str(sides_on_loop(loop, x, y))

    return Slitherlink(["".join(clue(x, y) for x in range(width)) for y in range(height)])


def picture(rng, width, height, marks="#"):
    painted = rng.choice([0.3, 0.45, 0.6])
    return [
        "".join(rng.choice(marks) if rng.random() < painted else "." for _ in range(width))
        for _ in range(height)
    ]


def nonogram(rng, marks="#", largest=5):
    width, height = rng.randint(1, largest), rng.randint(1, largest)
    palette = {mark: PALETTE[mark] for mark in marks if mark != "#"}
    puzzle = Nonogram.from_picture(picture(rng, width, height, marks), palette)
    columns = list(puzzle.columns)
    if rng.random() < 0.3:
        rng.shuffle(columns)
    if rng.random() < 0.1:
        columns[0] = [(rng.randint(1, height + 1), marks[0])]
    return Nonogram(puzzle.rows, columns, palette)


def colour_nonogram(rng):
    marks = rng.choice(["rg", "rg", "rgb"])
    return nonogram(rng, marks, largest=6 - len(marks))


def full_grid(rng, width, height):
    side = width * height
    digits = rng.sample("123456789ABCDEFGHIJKLMNOP"[:side], side)

    def shuffled(size):
        groups = rng.sample(range(side // size), side // size)
        return [group * size + line for group in groups for line in rng.sample(range(size), size)]

    columns = shuffled(width)
    return [
        "".join(digits[(y * width + y // height + x) % side] for x in columns)
        for y in shuffled(height)
    ]


def sudoku(rng):
    box = rng.choice([(2, 2), (2, 2), (3, 2), (2, 3)])
    grid = full_grid(rng, *box)
    kept, wrong = rng.choice([0.5, 0.6]), rng.choice([0, 0, 0.1])
    kept -= 0.2 * (box == (2, 2))

    def clue(digit):
        if rng.random() > kept:
            return "."
        return rng.choice(grid[0]) if rng.random() < wrong else digit

    return Sudoku(["".join(map(clue, row)) for row in grid], box)


def samurai(rng):
    """It has one size, so brute force gets a solution that lacks most of a few digits."""
    record, gone = rng.choice(made("samurai")), rng.sample("123456789", 2)
    kept, wrong = rng.choice([0.1, 0.2, 0.4]), rng.choice([0, 0, 0.1])

    def clue(digit):
        if digit not in gone:
            return digit
        return "." if rng.random() > kept else rng.choice(gone) if rng.random() < wrong else digit

    puzzle = record.puzzle.with_tokens([*map(clue, "".join(record.solution))])
    return puzzle if count_solutions(puzzle, limit=9) < 9 else samurai(rng)


def battleships(rng):
    """With other fleets and shapes of board than are generated, and parts of every kind."""
    width, height = rng.choice([(4, 4), (5, 4), (3, 6), (5, 5), (7, 2)])
    cells, ships, fleet = [*product(range(height), range(width))], set(), []
    for length in sorted(rng.choices([1, 1, 2, 2, 3, 4], k=8), reverse=True):
        (y, x), (down, right) = rng.choice(cells), rng.choice([(0, 1), (1, 0)])
        ship = {(y + down * at, x + right * at) for at in range(length)}
        gaps = (max(abs(y - v), abs(x - u)) for y, x in ship for v, u in ships)
        if ship <= {*cells} and min(gaps, default=2) > 1:
            ships, fleet = ships | ship, [*fleet, length]
    if not fleet:
        return battleships(rng)
    rows = ["".join(".#"[(y, x) in ships] for x in range(width)) for y in range(height)]
    blank = new_puzzle("battleships", ["." * width] * height, outside={}, fleet=fleet)
    tokens, kept = blank.spots_for(rows), rng.choice([0, 0.1, 0.2])
    shown = (
        rng.choice([t, t, t, "*"]) if rng.random() < kept else "." for t in tokens[: len(cells)]
    )
    return mutated(blank.with_tokens([*shown, *tokens[len(cells) :]]), rng)


def small_side(genre):
    generator = generator_of(genre)
    if genre in OWN_KINDS:
        return generator.default_size
    sides = (n for n in (6, 7) if n <= generator.default_size and not generator.problem_with(n, n))
    return max(sides, default=generator.default_size)


@cache
def made(genre, side=None, number=4):
    """Generated puzzles, in all the levels that the size has. By default that is a small one."""
    side = side or small_side(genre)
    return generate(genre, size=side, number=number, seed=1, proof="fastest", steps=True)[:]


def mutated(puzzle, rng, others=()):
    """A declared puzzle with clues dropped, taken from other puzzles, or moved."""
    clues, tokens = list(puzzle.clue_names()), puzzle.tokens
    for _ in range(rng.randint(0, 3)):
        spare = rng.choice([puzzle, *others]).tokens
        tokens[rng.randrange(len(tokens))] = rng.choice(spare)
        with suppress(InputError):
            puzzle = puzzle.with_tokens(tokens)
        tokens = puzzle.tokens
        if rows := [list(row) for row in getattr(puzzle, "regions", ())]:
            y, x, step = (
                rng.randrange(puzzle.height),
                rng.randrange(puzzle.width),
                rng.choice([-1, 1]),
            )
            rows[y][x] = rng.choice(
                [rows[(y + step) % puzzle.height][x], rows[y][(x + step) % puzzle.width]]
            )
            with suppress(InputError):
                puzzle = replace(puzzle, regions=rows)
        if cages := list(getattr(puzzle, "cages", ())):
            at = rng.randrange(len(cages))
            cages[at] = cages[at]._replace(target=max(0, cages[at].target + rng.choice([-1, 0, 1])))
            puzzle = replace(puzzle, cages=cages)
        if margins := [at for at, spot in enumerate(puzzle.spots()) if "margin" in spot.place.kind]:
            spots, at = puzzle.spots(), rng.choice(margins)
            changed = [spot.token for spot in spots]
            changed[at] = rng.choice([changed[at], rng.choice(spots[at].choices[:4])])
            puzzle = puzzle.with_tokens(changed)
    dropped = rng.sample(clues, min(len(clues), rng.choice([0, 0, 1, 2, 3])))
    return puzzle.with_only(puzzle.clue_names().keys() - dropped)


@cache
def _small_enough_for_brute_force(genre):
    pool, side = [], generator_of(genre).sides[0]
    bits = 25 if genre == "nurikabe" else 36  # whose rules prune little until the grid is full
    for side in range(side, side + 3):  # noqa: B020
        if generator_of(genre).problem_with(side, side):
            continue
        puzzles = [record.puzzle for record in made(genre, side, 3)]
        small = [p for p in puzzles if p.given_marks.count("?") * log2(len(p.marks)) <= bits]
        if pool and not small:
            break
        pool += small if pool else puzzles
    return pool


def of_genre(genre, rng):
    pool = _small_enough_for_brute_force(genre)
    while True:
        puzzle = mutated(rng.choice(pool), rng, pool)
        if count_solutions(puzzle, limit=60) < 60:
            return puzzle


# The first three genres have makers of their own. Any other needs nothing here.
OWN_KINDS = {kind.__name__: kind for kind in (slitherlink, nonogram, colour_nonogram, sudoku)}
DECLARED = [genre for genre in GENRES if genre not in OWN_KINDS]
KINDS = OWN_KINDS | {genre: partial(of_genre, genre) for genre in DECLARED}
KINDS |= {kind.__name__: kind for kind in (samurai, battleships)}


@cache
def with_solutions(kind, count):
    """Puzzles of one kind, each with all its solutions by brute force."""
    rng = random.Random(kind)
    puzzles = [KINDS[kind](rng) for _ in range(count if kind in OWN_KINDS else max(count // 5, 60))]
    found = [(puzzle, _by_brute_force(puzzle)) for puzzle in puzzles]
    # A change seldom gives some genres a second solution, so more are drawn for those that do.
    spares = (KINDS[kind](rng) for _ in range(1000))
    ambiguous = (puzzle for puzzle in spares if count_solutions(puzzle, limit=2) == 2)
    lacking = max(0, 5 - sum(len(solutions) > 1 for _, solutions in found))
    return found + [(puzzle, _by_brute_force(puzzle)) for puzzle in islice(ambiguous, lacking)]


@cache
def _by_brute_force(puzzle):
    return set(solve(puzzle, solver="brute-force", limit=None))


def turned(puzzle):
    """The rotations and mirror images of a puzzle; for a Sudoku, those that keep its boxes."""
    if puzzle.genre in DECLARED:
        return [puzzle.turned(turn) for turn in puzzle.turns]

    def mirrored(puzzle):
        if isinstance(puzzle, Nonogram):
            rows = [clue[::-1] for clue in puzzle.rows]
            return Nonogram(rows, puzzle.columns[::-1], puzzle.palette)
        return replace(puzzle, clues=[row[::-1] for row in puzzle.clues])

    def transposed(puzzle):
        if isinstance(puzzle, Nonogram):
            return Nonogram(puzzle.columns, puzzle.rows, puzzle.palette)
        clues = ["".join(column) for column in zip(*puzzle.clues, strict=True)]
        return Sudoku(clues, puzzle.box[::-1]) if isinstance(puzzle, Sudoku) else Slitherlink(clues)

    images = [puzzle]
    for flip in [mirrored, transposed] * 3 + [mirrored]:
        images.append(flip(images[-1]))
    return [image for image in images if getattr(image, "box", 0) == getattr(puzzle, "box", 0)]


@cache
def beyond_simple(genre):
    """The rules of steps that SimpleSolver doesn't have."""
    own = {name for name, level in levels_of_techniques(genre).items() if level >= HARD}
    return {"probe", "search", *own, *(pattern.name for pattern in PATTERNS)}
