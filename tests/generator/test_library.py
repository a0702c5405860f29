"""The picture library: what it holds, how its pictures are drawn, and that none is spoilt."""

import json
import shutil
from itertools import combinations
from math import dist
from pathlib import Path

import numpy as np
import pytest

import betsukai
from betsukai.formats import library
from betsukai.formats.library import ALL, COLOUR, SKETCH, subjects, themes
from betsukai.formats.titles import LANGUAGES, title_in
from betsukai.generator.pictures import themes as drawing
from betsukai.generator.pictures.outline import is_only_a_rim
from betsukai.generator.pictures.pixels import (
    euler_number,
    harmless_changes,
    is_damaged,
    mirror_images,
    neighbours_alike,
)
from betsukai.generator.pictures.themes import Board, picture_of, shortfalls
from betsukai.generator.pictures.ways import Ways
from betsukai.genres.nonogram.colours import lab_of, names_of, rgb_of

FAST = {"proof": "fastest", "seed": 1}
USUAL = Board((20, 20))
STORED = Path(__file__).parents[1] / "sets" / "schema-1" / "theme"
SEASONS = ("christmas", "halloween", "easter", "summer", "love")


def cells(*rows):
    return np.array([[mark != "." for mark in row] for row in rows], np.int64)


def titles(records):
    return [record.puzzle.title for record in records]


def suited(theme, board):
    return [title for title, miss in shortfalls([theme], board).items() if not miss]


def titled(title, licence=None):
    licence = licence or subjects()[title].drawings[0].credit
    return betsukai.Nonogram([[1]], [[1]], title=title, licence=licence)


def all_there_are(genre, theme, side, **options):
    with pytest.raises(betsukai.ShortfallError, match="run out") as caught:
        betsukai.generate(genre, theme=theme, size=side, number=100, **FAST | options)
    return list(caught.value.made)


def test_the_library_fills_a_shelf():
    assert len(suited(ALL, USUAL)) >= 900
    assert len(suited(ALL, Board((25, 25), 5))) >= 600
    assert len(suited("animals", USUAL)) >= 100
    listed = [themes()[theme] for theme in themes() if theme not in (*SEASONS, ALL)]
    assert sum(map(len, listed)) == len(set(themes()[ALL]))
    for season in SEASONS:
        assert set(themes()[season]) < set(themes()[ALL])
        assert len(suited(season, USUAL)) >= 30


@pytest.mark.parametrize("side", range(5, 10))
def test_every_theme_has_small_pictures(side):
    board = Board((side, side))
    assert len(suited(ALL, board)) >= 40
    assert all(suited(theme, board) for theme in themes())


def test_no_picture_is_offered_below_its_least_side():
    def sides_of(title, colours=1):
        boards = (Board((side, 40), colours) for side in range(5, 41))
        return [min(board.size) for board in boards if drawing._drawings(title, board)]

    assert sides_of("Ferris wheel") == []
    assert sides_of("Ferris wheel", 4) == list(range(30, 41))
    # A sketch is not left adrift on a large board, nor the font's picture squeezed on to it.
    assert sides_of("Elephant") == [7, 8, 9, 10, *range(15, 41)]


def test_no_style_shrinks_a_picture_below_ten_cells():
    def has_frame(side):
        ways = Ways(picture_of(Board((side, side)), "Heart")).restyled()
        return any(way.values()[0].all() and way.values()[:, 0].all() for way in ways)

    assert [has_frame(side) for side in (10, 11, 14)] == [False, False, True]


def test_line_logic_solves_every_sketch():
    sketches = library._sketches()
    assert set(sketches) < set(themes()[ALL])
    drawn = [(title, each.glyph) for title, drawings in sketches.items() for each in drawings]
    assert len({glyph for _, glyph in drawn}) == len(drawn) > 150
    for title, glyph in drawn:
        rows = glyph.split()
        assert {len(row) for row in rows} == {len(rows)}, title
        record = betsukai.check(betsukai.Nonogram.from_picture(rows), proof="fastest")
        assert record.verdict == "unique", title
        assert record.grade.difficulty in ("easy", "medium"), title


@pytest.mark.parametrize("size", [(5, 5), (6, 6), (9, 7)])
def test_a_small_nonogram_is_its_sketch(size):
    records = all_there_are("nonogram", ALL, size)
    assert sorted(titles(records)) == sorted(suited(ALL, Board(size)))
    for record in records:
        puzzle = record.puzzle
        assert (puzzle.width, puzzle.height, record.changed) == (*size, 0)
        assert (cells(*record.solution) == picture_of(Board(size), puzzle.title).values()).all()
        assert puzzle.licence.startswith("Picture adapted from Small Sketches by Betsukai, MIT")


