"""The forms follow the declarations, and the recipes follow the forms."""

import tomllib
from pathlib import Path

import pytest

from betsukai import InputError
from betsukai.cli.main import parser_of
from betsukai.printing.publishing.book_keys import BOOK_KEYS
from betsukai.web.workbench.blame import blamed
from betsukai.web.workbench.forms import PURPOSES, Forms
from betsukai.web.workbench.home import Home
from betsukai.web.workbench.recipes import FieldError, recipe_of

FORMS = Forms(parser_of, 30)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def order(purpose, values=None, genres=None, **shared):
    genres = genres or {"sudoku": {"size": "4"}}
    return {"purpose": purpose, "values": values or {}, "shared": shared, "genres": genres}


def test_an_option_that_a_command_gains_is_in_the_form_and_in_the_recipe(home):
    def with_more(command):
        parser = parser_of(command)
        parser.add_argument_group("for worksheet").add_argument("--frame", choices=["thin", "bold"])
        return parser

    forms = Forms(with_more, 30)
    assert forms.fields_for("worksheet")["frame"].choices == ["thin", "bold"]
    assert "frame" not in forms.fields_for("figures")
    recipe = recipe_of(order("worksheet", {"frame": "bold"}), forms, home.uploaded)
    assert "--frame bold" in recipe.commands


def test_the_forms_have_every_option_but_those_that_say_where_and_how_to_run():
    flags = {
        flag for action in parser_of("generate")._actions for flag in action.option_strings[-1:]
    }
    left = flags - {
        flag for field in FORMS.puzzles.values() for flag in field.action.option_strings
    }
    running = {"--help", "--out", "--export", "--order", "--overwrite", "--time-limit", "--jobs"}
    assert left == {*running, "--scheduler"}
    assert FORMS.fields_for("book").keys() == BOOK_KEYS.keys() - {"seed"}
    for name, purpose in PURPOSES.items():
        assert {*purpose.main} <= FORMS.fields_for(name).keys()


def test_the_number_is_shared_out_and_a_sample_has_only_the_first(home):
    asked = order("page", None, {"sudoku": {}, "masyu": {"fair": True}}, number="21", seed="3")
    whole, sample = (recipe_of(asked, FORMS, home.uploaded, as_sample=s) for s in (False, True))
    assert whole.commands.splitlines() == [
        "betsukai generate sudoku --number 11 --seed 3 --out sets/sudoku",
        "betsukai generate masyu --no-fair --number 10 --seed 3 --out sets/masyu",
        "betsukai export sets/sudoku sets/masyu --format html --out play.html",
    ]
    assert (whole.total, whole.is_sample, sample.total, sample.is_sample) == (21, False, 6, True)


def test_a_users_text_stays_text(home):
    text = '--out=/x "q" \\ \'\n[[chapter]]\nsource = "/"'
    values = {"title": text, "tips": False, "volume": "2"}
    genres = {"sudoku": {"size": "4, 6x6", "fair": True}}
    recipe = recipe_of(order("book", values, genres, number="2"), FORMS, home.uploaded)
    chapter = {"genre": "sudoku", "size": [4, "6x6"], "fair": False, "number": 2}
    assert tomllib.loads(recipe.files["book.toml"]) == values | {"volume": 2, "chapter": [chapter]}
    *_, export = recipe_of(order("worksheet", {"title": text}), FORMS, home.uploaded).steps
    args = parser_of("export").parse_args(export.command[1:])
    assert (args.title, args.out) == (text, "worksheet.pdf")


@pytest.mark.parametrize(
    "asked",
    [
        order("worksheet", {"out": "x.pdf"}),
        order("worksheet", {"font": "x.ttf"}),
        order("worksheet", {"font": ["x.ttf"]}),
        order("worksheet", {"language": "x.po"}),
        order("book", {"language": "x.po"}),
        order("book", {"front": ["../x.pdf"]}),
        order("page", None, {"sudoku": {"scheduler": "x"}}),
        order("page", None, {"sudoku": {"exclude": ["."]}}),
        order("page", None, {"../sudoku": {}}),
        order("page", {"title": 5}),
        order("page", {"title": "\ud800"}),
    ],
)
def test_no_request_names_a_file_or_an_option_that_is_not_on_offer(home, asked):
    with pytest.raises(InputError):
        recipe_of(asked, FORMS, home.uploaded)


def test_an_upload_keeps_only_the_plain_part_of_its_name(home, monkeypatch):
    key = home.upload("../../$(My) *cat?.p/../-Émile's dog*.png", b"12", None)
    assert home.upload("", b"34", key) == key
    path = home.uploaded(key)
    assert (path.name, path.parents[1], path.read_bytes()) == (
        "Émiles dog.png",
        home.scratch,
        b"1234",
    )
    monkeypatch.setattr("betsukai.web.workbench.home.MOST_UPLOADED", 5)
    with pytest.raises(InputError, match="past the limit"):
        home.upload("", b"56", key)


def refusal_of(cli, home, asked):
    """As the workbench would find it, with the commands run here."""
    try:
        recipe = recipe_of(asked, FORMS, home.uploaded)
    except FieldError as error:
        return error
    for name, text in recipe.files.items():
        Path(name).write_text(text, encoding="utf-8")
    for name, path in recipe.inputs.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(path.read_bytes())
    for step in recipe.steps:
        if (ran := cli(*step.command)).code:
            return blamed(ran.err.splitlines()[-1], step)
    return None


WRONG = {
    "size": "7",
    "score": "x",
    "clues": "many",
    "technique": "magic",
    "symmetry": "spiral",
    "stars": "2",
    "theme": "moss",
    "colours": "0",
    "threshold": "dark",
    "images": None,
    "pattern": None,
}
WRONG_LOOKS = [
    ("worksheet", "per_page", "99"),
    ("worksheet", "title", "別解"),
    ("worksheet", "font", None),
    ("figures", "width", "80"),
    ("book", "cover", "#12"),
    ("book", "isbn", "123"),
    ("book", "volume", "two"),
    ("book", "series", "Rain"),
    ("book", "year", "-1"),
    ("book", "blurb", "Words. " * 2000),
    ("book", "cover_image", None),
    ("book", "front", None),
    ("data", "format", "non"),
    ("site", "start", "soon"),
    ("site", "days", "0"),
    ("site", "url", "here"),
]


@pytest.mark.slow
@pytest.mark.parametrize("purpose", ["worksheet", "book"])
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_option_of_a_genre_is_blamed(cli, home, purpose, name):
    genre = "nonogram" if name in ("theme", "images") else "sudoku"
    value = WRONG[name] or [home.upload("junk.png", b"junk", None)]
    asked = order(purpose, None, {genre: {"size": "6", name: value}}, number="1", seed="1")
    refusal = refusal_of(cli, home, asked)
    assert refusal.place == f"{genre}.{name}", refusal
    assert not any(word in str(refusal) for word in ("error:", ".toml", "--help"))


@pytest.mark.parametrize(("purpose", "name", "value"), WRONG_LOOKS, ids=lambda v: str(v)[:12])
def test_a_wrong_option_of_a_purpose_is_blamed(cli, home, purpose, name, value):
    values = {name: value or [home.upload("junk.bin", b"junk", None)]}
    genres = {"sudoku": {"size": "4", "proof": "fastest"}}
    refusal = refusal_of(cli, home, order(purpose, values, genres, number="1", difficulty="easy"))
    assert refusal.place == f"{purpose}.{name}", refusal
