"""The script that installs into .venv."""

import runpy
import subprocess
import sys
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


def test_with_no_command_it_opens_the_workbench(monkeypatch):
    started = []
    monkeypatch.setitem(SCRIPT["main"].__globals__, "install", lambda with_tools: None)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("shutil.which", str)
    monkeypatch.setattr("os.execv", lambda program, arguments: sys.exit(started.append(arguments)))
    with pytest.raises(SystemExit):
        SCRIPT["main"]([])
    assert started == [["betsukai", "workbench", "--out", str(ROOT / "output" / "workbench")]]


def test_only_tests_and_tools_need_the_tools():
    commands = ["betsukai generate", "check-unique x", "pytest", "python -m pytest", "ruff check"]
    assert [SCRIPT["needs_tools"](c.split()) for c in commands] == [False, False, True, True, True]


def test_a_system_with_no_wheels_is_named():
    lacking = SCRIPT["lacking_wheels"]
    assert "Intel Macs" in lacking("macosx-13.0-x86_64", "")
    assert "Windows" in lacking("win-arm64", "")
    assert "musl" in lacking("linux-x86_64", "")
    good = [("linux-aarch64", "glibc"), ("macosx-14.0-arm64", ""), ("win-amd64", "")]
    assert [lacking(*system) for system in good] == [None] * 3
