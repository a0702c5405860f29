"""Sets as releases stored them. Every later one must open these whole: never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

import betsukai

ROOT = Path(__file__).parents[2]
SETS = [*sorted((ROOT / "tests" / "sets").glob("*/*")), ROOT / "output" / "sample"]


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_a_stored_set_opens_whole(folder, cli):
    stored = [json.loads(line) for line in (folder / "puzzles.jsonl").read_text().splitlines()]
    opened = betsukai.open_set(folder)
    assert len(opened) == len(stored) == opened.request["number"]
    for record, fields in zip(opened, stored, strict=True):
        assert fields.items() <= json.loads(betsukai.to_json(record)).items()
    assert opened.statistics == json.loads((folder / "set.json").read_text())["statistics"]
    code, out, _ = cli("check", folder)
    assert (code, out.splitlines()[-1]) == (0, "The stored records agree.")


@pytest.mark.parametrize("name", ["sudoku", "slitherlink"])
def test_the_first_graders_set_is_returned_and_extended(name, tmp_path):
    folder = Path(shutil.copytree(ROOT / "tests" / "sets" / "schema-1" / name, tmp_path / name))
    before, stored = (folder / "puzzles.jsonl").read_bytes(), betsukai.open_set(folder)
    request = dict(stored.request)
    options = {"size": (request.pop("width"), request.pop("height")), "out": folder} | request
    assert list(betsukai.generate(**options)) == list(stored)
    assert (folder / "puzzles.jsonl").read_bytes() == before
    more = betsukai.generate(**options | {"number": request["number"] + 2})
    assert (folder / "puzzles.jsonl").read_bytes().startswith(before)
    assert [record.grade.grader for record in more] == [1] * request["number"] + [3, 3]
    assert betsukai.check_set(folder)
