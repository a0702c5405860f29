"""`betsukai score` counts every task and every reply."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import betsukai
from betsukai.training.scoring.report import estimate

TASKS = betsukai.benchmark()[24:48:4]  # three Sudokus and three Kakuros
IDS, ANSWERS = [t["metadata"]["id"] for t in TASKS], [t["answer"] for t in TASKS]
REPLIES = ["I can't, sorry", *(f'So, "it" is:\n\n{answer}' for answer in ANSWERS[1:])]


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def table(rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def chat(reply):
    return {"role": "assistant", "content": reply}


@pytest.fixture
def score(cli):
    Path("tasks.jsonl").write_text(lines(TASKS))

    def scored(replies, *options):
        Path("replies").write_bytes(replies if isinstance(replies, bytes) else replies.encode())
        return cli("score", "tasks.jsonl", "replies", *options)

    return scored


BY_ID = [{"id": name, "reply": reply} for name, reply in zip(IDS, REPLIES, strict=True)]


@pytest.mark.parametrize(
    "replies",
    [
        lines(BY_ID[::-1]),
        lines(BY_ID).replace("\n", "\r\n\r\n").encode("utf-16"),
        f"```json\n{json.dumps(BY_ID, indent=2)}\n```",
        lines(REPLIES),
        lines({"response": reply} for reply in REPLIES),
        lines({"index": n, "id": "chat-1", "completion": r} for n, r in enumerate(REPLIES)),
        lines({"id": row["id"], "answer": row["reply"]} for row in BY_ID),
        lines([task | {"output": r} for task, r in zip(TASKS, REPLIES, strict=True)][::-1]),
        lines({"id": row["id"], "messages": [chat("Hi"), chat(row["reply"])]} for row in BY_ID),
        lines(
            {"id": "batch_1", "custom_id": row["id"]}
            | {"response": {"body": {"choices": [{"message": chat(row["reply"])}]}}}
            for row in BY_ID
        ),
        table([["id", "reply"], *map(dict.values, BY_ID)], ","),
        table([["Run 1"], [], ["Index", "Reply "], *enumerate(REPLIES)], ";").encode("utf-8-sig"),
    ],
    ids=range(12),
)
def test_replies_as_programs_save_them(replies, score):
    report = json.loads(score(replies, "--json").out)
    assert report["accuracy"]["mean"] == report["credit"]["mean"] == 5 / 6
    assert [(each["kind"], each["id"]) for each in report["problems"]] == [("unreadable", IDS[0])]


def test_every_problem_is_counted_and_named(score):
    nearly = ANSWERS[2][:-1] + "."
    rows = [*BY_ID[:3], {"id": IDS[2], "reply": nearly}, BY_ID[3], {"id": "f" * 16, "reply": ""}]
    replies = lines(rows) + '{"id": "cut\n' + lines([TASKS[4], {"reply": ANSWERS[5]}])
    report = json.loads(score(replies, "--json").out)
    assert [(each["kind"], each["index"], each["place"]) for each in report["problems"]] == [
        ("missing", 5, None),
        ("repeated", 2, "line 4"),
        ("unreadable", 0, "line 1"),
        ("unreadable", 4, "line 8"),
        ("unreadable", None, "line 7"),
        ("unmatched", None, "line 6"),
        ("unmatched", None, "line 9"),
    ]
    assert (report["tasks"], report["replies"], report["accuracy"]["mean"]) == (6, 9, 2.5 / 6)
    partial = betsukai.Tasks.score_answer(nearly, TASKS[2])
    assert 0 < partial < 1
    assert report["credit"]["mean"] == pytest.approx((2.5 + partial / 2) / 6)
    genres = [(each["genre"], each["accuracy"]["mean"]) for each in report["by"]["genre"]]
    assert genres == [("sudoku", 0.5), ("kakuro", 1 / 3)]
    assert [sum(each["tasks"] for each in groups) for groups in report["by"].values()] == [6] * 3
    code, out, _ = score(replies, "--by", "genre,level")
    assert code == 0
    assert "1 missing, 1 repeated, 3 unreadable, 2 unmatched" in out
    assert f"missing: task 5 ({IDS[5]})" in out
    assert "\nsudoku easy " in out


@pytest.mark.parametrize(
    ("replies", "options", "words"),
    [
        (lines(TASKS), [], "line 1: it has no 'reply'"),
        (lines(REPLIES[1:]), [], "5 rows for 6 tasks"),
        ("", [], "it is empty"),
        ("some words", [], "not JSON, nor a table"),
        ('id,reply\n1,"open', [], "line 2: not valid CSV"),
        (lines([{"index": 0, "output": "", "response": ""}]), [], "--field says which"),
        (
            lines([{"index": 0, "id": IDS[1], "reply": ""}]),
            [],
            "no task has the index 0 and the id",
        ),
        (lines(BY_ID), ["--by", "colour"], "--by must be one of"),
        (lines(BY_ID), ["--plot", "plot.gif"], "suffix must be one of"),
    ],
    ids=range(9),
)
def test_what_cannot_be_scored_is_refused(replies, options, words, score):
    code, out, err = score(replies, *options)
    assert (code, out, words in err) == (2, "", True), err


def test_a_bad_task_is_named(score, cli):
    score(lines(BY_ID))
    assert "replies: line 1: a task has" in cli("score", "replies", "tasks.jsonl").err


def test_the_plot_and_the_benchmark(score, cli):
    assert score(lines(BY_ID), "--plot", "plot.png").err == "Wrote plot.png\n"
    assert len(Image.open("plot.png").getcolors(1 << 20)) > 10
    assert "222 missing" in cli("score", "benchmark", "replies", "--plot", "plot.svg").out
    words = "".join(ElementTree.parse("plot.svg").getroot().itertext())
    assert all(word in words for word in ("accuracy", "shikaku", "9x9", "hard", "222 missing"))
    Path("replies").rename("replies.svg")
    assert "its own source" in cli("score", "benchmark", "replies.svg", "--plot", "replies.svg").err


def test_wilsons_interval():
    assert estimate([1] * 8 + [0] * 2) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert estimate([0] * 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
