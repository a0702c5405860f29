import json
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def publish(cli):
    """Runs `betsukai book` on this text, and gives the records that it printed. Tips take
    a while, so they are left out unless the text speaks of them."""

    def published(text, out="out"):
        quick = "tips = false\n" * ("tips" not in text)
        Path("book.toml").write_text(quick + dedent(text), encoding="utf-8")
        ran = cli("book", "--out", out, "--jobs", 1)
        assert ran.code == 0, ran.err
        published.err = ran.err
        return [json.loads(line) for line in Path(out, "records.jsonl").read_text().splitlines()]

    return published
