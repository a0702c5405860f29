"""Every genre is played to the end by moves, and nothing is earned without solving."""

import copy
import pickle
import random

import pytest
from small_puzzles import mostly_slow, small

import betsukai
from betsukai import Game, InputError, Place
from betsukai.genres import GENRES, declared

SUDOKU = betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])  # 1234 3412 2143 4321


def truth_of(record):
    layer = record.puzzle.answer
    return dict(zip(layer.places, layer.marks_in(record.solution), strict=True))


@mostly_slow()
def test_the_hints_play_it_to_the_end_as_text(genre):
    record = small(genre)[-1]
    game, by_text = Game(record), Game(record)
    while not game.solved:
        assert game.credit < 1
        step = betsukai.hint(record, game.progress).steps[-1]
        fixes = [fix for fix in step.fixes if fix.holds and fix.place in game.open_places]
        for number, fix in enumerate(fixes):
            move = game.play(fix.place, fix.mark)
            assert (move.right, move.broken_rule) == (True, None)
            assert move.deducible or number or step.rule == "search", (step, game.progress)
            assert by_text.play(move.text) == move
    assert game.credit == by_text.credit == 1
    marks = record.puzzle.answer.marks_in(game.progress).replace("?", ".")
    assert betsukai.verify(record, record.puzzle.answer.finished(marks))
    while game.undo():
        pass
    assert (game.progress, game.credit, game.moves) == (Game(record).progress, 0, ())


@mostly_slow(usual=("sudoku", "masyu"))
def test_no_right_move_breaks_a_rule_and_no_wrong_grid_is_filled_without_breaking_one(genre):
    record, rng = small(genre)[0], random.Random(1)
    truth = truth_of(record)
    for mistakes in (0, 1, 2):
        game = Game(record)
        places = rng.sample(game.open_places, len(game.open_places))
        marks = dict(truth)
        for place in rng.sample(places, mistakes):
            marks[place] = rng.choice([m for m in record.puzzle.marks if m != truth[place]])
        moves = [game.play(place, marks[place]) for place in places]
        assert [move.right for move in moves] == [marks[p] == truth[p] for p in places]
        assert any(move.broken_rule for move in moves) == bool(mistakes)
        assert not any(move.deducible for move in moves if not move.right)
        assert (game.credit == 1) == (not mistakes)


@mostly_slow([*GENRES, "colour"], usual=("sudoku", "star-battle", "hashi"))
def test_there_is_no_cheap_way_to_credit(genre):
    in_colour = betsukai.Tasks("nonogram", seed=1, size=7, colours=3, proof="fastest")
    record = in_colour.record(0) if genre == "colour" else small(genre)[0]
    marks, truth = record.puzzle.marks, truth_of(record)
    assert (Game(record).credit, Game(record).solved) == (0, False)

    # A hedge: each mark in turn at each place, even with an oracle that says when to stop.
    for order in (marks, marks[::-1]):
        game = Game(record)
        for place in game.open_places:
            for mark in order:
                if game.play(place, mark).right:
                    break
        assert (game.solved, game.credit) == (True, 0)

    # One mark everywhere, which the refusals sift.
    for mark in marks[:3]:
        game = Game(record)
        for place in game.open_places:
            game.play(place, mark)
        assert game.credit == 0

    # A move made and undone, half way through a solve.
    game = Game(record)
    for place in game.open_places[::2]:
        game.play(place, truth[place])
    for place in game.open_places[:3]:
        for mark in marks[-3:]:
            progress, credit = game.progress, game.credit
            game.play(place, mark)
            game.undo()
            assert (game.progress, game.credit < credit + 1e-9) == (progress, True)


def test_a_game_needs_one_solution():
    with pytest.raises(InputError, match="several solutions"):
        Game(betsukai.Sudoku(["...."] * 4))


