"""Large runs: two jobs against one, and time and memory from 10,000 to 100,000 puzzles."""

import argparse
from statistics import median

from timing import BETSUKAI, Cost, header, machine, row, spread, succeeded


def generating(options: str, number: int, jobs: int) -> Cost:
    flags = ["--proof", "fastest", "--seed", 1, "-n", number, "--jobs", jobs]
    return succeeded([*BETSUKAI, "generate", *options.split(), *flags])


def jobs(runs: int) -> None:
    work = "slitherlink --difficulty hard"
    generating(work, 1, 1)
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(runs):
        for count, times in seconds.items():
            few, many = (generating(work, number, count).wall for number in (400, 1200))
            times.append((many - few) / 800)
    header("jobs", "wall time a hard 10x10 Slitherlink", "rate against one job")
    for count, times in seconds.items():
        row(count, spread(times), f"{median(seconds[1]) / median(times):.2f}")


def length(runs: int) -> None:
    work = "nonogram --size 10 --difficulty easy"
    generating(work, 1, 1)
    seconds: dict[int, list[float]] = {10_000: [], 100_000: []}
    peaks = {}
    for _ in range(runs):
        for number, times in seconds.items():
            start_up, cost = generating(work, 1, 1), generating(work, number + 1, 1)
            times.append((cost.cpu - start_up.cpu) / number)
            peaks[number] = cost.megabytes
    header("easy 10x10 nonograms", "CPU time a puzzle", "peak memory")
    for number, times in seconds.items():
        row(f"{number:,}", spread(times), f"{peaks[number]:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["jobs", "length"])
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print(f"{machine()}. Median of {args.runs}, ± half the range.")
    for part in (jobs, length):
        if args.part in (None, part.__name__):
            print()
            part(args.runs)
