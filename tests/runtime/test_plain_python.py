"""With NUMBA_DISABLE_JIT=1 the kernels run as they are written, and make the same puzzles."""

import os
import subprocess
import sys
from itertools import count

import pytest

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.genres import GENRES

SCRIPT = """
import sys, betsukai
for request in sys.argv[1:]:
    genre, size = request.split()
    made = betsukai.generate(genre, size=int(size), number=1, seed=1, proof="fastest", steps=True)
    print(betsukai.to_json(made[0]))
"""


@pytest.mark.slow
def test_both_modes_make_the_same_puzzles():
    sizes = {g: next(n for n in count(5) if not generator_of(g).problem_with(n, n)) for g in GENRES}
    requests = [f"{genre} {size}" for genre, size in sizes.items()]
    plain = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", SCRIPT, *requests],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert plain.returncode == 0, plain.stderr
    assert plain.stdout.splitlines() == [
        betsukai.to_json(record)
        for genre, size in sizes.items()
        for record in betsukai.generate(
            genre, size=size, number=1, seed=1, proof="fastest", steps=True
        )
    ]
