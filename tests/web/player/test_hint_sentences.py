"""What hints say. Each sentence is read back, and held against the board."""

import random
import re
from collections import Counter
from functools import cache
from itertools import groupby, product

import pytest
from page_player import levels_of, slots_of
from random_puzzles import made

from betsukai import Place
from betsukai.genres import GENRES
from betsukai.model.clues.cages import made_by
from betsukai.model.numbers import Numbers, mark_spelt
from betsukai.model.places import pieces_of
from betsukai.solvers.genres.nonogram.blocks import findings_for
from betsukai.solvers.genres.nonogram.phrases import Phrases
from betsukai.solvers.genres.nonogram.placements import Piece, line_of
from betsukai.words.wording import in_sections

CELL = r"r(\d+)c(\d+)"
VALUES = {"a line": "#", "lines": "#", "a cross": ".", "crosses": ".", "empty": ".", "blank": "."}
VALUES |= {"a star": "*", "stars": "*", "painted": "#"}
VALUES |= {"a bulb": "*", "bulbs": "*", "sea": "#", "land": ".", "shaded": "#", "on the loop": "."}
VALUES |= {"a tent": "*", "tents": "*", "grass": "."}
VALUES |= {"a sun": "0", "suns": "0", "a moon": "1", "moons": "1"}
VALUES |= {"a ship": "#", "ship cells": "#", "water": "."}
VALUES |= {"unshaded": "."}
VALUES |= {"single": "#", "double": "="}


def number(word):
    return 0 if word == "no" else int(word)


def cell_at(row, column):
    return Place("cell", int(row) - 1, int(column) - 1)


def units_of(puzzle):
    cells = puzzle.answer.places
    units = {f"row {y + 1}": [c for c in cells if c.row == y] for y in range(puzzle.height)}
    units |= {f"column {x + 1}": [c for c in cells if c.column == x] for x in range(puzzle.width)}
    across, down = getattr(puzzle, "box", (0, 0))
    for cell in cells if across else ():
        units.setdefault(f"box {cell.row // down * down + cell.column // across + 1}", []).append(
            cell
        )
    for cell in cells if hasattr(puzzle, "regions") else ():
        first = next(
            c
            for c in cells
            if puzzle.regions[c.row][c.column] == puzzle.regions[cell.row][cell.column]
        )
        units.setdefault(f"the region at r{first.row + 1}c{first.column + 1}", []).append(cell)
    return units


