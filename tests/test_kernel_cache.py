"""A change to any source that a kernel reaches must not leave old code in use."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import betsukai

CALLER = """
from betsukai.callee import answer
from betsukai.runtime.kernel import entry

@entry
def ask(number):
    return answer(number)
"""
CALLEE = """
from betsukai.runtime.kernel import kernel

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


def test_the_cache_follows_a_callee_and_is_optional(tmp_path):
    package = tmp_path / "betsukai"
    shutil.copytree(Path(betsukai.__file__).parent, package)
    (package / "caller.py").write_text(CALLER)

    def run(added, cache=tmp_path / "cache"):
        (package / "callee.py").write_text(CALLEE.format(added))
        environment = os.environ | {"BETSUKAI_CACHE": str(cache)}
        command = [sys.executable, "-B", "-c", SCRIPT]
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return ran.stdout.strip(), "Compiling" in ran.stderr

    assert run(1) == ("2", True)
    assert run(1) == ("2", False)
    assert run(2) == ("3", True)
    assert run(2, cache=package / "caller.py" / "not a folder") == ("3", True)
