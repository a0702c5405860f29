"""Progress bars, on standard error."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each is told of all progress that would be shown: its unit, and the amount.
watchers: list[Callable[[str, int], object]] = []


@contextmanager
def progress_bar(
    show: bool,
    unit: str,
    *,
    total: int | None = None,
    done: int = 0,
    detail: Callable[[], str] | None = None,
) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount of progress. Only a terminal or a notebook
    shows the bar."""
    if not show:
        yield lambda amount: None
        return
    from tqdm import TqdmWarning, tqdm

    with warnings.catch_warnings(action="ignore", category=TqdmWarning):  # about widgets
        from tqdm.contrib.logging import logging_redirect_tqdm

    hidden = False if "ipykernel" in sys.modules else None  # None: unless on a terminal
    bar = tqdm(total=total, initial=done, unit=f" {unit}", disable=hidden, leave=False, delay=0.2)

    def advance(amount: int) -> None:
        for watcher in watchers:
            watcher(unit, amount)
        if bar.update(amount) and detail:
            bar.set_postfix_str(detail())

    with bar, logging_redirect_tqdm([logging.getLogger("betsukai")]):
        yield advance
