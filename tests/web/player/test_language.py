"""The page in another language."""

import re

import pytest
from export_samples import example, in_cyrillic

from betsukai.genres import GENRES
from betsukai.words.gathering import catalogue_for, messages
from betsukai.words.language import Language
from betsukai.words.step_catalogue import step_messages


def test_the_controls_and_rules_are_translated(play):
    player = play(example("sudoku"), language="de")
    page = player.page
    assert page.get_attribute("html", "lang") == "de"
    assert page.inner_text("#actions").split() == ["Neustart", "Hilfe", "Zurück", "Vor", "Tipp"]
    assert page.inner_text("#level") == "Leicht"
    assert page.inner_text("#message").startswith("Tragen Sie jede Ziffer")
    assert page.text_content("#controls").startswith("Tippen Sie auf ein Feld")
    player.choose("Tipp")
    player.choose("Tipp")
    player.choose("Eintragen")
    page.click("[aria-label='Alle Rätsel']")
    page.wait_for_selector("text=0 von 1 gelöst")
    assert page.get_attribute(".card", "aria-label") == "1, Sudoku 4×4 begonnen"


@pytest.mark.parametrize("genre", GENRES)
def test_a_users_catalogue_reaches_the_hints(play, tmp_path, genre):
    forms = {one: (one, *several) for one, *several in messages()}
    forms |= {text: (in_cyrillic(text),) for text in step_messages()}
    path = tmp_path / "uk.po"
    path.write_bytes(catalogue_for("uk", Language("uk", forms), step_messages()))
    player = play(example(genre), language=path)
    text = player.hint()
    assert "ж" in text
    assert not re.search("[a-z]{2,}", text)
