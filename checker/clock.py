"""One time limit, shared by the stages of a longer task."""

from collections.abc import Callable

from betsukai.errors import TimeLimitError
from betsukai.runtime.budget import Budget, check_time_limit, now, run_within

_LEAST_SECONDS = 1e-3


class Clock:
    def __init__(self, time_limit: float | None) -> None:
        check_time_limit(time_limit)
        self._end = None if time_limit is None else now() + time_limit

    def left(self, share: float = 1.0) -> float | None:
        """A share of the time that is left, as a time limit."""
        return None if self._end is None else max(share * (self._end - now()), _LEAST_SECONDS)

    def finishes(self, task: Callable[[Budget], object], share: float = 1.0) -> bool:
        """Run a task that keeps its own results. False if its share of the time ran out."""
        try:
            run_within(self.left(share), task)
        except TimeLimitError:
            return False
        return True
