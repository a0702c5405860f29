"""Running commands in the process of `cli/worker.py`, one at a time."""

import json
import os
import subprocess
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from betsukai.errors import WorkerError
from betsukai.model.puzzle import Fields
from betsukai.web.editor.jobs import Job

_TICK_SECONDS = 0.05
_SECONDS_TO_STOP = 3.0  # after which it is killed


class Runner:
    """`state` is where the commands keep their ledgers."""

    def __init__(self, program: Sequence[str], state: Path) -> None:
        self._program, self._state, self._turn = program, state, threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._events = SimpleQueue[Fields]()

    def events_of(
        self, command: Sequence[str], folder: Path, job: Job
    ) -> Generator[Fields, None, None]:
        """The last has the `status`. If the job is cancelled first, the command is stopped."""
        while not self._turn.acquire(timeout=_TICK_SECONDS):
            job.pause(0)
        event: Fields = {}
        try:
            self._send({"command": command, "folder": str(folder)})
            while "status" not in event:
                job.pause(0)
                with suppress(Empty):
                    if not (event := self._events.get(timeout=_TICK_SECONDS)):
                        self.close()
                        raise WorkerError("the work ended suddenly, perhaps for lack of memory")
                    yield event
        finally:
            if "status" not in event:
                self._stop()
            self._turn.release()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            process.wait()

    def _send(self, order: Fields | None) -> None:
        if order and (self._process is None or self._process.poll() is not None):
            self._start()
        with suppress(OSError):  # then it has ended, and its events say so
            if (process := self._process) and process.stdin:
                print(json.dumps(order), file=process.stdin, flush=True)

    def _start(self) -> None:
        # In a group of its own, it is out of reach of the terminal's Ctrl-C.
        self._process = process = subprocess.Popen(
            self._program,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"XDG_STATE_HOME": str(self._state)},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._events = events = SimpleQueue[Fields]()

        def listen() -> None:
            with suppress(ValueError):  # a line that was cut off
                for line in process.stdout or ():
                    events.put(json.loads(line))
            events.put({})

        threading.Thread(target=listen, daemon=True).start()

    def _stop(self) -> None:
        self._send(None)
        end = time.monotonic() + _SECONDS_TO_STOP
        with suppress(Empty):
            while self._process and (
                event := self._events.get(timeout=max(0, end - time.monotonic()))
            ):
                if "status" in event:
                    return
        self.close()
