"""A site's puzzles as figures for a paper."""

from pathlib import Path

import pytest
from export_samples import texts_of
from pypdf import PdfReader

import betsukai

SITE = """start = 2030-01-04  # a Friday
days = 4
[[puzzle]]
genre = "sudoku"
name = "Teaser"
size = 4
proof = "fastest"
week = ["easy", "easy", "easy", "easy", "easy", "easy", "off"]
"""


def test_each_date_has_its_puzzle_and_the_answer_to_the_last(cli):
    def dated(*options):
        ran = cli("daily", "--out", "site", "--figures", "paper", "--width", "60mm", *options)
        assert ran.code == 0, ran.err
        names = sorted(path.stem for path in Path("paper").glob("*.svg"))
        return [name.replace("2030-01-", "").removesuffix("-1-sudoku-easy") for name in names]

    Path("daily.toml").write_text(SITE)
    whole = ["04", "05", "05-answer-to-04", "07", "07-answer-to-05", "08-answer-to-07"]
    assert dated("--caption", "--jobs", 1) == whole
    answer = PdfReader("paper/2030-01-07-answer-to-2030-01-05-1-sudoku-easy.pdf")
    assert float(answer.pages[0].mediabox.width) == pytest.approx(60 * 72 / 25.4, abs=0.001)
    saturdays = betsukai.load("site/records.jsonl")[1]
    givens = "".join(saturdays.clues).replace(".", "")
    assert "".join(texts_of(answer)[0].split()).startswith(f"TeaserAnswer{givens}")
    assert dated("--caption", "--until", "2030-01-05") == whole[:3]
    assert "--overwrite" in cli("daily", "--out", "site", "--figures", "paper").err


@pytest.mark.parametrize(
    "options", [["--width", "60mm"], ["--figures", "paper", "--width", "wide"]]
)
def test_a_wrong_option_writes_nothing(cli, options):
    Path("daily.toml").write_text(SITE)
    ran = cli("daily", "--out", "site", *options)
    assert (ran.code, "width" in ran.err, [*Path().iterdir()]) == (2, True, [Path("daily.toml")])
