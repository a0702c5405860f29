"""How the time to make a book grows with its puzzles: python benchmarks/book.py"""

import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import betsukai

SIZES = {"slitherlink": 10, "nonogram": 15, "sudoku": 9}
COUNTS = (125, 250, 500, 1000, 2000)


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
        print("puzzles  CPU seconds  ms a puzzle  megabytes")
        for count in COUNTS:
            began = time.process_time()
            betsukai.export(islice(cycle(records), count), format="pdf", out=out)
            spent, size = time.process_time() - began, out.stat().st_size / 1e6
            print(f"{count:7}  {spent:11.2f}  {1000 * spent / count:11.1f}  {size:9.2f}")


if __name__ == "__main__":
    main()