def test_a_sketch_is_not_changed_to_reach_a_level():
    with pytest.raises(betsukai.ShortfallError, match="found no picture"):
        betsukai.generate("nonogram", theme="animals", size=5, difficulty="hard", **FAST)


def test_a_sketch_may_be_inverted():
    plain, inverted = (picture_of(Board((6, 6), 1, each), "Heart") for each in (False, True))
    assert (plain.values() + inverted.values() == 1).all()


def test_every_sketch_has_a_title_in_every_language():
    for title, (sketch, *_) in library._sketches().items():
        puzzle = titled(title, sketch.credit)
        assert all(title_in(language, puzzle) for language in LANGUAGES), title


def test_a_small_loop_loses_nothing_of_its_sketch():
    records = all_there_are("slitherlink", "animals", 5)
    assert {record.changed for record in records} == {0}
    assert {"Dog", "Giraffe"} <= set(titles(records))
    assert not {"Cat", "Bunny"} & set(titles(records))  # which are known by their eyes


def test_a_theme_with_no_picture_at_a_size_says_so(cli):
    code, _, err = cli("generate", "nonogram", "--theme=food", "--size=8", "--colours=3")
    assert code == 2
    assert "reads in colour at 8x8; they need at least 15 cells each way" in err


def test_a_set_with_a_withdrawn_picture_is_exported_and_extended(cli, monkeypatch):
    assert "Ant" not in themes()[ALL]
    options = {"theme": "animals", "size": 15, "out": "set", **FAST}
    with monkeypatch.context() as earlier:
        earlier.setitem(themes(), "animals", ["Ant"])
        (ant,) = betsukai.generate("nonogram", number=1, **options)
    assert titles(betsukai.open_set("set")) == ["Ant"]
    assert cli("export", "set", "--out=ant.html", "--language=de").code == 0
    page = Path("ant.html").read_text(encoding="utf-8")
    assert "Bild nach Twemoji" in page
    assert "Ameise" in page
    first, *others = betsukai.generate("nonogram", number=3, **options)
    assert first == ant
    assert len(set(titles(others)) & set(themes()["animals"])) == 2


def test_every_drawing_is_in_its_package():
    for title, subject in subjects().items():
        for each in (each for each in subject.drawings if each.kind != SKETCH):
            assert 10 <= each.least <= each.greatest
            if each.glyph:
                assert hasattr(drawing._glyphs(each.kind), each.glyph)
        if not all(each.glyph for each in subject.drawings):
            assert drawing._emoji(title).size == (72, 72)
    glyphs = [
        each[:2] for subject in subjects().values() for each in subject.drawings if each.glyph
    ]
    assert len(glyphs) == len(set(glyphs))


def test_small_boards_get_bold_shapes_and_large_ones_detail():
    small, large = Board((10, 10)), Board((35, 35))
    assert "Cloud" in set(suited("nature", small)) - set(suited("nature", large))
    assert "Peacock" in set(suited("animals", large)) - set(shortfalls(["animals"], small))
    assert "Pictogrammers" in picture_of(USUAL, "Penguin").licence
    assert "Twemoji" in picture_of(large, "Penguin").licence


@pytest.mark.kernels
@pytest.mark.parametrize("level", [None, "medium", "hard"])
def test_a_level_is_reached_without_damage(level):
    records = betsukai.generate("nonogram", theme=" Animals", difficulty=level, number=6, **FAST)
    assert len(set(titles(records))) == 6
    assert sum(record.changed == 0 for record in records) >= 4
    for record in records:
        picture, solution = picture_of(USUAL, record.puzzle.title), cells(*record.solution)
        drawn = Ways(picture)
        ways = [way.values() for way in (*drawn.refitted(), *drawn.restyled())]
        near = [way for way in ways if np.count_nonzero(way != solution) == record.changed]
        assert record.changed <= 2
        assert any(not is_damaged(way, solution) for way in near)
        assert record.puzzle.licence == picture.licence
        assert level in (None, record.grade.difficulty)


@pytest.mark.parametrize("title", ["Skull", "Anchor", "Crown", "Crab"])
def test_every_way_keeps_a_symmetry(title):
    picture = picture_of(USUAL, title)
    ways = [way.values() for way in Ways(picture).refitted()]
    assert len(ways) > 1
    for way in ways:
        shown = way[:, way.any(axis=0)]
        assert (shown == shown[:, ::-1]).all()


