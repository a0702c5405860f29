"""Variant Sudokus as people type them, and as f-puzzles has them."""

import json

import lzstring
import pytest

import betsukai
from betsukai.formats.writers.setters import to_f_puzzles

GRID = "genre: variant\n" + "......\n" * 6


def rules_in(text):
    (puzzle,) = betsukai.parse(GRID + text)
    return [rule.text for rule in puzzle.rules]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Thermometer: R1C1, R1C2, R2C3", ["thermo r1c1 r1c2 r2c3"]),
        (
            "rules:\n- thermo r1c3 -> r1c1\n\n- Anti Knight",
            ["thermo r1c3 r1c2 r1c1", "anti-knight"],
        ),
        ("thermo: r1c1 r1c2\nthermo: r2c1 r2c2", ["thermo r1c1 r1c2", "thermo r2c1 r2c2"]),
        ("rules: anti-king, diagonal", ["anti-king", "diagonal"]),
        ("antiking: yes\nantiknight: no", ["anti-king"]),
        ("arrow r1c2 + r1c3 = r1c1", ["arrow r1c1 r1c2 r1c3"]),
        ("cage r1c1 r1c2 r2c1 = 12\nx r3c1 r3c2", ["xv 10 r3c1 r3c2", "killer 12 r1c1 r1c2 r2c1"]),
        ("White dot r1c2-r1c1\nblack r2c1 r2c2", ["difference 1 r1c1 r1c2", "ratio 2 r2c1 r2c2"]),
        (
            "sandwich row 3: 0\nskyscraper 2 bottom 1",
            ["sandwich 0 r3c1-r3c6", "skyscraper 2 r6c1-r1c1"],
        ),
        ("German whispers r1c1 r1c2 r2c2 r2c1 r1c1", ["whispers 3 r1c1 r1c2 r2c2 r2c1 r1c1"]),
        ("odd r1c1 r2c2\nmax r4c4\nmax r4c5", ["maximum r4c4 r4c5", "odd r1c1", "odd r2c2"]),
    ],
)
def test_typed_rules(text, rules):
    assert rules_in(text) == rules


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("nabner r1c1 r1c2", "line 8: 'nabner' is no rule"),
        ("thermo r1c1 r1c7", "column 7, which is off the board"),
        ("thermo r1c1-r2c3", "line 8: no straight line"),
        ("thermo r1c1 r1c2 r1c1", "the thermo at r1c1 has a cell twice"),
        ("thermo r1c1 > r1c2", "starts at its bulb"),
        ("thermo r1c1 rlc2", "neither a cell"),
        ("thermo 3 r1c1 r1c2", "takes no value"),
        ("white r1c1 r2c2", "two neighbouring cells"),
        ("sandwich 5 r1c1-r1c4", "a whole row or column"),
        ("sandwich r1c1-r1c6", "needs its number"),
        ("arrow r1c2 r1c3 = r1c1", "bulb first"),
        ("quad 7 r1c1 r1c2 r2c1 r2c2", "7, which is not a digit"),
        ("x-sum 5 row 1\nx-sum 6 row 1", "stand in the same place"),
        ("windoku", "4x4, 9x9 or 16x16"),
        ("thermo r1c1 r1c2\ntitle: Anti-knight Thermo Sudoku", "its title names 'knight'"),
        ("thermo r1c1 r1c2\nThe digits in the corners must be even.", "may be a rule"),
        ("rules:\nthermo r1c1 r1c2\nfog of war", "fog"),
    ],
)
def test_what_is_wrong_is_named(text, words):
    with pytest.raises(betsukai.InputError, match=words):
        rules_in(text)


def test_rules_under_a_plain_sudoku_are_not_dropped():
    with pytest.raises(betsukai.InputError, match="give variant as its genre"):
        betsukai.parse("Thermo Sudoku\n" + "....\n" * 4 + "thermo r1c1 r1c2")


