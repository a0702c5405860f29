"""From a book file to its puzzles and its interior."""

import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from export_samples import example, texts_of, type_in
from PIL import Image, ImageDraw
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

import betsukai
from betsukai.formats.writers.text import to_text
from betsukai.generator.sets import indices
from betsukai.printing.publishing import plans
from betsukai.printing.publishing.book_file import KEYS, read_book
from betsukai.words.gathering import messages

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
SENIORS = """
title = "Rätsel für Senioren"
language = "de"
page = "8.5x11"
kdp = true
paper = "cream"
large_print = true
seed = 4

[[chapter]]
title = "Zum Anfangen"
genre = "sudoku"
difficulty = "easy"
clues = "38:44"
number = 12
proof = "fastest"

[[chapter]]
genre = "kakuro"
size = [6, 8]
difficulty = ["easy", "medium"]
number = 4
proof = "fastest"
"""
SMALL = '[[chapter]]\ngenre = "sudoku"\nsize = 4\nnumber = 3\nproof = "fastest"\n'


def steps_of(chapter):
    Path("book.toml").write_text(f"[[chapter]]\n{chapter}")
    return read_book(Path("book.toml")).chapters[0].steps


def test_a_german_book_in_large_print(publish):
    records = publish(SENIORS)
    assert all(38 <= 81 - "".join(r["clues"]).count(".") <= 44 for r in records[:12])
    rise = [(r["width"], r["difficulty"]) for r in records[12:]]
    assert rise == [(6, "easy")] * 2 + [(8, "medium")] * 2
    assert [r["score"] for r in records[:12]] == sorted(r["score"] for r in records[:12])
    interior, cover = PdfReader("out/interior.pdf"), PdfReader("out/cover.pdf")
    assert min(size for size, _, _ in type_in(interior)) >= 16
    assert {grey for _, grey, _ in type_in(interior)} == {0}
    wide = 2 * 8.5 + 0.25 + len(interior.pages) * 0.0025
    assert [side / 72 for side in cover.pages[0].mediabox[2:]] == pytest.approx([wide, 11.25])

    def words(texts):
        return set(re.findall(r"[^\W\d]{2,}", " ".join(texts).lower()))

    english = words(text for message in messages() for text in message)
    also_german = {"sudoku", "kakuro", "betsukai", "in", "so", "also", "block", "blocks", "an"}
    assert words(texts_of(interior) + texts_of(cover)) & english <= also_german
    texts = dict(enumerate(texts_of(interior), 1))
    listed = re.findall(r"(Zum Anfangen|Kakuro|Lösungen) (\d+)", texts[3])
    assert [name for name, _ in listed] == ["Zum Anfangen", "Kakuro", "Lösungen"]
    for (name, page), rule in zip(listed, ("jede Ziffer", "weißen Felder"), strict=False):
        assert re.match(rf"Kapitel \d {name} .*{rule}", texts[int(page)])
        assert "Schritt 3" in texts[int(page) + 1]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_are_built(cli, path):
    ran = cli("book", path, "--jobs", 1)
    assert (ran.code, "warning" in ran.err) == (0, False)
    assert len(PdfReader(f"output/{path.stem}/interior.pdf").pages) >= 24
    assert len(PdfReader(f"output/{path.stem}/cover.pdf").pages) == 1


def test_a_new_file_works_and_is_never_replaced(cli):
    assert cli("book", "--new").code == 0
    written = Path("book.toml").read_text()
    assert cli("book", "--new").code == 2
    assert Path("book.toml").read_text() == written
    assert len(read_book(Path("book.toml")).chapters) == 3
    assert {*KEYS} - {"chapter"} <= set(re.findall(r"(?m)^(?:# )?(\w+) =", written))


