"""A book keeps its puzzles and its folder, and takes no other's."""

import json
import shutil
from pathlib import Path

import pytest
from export_samples import texts_of
from pypdf import PdfReader

import betsukai

CHAPTER = '[[chapter]]\ngenre = "futoshiki"\nsize = 5\nnumber = 3\nproof = "fastest"\n'
STORED = Path(__file__).parents[2] / "release" / "stored" / "book"


def write(path, top):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"{top}\n{CHAPTER}")


def ids_in(folder):
    lines = Path(folder, "records.jsonl").read_text().splitlines()
    return [json.loads(line)["id"] for line in lines]


def test_two_volumes_have_their_own_folders_and_puzzles(cli):
    for number in (1, 2):
        write(f"v{number}/book.toml", f'title = "Signs"\nsubtitle = "Volume {number}"')
    for file in ("v1", "v2", "v2", "v1"):
        assert cli("book", f"{file}/book.toml", "--jobs", 1).code == 0
    assert sorted(path.name for path in Path("output").iterdir()) == ["book", "v2-book"]
    first = ids_in("output/book")
    assert not {*first} & {*ids_in("output/v2-book")}
    refused = cli("book", "v2/book.toml", "--out", "output/book")
    assert (refused.code, "another book" in refused.err, ids_in("output/book")) == (2, True, first)


def test_a_book_keeps_its_puzzles_whatever_words_change(publish):
    first = publish(f'title = "Sings"\nplay = true\n{CHAPTER}')
    shutil.rmtree("out/sets")
    assert publish(f'title = "Signs"\nauthor = "Ann"\n{CHAPTER}title = "One"') == first
    assert not Path("out/play.html").exists()
    assert publish(f'title = "Signs"\n{CHAPTER * 2}')[:3] == first
    assert publish(f"seed = 9\n{CHAPTER}") != first


def test_a_books_folder_gives_each_of_its_puzzles_once(publish, cli):
    publish(f"seed = 1\n{CHAPTER}")
    printed = publish(f"seed = 2\n{CHAPTER}")
    assert [puzzle.id for puzzle in betsukai.load("out")] == [record["id"] for record in printed]
    assert "part of a book" in cli("export", "out", "--out", "out/interior.pdf").err


@pytest.mark.parametrize("name", ["records.jsonl", "mine.jsonl"])
def test_a_book_is_not_made_in_its_source(publish, cli, name):
    publish(CHAPTER)
    Path("mine").mkdir()
    shutil.copy("out/records.jsonl", Path("mine", name))
    Path("book.toml").write_text('[[chapter]]\nsource = "mine"\nnumber = 1')
    assert "its own source" in cli("book", "--out", "mine").err
    assert [path.name for path in Path("mine").iterdir()] == [name]


@pytest.mark.parametrize("has_sets", [True, False])
@pytest.mark.parametrize("title", ["Small Squares", "Little Squares"])
def test_a_book_of_the_last_release_keeps_its_puzzles(cli, has_sets, title):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    if not has_sets:
        shutil.rmtree("output/book/sets")
    text = Path("book.toml").read_text()
    Path("book.toml").write_text(text.replace("Small Squares", title))
    for _ in range(2):
        assert cli("book", "--jobs", 1).code == 0
        assert ids_in("output/book") == ids_in(STORED / "output" / "book")
    assert texts_of(PdfReader("output/book/interior.pdf"))[0].startswith(title)


def test_a_book_of_the_last_release_is_not_taken_for_its_sequel(cli):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    Path("v2").mkdir()
    Path("v2/book.toml").write_text(Path("book.toml").read_text().replace("Volume 1", "Volume 2"))
    assert cli("book", "v2/book.toml", "--jobs", 1).code == 0
    stored = STORED / "output" / "book" / "interior.pdf"
    assert Path("output/book/interior.pdf").read_bytes() == stored.read_bytes()
    assert not {*ids_in("output/book")} & {*ids_in("output/v2-book")}


def test_pictures_keep_their_notices_and_kdp_is_told_of_models(publish):
    chapter = 'genre = "nonogram"\ncolours = 3\nsize = 15\nnumber = 2\nproof = "fastest"'
    publish(f'kdp = true\nlanguage = "en"\n[[chapter]]\n{chapter}')
    text = " ".join(texts_of(PdfReader("out/interior.pdf")))
    assert "All rights reserved, except in the pictures" in text
    assert "Copyright 2019 Twitter, Inc" in text
    assert publish.err.count("model-made") == 1


def test_a_file_that_is_nested_too_deeply_is_refused(cli):
    ran = cli("book", Path(__file__).parents[2] / "inputs" / "faults" / "deep.toml")
    assert (ran.code, "nested too deeply" in ran.err) == (2, True)


def test_a_copy_of_a_books_file_becomes_another_book(cli):
    for folder, top in (("v1", ""), ("v2", ""), ("v2", 'subtitle = "Volume 2"')):
        write(f"{folder}/book.toml", f'title = "Signs"\n{top}')
        assert cli("book", f"{folder}/book.toml", "--jobs", 1).code == 0
    assert not {*ids_in("output/book")} & {*ids_in("output/v2-book")}


def test_a_file_that_is_written_over_with_another_book_leaves_the_first(cli):
    write("a/book.toml", 'title = "Signs"')
    cli("book", "a/book.toml", "--jobs", 1)
    first = ids_in("output/book")
    Path("a/book.toml").write_text('title = "Lamps"\n' + CHAPTER.replace("futoshiki", "akari"))
    assert cli("book", "a/book.toml", "--jobs", 1).code == 0
    assert ids_in("output/book") == first != ids_in("output/a-book")
