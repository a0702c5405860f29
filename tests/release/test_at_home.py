"""The API as a Python user expects it."""

import json
from xml.etree import ElementTree

import pytest
from random_puzzles import made

import betsukai
from betsukai.genres import GENRES


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_has_a_public_class(genre):
    puzzle = made(genre)[0].puzzle
    kind = getattr(betsukai, genre.title().replace("-", ""))
    assert type(puzzle) is kind
    fields = json.loads(betsukai.to_json(puzzle))
    assert betsukai.parse(json.dumps(fields)) == [puzzle]
    if genre != "nonogram":
        own = {name: fields[name] for name in kind.schema() if name in fields}
        assert kind(**own) == puzzle


def test_a_star_battle_needs_only_its_regions():
    puzzle = made("star-battle")[0].puzzle
    assert betsukai.StarBattle(regions=puzzle.regions, stars=1) == puzzle


@pytest.mark.parametrize(
    "name",
    [
        "check",
        "grade",
        "diagnose",
        "repair",
        "solve",
        "count_solutions",
        "deduce",
        "explain",
        "hint",
        "draw",
        "to_svg",
        "to_png",
    ],
)
def test_what_takes_a_puzzle_takes_a_record(name):
    function, record = getattr(betsukai, name), made("kakuro")[0]
    assert function(record) == function(record.puzzle)


def test_a_verification_is_written_as_json():
    record = made("kakuro")[0]
    assert betsukai.another_solution(record, record.solution) is None
    written = json.loads(betsukai.to_json(betsukai.verify(record, record.solution)))
    assert written == {"correct": True, "broken_rule": None, "readable": True, "credit": 1.0}


def test_a_picture_has_the_size_that_is_asked_for():
    picture = ElementTree.fromstring(betsukai.to_svg(betsukai.Slitherlink(["33"]), size=300))
    assert float(picture.get("height")) < float(picture.get("width")) == 300


def test_a_dot_is_an_empty_cell_where_it_is_no_mark():
    puzzle = made("futoshiki")[0].puzzle
    assert betsukai.hint(puzzle, puzzle.clues) == betsukai.hint(puzzle)


def test_a_notebook_gets_pictures():
    records = betsukai.generate("tents", size=5, number=8, seed=1, proof="fastest")
    shown = (records[0].puzzle, records[0], records)
    assert [each._repr_html_().count("<img") for each in shown] == [1, 2, 6]


def test_other_names_are_taken():
    options = {"number": 1, "seed": 1, "proof": "fastest"}
    assert betsukai.generate("Light Up", **options)[:] == betsukai.generate("akari", **options)[:]
    assert betsukai.generate("queens", size=10, **options)[0].puzzle.stars == 1
    with pytest.raises(betsukai.InputError, match="alike"):
        betsukai.generate("unruly")
    rows = ["0...", "..1.", "....", "1..."]
    for text in ("\n".join(rows), json.dumps({"clues": rows})):
        assert not betsukai.parse(text, genre="unruly")[0].distinct
