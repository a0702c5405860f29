"""The page in another language."""

import re

import pytest
from export_samples import example, in_cyrillic
from random_puzzles import made

from betsukai.genres import GENRES
from betsukai.words.gathering import catalogue_for, messages
from betsukai.words.language import Language, language_of
from betsukai.words.step_catalogue import step_messages

# Each stage of each hint, with its heading, note and buttons; and all the page's other words.
EVERYTHING = "#message *, #tools *, #actions *, #help *, header *"


def words_in(texts):
    found = re.findall(r"(?<![\w{])[^\W\d]{2,}", " ".join(texts).lower())
    return {word for word in found if word.isascii()}


def english_in(texts, code):
    """The words of our English that the catalogue has nowhere, and any cell's English name."""
    forms = language_of(code).forms
    english = words_in(forms) - words_in(form for each in forms.values() for form in each)
    return english & words_in(texts) | set(re.findall(r"r\d+c\d+|[{}]|undefined", " ".join(texts)))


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


@pytest.mark.slow
@pytest.mark.parametrize("genre", [*GENRES, "colour"])
def test_a_german_page_shows_no_english_through_a_whole_solve(play, genre):
    player = play(example(genre) if genre == "colour" else made(genre)[-1], language="de")
    said = player.take_all_hints(f":is({EVERYTHING}):not(:has(*))")
    assert player.is_solved
    assert "Warum?" in said
    assert english_in(set(said), "de") == set()


def test_a_clash_and_a_cells_name_are_in_the_language(play):
    player = play(example("star-battle"), language="ja")
    player.tap(0.5, 0.5)
    player.tap(1.5, 1.5)
    assert player.message == "1行1列の星がほかの星に接している。"
    player.tap(0.5, 0.5)
    assert re.search(r"\d行\d列", player.hint())
    assert "上から" in player.page.inner_text("#message small")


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
