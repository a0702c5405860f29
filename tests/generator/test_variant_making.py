"""Generated variant Sudokus lean on the rules that were asked for."""

from dataclasses import replace
from itertools import pairwise

import pytest

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.genres.variant.lines import LINES
from betsukai.generator.genres.variant.marks import MARKS

ALONE = [name for name in generator_of("variant").rules if name not in ("killer", "diagonal")]
MIXES = ["thermo,arrow,anti-king", "killer,diagonal"]


def hold_to_its_rules(rules, records):
    for record in records:
        puzzle = record.puzzle
        assert betsukai.check(puzzle, grade=False).solution == record.solution
        assert puzzle.density <= 0.34
        for name in rules.split(","):
            others = [rule for rule in puzzle.rules if rule.kind not in MARKS.get(name, [name])]
            assert betsukai.check(replace(puzzle, rules=others)).verdict == "multiple"
        lines = [rule.cells for rule in puzzle.rules if rule.kind in LINES]
        middles = [(a[0] + b[0], a[1] + b[1]) for line in lines for a, b in pairwise(line)]
        assert len({*middles}) == len(middles)
        assert len({cell for line in lines for cell in line}) == sum(map(len, lines))


@pytest.mark.parametrize("rules", ALONE + MIXES)
def test_a_puzzle_is_ambiguous_without_each_rule(rules):
    options = {"number": 1, "difficulty": "medium", "seed": 1, "proof": "fastest"}
    hold_to_its_rules(rules, betsukai.generate("variant", rules=rules, **options))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALONE + MIXES)
def test_each_rule_has_three_levels_and_is_exported(rules, tmp_path):
    records = betsukai.generate("variant", rules=rules, number=3, seed=2)
    assert [record.grade.difficulty for record in records] == ["easy", "medium", "hard"]
    hold_to_its_rules(rules, records)
    for format in ("pdf", "html", "fpuzzles"):
        (path,) = betsukai.export(records, format=format, out=tmp_path / f"set.{format}")
    assert betsukai.load(path) == [record.puzzle for record in records]


@pytest.mark.parametrize(
    ("genre", "rules", "made"),
    [
        ("variant", "killer", "killer"),
        ("variant", ["Diagonal"], "diagonal"),
        ("sudoku", "XV", "variant"),
    ],
)
def test_the_genre_is_the_simplest_that_has_the_rules(genre, rules, made):
    assert betsukai.generate(genre, rules=rules, size=4, number=1, seed=1)[0].puzzle.genre == made


@pytest.mark.parametrize(
    ("genre", "options", "words"),
    [
        ("variant", {"rules": "zipper"}, "must be one of thermo, arrow"),
        ("variant", {"rules": "windoku", "size": 6}, "no room for windoku"),
        ("kakuro", {"rules": "thermo"}, "no rules to choose"),
    ],
)
def test_rules_that_cannot_be_made_are_refused(genre, options, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.generate(genre, **options)


def test_a_repair_may_add_a_mark_of_a_kind_in_use_and_a_trim_drops_a_rule():
    puzzle = betsukai.generate("variant", rules="kropki", size=6, number=2, seed=1)[1].puzzle
    loose = replace(puzzle, rules=puzzle.rules[2:])
    repaired = betsukai.repair(loose, choices=20)
    added = [c.after for each in (repaired, *repaired.alternatives) for c in each.changes]
    assert any(text.startswith(("difference", "ratio")) for text in added)
    (solution,) = betsukai.solve(puzzle, limit=2)
    full = puzzle.with_tokens([*puzzle.tokens, *puzzle.spots_for(solution)[36:]])
    assert len(betsukai.repair(full, trim=True).puzzle.rules) < len(full.rules)
