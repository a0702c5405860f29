"""The process in which the workbench runs commands, so that they can be stopped and start warm.

Each line of its input is JSON: a `command` with the `folder` to run it in, or null to stop the one
in hand. Each line of its output is an *event*: what was `said`, a `unit` of progress, or at last
the exit `status`.
"""

import _thread
import json
import os
import signal
import sys
import threading
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from queue import SimpleQueue
from typing import Any

from betsukai.cli import status
from betsukai.cli.main import run
from betsukai.runtime import progress


class _Worker:
    def __init__(self) -> None:
        # A library, or a job's own workers, may write to the real standard output.
        self._events, self._lock = os.fdopen(os.dup(1), "w"), threading.Lock()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        self._orders = SimpleQueue[dict[str, Any]]()
        self._running: dict[str, Any] | None = None

    def tell(self, **event: object) -> None:
        with self._lock:
            print(json.dumps(event), file=self._events, flush=True)

    def work(self) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        progress.watchers.append(lambda unit, amount: self.tell(unit=unit, amount=amount))
        threading.Thread(target=self._listen, daemon=True).start()
        with redirect_stdout(StringIO()) as results, redirect_stderr(_Lines(self)):
            while order := self._orders.get():
                self.tell(status=self._status_of(order))
                results.truncate(results.seek(0))

    def _status_of(self, order: dict[str, Any]) -> int:
        with chdir(order["folder"]):
            try:
                self._running = order
                self._interrupt()  # if it was stopped before it began
                code, self._running = run(order["command"]), None
            except KeyboardInterrupt:
                return status.INTERRUPTED
            return code

    def _interrupt(self, *_: object) -> None:
        """Once, and only within the command that is to stop."""
        if self._running and self._running.get("is_stopped"):
            self._running = None
            raise KeyboardInterrupt

    def _listen(self) -> None:
        latest: dict[str, Any] = {}
        for order in map(json.loads, sys.stdin):
            if order:
                self._orders.put(latest := order)
            else:
                latest["is_stopped"] = True
                _thread.interrupt_main()
        os._exit(status.OK)  # the workbench has gone


class _Lines(StringIO):
    def __init__(self, worker: _Worker) -> None:
        super().__init__()
        self._worker = worker

    def write(self, text: str) -> int:
        if text.strip():
            self._worker.tell(said=text.strip())
        return len(text)


if __name__ == "__main__":
    _Worker().work()
