"""Limits on work: steps where the result must be reproducible, seconds where a user waits."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import TypeVar

import numpy as np

from betsukai.errors import InputError, TimeLimitError

T = TypeVar("T")
Item = TypeVar("Item")

# The slots of a meter, which is the part of a budget that kernels see.
STEPS_USED, STEPS_ALLOWED, STOPPED = range(3)
UNLIMITED = 1 << 62

_TICK_SECONDS = 0.02
_GRACE_SECONDS = 1.0
_clock_lock = threading.Lock()
_set_ups = 0  # under way, in all threads; time that they share counts once
_stopped_at = _seconds_setting_up = 0.0


class Budget:
    """Counts the steps of one task, and carries the order to stop it."""

    def __init__(self) -> None:
        self.meter = np.array([0, UNLIMITED, 0], dtype=np.int64)
        self.on_stop: Callable[[], None] | None = None

    def allow(self, steps: int) -> None:
        """Let kernels take this many steps from now on."""
        self.meter[STEPS_USED] = 0
        self.meter[STEPS_ALLOWED] = steps

    @property
    def exhausted(self) -> bool:
        return bool(self.meter[STEPS_USED] > self.meter[STEPS_ALLOWED])

    def stop(self) -> None:
        self.meter[STOPPED] = 1
        if on_stop := self.on_stop:
            on_stop()

    def raise_if_stopped(self) -> None:
        if self.meter[STOPPED]:
            raise TimeLimitError("the time limit passed")


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Keep one-time set-up, such as compiling, from using up a puzzle's time limit."""
    global _set_ups, _stopped_at, _seconds_setting_up
    with _clock_lock:
        if not _set_ups:
            _stopped_at = time.monotonic()
        _set_ups += 1
    try:
        yield
    finally:
        with _clock_lock:
            _set_ups -= 1
            if not _set_ups:
                _seconds_setting_up += time.monotonic() - _stopped_at


def is_setting_up() -> bool:
    return bool(_set_ups)


def now() -> float:
    """Seconds, on a clock that stands still during one-time set-up."""
    with _clock_lock:
        return (_stopped_at if _set_ups else time.monotonic()) - _seconds_setting_up


def check_time_limit(seconds: object) -> None:
    if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, Real)):
        raise InputError(f"the time limit must be a number of seconds, not {seconds!r:.40}")
    if seconds is not None and not float(seconds) > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {seconds}")


def run_within(seconds: float | None, task: Callable[[Budget], T]) -> T:
    """Run a task, and stop its budget when the time is up or on Ctrl-C.

    Python handles signals only between bytecodes of the main thread, so the task gets a thread
    of its own and this one stays free to watch. Kernels and CP-SAT both release the GIL.
    """
    check_time_limit(seconds)
    budget = Budget()
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def work() -> None:
        try:
            results.append(task(budget))
        except BaseException as error:
            errors.append(error)
        finally:
            done.set()

    try:
        threading.Thread(target=work, daemon=True).start()
        end = math.inf if seconds is None else now() + float(seconds)
        while not done.wait(_TICK_SECONDS):
            # Said again at every tick: CP-SAT misses a stop that comes just before it starts.
            if now() >= end:
                budget.stop()
    except BaseException:
        give_up = time.monotonic() + _GRACE_SECONDS
        while not done.is_set() and time.monotonic() < give_up:
            budget.stop()
            done.wait(_TICK_SECONDS)
        raise
    if errors:
        raise errors[0]
    return results[0]


def run_some_within(
    seconds: float | None, shared: float, task: Callable[[Item, Budget], T], items: Iterator[Item]
) -> list[T]:
    """As `run_within`, for the next item and all that start within `shared` seconds of it.

    A thread for each would slow quick tasks: it starts on another core, whose caches are cold.
    """

    def work(budget: Budget) -> list[T]:
        results, end = [], now() + shared
        for item in items:
            results.append(task(item, budget))
            if now() > end:
                break
        return results

    return run_within(seconds, work)
