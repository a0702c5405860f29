"""The published numbers that take too long for the tests, each with its wall time.

    python benchmarks/theory.py [--jobs N]

Exits with 1 if any differs.
"""

import argparse
import time

import networkx as nx

import betsukai


def report(name: str, ours: int, published: int | None, seconds: float | None = None) -> bool:
    theirs = "" if published is None else f"{published:,}"
    took = "" if seconds is None else f"{seconds:.1f} s"
    print(f"| {name} | {ours:,} | {theirs} | {took} |", flush=True)
    return published in (None, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--jobs", type=int, default=2, metavar="N", help="for the census")
    jobs = parser.parse_args().jobs
    # These load or compile the kernels.
    betsukai.census("nonogram", 2)
    betsukai.count_solutions(betsukai.Slitherlink([".."] * 2))
    print("| | Betsukai | published | time |\n|---|--:|--:|--:|")

    began = time.perf_counter()
    census = betsukai.census("nonogram", 5, jobs=jobs)
    agree = [
        report("unique 5x5 nonograms", census.unique, 25_309_575, time.perf_counter() - began),
        report("of those, solved by SimpleSolver", census.simple, 24_976_511),
        report("needing probing", census.probing, None),
        report("defeating probing", census.search, None),
    ]

    began = time.perf_counter()
    loops = betsukai.count_solutions(betsukai.Slitherlink(["....."] * 5))
    agree.append(report("loops on 5x5 blank cells", loops, 1_222_363, time.perf_counter() - began))

    began = time.perf_counter()
    cycles = len(betsukai.reduce_graph(nx.dodecahedral_graph()).cycles())
    agree.append(report("cycles of the dodecahedron", cycles, 30, time.perf_counter() - began))
    raise SystemExit(0 if all(agree) else 1)


if __name__ == "__main__":
    main()
