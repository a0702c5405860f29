"""No argument of a public function, however wrong, gives a raw Python error."""

import inspect
from contextlib import suppress

import pytest

import betsukai
from betsukai import BetsukaiError, InputError, Nonogram, Slitherlink, Sudoku

PUZZLE, SOLUTION = Slitherlink(["221", "2..", "..0"]), ("##.", "##.", "...")
JUNK = ["221", 5, -1.5, None, b"x", [1], [[None]], {"a": 1}, object(), ["a", 2]]
TRIED = ("scheduler", "221"), ("size", "221"), ("genres", None)  # and would take long
COVER = betsukai.ExactCover({1: ["a"]})
CALLS = {
    betsukai.another_solution: {"puzzle": PUZZLE, "solution": SOLUTION},
    betsukai.book: {"file": "book.toml", "out": "book"},
    betsukai.census: {"genre": "nonogram", "size": 2},
    betsukai.daily: {"file": "daily.toml", "out": "site"},
    betsukai.draw: {"puzzle": PUZZLE},
    betsukai.export: {"puzzles": PUZZLE, "format": "pdf", "out": "out.pdf"},
    betsukai.generate: {"genre": "nonogram", "size": 3, "number": 1, "proof": "fastest"},
    betsukai.load: {"source": "https://puzz.link/p?slither/3/3/221cha"},
    betsukai.check_set: {"folder": "set"},
    betsukai.list_genres: {},
    betsukai.new_puzzle: {"genre": "masyu", "clues": ["b.", ".."]},
    betsukai.open_set: {"folder": "set"},
    betsukai.parse: {"text": "221\n2..\n..0"},
    betsukai.reduce_graph: {"graph": [(1, 2), (2, 3), (3, 1)]},
    betsukai.to_json: {"record": betsukai.Record(PUZZLE, "undecided")},
    betsukai.verify: {"puzzle": PUZZLE, "answer": SOLUTION},
    betsukai.warm_up: {"genres": []},
    betsukai.ExactCover: {"options": {1: ["a"]}},
    COVER.count: {},
    Nonogram: {"rows": [[1]], "columns": [[1]]},
    Nonogram.from_picture: {"picture": ["#"]},
    Slitherlink: {"clues": ["4"]},
    Sudoku: {"clues": ["...."] * 4},
    PUZZLE.broken_rule: {"answer": SOLUTION},
}
for name in betsukai.__all__:
    if inspect.isfunction(function := getattr(betsukai, name)):
        CALLS.setdefault(function, {"puzzle": PUZZLE})


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_any_argument_is_used_or_refused(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = []
    for name in inspect.signature(function).parameters:
        for junk in JUNK:
            if (name, junk) in TRIED:
                continue
            try:
                with suppress(BetsukaiError):
                    function(**CALLS[function] | {name: junk})
            except Exception as error:
                raw.append(f"{name}={junk!r}: {error!r:.60}")
    assert not raw, "\n".join(raw)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: betsukai.check("221"), "'221' is not a puzzle"),
        (lambda: betsukai.check(PUZZLE, time_limit="5"), "a number of seconds, not '5'"),
        (lambda: Nonogram([1], [1]), "row 1 must be a list of blocks"),
    ],
)
def test_the_refusal_names_the_argument(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_sets_records_and_puzzles_can_be_excluded():
    options = {"size": 4, "number": 3, "seed": 1, "proof": "fastest"}
    first = betsukai.generate("nonogram", **options)
    ids = {record.puzzle.id for record in first}
    for exclude in (first, [first], list(first), [record.puzzle for record in first]):
        second = betsukai.generate("nonogram", exclude=exclude, **options)
        assert len(ids | {record.puzzle.id for record in second}) == 6
