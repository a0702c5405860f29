"""How the time to make a book grows with its puzzles: python benchmarks/book.py"""

import time
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import header, row, spread

import betsukai
from betsukai.printing.book.scale import _type_to_cell

SIZES = {"slitherlink": 10, "nonogram": 15, "sudoku": 9}
COUNTS = (125, 250, 500, 1000, 2000)
RUNS = 5


def main() -> None:
    number = max(COUNTS) // len(SIZES) + 1
    sets = [
        betsukai.generate(
            genre, size=size, number=number, difficulty="easy", seed=1, proof="fastest"
        )
        for genre, size in SIZES.items()
    ]
    records = list(chain.from_iterable(zip(*sets, strict=True)))
    with TemporaryDirectory() as folder:
        out = Path(folder, "book.pdf")
        betsukai.export(records[:3], format="pdf", out=out)  # to import and to load the fonts
        seconds: dict[int, list[float]] = {count: [] for count in COUNTS}
        for count in COUNTS * RUNS:
            _type_to_cell.cache_clear()  # or an earlier run would have measured the puzzles
            began = time.process_time()
            betsukai.export(records[:count], format="pdf", out=out)
            seconds[count].append(time.process_time() - began)
    header("puzzles", *(f"{count:,}" for count in COUNTS))
    row("CPU time", *map(spread, seconds.values()))


if __name__ == "__main__":
    main()