def claims_in(text, puzzle, board, gone):
    """What a sentence says of the board, each with whether it is so. Open places are absent."""
    text, units, layer = text.lower(), units_of(puzzle), puzzle.answer
    if found := re.search(rf"the \d at {CELL} has (\w+) lines? and (\w+) open side", text):
        _, y, x = cell_at(*found.groups()[:2])
        sides = [("across", y, x), ("across", y + 1, x), ("down", y, x), ("down", y, x + 1)]
        held = [board.get(side) for side in sides]
        yield "sides", [held.count("#"), held.count(None)] == [*map(number, found.groups()[2:])]
    if found := re.search(
        rf"the (\w+) (\w+) dot of {CELL} needs two .* has (\w+) lines? and (\w+) open", text
    ):
        y, x = int(found[3]) - (found[1] == "top"), int(found[4]) - (found[2] == "left")
        edges = [("across", y, x), ("across", y, x - 1), ("down", y, x), ("down", y - 1, x)]
        held = [board.get(edge) for edge in edges if edge in layer.index]
        yield "dot", [held.count("#"), held.count(None)] == [*map(number, found.groups()[4:])]
    if puzzle.genre == "diagonal":
        units |= {unit.name: [Place("cell", *at) for at in unit.cells] for unit in puzzle.units}
    if puzzle.genre == "samurai":
        units = {unit.name: [Place("cell", *at) for at in unit.cells] for unit in puzzle.units}
    if puzzle.genre in (
        "sudoku",
        "jigsaw",
        "diagonal",
        "futoshiki",
        "calcudoku",
        "samurai",
        "suguru",
    ):

        def candidates(cell):
            if puzzle.genre == "suguru":
                own = next(u for name, u in units.items() if "region" in name and cell in u)
                near = (at for at in board if max(abs(at[n] - cell[n]) for n in (1, 2)) == 1)
                taken = {*map(board.get, [*own, *near]), *gone.get(cell, "")}
                return set() if cell in board else {*puzzle.marks[: len(own)]} - taken
            taken = {board.get(other) for unit in units.values() if cell in unit for other in unit}
            return set() if cell in board else {*puzzle.marks} - taken - {"#", *gone.get(cell, "")}

        if found := re.search(rf"in ([\w ]+), (\d) can only go in {CELL}\.", text):
            takers = [cell for cell in units[found[1]] if found[2] in candidates(cell)]
            yield "hidden single", takers == [cell_at(found[3], found[4])]
        if found := re.search(rf"(\d) is the only digit left for {CELL}", text):
            yield "naked single", candidates(cell_at(found[2], found[3])) == {found[1]}
    if found := re.search(
        rf"the (\d+) (across|down) from {CELL} needs (\d+)( more)?(?: in (\d) cells)?", text
    ):
        first = cell_at(found[3], found[4])[1:]
        (run,) = (r for r in puzzle.runs if r.cells[0] == first and found[2] in r.clue.kind)
        held = [int(board[("cell", *cell)]) for cell in run.cells if ("cell", *cell) in board]
        said = int(found[5]), bool(found[6]), int(found[7] or 1)
        yield "sum", said == (run.total - sum(held), bool(held), len(run.cells) - len(held))
    if found := re.search(rf"^{CELL} is a star, so", text):
        yield "star", board.get(cell_at(*found.groups())) == "*"
    if found := re.search(r"((?:row|column) \d+) has all its (\d)s", text):
        line = [board.get(cell) for cell in units[found[1]]]
        yield "full", 2 * line.count(found[2]) == len(line)
    if found := re.search(rf"the (\d+) at {CELL} is finished", text):
        land = [at[1:] for at, mark in board.items() if mark == "."]
        (island,) = (
            piece for piece in pieces_of(land) if cell_at(*found.groups()[1:])[1:] in piece
        )
        yield "island", len(island) == int(found[1])
    if found := puzzle.genre == "star-battle" and re.search(
        r"(row \d+|column \d+|the region at \w+) (has its|has no other room|must take (\d))", text
    ):
        held = Counter(board.get(cell) for cell in units[found[1]])
        still = {"has its": 0, "has no other room": held[None]}.get(found[2], int(found[3] or 0))
        yield "unit", held["*"] + still == puzzle.stars
    if found := re.search(r"((?:row|column) \d+) \(([\d ]+)\)", text):
        line, clue = units[found[1]], [int(n) for n in found[2].split() if n != "0"]
        ways = [
            way
            for way in product(*(board.get(cell, ".#") for cell in line))
            if [len([*run]) for mark, run in groupby(way) if mark == "#"] == clue
        ]
        for cells, value in re.findall(r"cells? ([\d, andto]+?) (?:is|are) (painted|blank)", text):
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", cells):
                for at in range(int(first) - 1, int(last or first)):
                    yield (
                        "line",
                        line[at] not in board and {way[at] for way in ways} == {VALUES[value]},
                    )
    if found := re.search(rf"(white|black) pearl at {CELL}", text):
        yield "pearl", puzzle.clues[int(found[2]) - 1][int(found[3]) - 1] == found[1][0]


def lists_in(text, puzzle, board, notes):
    """Each list of a cage's ways, with those that the digits and the notes on the screen allow."""
    way = r"\d(?:[+×−÷]\d)+"
    found = re.search(rf"cage at {CELL} (.*?)({way}(?:(?:,| or) {way})*)", text)
    if not found or re.search("ither way|every case|would mean", text):  # then it supposes more
        return
    (cage,) = (each for each in puzzle.cages if each.cells[0] == cell_at(*found.groups()[:2])[1:])
    cells = [Place("cell", *cell) for cell in cage.cells]
    listed = [cell for cell in cells if cell not in board or "needs" not in found[3]]
    choices = [board.get(cell) or notes[cell] - seen_from(puzzle, board, cell) for cell in cells]
    fillings = (dict(zip(cells, digits, strict=True)) for digits in product(*choices))
    allowed = {
        tuple(sorted(map(filled.get, listed)))
        for filled in fillings
        if made_by(cage.op, [*map(int, filled.values())]) == cage.target
        and not any(filled[cell] in seen_from(puzzle, filled, cell) for cell in cells)
    }
    yield {tuple(sorted(re.findall(r"\d", each))) for each in re.findall(way, found[4])}, allowed


