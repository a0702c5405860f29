"""The page in another language."""

from export_samples import example


def test_the_controls_and_rules_are_translated(play):
    player = play(example("sudoku"), language="de")
    page = player.page
    assert page.get_attribute("html", "lang") == "de"
    assert page.inner_text("#actions").split() == ["Neustart", "Hilfe", "Zurück", "Vor", "Tipp"]
    assert page.inner_text("#level") == "Leicht"
    assert page.inner_text("#message").startswith("Tragen Sie jede Ziffer")
    assert page.text_content("#controls").startswith("Tippen Sie auf ein Feld")
    player.choose("Tipp")
    player.choose("Eintragen")
    page.click("[aria-label='Alle Rätsel']")
    page.wait_for_selector("text=0 von 1 gelöst")
    assert page.get_attribute(".card", "aria-label") == "1, Sudoku 4×4 begonnen"
