"""Large runs: two jobs against one, and time and memory from 10,000 to 100,000 puzzles."""

import argparse

from timing import BETSUKAI, Cost, duration, header, machine, row, succeeded


def generating(options: str, number: int, jobs: int) -> Cost:
    flags = ["--proof", "fastest", "--seed", 1, "-n", number, "--jobs", jobs]
    return succeeded([*BETSUKAI, "generate", *options.split(), *flags])


def jobs() -> None:
    work = "slitherlink --difficulty hard"
    generating(work, 1, 1)
    header("jobs", "1,000 hard 10x10 Slitherlinks", "5,000", "puzzles a second between", "ratio")
    rates = []
    for count in (1, 2):
        few, many = (generating(work, number, count).wall for number in (1000, 5000))
        rates.append(4000 / (many - few))
        row(count, duration(few), duration(many), f"{rates[-1]:.0f}", f"{rates[-1] / rates[0]:.2f}")


def length() -> None:
    work = "nonogram --size 10 --difficulty easy"
    generating(work, 1, 1)
    start_up = generating(work, 1, 1).cpu
    header("easy 10x10 nonograms", "CPU time a puzzle", "peak memory")
    for number in (10_000, 100_000):
        cost = generating(work, number, 1)
        row(f"{number:,}", duration((cost.cpu - start_up) / number), f"{cost.megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["jobs", "length"])
    chosen = parser.parse_args().part
    print(f"{machine()}.")
    for part in (jobs, length):
        if chosen in (None, part.__name__):
            print()
            part()
