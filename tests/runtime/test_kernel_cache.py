"""A change to any source that a kernel reaches must not leave old code in use, nor may damage."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import betsukai
from betsukai.runtime.jit.cache import KernelFile

CALLER = """
from betsukai.callee import answer
from betsukai.runtime.jit.kernel import entry

@entry
def ask(number):
    return answer(number)
"""
CALLEE = """
from betsukai.runtime.jit.kernel import kernel

@kernel
def answer(number):
    return number + {}
"""
SCRIPT = """
import logging
logging.basicConfig(level=logging.INFO)
from betsukai.caller import ask
print(ask(1))
"""


@pytest.fixture
def run(tmp_path):
    """Gives what a kernel says, and whether it had to be compiled."""
    package = tmp_path / "betsukai"
    shutil.copytree(Path(betsukai.__file__).parent, package)
    (package / "caller.py").write_text(CALLER)

    def ran(added=1, cache=tmp_path / "cache", first="", callee=CALLEE):
        (package / "callee.py").write_text(callee.format(added))
        environment = os.environ | {"BETSUKAI_CACHE": str(cache)}
        command = [sys.executable, "-B", "-c", first + SCRIPT]
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return ran.stdout.strip(), "Compiling" in ran.stderr

    return ran


def test_the_cache_follows_a_callee_and_is_optional(run, tmp_path):
    assert [run(1), run(1), run(2)] == [("2", True), ("2", False), ("3", True)]
    assert run(2, cache=tmp_path / "betsukai" / "caller.py" / "not a folder") == ("3", True)


def test_a_damaged_file_is_rebuilt(run, tmp_path):
    run()
    (file,) = (tmp_path / "cache").glob("*/*")
    whole = file.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:1024] + bytes(512) + whole[1536:]):
        file.write_bytes(damaged)
        assert run() == ("2", True)
    assert run() == ("2", False)


def test_a_cache_that_cannot_be_written(run, tmp_path):
    pytest.importorskip("resource")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))"
    assert run(first=no_room) == ("2", True)
    assert not list((tmp_path / "cache").glob("*/*"))
    run()
    # Modes don't stop root, so any attempt to write is made to fail.
    read_only = (
        "import sys\n"
        "def refuse(event, args):\n"
        "    if 'cache' in str(args[:1]) and (event == 'os.mkdir' or event == 'open' "
        "and args[2] & 3): raise PermissionError\n"
        "sys.addaudithook(refuse)"
    )
    assert [run(first=read_only), run(2, first=read_only)] == [("2", False), ("3", True)]


def test_an_edit_outside_the_kernels_compiles_nothing(run, tmp_path):
    run()
    for name in ("caller.py", "errors.py"):
        path = tmp_path / "betsukai" / name
        path.write_text(f"# A remark.\n{path.read_text()}\ndef more(): ...\n")
    assert run() == ("2", False)


@pytest.mark.parametrize("constant", ["{}", "(0, {})[1]", "np.array([{}])[0]"])
def test_the_cache_follows_a_constant(run, tmp_path, constant):
    value, _, index = constant.partition(")[")
    body = "import numpy as np\nADDED = " + value + ")" * bool(index) + CALLEE
    body = body.replace("number + {}", "number + ADDED" + f"[{index}" * bool(index))
    assert [run(added, callee=body) for added in (1, 2)] == [("2", True), ("3", True)]


TWINS = """
from betsukai.runtime.jit.kernel import entry

@entry
def up(number):
    return number + 1

@entry
def down(number):
    return number - 1
"""


def test_kernels_that_were_compiled_apart_are_not_mixed_up(run, tmp_path):
    (tmp_path / "betsukai" / "twins.py").write_text(TWINS)
    for name in ("up", "down"):
        run(first=f"from betsukai.twins import {name}; {name}(5)")
    both = "from betsukai.twins import up, down; print(up(5), down(5))"
    assert run(first=both) == ("6 4\n2", False)


class Moved:
    pass


def test_a_kernel_whose_types_have_moved_is_compiled_again(tmp_path, monkeypatch):
    file = KernelFile("moved", "0", ())
    monkeypatch.setattr(file, "_path", lambda: tmp_path / "moved")
    file.save(Moved)
    assert file.load() is Moved
    monkeypatch.delitem(globals(), "Moved")
    assert file.load() is None