def test_the_same_file_gives_the_same_bytes_and_a_second_run_makes_nothing(publish, monkeypatch):
    own_pages("own.pdf", "Mine")
    text = 'title = "Again"\nfront = "own.pdf"\n' + SMALL
    publish(text, "one")
    first = {path.name: path.read_bytes() for path in Path("one").glob("*.*")}
    script = "import betsukai; betsukai.book('book.toml', out='two')"
    subprocess.run(
        [sys.executable, "-c", script], check=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    monkeypatch.setattr(indices, "candidates", None)
    publish(text, "one")
    for folder in ("one", "two"):
        assert {path.name: path.read_bytes() for path in Path(folder).glob("*.*")} == first
    assert len(publish(text.replace("number = 3", "number = 2"), "one")) == 2


def test_a_file_as_notepad_saves_it(publish, cli):
    publish(text := 'title = "Für Jörg"\ntips = false\n' + SMALL)
    for encoding in ("utf-8-sig", "utf-16"):
        Path("saved.toml").write_text(text.replace("\n", " \r\n"), encoding=encoding)
        assert cli("book", "saved.toml", "--jobs", 1).code == 0
        assert (
            Path("output/saved/interior.pdf").read_bytes() == Path("out/interior.pdf").read_bytes()
        )


def test_no_puzzle_is_there_twice_nor_in_the_next_volume(publish):
    made = publish(SMALL * 2)
    Path("mine.jsonl").write_text("".join(json.dumps(made[n]) + "\n" for n in (0, 1, 0)))
    first = publish(SMALL * 2 + '[[chapter]]\nsource = "mine.jsonl"\nproof = "fastest"', "first")
    assert "chapter 3: 1 repeated puzzle left out" in publish.err
    assert {r["id"] for r in first[6:]} == {r["id"] for r in made[:2]}
    second = publish('exclude = "first"\n' + SMALL * 2, "second")
    assert len({record["id"] for record in first + second}) == 14


def test_nonograms_are_pictures_and_none_is_there_twice(publish):
    chapter = '[[chapter]]\ngenre = "nonogram"\nsize = [12, 14]\nnumber = 4\nproof = "fastest"\n'
    records = publish(chapter + (chapter + 'theme = "home"\n') * 3 + chapter + 'theme = "random"')
    assert len({record["title"] for record in records[:16]}) == 16
    assert not any(record.get("title") for record in records[16:])


def test_each_of_the_authors_images_is_used_once(publish):
    Path("art").mkdir()
    for number in range(4):
        image = Image.new("L", (60, 60), 255)
        ImageDraw.Draw(image).polygon([(0, 59), (15 * number, 0), (59, 59 - 12 * number)], 0)
        image.save(f"art/hill {number}.png")
    Path("art/z copy.png").write_bytes(Path("art/hill 0.png").read_bytes())
    chapter = '[[chapter]]\ngenre = "nonogram"\nimages = "art"\nproof = "fastest"\n'
    records = publish(chapter + "size = [8, 10]\nnumber = 2\n" + chapter + "size = 12")
    assert sorted(record["title"] for record in records) == [f"hill {n}" for n in range(4)]
    assert [record["width"] for record in records] == [8, 10, 12, 12]


def test_lists_rise_together(cli):
    steps = steps_of(
        'genre = "Masyu"\nsize = [5, 6, "6x8"]\ndifficulty = "easy, hard"\nnumber = 12'
    )
    assert [(step["size"], step["difficulty"], step["number"]) for step in steps] == [
        (5, "easy", 4),
        (6, "easy", 2),
        (6, "hard", 2),
        ("6x8", "hard", 4),
    ]
    levels = [step["difficulty"] for step in steps_of('genre = "slitherlink"\nsize = [8, 10]')]
    assert levels == [["easy", "medium"], ["hard", "expert"]]
    [mixed] = steps_of('genre = "nonogram"\ntheme = ["animals", "food"]')
    assert mixed["theme"] == ["animals", "food"]


def test_a_chapter_takes_every_option_of_generate(cli):
    """Each reaches the checks of `generate`, and none is mistaken for a genre's setting."""
    options = inspect.signature(betsukai.generate).parameters
    assert set(options) - set(plans.NOT_FOR_A_BOOK) <= set(plans.KEYS)
    defaults = {name: option.default for name, option in options.items() if name in plans.KEYS}
    given = defaults | {"genre": "star-battle", "stars": 2, "size": 10, "seed": 1}
    del given["number"]
    assert plans.request_of(given).stars == 2


def own_pages(name, *texts, size=(595, 842)):
    canvas = Canvas(name, size)
    for text in texts:
        canvas.drawString(100, 300, text)
        canvas.linkURL("https://example.org", (0, 0, 9, 9))
        canvas.showPage()
    canvas.save()


def test_the_book_is_the_authors(publish):
    own_pages("front.pdf", "For Marie", "Thanks")
    own_pages("back.pdf", "About me")
    Path("mine.txt").write_text(to_text(example("slitherlink").puzzle))
    text = """
    title = "<Mine> & {yours}"
    subtitle = "Volume 2"
    author = "Ann"
    publisher = "Ann's Press"
    isbn = "ISBN 978-0-306-40615-7"
    year = 2031
    introduction = '''One
    line.

    - A point'''
    front = "front.pdf"
    back = ["back.pdf"]
    page = "a4"
    kdp = true
    colophon = false
    play = true
    [[chapter]]
    title = "Loops"
    introduction = "Drawn at home."
    source = "mine.txt"
    proof = "fastest"
    """
    publish(text)
    assert "front.pdf doesn't embed the font Helvetica" in publish.err
    pdf = PdfReader("out/interior.pdf")
    title, imprint, *front, contents, introduction, opening, _, answers, back = texts_of(pdf)[:10]
    assert re.match("<Mine> & {yours} ?Volume 2", title)
    assert (
        "© 2031 Ann All rights reserved. Published by Ann's Press ISBN 978-0-306-40615-7" in imprint
    )
    assert (front, back) == (["For Marie", "Thanks"], "About me")
    assert contents.startswith("Contents Introduction 6 Loops 7 Slitherlink · Puzzle 1")
    assert introduction.startswith("Introduction One line. A point")
    assert "Drawn at home. How to play Slitherlink" in opening
    assert answers.startswith("Answers 1 page 8")
    assert (len(pdf.pages), bool(pdf.metadata)) == (24, False)
    assert not any(page.get("/Annots") for page in pdf.pages)
    assert "Betsukai" not in "".join(texts_of(pdf))
    assert '"sections":[["Loops",' in Path("out/play.html").read_text()


@pytest.mark.parametrize(
    ("top", "chapter", "said"),
    [
        ('titel = "x"', "", "book.toml: there is no key 'titel' here; did you mean title?"),
        ("large-print = true", "", "did you mean large_print?"),
        ("number = 3", "", "it belongs under a [[chapter]]"),
        ("", "kdp = true", "chapter 2: there is no key 'kdp' here; it belongs above the first"),
        (
            "",
            'dificulty = "easy"',
            "chapter 2: there is no key 'dificulty' here; did you mean diff",
        ),
        ("", "jobs = 2", "it is the command's to say"),
        ("", 'difficulty = ["easy", "meduim"]', "not 'meduim'; did you mean medium?"),
        ("", 'difficulty = ["hard", "easy"]', "list the easiest first"),
        ("", "size = [12, 8]", 'a board 12 wide and 8 high is written "12x8"'),
        ("", "size = []", "the list for size needs from 1 value"),
        ("", "size = 1.5", "a whole number"),
        ("", "number = 99999999999", "past the limit of 20,000"),
        ("", "size = true", "size can't be true"),
        ("", "size = 4", 'theme = "random"'),
        ("", "stars = 2", "a nonogram has no stars"),
        ("", 'theme = "anmals"', "did you mean animals?"),
        ("", "threshold = 100", "`threshold` needs `images`"),
        ("", 'images = "none"', "images: there is no none"),
        ("", 'images = "book.toml"', "not a PNG"),
        ("", 'source = "book.toml"', "chapter 2: book.toml"),
        ("", 'source = "own.pdf"\nsize = 5', "size is for puzzles that are made"),
        ("", 'title = "別"', "the title has '別' (U+5225), which the font lacks; give `font`"),
        ("", "[[chapter]]\ngenre = 'suduko'", "chapter 3: the genre must be one of"),
        ("", "[[chapter]]\nnumber = 2", "it needs a genre"),
        ("large_print = true", "size = 40", "a 40x40 nonogram would have clues under 16 pt"),
        ('kdp = "yes"', "", "kdp must be true or false, not 'yes'"),
        ("page = 6x9", "", '(at line 1, column 9); text goes in quotes, as in page = "6x9"'),
        ("title = “x”", "", "use straight quotes"),
        ('page = "8.5 x 11"', "", "did you mean 8.5x11?"),
        ('paper = "creme"', "", "did you mean cream?"),
        ('language = "deutsch"', "", "did you mean de?"),
        ('cover = "art.jpg"', "", "give an image as cover_image"),
        ('cover_image = "own.pdf"', "", "own.pdf: this is not an image"),
        ('isbn = "978-0-306-40615-8"', "", "its check digit doesn't match"),
        (
            'page = "6x9"\nback = "own.pdf"',
            "",
            "page 1 is 8.26x11.7 inches, and the book's are 6x9",
        ),
        ('front = "book.toml"', "", "this is not a PDF"),
        (f'blurb = "{"Words, words. " * 900}"', "", "the blurb is too long"),
        ("cover_puzzles = [1, 24]", "", "can't show puzzle 24, as the book has 23"),
        ("seed = -1", "", "the seed must be a whole number, 0 or more"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_before_any_work(cli, top, chapter, said):
    own_pages("own.pdf", "Mine")
    text = f'{top}\n{SMALL}[[chapter]]\ngenre = "nonogram"\n{chapter}\n'
    Path("book.toml").write_text(text, encoding="utf-8")
    ran = cli("book", "--out", "out")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert said in ran.err
    assert not Path("out").exists()


def test_a_missing_file_says_how_to_start(cli):
    assert "book.toml: No such file or directory; `betsukai book --new`" in cli("book").err


def test_the_author_chooses_the_puzzle_on_the_cover(publish):
    covers = set()
    for number in (1, 2, 3):
        publish(f"cover_puzzles = {number}\n{SMALL}")
        covers.add(Path("out/cover.pdf").read_bytes())
    assert len(covers) == 3


def test_a_book_never_replaces_what_it_is_made_from(cli):
    own_pages("cover.pdf", "Mine")
    Path("book.toml").write_text('front = "cover.pdf"\n' + SMALL)
    assert "would replace its own source" in cli("book", "--out", ".").err
    assert texts_of(PdfReader("cover.pdf")) == ["Mine"]
