"""The manual names the whole API, its example runs, and its links lead somewhere."""

import re
from pathlib import Path

import betsukai

ROOT = Path(__file__).parents[1]


def test_every_public_name_is_in_the_manual():
    named = set(re.findall(r"`(\w+)", (ROOT / "docs" / "api.md").read_text()))
    assert set(betsukai.__all__) <= named


def test_the_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.S)[1], {})
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in anchors, (page.name, path, anchor)
