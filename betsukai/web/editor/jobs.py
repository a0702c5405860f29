"""Work that a newer request cancels."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from betsukai import TimeLimitError
from betsukai.checker.clock import Clock
from betsukai.runtime.budget import Budget, is_setting_up

T = TypeVar("T")

_TICK_SECONDS = 0.02


class CancelledError(Exception):
    pass


class Job(Clock):
    """A clock that can also be stopped. From then on, whatever is run on it raises an error."""

    def __init__(self, time_limit: float, ticket: float) -> None:
        super().__init__(time_limit)
        self.ticket, self.done, self._cancelled = ticket, threading.Event(), threading.Event()
        self._budget = Budget()

    def start_again(self, time_limit: float) -> None:
        """For the next of several puzzles."""
        super().__init__(time_limit)

    def finishes(self, task: Callable[[Budget], object], share: float = 1.0) -> bool:
        def watched(budget: Budget) -> None:
            self._budget = budget
            task(budget)

        self.wait_for_compiler()
        is_finished = super().finishes(watched, share)
        self.pause(0)
        return is_finished

    def result_of(self, task: Callable[[Budget], T]) -> T:
        results: list[T] = []
        if not self.finishes(lambda budget: results.append(task(budget))):
            raise TimeLimitError("the time limit passed")
        return results[0]

    def wait_for_compiler(self) -> None:
        """Nothing can stop it, so only the newest job goes on waiting."""
        while is_setting_up():
            self.pause(_TICK_SECONDS)
        self.pause(0)

    def pause(self, seconds: float) -> None:
        if self._cancelled.wait(seconds):
            raise CancelledError

    def cancel(self) -> None:
        def insist() -> None:  # as CP-SAT misses a stop that comes just before it starts
            while not self.done.wait(_TICK_SECONDS):
                self._budget.stop()

        if not self._cancelled.is_set():
            self._cancelled.set()
            self._budget.stop()
            threading.Thread(target=insist, daemon=True).start()


class Jobs:
    """A *ticket* is when the page asked, as requests may overtake each other."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit, self._lock = time_limit, threading.Lock()
        self._running: dict[Job, str] = {}

    @contextmanager
    def new(self, task: str, ticket: float) -> Iterator[Job]:
        """A change cancels all older work, and any other task only its own kind."""
        job = Job(self._time_limit, ticket)
        with self._lock:
            for other, its_task in self._running.items():
                if other.ticket <= ticket and task in ("change", its_task):
                    other.cancel()
            self._running[job] = task
        try:
            yield job
        finally:
            job.done.set()
            with self._lock:
                del self._running[job]

    def cancel_all(self, seconds_to_wait: float) -> None:
        with self._lock:
            running = list(self._running)
        for job in running:
            job.cancel()
        for job in running:
            job.done.wait(seconds_to_wait / len(running))
