"""Each kind of clue and layer, in a puzzle that has them all."""

import json
from dataclasses import dataclass, replace

import jsonschema
import pytest

from betsukai import InputError
from betsukai.drawing import groups, parts
from betsukai.drawing.figure import Figure
from betsukai.drawing.text import plain_drawing
from betsukai.model.clues.cages import ArithmeticCages
from betsukai.model.clues.cell_clues import Arrow, LongNumber, Unknown
from betsukai.model.clues.field_clues import Regions
from betsukai.model.clues.signs import Signs
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Borders, Cells
from betsukai.model.link_layers import Links, LinksAndCells
from betsukai.model.places import Place
from betsukai.rendering.svg import svg_of


@dataclass(frozen=True)
class Everything(GridPuzzle):
    genre, max_side, marks, layer = "everything", 9, ".#", LinksAndCells
    clue_kinds = (Arrow(), LongNumber(), Unknown())
    field_kinds = {"regions": Regions(), "cages": ArithmeticCages(), "less": Signs()}
    regions: tuple = None
    cages: tuple = None
    less: tuple = None


FIELDS = {
    "clues": [["2>", ".", "."], [".", "12", "?"]],
    "cages": [{"cells": [[0, 0], [0, 1]], "target": 12, "op": "*"}],
    "regions": [[0, 0, 1], [0, 1, 1]],
    "less": [[[1, 0], [0, 0]]],
}
PUZZLE = Everything.from_fields(FIELDS, {})


def test_records_and_typed_text_come_back():
    assert json.loads(json.dumps(PUZZLE.fields())) == FIELDS
    jsonschema.validate(FIELDS, {"properties": Everything.schema()})
    assert PUZZLE.typed()[2:] == [
        "regions:",
        "AAB",
        "ABB",
        "cages:",
        "12* r1c1 r1c2",
        "less:",
        "r2c1 < r1c1",
    ]
    read = {
        name: kind.read(kind.typed(getattr(PUZZLE, name)))
        for name, kind in PUZZLE.field_kinds.items()
    }
    assert replace(PUZZLE, **read) == PUZZLE


def test_an_id_covers_every_field_and_no_turn():
    images = [PUZZLE.turned(turn) for turn in PUZZLE.turns]
    assert {image.id for image in images} == {replace(PUZZLE, regions=[[7, 7, 3], [7, 3, 3]]).id}
    assert {image.clues[0][0] for image in images} >= {"2>", "2v"}
    others = [{"less": [[[0, 0], [1, 0]]]}, {"cages": []}, {"regions": [[0] * 3] * 2}]
    assert len({PUZZLE.id, *(replace(PUZZLE, **other).id for other in others)}) == 4


def test_clues_are_named_and_taken_out():
    assert PUZZLE.clue_names()[Place("below", 0, 0)] == "the sign r2c1 < r1c1"
    bare = PUZZLE.with_only({Place("cage", 0, 0)})
    assert (bare.tokens, bare.cages, bare.less) == ([*"?...??"], PUZZLE.cages, ())


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"regions": [[0, 1, 0], [1, 1, 1]]}, "row 1, column 3 is cut off from row 1, column 1"),
        ({"cages": FIELDS["cages"] * 2}, "row 1, column 1 is in two cages"),
        ({"cages": [{"cells": [[0, 3]], "target": 1}]}, "row 1, column 4, which is off the board"),
        ({"less": [[[0, 0], [1, 1]]]}, "between two neighbouring cells"),
        ({"clues": [["2x", ".", "."]] * 2}, "row 1, column 1: '2x' is not a clue"),
    ],
)
def test_a_malformed_clue_is_refused_with_its_place(fault, words):
    with pytest.raises(InputError, match=words):
        Everything.from_fields(FIELDS | fault, {})


def test_each_is_drawn():
    drawn = (
        parts.arrows,
        parts.numbers,
        groups.dashed_cages,
        groups.targets,
        groups.signs,
        groups.region_walls,
    )
    svg = svg_of(
        Figure(90, 60, [shape for part in drawn for shape in part(PUZZLE, None, 30)]), ""
    ).decode()
    assert [text in svg for text in (">2<", ">12<", ">?<", ">12×<")] == [True] * 4
    assert svg.count("<path") == 4
    assert plain_drawing(PUZZLE, ("+.+-+", ".....", "#.+.+"), {})[::2] == [
        "2>  ╶───╴   ",
        "█   12  ?   ",
    ]


@pytest.mark.parametrize("kind", [Cells, Borders, Links, LinksAndCells])
def test_a_layer_writes_and_reads_each_place(kind):
    layer = kind.of_size(3, 2)
    for at in range(len(layer.places)):
        marks = "?" * at + "#" + "." * (len(layer.places) - at - 1)
        grid = layer.progress_of(marks)
        assert ((len(grid[0]), len(grid)), layer.marks_in(grid)) == (layer.progress_size, marks)
