"""A set's bytes depend on the request alone: not on jobs, clusters or interruptions."""

import json
import os
import random
import re
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache

import psutil
import pytest

import betsukai
from betsukai import InputError
from betsukai.generator.sets.store import open_store
from betsukai.runtime import parallel, pools
from betsukai.solvers.cover.boards import queens

# Small enough that many puzzles repeat, which the workers can't know.
REQUEST = {"size": 5, "difficulty": "easy,medium", "seed": 7, "proof": "fastest"}
NUMBER = 300
PATIENCE = 180  # seconds, after which a run counts as hung
EAGER = (
    "from betsukai.runtime import parallel; from betsukai.cli.main import main; "
    "parallel.ALONE_SECONDS = parallel.WORTH_SHARING_SECONDS = 0; main()"
)


def generate(out, number=NUMBER, **changes):
    return betsukai.generate("nonogram", number=number, out=out, **REQUEST | changes)


@cache
def expected():
    return "".join(betsukai.to_json(record) + "\n" for record in generate(None)).encode()


def stored(folder):
    with suppress(FileNotFoundError):
        return (folder / "puzzles.jsonl").read_bytes()
    return b""


def wait_for(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


@contextmanager
def running(*arguments, **options):
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
        **{"stderr": subprocess.PIPE} | options,
    )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def command(folder, *more, **options):
    expected()  # which also compiles the kernels
    flags = [word for name, value in REQUEST.items() for word in (f"--{name}", value)]
    arguments = ["generate", "nonogram", "-n", NUMBER, "--out", folder, *flags, *more]
    return running("-c", EAGER, *arguments, **options)


def until_grown(folder, lines):
    before = stored(folder).count(b"\n")
    wait_for(lambda: stored(folder).count(b"\n") >= before + lines)


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "LokyProcess" in " ".join(child.cmdline())]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_no_repeats_and_nothing_shared_with_the_next_seed():
    assert len({json.loads(line)["id"] for line in expected().splitlines()}) == NUMBER
    ids = [{r.puzzle.id for r in generate(None, 30, size=10, seed=seed)} for seed in (1, 2)]
    assert not ids[0] & ids[1]


def test_a_larger_number_extends_a_set_and_the_folder_supplies_the_seed(tmp_path):
    generate(tmp_path, 11)
    assert stored(tmp_path) == b"".join(expected().splitlines(keepends=True)[:11])
    generate(tmp_path, 50, seed=None)
    assert len(generate(tmp_path, 20)) == 50
    assert stored(tmp_path) == b"".join(expected().splitlines(keepends=True)[:50])


@pytest.mark.parametrize("cut", [1, 40])
def test_a_torn_last_line(tmp_path, cut):
    whole = generate(tmp_path, 10)[:]
    (tmp_path / "puzzles.jsonl").write_bytes(stored(tmp_path)[:-cut])
    assert betsukai.open_set(tmp_path)[:] == whole[: 10 if cut == 1 else 9]
    assert generate(tmp_path, 12)[:10] == whole
    assert expected().startswith(stored(tmp_path))


def test_two_jobs_from_a_script_with_no_main_guard(tmp_path):
    expected()
    (tmp_path / "script.py").write_text(
        "import betsukai\n"
        "from betsukai.runtime import parallel\n"
        "parallel.ALONE_SECONDS = parallel.WORTH_SHARING_SECONDS = 0\n"
        f"betsukai.generate('nonogram', number={NUMBER}, out='set', jobs=2, **{REQUEST})\n"
    )
    with running("script.py", cwd=tmp_path) as process:
        assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == ("", 0)
    assert stored(tmp_path / "set") == expected()


def test_a_small_run_starts_no_workers(monkeypatch):
    monkeypatch.setattr(parallel, "LocalPool", None)
    assert len(generate(None, 4, jobs=2)) == 4


def test_killed_at_random_moments(tmp_path):
    rng = random.Random(1)
    for jobs in (1, 2, 1):
        with command(tmp_path, "--jobs", jobs) as process:
            until_grown(tmp_path, rng.randint(1, 60))
            workers = psutil.Process(process.pid).children(recursive=True)
            assert (len(workers) >= 2) == (jobs == 2)
            process.kill()
            process.wait()
            wait_for(lambda workers=workers: all(map(is_gone, workers)))
        assert expected().startswith(stored(tmp_path))
    generate(tmp_path)
    assert stored(tmp_path) == expected()


@pytest.mark.parametrize("lines", [0, 5], ids=["while workers start", "later"])
def test_ctrl_c_says_how_to_go_on(tmp_path, lines):
    with command(tmp_path, "--jobs", 2, "-n", 10**6) as process:
        wait_for(lambda: workers_of(process))
        until_grown(tmp_path, lines)
        workers = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        err = process.communicate(timeout=PATIENCE)[1]
        wait_for(lambda: all(map(is_gone, workers)))
    (last_line,) = err.splitlines()[1:]
    said = re.fullmatch(
        r"Interrupted\. (\d+) of 1000000 puzzles are safe in .*\. "
        r"To go on, run the same command with --seed 7\.",
        last_line,
    )
    assert process.returncode == 130
    assert len(betsukai.open_set(tmp_path)) - int(said[1]) in (0, 1)  # written, not yet counted


