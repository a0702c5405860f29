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


# The dear tests of every genre run by default on one genre of each kind of board and answer, and on
# any new one. With these genres they are slow.
_LIKE_THOSE = re.compile(
    r"\b(?:samurai|variant|killer|jigsaw|diagonal|calcudoku|futoshiki|skyscrapers|suguru|kakuro|"
    r"tango|hitori|heyawake|lits|norinori|nurikabe|yajilin|star-battle|tents|battleships|fillomino|"
    r"hidato|shikaku|colour\w*)\b"
)
_DEAR = re.compile(
    r"every_genre/test_(?!contract)|test_(?:hints|playing|language|replies|setting|warming)\.py"
    r"|test_hint_sentences\.py"
    "|test_a_set_has_three_levels|test_no_technique_contradicts|test_a_repair_is_proved"
    "|test_checking_in_bulk|test_any_board_can_start_again|test_each_step_follows"
    "|test_a_patched_board_solves"
)
# These need a browser or processes, and what they test seldom changes.
_LONG = re.compile(
    r"test_(?:keeping|number_boards|number_setting|variant_setting|kernel_cache)\.py"
    "|test_other_browsers|test_a_warm_up_leaves|test_a_cluster_that|test_a_dead_worker"
    "|test_the_three_statements_of_a_rule|test_a_repair_may_add_a_mark|test_each_kind_of_clue_makes"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_dear = _DEAR.search(item.nodeid) and _LIKE_THOSE.search(item.name.partition("[")[2])
        if is_dear or _LONG.search(item.nodeid):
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
