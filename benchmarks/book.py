"""How the time to make a book grows with its puzzles: python benchmarks/book.py"""

import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import header, row, spread

import betsukai

SIZES = {"slitherlink": 10, "nonogram": 15, "sudoku": 9}
COUNTS = (125, 250, 500, 1000, 2000)
RUNS = 5


def main() -> None:
    # A repeated puzzle is laid out and drawn afresh, so a few will do.
    records = [
        record
        for genre, size in SIZES.items()
        for record in betsukai.generate(genre, size=size, number=8, seed=1, proof="fastest")
    ]
    with TemporaryDirectory() as folder:
        out = Path(folder, "book.pdf")
        betsukai.export(records, format="pdf", out=out)  # to import reportlab and load the fonts
        seconds: dict[int, list[float]] = {count: [] for count in COUNTS}
        for count in COUNTS * RUNS:
            began = time.process_time()
            betsukai.export(islice(cycle(records), count), format="pdf", out=out)
            seconds[count].append(time.process_time() - began)
    header("puzzles", *(f"{count:,}" for count in COUNTS))
    row("CPU time", *map(spread, seconds.values()))


if __name__ == "__main__":
    main()