@cache
def peers_of(puzzle, cell):
    groups = [unit.cells for unit in puzzle.units]
    groups += [cage.cells for cage in puzzle.cages if puzzle.genre == "killer"]
    return {Place("cell", *at) for cells in groups if cell[1:] in cells for at in cells} - {cell}


def seen_from(puzzle, board, cell):
    return {board[peer] for peer in peers_of(puzzle, cell) if peer in board}


def conclusions_in(text, puzzle):
    if covered := re.search(rf"(?:: |covers ){CELL} to {CELL}", text):  # of a rectangle
        top, left, foot, right = (int(n) - 1 for n in covered.groups())
        yield from ((Place("down", y, right), ".") for y in range(top, foot + 1) if right > left)
        yield from ((Place("across", foot, x), ".") for x in range(left, right + 1) if foot > top)
    if whole := re.search(rf"(?:^|way out is ){CELL}[^.]*, so (?:it|that) is (\d+)\.$", text):
        yield cell_at(whole[1], whole[2]), mark_spelt(whole[3])
    if isinstance(puzzle.answer, Numbers):
        return
    by_name = {puzzle.answer.name(place): place for place in puzzle.answer.places}
    name = r"(?:the \w+ of )?r\d+c\d+(?:-r\d+c\d+)?"
    values = "|".join([*VALUES, r"\d"])
    ending = text.partition(", so ")[2] or text.partition("Then ")[2]
    ending = ending or text.partition("However that fits, ")[2]
    if re.match(rf"{name} or {name} is ", ending):  # its cases come before what they share
        ending = re.split("[Ee]ither way, ", ending)[-1]
    for names, value in re.findall(
        rf"((?:{name}(?:, | and )?)+) (?:is|are) ({values})(?=[.;])", ending
    ):
        yield from ((by_name[each], VALUES.get(value, value)) for each in re.findall(name, names))


@pytest.mark.parametrize("genre", GENRES)
def test_each_sentence_is_true_of_a_random_position(play, genre):
    rng, checked = random.Random(genre), Counter()
    records = in_sections(levels_of(genre))
    player = play(*records)
    for turn in range(4):
        record = records[turn % len(records)]
        puzzle, slots = record.puzzle, slots_of(record.puzzle)
        truth = dict(
            zip(puzzle.answer.places, puzzle.answer.marks_in(record.solution), strict=True)
        )
        givens = {
            p: m for p, m in zip(puzzle.answer.places, puzzle.given_marks, strict=True) if m != "?"
        }
        ink, crosses = rng.choice([0.03, 0.1, 0.4]), rng.choice([0, 0.1, 0.4])
        entries = [truth[p] * (rng.random() < (crosses if truth[p] == "." else ink)) for p in slots]
        player.open(1 + turn % len(records), entries)
        for _ in range(4):
            if player.is_solved:
                break
            text = player.hint()
            faded = player.page.eval_on_selector_all(
                ".faded", "(all) => all.map((e) => +e.dataset.slot)"
            )
            shown = [
                (p, e)
                for n, (p, e) in enumerate(zip(slots, entries, strict=True))
                if n not in faded
            ]
            board = givens | {place: entry[0] for place, entry in shown if entry[:1] not in "?!"}
            gone = {place: entry.partition("!")[2] for place, entry in shown}
            for kind, holds in claims_in(text, puzzle, board, gone):
                assert holds, (text, puzzle, board)
                checked[kind] += 1
            for place, mark in conclusions_in(text, puzzle):
                is_known = place in board and (genre, board[place]) != ("hashi", "#")
                is_known &= genre != "shikaku"  # a whole rectangle is named
                assert (is_known, truth[place]) == (False, mark), (text, puzzle, board)
                checked["conclusion"] += 1
            player.press("?")
            before, entries = entries, player.entries
            assert [e for p, e in zip(slots, entries, strict=True) if p not in givens] != [
                e for p, e in zip(slots, before, strict=True) if p not in givens
            ]
            for place, entry in zip(slots, entries, strict=True):
                assert re.split("[?!]", entry)[0] in (
                    "",
                    truth[place].replace("=", "#"),
                    truth[place],
                ), text
                assert truth[place] not in entry.partition("!")[2], text
    assert checked.total() >= 5, checked


