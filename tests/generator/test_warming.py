"""After a warm-up, nothing on that genre looks for a kernel, in the cache or by compiling."""

import subprocess
import sys

import pytest

import betsukai
from betsukai.genres import GENRES
from betsukai.runtime.jit.fingerprint import fingerprint

# A process opens a file in the cache for each kernel that it lacks, whether or not it is there.
SCRIPT = """
import os, sys
from contextlib import suppress
from betsukai.runtime.jit.cache import _root
import betsukai as b
from betsukai.genres import declared

genre, root, opened = sys.argv[1], str(_root()), []
sys.addaudithook(lambda e, a: e == "open" and str(a[0]).startswith(root) and opened.append(a[0]))
b.warm_up(genre)
assert opened
opened.clear()

made = [*b.generate(genre, size=6, number=4, seed=2, steps=True, proof="fastest")]
made += b.generate(genre, number=2, seed=2, fair=False)
b.generate(genre, size=12, number=1, seed=2, difficulty="hard", steps=True, proof="fastest")
b.export(made, format="html", out="play.html")
for puzzle in (record.puzzle for record in made[:4]):
    b.grade(puzzle), b.hint(puzzle), b.deduce(puzzle, solver="probing"), b.diagnose(puzzle)
    b.solve(puzzle, solver="search"), b.verify(puzzle, b.draw(puzzle)).credit
puzzle = declared(genre).example.puzzle
if genre == "nonogram":
    loose = b.Nonogram.from_picture(["#..", ".#.", "..#"])
else:
    loose = puzzle.with_only([*puzzle.clue_names()][2:])
b.diagnose(loose), b.explain(loose), b.count_solutions(loose, limit=9)
with suppress(b.ShortfallError):
    b.repair(loose, difficulty="easy")
assert not opened, opened
"""


@pytest.mark.parametrize("genre", ["slitherlink", "nonogram", "sudoku", "binairo"])
def test_a_warm_up_leaves_nothing_to_compile(genre, tmp_path):
    """One genre for each kind of board, as each needs a process."""
    subprocess.run([sys.executable, "-c", SCRIPT, genre], cwd=tmp_path, check=True)


def test_the_command_checks_every_name_first(cli):
    assert cli("warm-up", "Binairo,binairo") == (0, "binairo is ready.\n", "")
    code, out, err = cli("warm-up", "binairo", "chess")
    assert (code, out) == (2, "")
    assert "not 'chess'" in err
    with pytest.raises(betsukai.InputError, match="a genre's name"):
        betsukai.warm_up(5)


@pytest.mark.parametrize("genre", GENRES)
def test_it_asks_only_for_what_can_be_generated(genre, monkeypatch):
    asked = []

    def briefly(*arguments, **options):
        asked.append(options)
        return betsukai.generate(*arguments, **options, time_limit=0.001)

    monkeypatch.setattr("betsukai.generator.warming.generate", briefly)
    betsukai.warm_up(genre)
    assert len(asked) >= 2


def test_a_field_that_is_named_as_a_global_is_no_reason_to_compile_again():
    scopes = [{"__name__": "betsukai.kernels", "cages": object()} for _ in range(2)]
    first, second = (eval("lambda trials: trials.cages", scope) for scope in scopes)
    other = eval("lambda trials: trials.cages + 1", scopes[0])
    assert fingerprint(first, {}) == fingerprint(second, {}) != fingerprint(other, {})
