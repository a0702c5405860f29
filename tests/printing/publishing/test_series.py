"""The volumes of a series, and chapters that mix genres."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from export_samples import texts_of
from PIL import Image
from pypdf import PdfReader

import betsukai
from betsukai.formats.record import stored_record
from betsukai.formats.sameness import subject_id

QUICK = 'proof = "fastest"\ndifficulty = "easy"\n'
SIGNS = f'[[chapter]]\ngenre = "futoshiki"\nsize = 5\nnumber = 3\n{QUICK}'


def volume(number, chapters=SIGNS, file=None, out=None):
    top = f'series = "Signs"\nvolume = {number}\nseed = 1\ntips = false\n'
    (path := Path(file or f"v{number}.toml")).write_text(top + chapters)
    folder = betsukai.book(path, **({"out": out} if out else {"under": "output"}))[0].parent
    lines = (folder / "records.jsonl").read_text().splitlines()
    return [stored_record(json.loads(line)) for line in lines]


@pytest.mark.slow
def test_volumes_with_one_seed_share_no_puzzle_answer_or_picture(cli):
    # Both have so few answers and pictures that chance alone would repeat some.
    chapters = f'[[chapter]]\ngenre = "star-battle"\nsize = 7\nnumber = 8\n{QUICK}'
    chapters += '[[chapter]]\ngenre = "nonogram"\ntheme = "christmas"\nsize = 15\nnumber = 4\n'
    volumes = [volume(number, chapters + 'proof = "fastest"\n') for number in (2, 1, 3)]
    for one, other in combinations(volumes, 2):
        assert not {*map(subject_id, one)} & {*map(subject_id, other)}
    assert volume(2, chapters + 'proof = "fastest"\n') == volumes[0]
    assert re.match("Signs ?Volume 3", texts_of(PdfReader("output/v3/interior.pdf"))[0])


def test_a_file_that_counts_on_to_the_next_volume_leaves_the_last(cli):
    first = volume(1, file="book.toml")
    printed = Path("output/book/interior.pdf").read_bytes()
    assert not {r.puzzle for r in first} & {r.puzzle for r in volume(2, file="book.toml")}
    with pytest.raises(betsukai.InputError, match="another book"):
        volume(3, file="book.toml", out="output/book")
    assert Path("output/book/interior.pdf").read_bytes() == printed


def test_a_printed_book_becomes_a_first_volume_with_its_puzzles(publish):
    first = publish(f'title = "Signs"\ntips = false\n{SIGNS}')
    assert publish(f'title = "Signs"\nvolume = 1\ntips = false\n{SIGNS}') == first


def test_an_authors_images_and_puzzles_go_into_one_volume_each(cli):
    Path("art").mkdir()
    for rows in (3, 5):
        image = Image.new("L", (8, 8), "white")
        image.paste(0, (0, 0, 8, rows))
        image.save(f"art/{rows}.png")
    betsukai.generate("futoshiki", size=5, number=2, proof="fastest", out="mine")
    chapters = '[[chapter]]\nsource = "mine"\nnumber = 1\n'
    chapters += '[[chapter]]\ngenre = "nonogram"\nimages = "art"\nnumber = 1\nsize = {}\n'
    records = [*volume(1, chapters.format(8), out="a"), *volume(2, chapters.format(10), out="b")]
    assert len({subject_id(record) for record in records}) == 4


def test_the_genres_of_a_chapter_take_turns_on_shared_pages_and_are_each_taught(publish):
    chapter = f'[[chapter]]\ngenre = ["futoshiki", "sudoku"]\nsize = 4\nnumber = 5\n{QUICK}'
    printed = publish(f"# With tips, by default\nper_page = 6\npage = '8.25x11'\n{chapter}")
    assert [record["genre"][0] for record in printed[:4]].count("f") == 2
    assert printed[0]["genre"] != printed[1]["genre"]
    pdf = PdfReader("out/interior.pdf")
    texts = texts_of(pdf)
    assert pdf.pages[0].mediabox[2:] == [594, 792]
    assert sum("1 Futoshiki 4×4" in text and "2 Sudoku 4×4" in text for text in texts) == 1
    for name in ("Futoshiki", "Sudoku"):
        assert (
            sum(f"How to play {name}" in t or t.startswith(f"Tips for {name}") for t in texts) == 2
        )
    assert publish(f"tips = false\n{chapter}") == printed


@pytest.mark.parametrize(
    ("top", "chapter", "words"),
    [
        ('series = "S"', SIGNS, "needs its volume"),
        ("volume = 2", SIGNS, "needs the name of its series"),
        ('series = "S"\nvolume = 0', SIGNS, "the volume must be a whole number"),
        ('cover = "#ff88zz"', SIGNS, "or a colour such as #ff8800"),
        ('cover_layout = "mosaik"', SIGNS, "did you mean mosaic?"),
        ("", '[[chapter]]\ngenre = ["sudoku", "masyu"]\nnumber = 1', "the list for genre needs"),
        ("", '[[chapter]]\ngenre = ["sudoku", 5]', "chapter 1: the genre must be"),
    ],
)
def test_a_mistake_is_named(cli, top, chapter, words):
    Path("book.toml").write_text(f"{top}\n{chapter}")
    ran = cli("book")
    assert (ran.code, words in ran.err, Path("output").exists()) == (2, True, False), ran.err
