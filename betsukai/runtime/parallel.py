"""Running one function over many items, on this core, on all of them, or on a cluster."""

import math
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from functools import partial
from itertools import chain, islice
from typing import Any, Self, TypeVar

from betsukai.errors import TimeLimitError, WorkerError, check_count, check_type
from betsukai.runtime.budget import Budget, now, run_some_within
from betsukai.runtime.pools import ClusterPool, LocalPool, Pool, ThreadPool
from betsukai.version import VERSION

Item = TypeVar("Item")
Result = TypeVar("Result")
# Takes one or more items, if there are any, and gives their results.
Runner = Callable[[Iterator[Item]], list[Result]]

# Workers take a second or two to start, so they are started only for more work than that.
ALONE_SECONDS = 0.5
WORTH_SHARING_SECONDS = 3.0
_THREAD_SECONDS = 0.1
_CHUNK_SECONDS = 0.25
_CHUNKS_A_WORKER = 4
_MOST_DEATHS = 3


class Workers:
    """Where work runs. Use it in a `with` block, whose end stops all work that is left.

    Jobs are processes, or with `in_kernels`, for short items that hardly run Python, threads.
    """

    def __init__(
        self, jobs: int = 1, scheduler: str | None = None, *, in_kernels: bool = False
    ) -> None:
        check_count("the number of jobs", jobs)
        check_type("the scheduler", scheduler, str | None, "an address")
        self._jobs, self._scheduler, self._in_kernels = jobs, scheduler, in_kernels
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
        run = partial(_run_one, function)
        return self._map(run, run, iter(items), total, math.inf)

    def map_within(
        self,
        task: Callable[[Item, Budget], Result],
        items: Iterable[Item],
        total: int,
        deadline: float = math.inf,
    ) -> Generator[Result, None, None]:
        """As `map`, for a task that takes a budget, which Ctrl-C stops.

        Once `now()` passes the deadline, the work stops with a TimeLimitError.
        """

        def run_here(waiting: Iterator[Item]) -> list[Result]:
            left = _seconds_to(deadline)  # a run that is stopped loses its results, so it is short
            return run_some_within(left, min(_THREAD_SECONDS, left / 4), task, waiting)

        run = partial(run_some_within, None, _THREAD_SECONDS, task)
        return self._map(run_here, run, iter(items), total, deadline)

    def _map(
        self,
        run_here: Runner[Item, Result],
        run: Runner[Item, Result],
        waiting: Iterator[Item],
        total: int | None,
        deadline: float,
    ) -> Generator[Result, None, None]:
        began, done = now(), 0
        while self._pool is None:
            if not (next_up := list(islice(waiting, 1))):
                return
            spent = now() - began
            left = spent if total is None else spent * (total - done) / max(done, 1)
            left = min(left, deadline - now())
            is_long = spent >= ALONE_SECONDS and left >= WORTH_SHARING_SECONDS
            if self._jobs > 1 and self._in_kernels and (total or 0) > 1:
                self._pool, waiting = ThreadPool(self._jobs), chain(next_up, waiting)
            elif self._jobs > 1 and is_long:
                # By now the kernels are in the cache, so the workers won't each compile them.
                self._pool, waiting = LocalPool(self._jobs), chain(next_up, waiting)
            else:
                results = run_here(chain(next_up, waiting))
                done += len(results)
                yield from results
        to_do = None if total is None else total - done
        yield from _share(self._pool, run, waiting, to_do, deadline)


def _seconds_to(deadline: float) -> float:
    if (left := deadline - now()) <= 0:
        raise TimeLimitError("the time limit passed")
    return left


def _run_one(function: Callable[[Item], Result], items: Iterator[Item]) -> list[Result]:
    return [function(item) for item in islice(items, 1)]


def _share(
    pool: Pool, run: Runner[Item, Result], waiting: Iterator[Item], left: int | None, end: float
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
            task = pickle.dumps((run, chunk))
            flying.append((task, pool.submit(_run_chunk, VERSION, task)))
        if not flying:
            return
        while end < math.inf and not wait([flying[0][1]], min(_seconds_to(end), 1)).done:
            pass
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
        size = max(1, min(fitting, 2 * size, pool.largest_chunk))
        yield from results


def _run_chunk(version: str, task: bytes) -> tuple[list[Any], float]:
    # The task is still bytes, as another version might fail to load it, or load it differently.
    if version != VERSION:
        raise WorkerError(f"a worker has Betsukai {VERSION}, and this is {version}")
    run, chunk = pickle.loads(task)
    began, waiting = now(), iter(chunk)
    results: list[Any] = []
    while len(results) < len(chunk):
        results += run(waiting)
    return results, now() - began
