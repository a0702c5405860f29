"""The script that installs into .venv."""

import runpy
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(str(ROOT / "run.py"))


def test_its_range_of_pythons_is_the_packages():
    first, *_, last = SCRIPT["MINORS"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{first},<3.{last + 1}"


def test_a_python_out_of_range_is_passed_over_or_refused(monkeypatch, capsys):
    monkeypatch.delenv("PYTHON", raising=False)
    monkeypatch.setattr(subprocess, "call", lambda command, stderr: "-3.12" not in command)
    assert SCRIPT["suitable_python"]() == ["py", "-3.12"]
    monkeypatch.setenv("PYTHON", "python3.15")
    with pytest.raises(SystemExit):
        SCRIPT["suitable_python"]()
    assert "needs Python 3.11 to 3.14" in capsys.readouterr().err


def test_only_tests_and_tools_need_the_tools():
    commands = ["betsukai generate", "check-unique x", "pytest", "python -m pytest", "ruff check"]
    assert [SCRIPT["needs_tools"](c.split()) for c in commands] == [False, False, True, True, True]
