"""Threads may call the API at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import betsukai
from betsukai.runtime import budget
from betsukai.runtime.files import replacing


def test_threads_get_what_one_alone_would():
    def work(genre):
        made = betsukai.generate(genre, size=6, number=2, seed=1, proof="fastest")
        return [(r, betsukai.hint(r.puzzle), betsukai.check(r.puzzle)) for r in made]

    genres = ["slitherlink", "nonogram", "sudoku", "binairo"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, genres * 2)) == [*map(work, genres)] * 2


def test_set_ups_that_overlap_stop_the_clock_once(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: seconds)
    monkeypatch.setattr(budget, "time", clock)
    monkeypatch.setattr(budget, "_seconds_setting_up", 0.0)
    seconds = 100
    with budget.off_the_clock(), budget.off_the_clock():
        seconds = 160
        assert budget.now() == 100
    seconds = 161
    assert budget.now() == 101


def test_two_threads_may_replace_one_file(tmp_path):
    both_are_writing, path = threading.Barrier(2), tmp_path / "file"

    def write(text):
        with replacing(path) as file:
            file.write(text)
            both_are_writing.wait()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, [b"one", b"other"]))
    assert path.read_bytes() in (b"one", b"other")
