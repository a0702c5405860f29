"""Running one function over many items, on this core, on all of them, or on a cluster."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice
from typing import Any, Self, TypeVar

from betsukai.errors import WorkerError, check_count
from betsukai.runtime.budget import seconds_setting_up
from betsukai.runtime.pools import ClusterPool, LocalPool, Pool
from betsukai.version import VERSION

Item = TypeVar("Item")
Result = TypeVar("Result")

# Workers take a second or two to start, so they are started only for more work than that.
ALONE_SECONDS = 0.5
WORTH_SHARING_SECONDS = 3.0
_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 2000
_CHUNKS_A_WORKER = 4
_MOST_DEATHS = 3


class Workers:
    """Where work runs. Use it in a `with` block, whose end stops all work that is left."""

    def __init__(self, jobs: int = 1, scheduler: str | None = None) -> None:
        check_count("the number of jobs", jobs)
        self._jobs, self._scheduler = jobs, scheduler
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        if self._scheduler is not None:
            self._pool = ClusterPool(self._scheduler)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], total: int | None = None
    ) -> Generator[Result, None, None]:
        """The results in order, with a bounded number of items read ahead.

        The function, items and results must pickle. An item may be run more than once.
        """
        waiting = iter(items)
        began, done = _clock(), 0
        while self._pool is None:
            if not (next_up := list(islice(waiting, 1))):
                return
            spent = _clock() - began
            left = spent if total is None else spent * (total - done) / max(done, 1)
            if self._jobs > 1 and spent >= ALONE_SECONDS and left >= WORTH_SHARING_SECONDS:
                # By now the kernels are in the cache, so the workers won't each compile them.
                self._pool, waiting = LocalPool(self._jobs), chain(next_up, waiting)
            else:
                yield function(next_up[0])
                done += 1
        yield from _share(self._pool, function, waiting, None if total is None else total - done)


def _clock() -> float:
    return time.monotonic() - seconds_setting_up()


def _share(
    pool: Pool, function: Callable[[Item], Result], waiting: Iterator[Item], left: int | None
) -> Iterator[Result]:
    flying: deque[tuple[bytes, Future[Any]]] = deque()
    size, deaths = 1, 0
    while True:
        room = _CHUNKS_A_WORKER * pool.width()
        while len(flying) < room:
            # Chunks shrink towards the end, so that the workers finish together.
            chunk = list(islice(waiting, size if left is None else max(1, min(size, left // room))))
            if not chunk:
                break
            left = None if left is None else left - len(chunk)
            task = pickle.dumps((function, chunk))
            flying.append((task, pool.submit(_run_chunk, VERSION, task)))
        if not flying:
            return
        try:
            results, seconds = pool.result(flying[0][1])
        except BrokenExecutor:
            deaths += 1
            if deaths == _MOST_DEATHS:
                raise WorkerError("worker processes keep dying; is memory short?") from None
            pool.restart()
            flying = deque((task, pool.submit(_run_chunk, VERSION, task)) for task, _ in flying)
            continue
        flying.popleft()
        deaths = 0
        fitting = int(_CHUNK_SECONDS * len(results) / max(seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
        yield from results


def _run_chunk(version: str, task: bytes) -> tuple[list[Any], float]:
    # The task is still bytes, as another version might fail to load it, or load it differently.
    if version != VERSION:
        raise WorkerError(f"a worker has Betsukai {VERSION}, and this is {version}")
    function, chunk = pickle.loads(task)
    began = _clock()
    return [function(item) for item in chunk], _clock() - began