def test_the_styles():
    ways = [way.values() for way in Ways(picture_of(USUAL, "Whale")).restyled()]
    rims = [(way[0].all(), way[-1].all(), way[1].mean() > 0.5) for way in ways]
    ground, outline, negative, frame = (0, 1, 0), (0, 0, 0), (1, 1, 1), (1, 1, 0)
    assert set(rims) == {ground, outline, negative, frame}
    assert euler_number(ways[rims.index(outline)] > 0) <= 0


def test_which_changes_are_harmless():
    picture = cells("......", ".###..", ".###..", ".#####", ".###..", "......")
    to_blank, to_paint = (np.argwhere(each).tolist() for each in harmless_changes(picture, 2))
    assert to_blank == [[1, 1], [1, 3], [4, 1], [4, 3]]
    assert to_paint == [[2, 4], [4, 4]]


def test_no_harmless_change_makes_a_spike_or_breaks_a_line():
    chance, tried = np.random.default_rng(1), 0
    for _ in range(30):
        picture = np.kron(chance.integers(0, 2, (4, 4)), np.ones((2, 2), np.int64))
        picture ^= chance.random(picture.shape) < 0.1
        for value, y, x in np.argwhere(harmless_changes(picture, 2)):
            after = picture.copy()
            after[y, x] = value
            assert not ((neighbours_alike(after) <= 1) & (neighbours_alike(picture) > 1)).any()
            assert euler_number(after > 0) == euler_number(picture > 0)
            tried += 1
    assert tried > 100


def test_damage_is_seen():
    door = cells("......", ".####.", ".#..#.", ".#..#.", ".####.", "......")
    gap, spike, speck = (1, 2), (0, 2), (5, 5)
    for cell in (gap, spike, speck):
        after = door.copy()
        after[cell] ^= 1
        assert is_damaged(door, after)
    wide = np.kron(door, np.ones((2, 2), np.int64))
    after = wide.copy()
    after[4, 4] = 1
    assert not is_damaged(wide, after)


def test_a_change_is_mirrored_where_the_picture_is():
    house = cells("..#...", ".###..", "#####.", ".#.#..", ".#.#..")
    assert set(mirror_images(house)[6 + 1].tolist()) == {6 + 1, 6 + 3}
    flag = cells("####.", "###..", "#....", "#....", "#....")
    assert set(mirror_images(flag)[1].tolist()) == {1}


@pytest.mark.kernels
@pytest.mark.parametrize("colours", [2, 5])
def test_colours_can_be_told_apart(colours):
    made = betsukai.generate("nonogram", theme="all", colours=colours, size=25, number=15, **FAST)
    assert max(len(record.puzzle.palette) for record in made) == colours
    for record in made:
        inks = [lab_of(rgb_of(code)) for code in ("#ffffff", *dict(record.puzzle.palette).values())]
        assert min(dist(*pair) for pair in combinations(inks, 2)) >= 24
        assert "Twemoji" in record.puzzle.licence
        assert COLOUR in [each.kind for each in subjects()[record.puzzle.title].drawings]


@pytest.mark.parametrize(
    ("palette", "names"),
    [
        ("#dd2e44 #f4900c #ffcc4d #77b255 #55acee", "red,orange,yellow,green,blue"),
        ("#9266cc #f4abba #c1694f #292f33 #99aab5", "purple,pink,brown,black,grey"),
        ("#88c9f9 #226699 #ffffff #662113", "light blue,dark blue,white,brown"),
        ("#cc0000 #cc0101", "red (a),red (b)"),
    ],
)
def test_colours_have_names(palette, names):
    lettered = tuple(zip("abcde", palette.split(), strict=False))
    assert ",".join(names_of(lettered).values()) == names


def test_a_hint_names_the_colour():
    puzzle = betsukai.Nonogram.from_picture(["oo", "ox"], {"o": "#cc2222", "x": "#1f5fbf"})
    told = " ".join(step.text for step in betsukai.explain(puzzle))
    assert "cells 1 and 2 are red" in told
    assert "colour" not in told


def test_several_themes_in_any_order_are_one_request():
    one = betsukai.generate("nonogram", theme="halloween, Christmas", number=10, **FAST)
    other = betsukai.generate("nonogram", theme=["christmas", "halloween"], number=2, **FAST)
    assert one.request["theme"] == other.request["theme"] == "christmas,halloween"
    assert list(one)[:2] == list(other)
    christmas, halloween = set(themes()["christmas"]), set(themes()["halloween"])
    assert set(titles(one)) <= christmas | halloween
    assert set(titles(one)) - christmas
    assert set(titles(one)) - halloween


