"""Whatever is done to a file, reading it gives puzzles or our own error, and in little memory."""

import random
import tracemalloc

import pytest
from reading_samples import CASES, LINE, LOOP, NINE, SOLVED, TINY, grid

import betsukai
from betsukai import InputError, Puzzle
from betsukai.checker.reading import find
from betsukai.formats.readers.formats import READERS

SCRAPS = [*"0149.-#?/:;,\"'[]{}<>&|=x \t\n\0²٣ß", "\n\n", "9" * 30, "null", "rows:\n", "\ud800"]
ROUNDS = 25


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 1, 3, 20, len(text)])
        other = rng.choice(CASES)[1]
        scrap = rng.choice(
            ["", rng.choice(SCRAPS), text[start:end] * 2, other[: rng.randrange(40)]]
        )
        text = text[:start] + scrap + text[end:]
    return text


def outcome(text, **options):
    try:
        puzzles = betsukai.parse(text, **options)
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017 - either outcome may be right
        return "refused"
    assert puzzles
    assert all(isinstance(puzzle, Puzzle) for puzzle in puzzles)
    return "read"


def test_mutated_text():
    rng = random.Random(1)
    genres = [None] * 5 + ["slitherlink", "nonogram", "sudoku"]
    texts = [mutated(text, rng) for _, text in CASES for _ in range(ROUNDS)]
    assert {outcome(text, genre=rng.choice(genres)) for text in texts} == {"read", "refused"}


@pytest.mark.parametrize("format", READERS)
def test_every_reader_on_every_text(format):
    rng = random.Random(format)
    texts = [form for _, text in CASES for form in (text, mutated(text, rng))]
    assert "refused" in {outcome(text, format=format) for text in texts}


def test_mutated_answers():
    rng = random.Random(2)
    for puzzle in (LOOP, TINY, NINE):
        (solution,) = betsukai.solve(puzzle)
        texts = ["\n".join(solution), betsukai.draw(puzzle, solution)] * 200
        texts += [text for _, text in CASES]
        assert {bool(betsukai.verify(puzzle, mutated(text, rng))) for text in texts} == {
            True,
            False,
        }


@pytest.mark.parametrize(
    ("start", "each", "end"),
    [
        ("", LINE + "\n", ""),
        ("", grid(LOOP) + "\n", ""),
        ("puzzle,solution\n", f"{LINE},{SOLVED}\n", ""),
        ("", f'{{"genre": "sudoku", "clues": "{LINE}"}}\n', ""),
        ("[\n", f'{{"genre": "sudoku",\n"clues": "{LINE}"}},\n', "]"),
        ("<opensudoku>\n", f"<game data='{LINE}'/>\n", "</opensudoku>"),
    ],
    ids=["lines", "grids", "csv", "jsonl", "json", "xml"],
)
def test_a_large_file_is_not_held_whole(start, each, end, tmp_path):
    path = tmp_path / "many"
    path.write_text(start + each * (8_000_000 // len(each)) + end)
    puzzles = find(path)
    tracemalloc.start()
    try:
        assert all(isinstance(next(puzzles).entry.puzzle, Puzzle) for _ in range(300))
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()
