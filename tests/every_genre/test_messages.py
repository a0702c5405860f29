"""Steps as data: every word of a step comes from the catalogue."""

import pickle
import re
from dataclasses import replace

import pytest
from export_samples import example, in_cyrillic

import betsukai
from betsukai.genres import GENRES
from betsukai.model.messages import phrase, sentence, series
from betsukai.words.gathering import script_phrases
from betsukai.words.step_catalogue import step_messages
from betsukai.words.wording import technique_of

WORD = re.compile("[a-z]{2,}")


@pytest.mark.parametrize("genre", GENRES)
def test_a_step_is_worded_from_the_catalogue_alone(genre):
    catalogue = {text: in_cyrillic(text) for text in step_messages()}
    records = betsukai.generate(genre, number=4, seed=3, proof="fastest")[:]
    records += [example("colour")] * (genre == "nonogram")
    told = [step for record in records for step in betsukai.explain(record)]
    steps = [each for step in told for each in (step, *step.chain)]
    assert steps
    assert {technique_of(s.rule) for s in told} <= set(catalogue)
    for step in steps:
        assert type(step.text) is str
        assert step.message.worded({}) == step.text
        assert not WORD.search(step.message.worded(catalogue)), step.text


def test_a_mistake_is_a_message_too():
    [step] = betsukai.hint(betsukai.Nonogram([[], [1]], [[1], []]), ["#?", "??"]).steps
    said = step.message.arguments["words"]
    assert said.id == "{place} is not {mark}: take that back"
    assert said.arguments["place"].arguments == {"row": 1, "column": 1}
    assert said.id in betsukai.step_messages()


def test_a_catalogue_may_reorder_and_lack_messages():
    message = sentence(series("; ", [phrase("{a} sees {b}", a=phrase("one"), b=2), phrase("so")]))
    assert message == "One sees 2; so."
    catalogue = {"{a} sees {b}": "by {b} is {a} seen", "one": "eins", "{words}.": "{words}。"}
    assert pickle.loads(pickle.dumps(message)).worded(catalogue) == "By 2 is eins seen; so。"


def test_a_step_keeps_its_message_while_it_keeps_its_text():
    step = betsukai.explain(example("sudoku"))[0]
    assert replace(step, fixes=()).message is step.message
    assert replace(step, text="Other.").message is None


def test_the_page_shares_the_messages_of_explain(monkeypatch):
    """But for those about the screen, and about a player's own loop."""
    monkeypatch.setattr("betsukai.words.step_catalogue.script_phrases", list)
    assert set(script_phrases()) - set(step_messages.__wrapped__()) == {
        "Leave the faded marks aside.",
        "if {fact}, every rule is met",
        "suppose that {fact}",
        "the loop is closed, and doesn't suit {clue}",
        "there is no room left for a loop",
        "there must be just one loop, and this one leaves out other lines",
    }