@pytest.mark.parametrize(
    ("text", "genre"), [("", "sudoku"), ("diagonal", "diagonal"), ("cage 3 r1c1 r1c2", "killer")]
)
def test_a_puzzle_that_is_of_a_simpler_genre_keeps_that_and_its_id(text, genre):
    (puzzle,) = betsukai.parse(GRID + text)
    rules = betsukai.Variant.field_kinds["rules"].read(text.splitlines())
    assert (puzzle.genre, puzzle.id) == (genre, betsukai.Variant(["......"] * 6, rules).id)


EXAMPLE, STAGES = betsukai.genres.declared("variant").example
LINK = json.loads(lzstring.decompress_from_base64(to_f_puzzles(EXAMPLE, None).partition("=")[2]))


@pytest.mark.parametrize(
    "extra",
    [
        {"ruleset": "Digits on a thermometer decrease from the bulb."},
        {"ruleset": "Digits on a thermometer may stay the same."},
        {"ruleset": "Thermos increase. Cells a knight's move apart differ."},
        {"ruleset": "Digits on an arrow sum to its circle."},
        {"ruleset": "One of the thermometers is a liar."},
        {"ruleset": "All dots are given.", "difference": [{"cells": ["R1C1", "R1C2"]}]},
        {"line": [{"lines": [["R4C1", "R4C2"]]}]},
        {"line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#67F067"}]},
        {"text": [{"cells": ["R0C1"], "value": "7"}]},
        {"cage": [{"cells": ["R4C1", "R4C2"], "value": "7"}]},
    ],
)
def test_a_rule_in_words_or_a_drawing_needs_the_links_solution_or_the_users_word(extra):
    with pytest.raises(betsukai.InputError, match="--ignore-text"):
        betsukai.parse(json.dumps(LINK | extra))
    (puzzle,) = betsukai.parse(json.dumps(LINK | extra), ignore_text=True)
    assert betsukai.parse(json.dumps(LINK | extra | {"solution": "".join(STAGES[-1].marks)})) == [
        puzzle
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Normal sudoku rules apply. Digits along a thermometer strictly increase from the bulb.",
        "Standard thermo rules apply.\nHave fun, and thanks to my testers!",
    ],
)
def test_words_that_only_state_its_rules_are_no_bar(text):
    assert betsukai.parse(json.dumps(LINK | {"ruleset": text})) == [EXAMPLE]


def test_what_sudokupad_does_not_draw_is_drawn_for_it():
    text = "renban r1c1 r1c2\nx-sum 9 top 3\ncandidates 1 2 r6c6\nextra-region r4c1 r5c2"
    link = to_f_puzzles(*betsukai.parse(GRID + text), None)
    fields = json.loads(lzstring.decompress_from_base64(link.partition("=")[2]))
    assert fields["line"][0]["lines"] == fields["renban"][0]["lines"] == [["R1C1", "R1C2"]]
    assert (fields["circle"][0]["cells"], fields["circle"][0]["value"]) == (["R0C3"], "9")
    assert (fields["text"][0]["cells"], fields["text"][0]["value"]) == (["R6C6"], "12")
    assert fields["killercage"] == [{"cells": ["R4C1", "R5C2"]}]
    assert "A renban, a purple line," in fields["ruleset"]


def test_real_puzzles_are_read_or_refused_and_their_solutions_keep_our_rules(corpus):
    for line in (corpus / "sudoku" / "variants.jsonl").read_text().splitlines():
        text, expected = json.dumps(json.loads(line)["fpuzzles"]), json.loads(line)["expected"]
        if expected == {"verdict": "invalid"}:
            with pytest.raises(betsukai.InputError):
                betsukai.parse(text)
        elif expected and '"solution"' not in text:
            assert betsukai.parse(text)[0].broken_rule(expected["solution"]) is None


@pytest.mark.parametrize("proof", ["cp-sat", "fastest"])
def test_setters_puzzles_get_their_solutions(corpus, proof):
    lines = map(json.loads, (corpus / "sudoku" / "variants.jsonl").read_text().splitlines())
    for each in [line for line in lines if "SolverJS" in line["source"]][12::4]:
        (puzzle,) = betsukai.parse(json.dumps(each["fpuzzles"]), ignore_text=True)
        record = betsukai.check(puzzle, proof=proof, grade=False)
        assert {"verdict": record.verdict, "solution": [*record.solution]} == each["expected"]
