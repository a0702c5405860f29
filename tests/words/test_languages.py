"""The catalogues: whole, in use everywhere, and open to a user's own."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from export_samples import credited, example, in_cyrillic, many, texts_of
from pypdf import PdfReader

import betsukai
from betsukai.formats.library import subjects
from betsukai.genres import GENRES
from betsukai.model.grades import DIFFICULTIES
from betsukai.printing.book import typeface
from betsukai.rendering.fonts import installed_fonts
from betsukai.words import gathering
from betsukai.words.gathering import catalogue_for, messages
from betsukai.words.language import Language, built_in, language_of
from betsukai.words.step_catalogue import step_messages
from betsukai.words.wording import credit_of, heading_of, summary_of, title_of

FOLDER = Path(gathering.__file__).parent


def fields_in(text):
    return set(re.findall(r"\{\w+\}", text))


def book(tmp_path, records, **options):
    [path] = betsukai.export(records, format="pdf", out=tmp_path / "book.pdf", **options)
    return " ".join(texts_of(PdfReader(path)))


@pytest.mark.parametrize("code", built_in()[1:])
def test_every_catalogue_is_complete(code):
    """`python -m betsukai.words` adds what is missing, to be translated."""
    language = language_of(code)
    wanted = [*(one for one, *_ in messages()), *step_messages()]
    assert [one for one in wanted if one not in language.forms] == []
    for one in wanted:
        assert all(fields_in(form) == fields_in(one) for form in language.forms[one]), one


def test_what_only_some_puzzles_say_is_gathered():
    gathered = {one for one, *_ in messages()}
    assert {"After 9 come A, B, C and so on.", "with {number} stars", "Undo"} <= gathered
    two = replace(example("star-battle").puzzle, stars=2)
    assert heading_of(two, language_of("de")) == "Sternenschlacht 5×5 mit 2 Sternen"


def test_no_message_hides_from_the_gathering():
    """As one would inside an f-string or a template literal."""
    gathered = " ".join(one for one, *_ in messages())
    for path in (*FOLDER.parent.rglob("*.py"), *FOLDER.parent.glob("web/[dp]*/scripts/*.js")):
        for _, text in re.findall(r"""(?:\.say|\btr)\(\s*(["'])(.+?)\1""", path.read_text()):
            assert text in gathered, path


def test_a_users_catalogue_reaches_every_word(cli, tmp_path):
    assert cli("book", "--new-language", "uk").code == 0
    assert "nplurals=3" in Path("uk.po").read_text()

    forms = {message[0]: tuple(map(in_cyrillic, message)) for message in messages()}
    filled = catalogue_for("uk", Language("uk", forms))
    Path("uk.po").write_bytes(b"\xef\xbb\xbf" + filled.replace(b"\n", b"\r\n"))
    records = [*map(example, [*GENRES, "colour"]), *many(5, DIFFICULTIES)]
    assert not re.findall("[A-Za-z]+", book(tmp_path, records, language="uk.po", kdp=True))


def test_plurals_follow_the_catalogue(tmp_path):
    forms = {"{count} puzzle": ("{count} zadanie", "{count} zadania", "{count} zadań")}
    (tmp_path / "mine.po").write_bytes(catalogue_for("pl", Language("pl", forms)))
    polish = language_of(tmp_path / "mine.po")
    said = [polish.count("{count} puzzle", "{count} puzzles", count) for count in (1, 22, 25)]
    assert (polish.code, said) == ("pl", ["1 zadanie", "22 zadania", "25 zadań"])
    assert summary_of(many(2), language_of("fr-CA")) == "2 grilles de niveau facile"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            'msgid "Answers"\nmsgstr "Soluzioni"\n',
            r"^warning: it.po leaves \d+ messages in English",
        ),
        (
            '\nmsgid "Step {number}"\nmsgstr "Passo {numero}"\n',
            "it.po:2: the English has no {numero}",
        ),
        ('msgid "Answers"\nSoluzioni\n', "it.po:2: this is not a line of a catalogue"),
        ('msgid "Answers"\nmsgstr Soluzioni\n', "it.po:2: "),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);"\n', "header is wrong"),
    ],
)
def test_a_faulty_catalogue_is_named(cli, text, said):
    Path("it.po").write_text(text, errors="surrogateescape")
    Path("p.txt").write_text("12.4\n..1.\n2...\n.3..\n")
    ran = cli(
        "export", "p.txt", "--genre=sudoku", "--proof=fastest", "--out=b.pdf", "--language=it.po"
    )
    assert re.search(said, ran.err)
    assert ran.code == (0 if "warning" in said else 2)


def test_only_a_librarys_title_is_translated_or_left_out():
    drawn = subjects()["Cat"].drawings[0].credit
    own, german = credited(example("nonogram").puzzle, title="Cat"), language_of("de")
    cat, nameless = (credited(own, title=t, licence=drawn) for t in ("Cat", "Zz"))
    assert [title_of(puzzle, german) for puzzle in (own, cat, nameless)] == ["Cat", "Katze", ""]
    assert title_of(nameless, language_of("en")) == "Zz"
    for licence in {each.credit for subject in subjects().values() for each in subject.drawings}:
        assert credit_of(credited(own, licence=licence)) == licence
        said = credit_of(credited(own, licence=licence), german)
        assert not {"Picture", "by", "and"} & set(said.split())
        assert licence.rpartition(", ")[2] in said


def test_japanese_finds_a_font_or_says_which_to_install(tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(typeface, "installed_fonts", lambda language: [Path(__file__)])
        with pytest.raises(betsukai.InputError, match="install IPAex Gothic"):
            book(tmp_path, many(3), language="ja")
    if not any(installed_fonts("ja")):
        pytest.skip("no Japanese font is installed; .ci/clients installs one")
    assert "ナンプレのルール" in book(tmp_path, many(3), language="ja", title="別解のない本")
    japanese = typeface.Typeface(None, language_of("ja"))
    assert japanese.wrapped("あいう。「えお」", 10, 30) == ["あい", "う。", "「え", "お」"]
    assert japanese.wrapped("毎日のペンシルパズル", 10, 80, "bold") == ["毎日の", "ペンシルパズル"]
