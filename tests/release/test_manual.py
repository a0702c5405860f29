"""The manual names the whole API, its example runs, and its links lead somewhere."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import betsukai

ROOT = Path(__file__).parents[2]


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


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    tops = ("betsukai", "checker", "generator", "solvers")
    found = {
        ".".join(p.parent.relative_to(ROOT).parts)
        for top in tops
        for p in (ROOT / top).rglob("__init__.py")
    }
    assert {name.removeprefix("betsukai.") for name in listed} == {
        name.removeprefix("betsukai.") for name in found
    }


def test_the_worked_example_adds_a_genre(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text()
    script = ["import sys, betsukai, betsukai.genres", "from types import ModuleType"]
    script.append(f"betsukai.genres.GENRES.update({{{re.search('list is `(.*)`', page)[1]}}})")
    for path, code in re.findall(r"```python\n# (?:betsukai/)?(\S+)\.py\n(.*?)```", page, re.S):
        name = f"betsukai.{path.replace('/', '.')}"
        script.append(
            f"exec({code!r}, vars(sys.modules.setdefault({name!r}, ModuleType({name!r}))))"
        )
    script.append("""
made = betsukai.generate("minesweeper", number=3, seed=1, steps=True, out="set")
assert betsukai.check_set("set") and made[0].puzzle.density < 0.5
assert "has its mines, so" in " ".join(step.text for step in made[0].steps)
assert betsukai.hint(made[0].puzzle).steps
[counted] = betsukai.parse("genre: mines\\ntop: 2 0\\n..\\n..")
assert betsukai.check(counted).solution == ("*.", "*.") and "2" in betsukai.draw(counted)
assert any(record.puzzle.outside.clues() for record in made)
assert betsukai.repair(betsukai.parse("genre: mines\\ntop: . . .\\n1..\\n...")[0]).changes
betsukai.export(made, format="html", out="play.html")
betsukai.export(made, format="pdf", out="book.pdf")
""")
    subprocess.run([sys.executable, "-c", "\n".join(script)], cwd=tmp_path, check=True)
    assert (tmp_path / "book.pdf").exists()
