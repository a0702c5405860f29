"""The families in which genres are listed, and a user's own names for them."""

import re
from itertools import chain

import pytest
from export_samples import example
from pypdf import PdfReader

import betsukai
from betsukai.genres import GENRES, by_family


def test_each_genre_is_in_one_family():
    assert sorted(chain(*by_family().values())) == sorted(GENRES)


@pytest.mark.parametrize("arguments", [["genres"], ["--help"], ["generate", "--help"]])
def test_genres_are_listed_by_family(cli, arguments):
    out = cli(*arguments).out.rpartition("genres:\n")[2].lower()
    listed = re.findall(r"^[\w-]+" if arguments == ["genres"] else r"[\w-]+", out, re.MULTILINE)
    assert listed == [word for family, genres in by_family().items() for word in (family, *genres)]


@pytest.mark.parametrize("format", ["pdf", "worksheet", "figure"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_new_name_is_printed_in_place_of_the_usual_one(tmp_path, format, language):
    more = {"pdf": {"tips": True}, "figure": {"caption": True}}.get(format, {})
    rename = "suguru=Blocks, Tango=Day, and Night"
    paths = betsukai.export(
        example("tango"),
        format=format,
        out=f"{tmp_path}/",
        rename=rename,
        language=language,
        **more,
    )
    readers = [PdfReader(path) for path in paths if path.suffix == ".pdf"]
    text = " ".join(page.extract_text() for reader in readers for page in reader.pages)
    assert "Day, and Night" in text
    assert "tango" not in f"{text} {[reader.metadata for reader in readers]}".lower()


def test_a_book_file_and_its_page_take_new_names(cli, tmp_path):
    keys = 'rename = ["tango=Day and Night"]\nplay = true\n[[chapter]]\ngenre = "tango"\nnumber = 2'
    (tmp_path / "book.toml").write_text(keys)
    assert cli("book", "book.toml").code == 0
    (page,) = tmp_path.rglob("*.html")
    texts = [
        each.extract_text() for pdf in tmp_path.rglob("*.pdf") for each in PdfReader(pdf).pages
    ]
    for text in (page.read_text(), " ".join(texts)):
        assert "Day and Night" in text
        assert "Tango" not in text


@pytest.mark.parametrize(
    ("rename", "words"), [("tango", "is renamed like"), ("tanga=A", "genre must be one of")]
)
def test_a_name_needs_its_genre(cli, rename, words):
    link = "https://puzz.link/p?slither/3/3/221cha"
    ran = cli("export", link, "--out", "a.pdf", "--rename", rename)
    assert (ran.code, words in ran.err) == (2, True)
