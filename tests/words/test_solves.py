"""`explain`, `hint` and the walk-through in another language."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from export_samples import example, in_cyrillic, texts_of
from pypdf import PdfReader

import betsukai
from betsukai.words.gathering import catalogue_for, messages
from betsukai.words.language import Language
from betsukai.words.step_catalogue import step_messages

SUDOKU = "genre: sudoku\n12.4\n..1.\n2...\n.3..\n"


def saved(record):
    Path("p.jsonl").write_text(betsukai.to_json(record) + "\n")
    return "p.jsonl"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("de", r"\[\w+ Einer\] .*Z\dS\d"),
        ("es", r"\[Único \w+\] .*f\dc\d"),
        ("fr", r"\[Singleton \w+\] .*L\dC\d"),
        ("ja", r"\[入る.*\d行\d列"),
    ],
)
def test_a_hint_is_in_each_language(cli, code, said):
    Path("p.txt").write_text(SUDOKU)
    assert re.match(said, cli("hint", "p.txt", "--language", code).out)


def test_json_keeps_the_rules_names_and_a_mistake_is_translated(cli):
    Path("p.txt").write_text(SUDOKU)
    english, german = (
        json.loads(cli("explain", "p.txt", "--json", f"--language={code}").out)["steps"]
        for code in ("en", "de")
    )
    assert [s | {"text": ""} for s in german] == [s | {"text": ""} for s in english]
    assert all(re.search(r"Z\dS\d", step["text"]) for step in german)
    Path("g.txt").write_text("1244\n.11.\n2...\n.3..\n")
    assert cli("hint", "p.txt", "g.txt", "--language=de")[:2] == (
        1,
        "Fehler: Z1S3 ist nicht 4: Nehmen Sie das zurück. Weitere Fehler: 1.\n",
    )
    assert cli("explain", "p.txt", "--language=xx").code == 2


def test_a_catalogue_reaches_every_word_of_a_solve(cli):
    forms = {message[0]: tuple(map(in_cyrillic, message)) for message in messages()}
    forms |= {text: (in_cyrillic(text),) for text in step_messages()}
    Path("uk.po").write_bytes(catalogue_for("uk", Language("uk", forms), step_messages()))
    said = cli("hint", saved(example("nonogram")), "--language=uk.po").out
    said += cli("explain", saved(example("yajilin")), "--language=uk.po", "--draw=w.html").out
    page = Path("w.html").read_text(encoding="utf-8")
    assert '<html lang="uk">' in page
    said += unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", page))
    said += " ".join(re.findall('aria-label="(.*?)"', page))
    assert "ж" in said
    assert re.findall("[A-Za-z]{2,}", said) == []


def test_a_walk_throughs_pdf_is_in_the_language_and_has_its_arrows(cli):
    assert cli("explain", saved(example("yajilin")), "--language=fr", "--draw=w.pdf").code == 0
    text = " ".join(texts_of(PdfReader("w.pdf")))
    assert "pas à pas" in text
    assert re.search(r"indice \d[↑→↓←] en L\dC\d", text)


def test_a_catalogue_without_hints_is_not_warned_of_them(cli):
    forms = {message[0]: message for message in messages()}
    Path("it.po").write_bytes(catalogue_for("it", Language("it", forms)))
    Path("p.txt").write_text(SUDOKU)
    ran = cli("hint", "p.txt", "--language=it.po")
    assert (ran.err, ran.out) == ("", cli("hint", "p.txt").out)
