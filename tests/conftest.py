import logging
import re
import signal
from pathlib import Path
from typing import NamedTuple

import pytest

from betsukai.cli.main import run

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"

# A shell starts a background job with Ctrl-C ignored, and our commands would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


# A Samurai has one size, which is five Sudokus. `genres/test_samurai.py` has short forms of these.
_LONG_FOR_A_SAMURAI = (
    r"test_(agreement|diagnosis|messages|techniques|repair|warming|hints|language)\.py"
    "|test_each_step_follows|test_no_technique_contradicts"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "samurai" in item.name and re.search(_LONG_FOR_A_SAMURAI, item.nodeid):
            item.add_marker(pytest.mark.slow)


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def state(tmp_path_factory):
    """So that no test leaves a ledger or a draft in the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def corpus():
    """Real puzzles by other people. They may not be redistributed, so they live outside."""
    if not CORPUS.is_dir():
        pytest.skip("the corpus of real puzzles is not at ../shared/corpus")
    return CORPUS


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `betsukai ARGUMENTS` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def betsukai(*arguments):
        try:
            code = run([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        # Whether the kernels are in the cache yet is no concern of any test that uses this.
        lines = err.splitlines(keepends=True)
        return Ran(code, out, "".join(line for line in lines if not line.startswith("Compiling")))

    yield betsukai
    logging.getLogger("betsukai").handlers.clear()