def test_pictures_for_another_size_come_last_with_a_warning(cli, monkeypatch):
    monkeypatch.setitem(themes(), "love", ["Heart", "Cloud", "Dog", "Duck", "Anchor"])
    good = suited("love", Board((21, 21)))
    assert len(good) == 3
    command = "generate nonogram --theme love --size 21 --proof fastest --seed 1 --out set -n"
    assert "warning" not in cli(*command.split(), 3).err
    assert cli(*command.split(), len(good) + 2).err.count("read better at another size") == 1
    is_good = [title in good for title in titles(betsukai.open_set("set"))]
    assert is_good == sorted(is_good, reverse=True)


def test_a_set_of_the_first_release_is_returned_and_extended(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "set")
    request = json.loads((folder / "set.json").read_text())["request"]
    options = {name: request.get(name) for name in ("theme", "seed", "proof", "difficulty")}
    options |= {"size": (request["width"], request["height"]), "out": folder}
    before = (folder / "puzzles.jsonl").read_bytes()
    betsukai.generate("nonogram", number=request["number"], **options)
    assert (folder / "puzzles.jsonl").read_bytes() == before
    longer = betsukai.generate("nonogram", number=12, **options)
    assert (folder / "puzzles.jsonl").read_bytes().startswith(before)
    assert len(set(titles(longer))) == 12
    # The pictures that the new order puts before the old set's last are not lost.
    fresh = betsukai.generate("nonogram", number=6, **options | {"out": None})
    assert set(titles(fresh)) <= set(titles(longer))


def test_an_excluded_picture_is_known_by_its_title_and_credit():
    (record,) = betsukai.generate("nonogram", theme="animals", number=1, **FAST)
    first_credit = "Picture adapted from Material Design Icons by Pictogrammers, Apache License 2.0"
    for licence, stays in ((first_credit, False), (record.puzzle.licence, False), ("Mine", True)):
        old = titled(record.puzzle.title, licence)
        (other,) = betsukai.generate("nonogram", theme="animals", number=1, exclude=old, **FAST)
        assert (other.puzzle.title == record.puzzle.title) == stays


def test_titles_in_other_languages():
    cat = [title_in(language, titled("Black cat")) for language in LANGUAGES]
    assert cat == ["Schwarze Katze", "Gato negro", "Chat noir", "黒猫"]
    assert title_in("de", titled("Cupid's arrow")) == "Herz mit Pfeil"
    assert title_in("fr", titled("Christmas tree")) == "Sapin de Noël"
    assert title_in("de", titled("Ironing board")) is None
    assert title_in("de", titled("Black cat", "Mine")) is None
    assert title_in("it", titled("Black cat")) is None


def test_a_loop_shows_nothing_of_a_face_or_a_clock():
    hidden = {"Smile": True, "Clock": True, "Window": True, "Camel": False, "Heart": False}
    assert {t: is_only_a_rim(picture_of(USUAL, t).values() > 0) for t in hidden} == hidden


def test_the_themes_command_counts_and_lists(cli):
    rows = {
        line.split()[0]: line.split()[1:] for line in cli("themes").out.splitlines()[1:] if line
    }
    assert set(themes()) < set(rows)
    assert rows["animals"][rows["theme"].index("20x20")] == str(len(suited("animals", USUAL)))
    listed = cli("themes", "Easter,love", "--size", 25, "--colours", 3).out.splitlines()
    in_colour = Board((25, 25), 3)
    assert listed == sorted({*suited("easter", in_colour), *suited("love", in_colour)})


def test_a_contact_sheet(cli):
    first = cli("themes", "animals", "-n", 8, "--seed", 1).out.splitlines()
    for name, *more in (("titled.svg",), ("bare.svg", "--no-titles"), ("sheet.PNG",)):
        assert cli("themes", "animals", "-n", 8, "--seed", 1, "--sheet", name, *more).code == 0
    titled_sheet, bare = Path("titled.svg").read_text(), Path("bare.svg").read_text()
    assert len(titled_sheet) > len(bare)
    assert all(picture_of(USUAL, title).licence in bare for title in first)
    assert Path("sheet.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("beasts", "the theme must be one of"),
        ("random", "no list of them"),
        ("--size 4", "at least 5 cells"),
        ("--size 101", "the limit is 100x100"),
        ("--colours 17", "the limit is 16"),
        ("--seed -1", "the seed must be"),
        ("--no-titles", "needs --sheet"),
        ("--sheet sheet.doc", "must end in .png or .svg"),
        ("love --size 10 --colours 3", "reads in colour at 10x10; they need at least 15"),
    ],
)
def test_what_the_themes_command_refuses(cli, command, told):
    code, out, err = cli("themes", *command.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert told in err
