"""Setting a variant Sudoku, by real input."""

import pytest
from editing import Setter, editing
from page_player import chromium

import betsukai


@pytest.fixture(scope="module")
def setter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variant")
    with editing(folder) as running, chromium() as browser:
        setter = Setter(browser.new_page(viewport={"width": 1300, "height": 950}), running.address)
        setter.folder = folder
        yield setter


def saved_rules(setter, name):
    assert setter.verdict
    setter.choose("Save As")
    setter.page.fill("#name", name)
    setter.choose("Save it")
    setter.page.wait_for_selector(f"#notice:has-text('{name}')")
    (puzzle,) = betsukai.load(setter.folder / name)
    return puzzle, [rule.text for rule in puzzle.rules]


def draw(setter, *cells):
    setter.drag(*((x + 0.5, y + 0.5) for y, x in cells))
    return setter.verdict


def test_a_thermo_puzzle_is_set_with_its_true_candidates_in_view(setter):
    example = betsukai.genres.declared("variant").example.puzzle
    setter.start("variant", 4)
    for rule in example.rules:
        assert draw(setter, *rule.cells) == "multiple"
    solutions = betsukai.solve(betsukai.Variant(["...."] * 4, example.rules), limit=None)
    digits = [{*each} for each in zip(*map("".join, solutions), strict=True)]
    setter.page.wait_for_selector("#verdict:has-text('all the digits')")
    assert setter.page.locator(".candidate").count() == sum(
        len(each) for each in digits if len(each) > 1
    )
    setter.choose("Clues")
    setter.cell("r4c2", "3")
    assert setter.verdict == "unique"
    assert saved_rules(setter, "thermo.txt")[0] == example


def test_each_gesture_gives_its_rule(setter):
    def use(tool, *point, keys=""):
        setter.choose(tool)
        setter.click(*point)
        assert setter.verdict
        for key in keys:
            setter.press(key)
            assert setter.verdict

    setter.start("variant", 6)
    setter.choose("Rules")
    setter.choose("arrow")
    draw(setter, (0, 0), (1, 1), (1, 2))
    setter.choose("killer")
    draw(setter, (5, 0), (5, 1), (4, 1))
    setter.press("1", "2")
    setter.choose("whispers")
    draw(setter, (3, 0), (3, 1))
    setter.click(0.5, 3.5, "right")
    setter.choose("clone")
    draw(setter, (2, 0))
    setter.click(5.5, 5.5)
    use("white dot", 4, 0.5)
    use("xv", 4.5, 2)
    use("quadruple", 4, 4, keys="12")
    use("odd", 2.5, 2.5)
    use("sandwich", 2.5, -0.5, keys="5")
    use("x-sum", 6.5, 2.5, keys="11")
    use("little-killer", -0.5, 2.8, keys="9")
    setter.choose("Whole grid")
    setter.choose("anti-king")
    assert saved_rules(setter, "all.txt")[1] == [
        "arrow r1c1 r2c2 r2c3",
        "difference 1 r1c4 r1c5",
        "xv 10 r2c5 r3c5",
        "killer 12 r5c2 r6c1 r6c2",
        "quadruple 1 2 r4c4 r4c5 r5c4 r5c5",
        "clone r3c1 = r6c6",
        "odd r3c3",
        "sandwich 5 r1c3-r6c3",
        "x-sum 11 r3c6-r3c1",
        "little-killer 9 r4c1 r5c2 r6c3",
        "anti-king",
    ]
