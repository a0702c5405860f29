"""Tasks by index, and what a data set may hold."""

import hashlib
import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice

import pyarrow.json
import pyarrow.parquet
import pytest
from export_samples import FLAG
from small_puzzles import mostly_slow, small

import betsukai
from betsukai import InputError, Tasks
from betsukai.genres import GENRES
from betsukai.training.benchmark import BENCHMARK

QUICK = {"seed": 3, "size": 6, "difficulty": "easy", "proof": "fastest"}
score = Tasks.score_answer


def exported(records, folder, **options):
    [path] = betsukai.export(records, format="dataset", out=folder / "tasks.jsonl", **options)
    return [json.loads(line) for line in path.read_text().splitlines()]


def puzzle_of(task):
    [puzzle] = betsukai.parse(json.dumps(task["metadata"]))
    return puzzle


@pytest.mark.parametrize("form", [{}, {"lists": True, "worked": True}, {"next_step": True}])
def test_a_task_is_that_of_the_export(form, tmp_path):
    options = QUICK | {"size": "7,8", "difficulty": "easy,medium"}
    wanted = exported(betsukai.generate("akari", number=4, **options), tmp_path, **form)
    tasks = Tasks("akari", number=4, **options, **form)
    assert [tasks[index] for index in (3, 0, -2)] == [wanted[3], wanted[0], wanted[2]]
    assert (list(tasks), len(tasks)) == (wanted, 4)


@pytest.mark.slow
def test_a_far_task_is_the_same_in_another_process():
    task = f"betsukai.Tasks('tents,sudoku', **{QUICK})[10**15]"
    code = f"import betsukai, json; print(json.dumps({task}))"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    tasks = pickle.loads(pickle.dumps(Tasks(["tents", "sudoku"], **QUICK)))
    assert tasks[5] != tasks[10**15] == json.loads(ran.stdout)
    assert Tasks("tents,sudoku", **QUICK | {"seed": 4})[5] != tasks[5]


def test_a_mix_keeps_to_its_weights_and_each_genre_has_all_its_levels():
    levels = {"tents": "easy,medium", "sudoku": "easy", "queens": "easy"}
    options = {"difficulty": levels, "size": {"tents": 8, "sudoku": 4, "queens": 6}}
    tasks = Tasks({"tents": 0.5, "akari": 0, "sudoku": 0.25, "queens": 0.25}, **QUICK | options)
    found = [task["metadata"] for task in islice(tasks, 16)]
    assert Counter(each["genre"] for each in found) == {"tents": 8, "sudoku": 4, "star-battle": 4}
    tents = Counter((e["width"], e["difficulty"]) for e in found if e["genre"] == "tents")
    assert tents == {(8, "easy"): 4, (8, "medium"): 4}
    pair = Tasks("tents,sudoku", weights=[1, 2], **QUICK)
    assert Counter(pair.record(n).puzzle.genre for n in range(6)) == {"tents": 2, "sudoku": 4}


def test_what_is_excluded_stays_out():
    first = Tasks("tents", **QUICK).record(0)
    assert Tasks("tents", exclude=first, **QUICK).record(0).puzzle.id != first.puzzle.id


def test_tasks_can_be_excluded():
    held_out = Tasks("tents,sudoku", number=2, **QUICK)
    ids = {task["metadata"]["id"] for task in held_out}
    for exclude in (held_out, held_out[:], {"tents": held_out, "sudoku": held_out[1:]}):
        others = Tasks("tents,sudoku", exclude=exclude, **QUICK)
        assert ids.isdisjoint(task["metadata"]["id"] for task in others[:2])


def test_a_reply_may_be_a_chat():
    task = Tasks("sudoku", **QUICK)[0]
    asked, said = ({"role": role, "content": task["answer"]} for role in ("user", "assistant"))
    assert score([asked, said], task) == score({"choices": [{"message": said}]}, task) == 1
    with pytest.raises(InputError, match="not the assistant's"):
        score([said, asked], task)


@pytest.mark.slow
def test_pictures_are_those_of_a_set():
    options = {"theme": "animals", "number": 1, "seed": 1, "proof": "fastest"}
    assert Tasks("nonogram", **options).record(0) == betsukai.generate("nonogram", **options)[0]


@pytest.mark.parametrize(
    ("genres", "options", "words"),
    [
        ([], {}, "one genre or more"),
        ("sudoku,sudoku", {}, "each of them once"),
        ("sudoku,tents", {"weights": [1]}, "each of the 2 genres"),
        ("sudoku,tents", {"weights": {"sudoku": 1}}, "a weight must be a number"),
        ({"sudoku": -1}, {}, "0 or more"),
        ("sudoku", {"size": {"tents": 6}}, "not one of the genres"),
        ("sudoku", {"size": 7}, "7x7 sudoku"),
        ("sudoku", {"jobs": 2}, "for a set that is stored"),
        ("sudoku", {"level": "easy"}, "no option 'level'"),
        ("nonogram", {"theme": "animals"}, "pictures run out"),
        ("sudoku", {"images": True}, "`to_png` draws"),
        ("sudoku", {"pattern": 5}, "must be a path"),
        ("sudoku", {"exclude": Tasks("sudoku", seed=1)}, "never end"),
        ("akari", {"lists": True, "next_step": True}, "one move"),
    ],
)
def test_a_bad_request_is_refused_at_once(genres, options, words):
    with pytest.raises(InputError, match=words):
        Tasks(genres, seed=1, **options)


