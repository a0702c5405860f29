"""The kinds of `concurrent.futures.Executor` that work can be sent to."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from importlib import metadata
from multiprocessing import resource_tracker
from typing import Any

from betsukai.errors import InputError, WorkerError
from betsukai.version import VERSION

_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.5
_log = logging.getLogger("betsukai")


class Pool:
    largest_chunk = 2000  # how many items may go in one task, to save the cost of sending

    def __init__(self, executor: Any, width: int) -> None:
        self._executor, self._width = executor, width

    def width(self) -> int:
        """How many tasks run at once."""
        return self._width

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *args)
        return future

    def result(self, future: Future[Any]) -> Any:
        """Wait for a task. BrokenExecutor means that it may succeed after a `restart`."""
        return future.result()

    def restart(self) -> None:
        """Replace workers that died. A thread can't die alone, and a scheduler does this itself."""

    def close(self) -> None:
        """Drop all the work that is left."""
        self._executor.shutdown(cancel_futures=True)


class ThreadPool(Pool):
    """Threads, which start at once. They suit work in kernels, which free the GIL."""

    largest_chunk = 1

    def __init__(self, jobs: int) -> None:
        super().__init__(ThreadPoolExecutor(jobs), jobs)


class LocalPool(Pool):
    """Processes on this machine. Unlike multiprocessing, loky doesn't re-run the user's script."""

    def __init__(self, jobs: int) -> None:
        self._other_threads = set(threading.enumerate())
        super().__init__(self._start(jobs), jobs)

    def _start(self, jobs: int) -> Any:
        from loky import ProcessPoolExecutor

        # NumPy's BLAS is never used here, and would start a thread for each core in each worker.
        one_thread = {"OPENBLAS_NUM_THREADS": "1"}
        return ProcessPoolExecutor(
            jobs, initializer=_become_worker, initargs=(os.getpid(),), env=one_thread
        )

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            with _interrupts_held():
                future = super().submit(function, *args)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def restart(self) -> None:
        _log.info("A worker died. Starting new ones; nothing is lost.")
        self.close()
        self._executor = self._start(self._width)

    def close(self) -> None:
        self._executor.shutdown(wait=True, kill_workers=True)
        # loky's queue thread frees a semaphore as it ends. Exiting in the middle of that would
        # print a warning of a leak.
        for thread in set(threading.enumerate()) - self._other_threads:
            if thread.name == "QueueFeederThread":
                thread.join(_POLL_SECONDS)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C while workers may be starting, for them and for us: loky survives neither."""
    if threading.current_thread() is not threading.main_thread() or os.name != "posix":
        yield
        return
    resource_tracker.ensure_running()  # or it would start below, and unblock the signal
    held: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # which workers inherit
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, signal.SIG_DFL if handler is None else handler)
    if held:
        signal.raise_signal(signal.SIGINT)


def _become_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and don't outlive it even if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        import psutil  # on Windows, os.getppid() goes on naming a parent that has died

        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_POLL_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class ClusterPool(Pool):
    """The workers of a Dask scheduler, which itself runs a task again when a worker dies."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "a scheduler needs Dask: install the extra, with pip install '.[cluster]'"
            ) from None
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(
                f"no Dask scheduler answers at {address!r}; an address is like tcp://HOST:8786"
            ) from None
        try:
            self._check_versions()
        except BaseException:
            self.close()
            raise
        super().__init__(self._client.get_executor(pure=False), 0)
        self._counted = -_CONNECT_SECONDS * 1.0

    def _check_versions(self) -> None:
        versions = self._client.run(metadata.version, "betsukai", on_error="return")
        if not versions:
            _log.info(f"Waiting for workers: start some with `dask worker {self._address}`.")
        for worker, version in versions.items():
            if version != VERSION:
                theirs = f"Betsukai {version}" if isinstance(version, str) else "no Betsukai"
                raise WorkerError(f"the worker at {worker} has {theirs}, and this is {VERSION}")

    def width(self) -> int:
        if time.monotonic() > self._counted + _CONNECT_SECONDS:  # workers come and go
            try:
                self._width = sum(self._client.nthreads().values())
            except OSError:
                raise self._lost() from None
            self._counted = time.monotonic()
        return max(self._width, 1)

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        if self._client.status != "running":
            raise self._lost()
        return super().submit(function, *args)

    def result(self, future: Future[Any]) -> Any:
        from distributed import KilledWorker

        while not wait([future], _POLL_SECONDS).done:
            if self._client.status != "running":
                raise self._lost()
        try:
            return future.result()
        except KilledWorker:
            raise BrokenExecutor from None
        except CancelledError:
            raise self._lost() from None

    def _lost(self) -> WorkerError:
        return WorkerError(f"lost the scheduler at {self._address}")

    def close(self) -> None:
        self._client.close(timeout=1)
