"""Drafts of every genre, and the jobs that check them."""

import json
import threading
from collections import Counter
from dataclasses import asdict

import pytest
from export_samples import FLAG

from betsukai import TimeLimitError
from betsukai.genres import GENRES, declared
from betsukai.web.editor.answers import answer_in, offers_of
from betsukai.web.editor.draft import Draft, blank, draft_of
from betsukai.web.editor.findings import after_change
from betsukai.web.editor.jobs import CancelledError, Jobs


@pytest.mark.parametrize("genre", GENRES)
def test_a_draft_keeps_a_puzzle_and_its_answer_offers_its_clues(genre):
    puzzle, stages = declared(genre).example
    draft = Draft.from_json(json.loads(json.dumps(asdict(draft_of(puzzle, stages[-1].marks)))))
    assert draft.puzzle().id == puzzle.id
    answer = answer_in(draft, puzzle)
    assert puzzle.broken_rule(answer) is None
    offers = offers_of(puzzle, answer)
    assert all(token in offers[key] for key, token in draft.clues.items() if token not in "#?")


@pytest.mark.parametrize("genre", [genre for genre in GENRES if genre != "samurai"])  # of one size
def test_a_blank_or_resized_board_can_be_drawn(genre):
    draft = draft_of(declared(genre).example.puzzle)
    larger = draft.resized(8, 8)
    assert not Counter(draft.clues.values()) - Counter(larger.clues.values())
    assert all(larger.clues[key] == draft.clues[key] for key in draft.clues if "margin" not in key)
    for each in (blank(genre, 6, 6), larger, larger.resized(4, 4)):
        assert next(after_change(each, None))["board"]["width"] == each.width


def test_a_colour_picture_that_is_not_known_keeps_its_clues():
    assert draft_of(FLAG).puzzle() == FLAG


def endless(budget):
    while True:
        budget.raise_if_stopped()
        threading.Event().wait(0.001)


def test_a_change_cancels_older_work_and_not_newer():
    jobs = Jobs(600)

    def overtaken(budget):
        with jobs.new("change", 1):
            budget.raise_if_stopped()
            seen.append("an older change")
        with jobs.new("change", 3):
            endless(budget)

    seen = []
    with jobs.new("repair", 2) as job, pytest.raises(CancelledError):
        job.finishes(overtaken)
    assert seen == ["an older change"]


def test_work_has_a_time_limit():
    with Jobs(0.01).new("steps", 1) as job, pytest.raises(TimeLimitError):
        job.result_of(endless)