def test_a_dead_worker(tmp_path):
    with command(tmp_path, "--jobs", 2) as process:
        until_grown(tmp_path, 2)
        workers_of(process)[0].kill()
        assert "A worker died" in process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, stored(tmp_path)) == (0, expected())


def test_a_full_disk(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    with command(tmp_path, "--jobs", 1, preexec_fn=limit_files) as process:
        err = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 2
    assert f"File too large. {len(betsukai.open_set(tmp_path))} of {NUMBER} puzzles are safe" in err
    assert stored(tmp_path).endswith(b"\n")
    assert expected().startswith(stored(tmp_path))


def test_a_folder_that_is_not_ours_to_write_is_left_alone(tmp_path):
    request = generate(tmp_path, 3).request
    before = stored(tmp_path)
    with pytest.raises(InputError, match=r"different request \(seed is 7, not 8\)"):
        generate(tmp_path, seed=8)
    with (
        open_store(tmp_path, request, bool),
        pytest.raises(InputError, match="another run is writing"),
    ):
        generate(tmp_path)
    manifest = tmp_path / "set.json"
    for old, new, error in [
        ('"grader": 3', '"grader": 4', "graded by version 4"),
        ('"schema": 1', '"schema": 2', "schema 2 is newer"),
        ("{", "", "not valid JSON"),
    ]:
        manifest.write_text(manifest.read_text().replace(old, new))
        with pytest.raises(InputError, match=error):
            generate(tmp_path)
    manifest.unlink()
    with pytest.raises(InputError, match=r"but no set\.json"):
        generate(tmp_path)
    assert stored(tmp_path) == before


def test_earlier_volumes_are_kept_out(tmp_path):
    first = {record.puzzle.id for record in generate(tmp_path / "one", 20)}
    second = generate(tmp_path / "two", 20, exclude=[tmp_path / "one"])
    assert len(first | {record.puzzle.id for record in second}) == 40


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


def test_a_cluster_that_loses_a_worker(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    address, quiet = free_address(), {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    scheduler = ["--host", address, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [address, "--nthreads", 1, "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    with (
        running("-m", "dask", "scheduler", *scheduler, **quiet),
        running("-m", "dask", "worker", *worker, **quiet) as doomed,
        running("-m", "dask", "worker", *worker, **quiet),
    ):
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2)
        with command(tmp_path / "set", "--scheduler", address) as process:
            until_grown(tmp_path / "set", 5)
            doomed.kill()
            assert stored(tmp_path / "set") != expected()
            assert process.wait(PATIENCE) == 0
        assert stored(tmp_path / "set") == expected()

        check = [sys.executable, "-m", "betsukai", "check", tmp_path / "set", "--proof", "fastest"]
        shared = subprocess.check_output([*check, "--scheduler", address])
        assert shared == subprocess.check_output(check)

        cover = queens(12).cover
        assert list(cover.solutions(scheduler=address)) == list(cover.solutions())
        assert betsukai.census("nonogram", 4, scheduler=address).unique == 52_362

        monkeypatch.setattr(pools, "VERSION", "0.0.1")
        with pytest.raises(betsukai.WorkerError, match=r"has Betsukai .*, and this is 0\.0\.1"):
            generate(None, scheduler=address)


def test_a_scheduler_that_is_not_there(monkeypatch, tmp_path):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(InputError, match="no Dask scheduler answers"):
        generate(tmp_path / "set", scheduler=free_address())
    assert not list(tmp_path.iterdir())


def test_a_scheduler_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[cluster\]"):
        generate(None, scheduler=free_address())


def test_a_set_with_lines_deleted_is_neither_passed_nor_refilled(tmp_path, cli):
    generate(tmp_path / "set")
    lines = expected().splitlines(keepends=True)
    (tmp_path / "set" / "puzzles.jsonl").write_bytes(gapped := b"".join(lines[:3] + lines[13:]))
    code, out, _ = cli("check", "set", "--proof", "fastest")
    assert (code, "10 are missing" in out, "agree" in out) == (2, True, False)
    assert "10 are missing" in cli("stats", "set").err
    with pytest.raises(InputError, match="10 are missing, and going on would not give the same"):
        generate(tmp_path / "set")
    assert stored(tmp_path / "set") == gapped


def test_a_set_that_lost_its_end_gets_the_same_puzzles_back(tmp_path, caplog):
    generate(tmp_path)
    (tmp_path / "puzzles.jsonl").write_bytes(b"".join(expected().splitlines(keepends=True)[:-10]))
    generate(tmp_path)
    assert stored(tmp_path) == expected()
    assert "10 are missing" in caplog.text


def test_sigterm_leaves_nothing_of_an_export(tmp_path):
    generate(tmp_path / "set")
    export = ("export", *[tmp_path / "set"] * 200, "--format", "png", "--out", tmp_path / "png")
    with running("-m", "betsukai", *export) as process:
        wait_for(lambda: list(tmp_path.glob(".png*")))
        process.terminate()
        assert process.communicate(timeout=PATIENCE)[1] == "Terminated.\n"
    assert (process.returncode, [path.name for path in tmp_path.iterdir()]) == (143, ["set"])
