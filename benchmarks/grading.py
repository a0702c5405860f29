"""How well grades agree with real puzzles' ratings. With a file name, also plots that."""

import csv
import json
import sys
from collections import Counter
from pathlib import Path

import pandas as pd  # OR-Tools depends on it
from timing import header, need_corpus, row

import betsukai
from betsukai.model.grades import DIFFICULTIES

KRAZYDAD = ("easy", "normal", "hard", "expert")
LEVELLED = ("slitherlink", "nonogram", "nurikabe", "akari", "hashi", "masyu", "yajilin", "hitori")
SECONDS_A_PUZZLE = 10
LOOPY = ("easy", "normal", "tricky", "hard")


def graded(pairs: list[tuple[str, float]], genre: str) -> pd.DataFrame:
    grades = [betsukai.grade(betsukai.parse(text, genre=genre)[0]) for text, _ in pairs]
    rows = [
        (g.score, g.difficulty, theirs) for g, (_, theirs) in zip(grades, pairs, strict=True) if g
    ]
    return pd.DataFrame(rows, columns=["score", "difficulty", "theirs"])


def star_battles(corpus: Path) -> pd.DataFrame:
    lines = (corpus / "genres" / "star-battle.jsonl").read_text().splitlines()
    records = {line: json.loads(line) for line in lines}
    wanted = {line: r for line, r in records.items() if "label" in r and len(r["regions"]) == 10}
    pairs = [(line, DIFFICULTIES.index(r["label"])) for line, r in wanted.items()]
    return graded(pairs, "star-battle")


def labelled(corpus: Path, source: str, levels: tuple[str, ...]) -> pd.DataFrame:
    lines = (corpus / "slitherlink" / "labelled.jsonl").read_text().splitlines()
    records = {line: json.loads(line) for line in lines}
    wanted = {line: r for line, r in records.items() if (r["source"], r["width"]) == (source, 10)}
    return graded(
        [(line, levels.index(r["expected"]["label"])) for line, r in wanted.items()], "slitherlink"
    )


def data_sets(corpus: Path) -> dict[str, pd.DataFrame]:
    with (corpus / "sudoku" / "human-times.csv").open() as file:
        times = [(r["Sudoku Puzzle"], float(r["D_TO"])) for r in csv.DictReader(file)]
    rated = [line.split() for line in (corpus / "sudoku" / "rated.txt").read_text().splitlines()]
    return {
        "Sudoku: players' times (D_TO)": graded(times, "sudoku"),
        "Sudoku: Sudoku Explainer's rating": graded([(r[1], float(r[2])) for r in rated], "sudoku"),
        "Slitherlink 10x10: Krazydad's levels": labelled(corpus, "Krazydad", KRAZYDAD),
        "Slitherlink 10x10: Loopy's levels": labelled(corpus, "Loopy", LOOPY),
        "Star Battle 10x10: the publisher's levels": star_battles(corpus),
    }


def spearman(frame: pd.DataFrame) -> float:
    return float(frame["score"].rank().corr(frame["theirs"].rank()))


def shares(title: str, grades: list[betsukai.Grade | None]) -> None:
    counts = Counter(grade.difficulty for grade in grades if grade)
    finished = 1 - counts["extreme"] / counts.total()
    row(title, *(counts[level] for level in DIFFICULTIES), f"{finished:.1%}")


def levels_of_real_puzzles(corpus: Path) -> None:
    expected = json.loads((corpus / "expected.json").read_text())
    nonograms = [name for name, known in expected.items() if "simple" in known and known["verdict"]]
    header("real puzzles", *DIFFICULTIES, "finished by SimpleSolver or probing")
    grades = {}
    for title, names in {
        "Slitherlink, janko.at": ["slitherlink/janko.jsonl"],
        "Slitherlink, Puzzle Square": ["slitherlink/puzzle-square.jsonl"],
        "nonogram": nonograms,
        "Sudoku, players' times": ["sudoku/human-times.csv"],
        "Sudoku, rated": ["sudoku/rated.txt"],
    }.items():
        grades |= {name: [*map(betsukai.grade, betsukai.load(corpus / name))] for name in names}
        shares(title, [grade for name in names for grade in grades[name]])
    for info in betsukai.list_genres():
        if (path := corpus / "genres" / f"{info.genre}.jsonl").exists():
            puzzles = [p for p in betsukai.load(path) if max(p.width, p.height) <= 18]
            shares(f"{info.name}, up to 18x18", [*map(grade_in_time, puzzles)])
    agree = sum((grades[n][0].logic == "simple") == expected[n]["simple"] for n in nonograms)
    print(f"\n`simple` is as expected for {agree} of {len(nonograms)} nonograms.")