_TAKE_ALL_AND_LOOK = """(key) => {
    const event = () => new KeyboardEvent("keydown", { key: "?", bubbles: true });
    const all = (selector) => [...document.querySelectorAll(selector)];
    const seen = [];
    while (!document.querySelector("#message.solved") && seen.length < 2000) {
        while (!document.querySelector("#play.explaining")) document.body.dispatchEvent(event());
        seen.push([
            document.querySelector("#message p").textContent,
            JSON.parse(localStorage.getItem(key))?.marks.split(",") ?? [],
            all(".faded").map((each) => +each.dataset.slot),
            all(".argued .notes").map((each) => [+each.dataset.slot, each.textContent]),
        ]);
        document.body.dispatchEvent(event());
    }
    return seen;
}"""


@pytest.mark.parametrize(("genre", "side"), [("killer", 9), ("calcudoku", 6)])
def test_lists_of_ways_and_drawn_candidates_agree_with_the_screen(play, genre, side):
    player, checked = play(record := made(genre, side, 3)[2]), Counter()
    puzzle, slots = record.puzzle, slots_of(record.puzzle)
    for text, entries, faded, drawn in player.page.evaluate(_TAKE_ALL_AND_LOOK, player.key):
        shown = {slots[n]: entry for n, entry in enumerate(entries) if n not in faded}
        board = {place: entry[0] for place, entry in shown.items() if entry[:1] not in "?!"}
        notes = {p: set(puzzle.marks) - set(shown.get(p, "").partition("!")[2]) for p in slots}
        for slot, digits in drawn:
            assert seen_from(puzzle, board, slots[slot]).isdisjoint(digits), text
            notes[slots[slot]] = set(digits)
            checked["candidates"] += 1
        for said, allowed in lists_in(text, puzzle, board, notes):
            assert said == allowed, text
            checked["however it is made" if "however it is made" in text else "ways"] += 1
    assert min(checked["candidates"], checked["ways"]) > 5, checked
    assert checked["however it is made"], checked


def test_a_nonograms_hints_name_the_block_as_explain_does(play):
    record = made("nonogram", 15, 3)[1]
    player, puzzle, rules = play(record), record.puzzle, Counter()
    options, units = dict.fromkeys(puzzle.answer.places, 3), units_of(puzzle)
    for text in player.take_all_hints()[:-1]:
        name, clue = re.search(r"((?:row|column) \d+) \(([\d ]+)\)", text).groups()
        cells, pieces = units[name], tuple(Piece(int(n), 2) for n in clue.split())
        wanted = {
            at: 1 + (value == "painted")
            for said, value in re.findall(
                r"cells? ([\d, andto]+?) (?:is|are) (painted|blank)", text
            )
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", said)
            for at in range(int(first) - 1, int(last or first))
        }
        if text.startswith("In "):
            line = line_of(pieces, tuple(options[cell] for cell in cells))
            words = Phrases(pieces, {1: "blank", 2: "painted"})
            found = [next(findings_for(line, {at: wanted[at]}, words)) for at in wanted]
            told = {
                f"In {name} ({clue}), {f.reason}, so {words.results(wanted)}.": f for f in found
            }
            assert text in told
            assert all(line.forced[at] == keep for at, keep in wanted.items())
            rules[told[text].rule] += 1
        rules["none"] += text.startswith("However")
        options |= {cells[at]: keep for at, keep in wanted.items()}
    assert len(rules) > 5
    assert rules["none"] < rules.total() / 10
