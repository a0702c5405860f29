"""Nothing that a setter has made is lost: by a Save, another tab or a restart."""

from contextlib import contextmanager

import pytest
from editing import Setter, editing
from export_samples import program

import betsukai

SUDOKU = "genre: sudoku\n1234\n3412\n.1.3\n.3.1\n"


@pytest.fixture(scope="module")
def browser():
    chromium, api = program("chromium"), pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=chromium).new_context()
        context.set_default_timeout(240_000)  # long enough to compile
        yield context


@pytest.fixture
def edit(browser, tmp_path):
    (tmp_path / "p.txt").write_text(SUDOKU)

    @contextmanager
    def run(*arguments):
        with editing(tmp_path, *arguments) as running:
            setter = Setter(browser.new_page(), running.address)
            setter.another_tab = lambda: Setter(browser.new_page(), running.address)
            yield setter
            setter.page.evaluate("import('./scripts/server.js').then((m) => m.ask('start'))")

    return run


def third_row(path):
    return betsukai.load(path)[0].clues[2]


def test_another_puzzle_is_never_saved_over_the_last_ones_file(edit, tmp_path):
    with edit("p.txt") as setter:
        setter.paste("genre: slitherlink\n221\n2..\n..0")
        setter.save()
        setter.start("slitherlink", 3)
        setter.save()
        assert (tmp_path / "p.txt").read_text() == SUDOKU
        assert betsukai.load(tmp_path / "slitherlink.txt")[0].clues[0] == "221"
        assert betsukai.load(tmp_path / "slitherlink-2.txt")[0].clues[0] == "..."
        setter.press("Control+z", "Control+z")
        assert setter.verdict == "multiple"
        setter.cell("r3c1", "2")
        setter.save()
    assert third_row(tmp_path / "p.txt") == "21.3"


def test_a_stale_tab_asks_before_it_undoes_anothers_save(edit, tmp_path):
    with edit("p.txt") as first:
        second = first.another_tab()
        first.cell("r3c1", "2")
        first.save()
        second.cell("r3c1", "4")
        with second.page.expect_event("dialog") as asked:
            second.page.once("dialog", lambda dialog: dialog.dismiss())
            second.press("Control+s")
        assert "has not seen" in asked.value.message
    assert third_row(tmp_path / "p.txt") == "21.3"


def test_a_restart_brings_back_locks_symmetry_and_undo(edit, tmp_path):
    with edit("p.txt") as setter:
        setter.cell("r3c1", "2")
        setter.cell("r3c3", "4")
        assert setter.verdict == "unique"
        setter.choose("Lock")
        setter.cell("r1c1")
        setter.page.select_option("#symmetry", "mirror")
    with edit("p.txt") as setter:
        assert "work is back" in setter.page.inner_text("#notice")
        assert setter.page.input_value("#symmetry") == "mirror"
        setter.press("Control+z")
        setter.save()
        assert '[["",["cell,0,0"]]]' in setter.page.evaluate("Object.values(sessionStorage)[0]")
    assert third_row(tmp_path / "p.txt") == "21.3"


def test_each_out_file_has_its_own_draft_and_opens_again(edit, tmp_path):
    new = "--genre", "sudoku", "--size", "4", "--out"
    for name, digit in (("a.txt", "1"), ("b.txt", "2"), ("a.txt", None)):
        with edit(*new, name) as setter:
            setter.cell("r3c1" if digit else "r3c2", digit or "3")
            setter.save()
    assert [third_row(tmp_path / name) for name in ("a.txt", "b.txt")] == ["13..", "2..."]


def test_a_picture_that_is_not_unique_yet_is_saved_with_its_puzzle(edit, tmp_path):
    with edit("--genre", "nonogram", "--size", "3", "--out", "n.txt") as setter:
        for cell in ("r1c3", "r2c1", "r3c2"):
            setter.cell(cell)
        setter.save()
    assert "solution:\n..#\n#..\n.#.\n" in (tmp_path / "n.txt").read_text()


def test_the_page_says_that_a_link_is_cut_short(edit):
    link = "https://puzz.link/p?slither/5/5/221"
    with edit(link) as setter:
        said = setter.page.inner_text("#notice")
        assert "cells" in said
        setter.paste(link)
        assert said in setter.page.inner_text("#notice")
