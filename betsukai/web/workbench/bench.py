"""What the workbench's page may ask for, besides all that the editor's may."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from betsukai.errors import check_choice
from betsukai.model.puzzle import Fields
from betsukai.web.editor.draft import blank
from betsukai.web.editor.files import Opened
from betsukai.web.editor.jobs import Job, Jobs
from betsukai.web.editor.recovery import Recovery
from betsukai.web.editor.requests import Frames, Tasks, content_of, field_of
from betsukai.web.editor.server import pages_of
from betsukai.web.editor.session import Session
from betsukai.web.workbench.checking import Checking
from betsukai.web.workbench.forms import Forms
from betsukai.web.workbench.home import Home
from betsukai.web.workbench.making import FILES, PREVIEWS, Making, listing_of
from betsukai.web.workbench.recipes import FieldError
from betsukai.web.workbench.runner import Runner

_MOST_WORKS = 12  # that are listed
_SECONDS_TO_STOP = 1.0


class Workbench:
    """`parser_of` gives a command's declarations, and `worker` is the program that runs one."""

    def __init__(
        self,
        folder: Path,
        parser_of: Callable[[str], ArgumentParser],
        worker: Sequence[str],
        time_limit: float,
    ) -> None:
        self._home, self._forms = Home(folder), Forms(parser_of, time_limit)
        self._jobs = Jobs(time_limit)
        self._runner = Runner(worker, self._home.scratch / "state")
        self._making = Making(self._home, self._forms, self._runner)
        checking = Checking(self._home, self._forms)
        first = Opened(blank("sudoku", 9, 9), True, [])
        drafts = Recovery(["set"], folder / ".drafts")
        self._editor = Session(first, drafts, time_limit, folder=folder / "my-puzzles")
        self._long = {
            "preview": self._making.preview,
            "make": self._making.make,
            "check": checking.check,
        }
        self.tasks: Tasks = self._editor.tasks | {
            "forms": lambda _: iter([self._forms.as_json() | {"folder": str(folder)}]),
            "works": self._works,
            "upload": self._upload,
            "draft": checking.draft,
            "cancel": self._cancel,
            **dict.fromkeys(self._long, self._at_length),
        }
        self._pages = pages_of("workbench", "bench")

    def page(self, name: str) -> bytes | None:
        first, _, rest = name.partition("/")
        if first in (FILES, PREVIEWS):
            return self._home.content_of(rest) if first == FILES else self._making.previewed(rest)
        return self._pages.get(name) or self._editor.page("" if name == "editor.html" else name)

    def close(self) -> None:
        self._editor.close()
        self._jobs.cancel_all(_SECONDS_TO_STOP)
        self._runner.close()
        self._home.close()

    def _works(self, request: Fields) -> Frames:
        yield {"works": [listing_of(work) for work in self._home.works()[:_MOST_WORKS]]}

    def _upload(self, request: Fields) -> Frames:
        name, key = field_of(request, "name", str), request.get("key")
        yield {"key": self._home.upload(name, content_of(request), key)}

    def _at_length(self, request: Fields) -> Frames:
        """It takes the place of the same task in the same tab."""
        with self._job_of(request["task"], request) as job:
            try:
                yield from self._long[request["task"]](request, job)
            except FieldError as error:
                yield {"refusal": str(error), "place": error.place}

    def _cancel(self, request: Fields) -> Frames:
        check_choice("what is cancelled", task := field_of(request, "what", str), list(self._long))
        with self._job_of(task, request):
            yield {}

    def _job_of(self, task: str, request: Fields) -> AbstractContextManager[Job]:
        tab, ticket = field_of(request, "tab", str), field_of(request, "ticket", int | float)
        return self._jobs.new(f"{task} {tab}", ticket)
