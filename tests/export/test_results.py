"""`to_json` gives what the commands' `--json` does."""

import json

import pytest

import betsukai

UNIQUE, LOOSE, BROKEN = ["221", "2..", "..0"], ["33.", "..."], ["30.", "0.."]


@pytest.mark.parametrize(
    ("function", "command", "clues"),
    [
        (betsukai.check, ["check"], UNIQUE),
        (betsukai.hint, ["hint"], UNIQUE),
        (betsukai.diagnose, ["check", "--why"], LOOSE),
        (betsukai.diagnose, ["check", "--why"], BROKEN),
        (betsukai.repair, ["repair"], LOOSE),
    ],
)
def test_a_result_is_its_commands_line(function, command, clues, cli, tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(["genre: slitherlink", *clues]))
    line = betsukai.to_json(function(betsukai.Slitherlink(clues)))
    assert cli(*command, "p.txt", "--json").out == line + "\n"


def test_a_step_is_as_explain_has_it(cli, tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(["genre: slitherlink", *UNIQUE]))
    steps = betsukai.explain(betsukai.Slitherlink(UNIQUE))
    printed = json.loads(cli("explain", "p.txt", "--json").out)["steps"]
    assert printed == [json.loads(betsukai.to_json(step)) for step in steps] != []
    with pytest.raises(betsukai.InputError, match="a puzzle, or the result of a check"):
        betsukai.to_json(steps)
