"""A player who knows only the board and what has been said must be able to follow every probe."""

import re
from itertools import product
from unittest.mock import patch

import pytest
from test_explanations import explained

import betsukai
from betsukai import Place, Sudoku
from betsukai.genres.nonogram.clues import clue_of
from betsukai.model.rows import split_rows
from betsukai.solvers.engine.genre_solver import solver_of

pytestmark = pytest.mark.kernels
REPORTED = "100000569492056108056109240009640801064010000218035604040500016905061402621000005"


class Knowledge:
    def __init__(self, puzzle):
        self.puzzle, self.placed, self.ruled_out = puzzle, {}, set()
        if isinstance(puzzle, Sudoku):
            cells = product(range(puzzle.width), repeat=2)
            self.placed = {Place("cell", y, x): puzzle.clues[y][x] for y, x in cells}
            self.placed = {cell: digit for cell, digit in self.placed.items() if digit != "."}

    def copy(self):
        other = Knowledge(self.puzzle)
        other.placed, other.ruled_out = dict(self.placed), set(self.ruled_out)
        return other

    def learn(self, fixes):
        for place, mark, holds in fixes:
            if holds:
                self.placed.setdefault(place, mark)
            else:
                self.ruled_out.add((place, mark))

    def options(self, place):
        if place in self.placed:
            return {self.placed[place]}
        seen = {digit for other, digit in self.placed.items() if self.sees(place, other)}
        return {mark for mark in self.puzzle.marks if (place, mark) not in self.ruled_out} - seen

    def sees(self, a, b):
        if not isinstance(self.puzzle, Sudoku) or a == b:
            return False
        width, height = self.puzzle.box
        in_box = (a.row // height, a.column // width) == (b.row // height, b.column // width)
        return in_box or a.row == b.row or a.column == b.column


def unit_of(puzzle, place):
    (width, height), (kind, y, x) = getattr(puzzle, "box", (1, 1)), place
    rows = {"row": [y], "column": range(puzzle.height), "box": range(y, y + height)}[kind]
    columns = {"row": range(puzzle.width), "column": [x], "box": range(x, x + width)}[kind]
    return [Place("cell", *cell) for cell in product(rows, columns)]


def sudoku_link(known, link):
    puzzle = known.puzzle
    candidates = known.options

    def fits(cells, used):
        return not cells or any(fits(cells[1:], used | {d}) for d in cells[0] - used)

    def is_possible(unit, cell, digits):
        choices = [
            candidates(other) & digits if other == cell else candidates(other) for other in unit
        ]
        return fits(sorted(choices, key=len), set())

    unit = unit_of(puzzle, link.rests_on[0]) if link.rests_on[0].kind != "cell" else []
    if twice := re.search(r"has two (\w)s", link.text):
        assert [known.placed.get(cell) for cell in unit].count(twice[1]) >= 2
    elif named := re.match(r"No digit is left for r(\d+)c(\d+)", link.text):
        cell = Place("cell", int(named[1]) - 1, int(named[2]) - 1)
        assert candidates(cell) <= {d for at, d in known.placed.items() if known.sees(cell, at)}
    elif link.rule == "contradiction" and unit:
        assert not is_possible(unit, None, set())
    for cell, digit, holds in link.fixes:
        wrong = set(puzzle.marks) - {digit} if holds else {digit}
        if link.rule in ("pointing", "claiming"):
            (locked,) = re.findall(r"must have its (\w)", link.text)
            assert all(known.sees(cell, other) for other in unit if locked in candidates(other))
            assert not (candidates(cell) - {locked}) & wrong
        else:
            assert not is_possible(unit or [cell], cell, wrong)


def nonogram_link(known, link):
    puzzle, line = known.puzzle, link.rests_on[0]
    if line.kind == "cell":
        return
    cells = unit_of(puzzle, line)
    clue = puzzle.rows[line.row] if line.kind == "row" else puzzle.columns[line.column]
    ways = [way for way in product(*map(known.options, cells)) if clue_of("".join(way)) == clue]
    assert link.fixes or not ways
    for cell, mark, holds in link.fixes:
        assert all((way[cells.index(cell)] == mark) == holds for way in ways)


def slitherlink_link(known, link):
    edges = [place for place in link.rests_on if place.kind in ("across", "down")]
    assert set(edges) <= set(known.placed)
    if counts := re.search(r"has (no|\d) lines? and (no|\d) open", link.text):
        kind, y, x = link.rests_on[0]
        far = 1 if kind == "cell" else -1
        sides = [("across", y, x), ("down", y, x)]
        sides += [("across", y + 1, x), ("down", y, x + 1)] if far > 0 else []
        sides += [("across", y, x - 1), ("down", y - 1, x)] if far < 0 else []
        fixed = {fix.place for fix in link.fixes}
        height, width = known.puzzle.height, known.puzzle.width
        marks = [
            "?" if (k, r, c) in fixed else known.placed.get(Place(k, r, c), "?")
            for k, r, c in sides
            if 0 <= r < height + (k == "across") and 0 <= c < width + (k == "down")
        ]
        assert counts.groups() == tuple(str(marks.count(mark) or "no") for mark in "#?")


LINKS = {"sudoku": sudoku_link, "nonogram": nonogram_link, "slitherlink": slitherlink_link}


def links_followed(puzzle, steps):
    board, count = Knowledge(puzzle), 0
    for step in steps:
        known = board.copy()
        known.learn([step.assumption] if step.assumption else [])
        before = known
        for link in step.chain:
            if link.text.startswith("But"):
                (place,) = link.rests_on
                assert all(
                    (fix.mark not in before.options(place))
                    if fix.holds
                    else before.options(place) <= {f.mark for f in step.chain[-2].fixes}
                    for fix in step.chain[-2].fixes
                    if fix.place == place
                ), step
            else:
                LINKS[puzzle.genre](known, link)
            before = known.copy()
            known.learn(link.fixes)
            count += 1
        board.learn(step.fixes)
    return count


def links_in(puzzles):
    """With no named pattern to spare them, these puzzles take probes."""
    with patch.object(solver_of(puzzles[0].genre).narrator, "pattern", lambda *_: None):
        return sum(links_followed(puzzle, betsukai.explain(puzzle)) for puzzle in puzzles)


@pytest.mark.parametrize("genre", LINKS)
def test_every_link_follows_from_what_was_said(genre):
    assert links_in([record.puzzle for record in explained(genre)]) > 40


def test_in_colour():
    made = betsukai.generate(
        "nonogram", size=12, colours=2, difficulty="expert", number=6, seed=2, proof="fastest"
    )
    assert links_in([record.puzzle for record in made]) > 15


def test_hard_sudokus():
    made = betsukai.generate("sudoku", difficulty="expert", number=16, seed=3, proof="fastest")
    puzzles = [Sudoku(split_rows(REPORTED.replace("0", "."), 9)), *(r.puzzle for r in made)]
    assert links_in(puzzles) > 200
