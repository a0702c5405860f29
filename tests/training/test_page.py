"""Every example in docs/training.md runs, in the page's order."""

import re
import shlex
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "training.md"


@pytest.mark.slow
def test_the_examples_run_twice_in_a_row(cli):
    pytest.importorskip("reasoning_gym", reason=".ci/clients installs it")
    examples = re.findall(r"(?ms)^```python\n(.*?)^```|^    betsukai ([^\n]*)", PAGE.read_text())
    for code, command in examples * 2:
        if code:
            exec(code, {})
        else:
            ran = cli(*shlex.split(command))
            assert ran.code == 0, ran.err
    assert re.search(r"all +228 +100.0%", ran.out)
    assert Path("scores.png").read_bytes().startswith(b"\x89PNG")