def test_a_guess_is_right_and_not_deducible_until_its_turn_comes():
    # The last row's 2 has no place of its own until the first column is known.
    game = Game(betsukai.Nonogram.from_picture(["####", "#...", "#...", "##.."]))
    guess = game.play("r4c2 is painted")
    assert (guess.right, guess.deducible) == (True, False)
    game.undo()
    assert all(game.play(move).deducible for move in ("r4c1 #", "r4c2 #"))
    assert not game.play("r4c2 #").deducible  # it is there already


@pytest.mark.slow
def test_most_moves_cannot_be_deduced_at_the_start():
    moves = []
    for record in (small(genre)[1] for genre in GENRES):
        game, truth = Game(record), truth_of(record)
        for place in [place for place in game.open_places if truth[place] != "."][::4]:
            moves.append(game.play(place, truth[place]).deducible)
            game.undo()
    assert sum(moves) < 0.6 * len(moves)


def test_a_move_that_breaks_a_rule_is_named_and_not_made():
    game = Game(SUDOKU)
    start = game.progress
    assert game.play("r1c3 is 4").broken_rule == "Row 1 has two 4s."
    assert "gives r1c1" in game.play("r1c1 is 3").broken_rule
    assert (game.progress, len(game.moves)) == (start, 2)
    assert game.play(("cell", 0, 2), 3).text == "r1c3 is 3"
    assert game.play("r1c3 is ?").broken_rule is None
    assert game.progress == start


@pytest.mark.parametrize(
    ("genre", "texts", "place", "mark"),
    [
        ("sudoku", ["r1c3=3", "R1C3 3", "(1, 3): 3", "row 1, column 3 is 3."], ("cell", 0, 2), "3"),
        ("star-battle", ["r2c1 *", "r2c1 is a star", "`r2c1 = star`"], ("cell", 1, 0), "*"),
        ("star-battle", ["r2c1 .", "r2c1=x", "r2c1 is empty."], ("cell", 1, 0), "."),
        ("binairo", ["r1c1 0", "r1c1 is 0."], ("cell", 0, 0), "0"),
        ("slitherlink", ["r1c2 bottom", "the top of r2c2 is a line"], ("across", 1, 1), "#"),
        ("masyu", ["r2c1-r1c1", "r1c1 to r2c1 is a line"], ("below", 0, 0), "#"),
        ("hashi", ["r1c1=r1c5", "r1c1-r1c5 double", "r1c1-r1c5: 2"], ("right", 0, 0), "="),
        ("yajilin", ["r1c1 is shaded", "r1c1 #"], ("cell", 0, 0), "#"),
    ],
)
def test_ways_to_write_a_move(genre, texts, place, mark):
    game = Game(declared(genre).example.puzzle)
    assert {(move.place, move.mark) for move in map(game.play, texts)} == {(Place(*place), mark)}


@pytest.mark.parametrize(
    ("genre", "move", "words"),
    [
        ("sudoku", ["r1c3 is 3 or 4"], "r1c3 may be 1, 2, 3 or 4"),
        ("sudoku", ["r1c3=3, r2c1=3"], "not one move"),
        ("sudoku", ["r0c3=3"], "off the board"),
        ("sudoku", ["r1c3"], "may be"),
        ("sudoku", [("cell", 0, 9), "1"], "no place"),
        ("sudoku", [(0, 2), "1"], "a kind, a row and a column"),
        ("sudoku", [None], "must be text"),
        ("masyu", ["r1c1-r2c2"], "no move at r1c1-r2c2"),
        ("hashi", ["r1c1-r1c2"], "no move at r1c1-r1c2"),
        ("slitherlink", ["r1c1 is a line"], "the S of rYcX"),
    ],
)
def test_what_is_no_move_is_refused(genre, move, words):
    game = Game(declared(genre).example.puzzle)
    with pytest.raises(InputError, match=words):
        game.play(*move)
    assert game.moves == ()


def test_a_copy_is_a_game_of_its_own():
    game = Game(SUDOKU)
    game.play("r1c3=3")
    for other in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert other.play("r3c3=4").deducible
        assert (len(other.moves), len(game.moves)) == (2, 1)