def test_endless_tasks_are_taken_only_in_part():
    tasks = Tasks("sudoku", **QUICK)
    assert tasks[1:5:2] == [tasks[1], tasks[3]]
    for part in (slice(None), slice(2, None), slice(-1), slice(-2, 5), slice(5, 2, -1)):
        with pytest.raises(InputError, match="never end"):
            tasks[part]
    with pytest.raises(InputError, match="never end"):
        list(tasks)
    with pytest.raises(IndexError):
        tasks[-1]


@pytest.mark.slow
def test_every_genre_loads_in_arrow_and_comes_back(tmp_path):
    records = [*(small(genre)[0] for genre in GENRES), betsukai.check(FLAG, proof="fastest")]
    records = [replace(record, steps=(*betsukai.explain(record),)) for record in records]
    tasks = exported(records, tmp_path, lists=True, worked=True)
    in_blocks = pyarrow.json.ReadOptions(block_size=1 << 17)
    tables = (
        pyarrow.json.read_json(tmp_path / "tasks.jsonl", in_blocks),
        pyarrow.Table.from_pylist(tasks),
    )
    for rows in (tasks, *(table.to_pylist() for table in tables)):
        assert [*map(puzzle_of, rows)] == [record.puzzle for record in records]
        assert {score(row["answer"], row) for row in rows} == {1}
    assert betsukai.load(tmp_path / "tasks.jsonl") == [record.puzzle for record in records]
    for task, record in zip(tasks, records, strict=True):
        assert score(task["worked_solution"], task) == 1
        assert all(step.text in task["worked_solution"] for step in record.steps)
        assert score(task["question"], task) == score(None, task) == score("", task) == 0


def test_the_benchmark_loads_in_arrow_and_comes_back(tmp_path):
    pyarrow.parquet.write_table(pyarrow.json.read_json(BENCHMARK), tmp_path / "tasks.parquet")
    rows = pyarrow.parquet.read_table(tmp_path / "tasks.parquet").to_pylist()[::12]
    assert [puzzle_of(row).id for row in rows] == [row["metadata"]["id"] for row in rows]
    assert {score(row["answer"], row) for row in rows} == {1}


def test_the_benchmark_never_changes():
    digest = hashlib.sha256(b"\n".join(BENCHMARK.read_bytes().splitlines())).hexdigest()
    assert digest[:16] == "9fa246e6ed808850"


def test_a_task_of_the_first_release_is_read_and_scored():
    record = small("kakuro")[0]
    own = {"source_dataset": "betsukai_kakuro", "source_index": 0}
    task = {"question": "", "metadata": own | json.loads(betsukai.to_json(record))}
    assert (puzzle_of(task), score(record.solution, task)) == (record.puzzle, 1)
    task["metadata"]["id"] = "0" * 16
    with pytest.raises(InputError, match="not those that its id was made from"):
        score(record.solution, task)


@mostly_slow(usual=("sudoku", "masyu"))
def test_a_next_step_must_be_one_new_mark_that_follows(genre, tmp_path):
    record = small(genre)[1]
    [task] = exported(record, tmp_path, next_step=True, worked=True)
    puzzle, move = puzzle_of(task), task["answer"]
    for reply in (
        move,
        task["worked_solution"],
        f"Hm.\nFinal answer: **{move}**",
        f"\\boxed{{{move}}}",
    ):
        assert score(reply, task) == 1
    layer, game = puzzle.answer, betsukai.Game(record)
    shown, true = (layer.marks_in(grid) for grid in (task["metadata"]["progress"], record.solution))
    for place, mark in zip(layer.places, shown, strict=True):
        if mark != "?" and place in game.open_places:
            game.play(place, mark)
    cheap = ["", "\n".join(record.solution), f"<answer>{move}\n{move}</answer>", f"{move} or not"]
    cheap += [made.text for made in game.moves[-2:]]
    for place in game.open_places[:: len(game.open_places) // 4 + 1]:
        for mark in {true[layer.index[place]], puzzle.marks[0]}:
            tried = game.play(place, mark)
            game.undo()
            assert score(tried.text, task) == (tried.deducible and mark != ".")
    assert {score(reply, task) for reply in cheap} == {0}


def test_a_next_step_has_its_position_in_the_image(cli, tmp_path):
    record = small("sudoku")[0]
    (tmp_path / "in.json").write_text(betsukai.to_json(record))
    options = "--format", "dataset", "--next-step", "--no-grid", "--dpi", 48, "--out", "t"
    assert cli("export", "in.json", *options).code == 0
    task = json.loads((tmp_path / "t/dataset.jsonl").read_text())
    picture = betsukai.to_png(record, task["metadata"]["progress"], dpi=48)
    assert (tmp_path / "t" / task["image"]).read_bytes() == picture


@pytest.mark.slow
def test_the_benchmark_is_whole_and_its_puzzles_are_unique():
    tasks = betsukai.benchmark()
    assert len({task["metadata"]["id"] for task in tasks}) == len(tasks) == 228
    assert {score(task["answer"], task) for task in tasks} == {1}
    for task in tasks:
        assert betsukai.check(puzzle_of(task), proof="fastest", grade=False).verdict == "unique"