def janko_levels(corpus: Path, genre: str) -> pd.DataFrame:
    """Every third puzzle was held back while the techniques and weights were chosen."""
    rows = []
    for at, line in enumerate((corpus / "levels" / f"{genre}.jsonl").read_text().splitlines()):
        (puzzle,) = betsukai.parse(line)
        if grade := grade_in_time(puzzle):
            size, is_probed = f"{puzzle.width}x{puzzle.height}", needs_probe(grade)
            label = json.loads(line)["label"]
            rows.append((grade.score, grade.difficulty, is_probed, label, size, at % 3 == 0))
    columns = ["score", "difficulty", "is_probed", "theirs", "size", "is_held_back"]
    return pd.DataFrame(rows, columns=columns)


def grade_in_time(puzzle: betsukai.Puzzle) -> betsukai.Grade | None:
    try:
        return betsukai.grade(puzzle, time_limit=SECONDS_A_PUZZLE)
    except betsukai.TimeLimitError:
        return None


def needs_probe(grade: betsukai.Grade) -> bool:
    return not {"probe", "search"}.isdisjoint(grade.techniques)


def agreement_with_janko(corpus: Path) -> None:
    header(
        "janko.at's levels",
        "graded",
        "Spearman",
        "at the commonest size",
        "0 to 5 with no probe",
        "0 to 3 that are hard or worse",
        "the commonest level",
    )
    for genre in LEVELLED:
        whole = janko_levels(corpus, genre)
        size = whole["size"].mode()[0]

        def figures(frame: pd.DataFrame, size: str = size) -> list[str]:
            is_hard = ~frame["difficulty"].isin(DIFFICULTIES[:2])
            return [
                str(len(frame)),
                f"{spearman(frame):.2f}",
                f"{spearman(frame[frame['size'] == size]):.2f}",
                f"{1 - frame['is_probed'][frame['theirs'] <= 5].mean():.0%}",
                f"{is_hard[frame['theirs'] <= 3].mean():.0%}",
                f"{frame['difficulty'].value_counts(normalize=True).max():.0%}",
            ]

        pairs = zip(figures(whole), figures(whole[whole["is_held_back"]]), strict=True)
        row(f"{genre}, {size}", *(f"{every} ({held})" for every, held in pairs))


def plot(sets: dict[str, pd.DataFrame], path: str) -> None:
    import numpy as np
    from matplotlib import pyplot

    figure, panels = pyplot.subplots(1, 3, figsize=(12, 3.8), layout="constrained")
    colours = dict(
        zip(DIFFICULTIES, ("#009e73", "#0072b2", "#e69f00", "#d55e00", "k"), strict=True)
    )
    for panel, (title, frame) in zip(panels, sets.items(), strict=False):
        is_levels = "levels" in title
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(frame)) * is_levels
        for level, colour in colours.items():
            if (chosen := frame["difficulty"] == level).any():
                y = (frame["theirs"] + jitter)[chosen]
                panel.scatter(frame["score"][chosen], y, s=9, color=colour, label=level, alpha=0.7)
        if is_levels:
            panel.set_yticks(range(len(KRAZYDAD)), KRAZYDAD)
        panel.set(title=f"{title}\nSpearman {spearman(frame):.2f}", xlabel="our score")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].legend(title="our level")
    figure.savefig(path, dpi=90, metadata={"Software": None})


if __name__ == "__main__":
    sets = data_sets(need_corpus())
    header("the score against", "puzzles", "Spearman")
    for title, frame in sets.items():
        row(title, len(frame), f"{spearman(frame):.3f}")
    print()
    agreement_with_janko(need_corpus())
    print()
    levels_of_real_puzzles(need_corpus())
    if sys.argv[1:]:
        plot(sets, sys.argv[1])
