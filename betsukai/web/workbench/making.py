"""Following a recipe, for a preview or for good."""

import logging
import shutil
from collections.abc import Generator
from contextlib import closing
from itertools import count
from pathlib import Path
from urllib.parse import quote

from betsukai.errors import BetsukaiError
from betsukai.model.puzzle import Fields
from betsukai.web.editor.jobs import Job
from betsukai.web.editor.requests import Frames, field_of
from betsukai.web.workbench.blame import blamed
from betsukai.web.workbench.forms import Forms
from betsukai.web.workbench.home import COMMANDS, Home, result_in, results_in
from betsukai.web.workbench.previews import views_of
from betsukai.web.workbench.recipes import Recipe, recipe_of
from betsukai.web.workbench.runner import Runner

FILES, PREVIEWS = "files", "previews"  # in an address
_MOST_LISTED = 24
_PREVIEWS_KEPT = 4
_FAULT = 70  # as an exit status

_log = logging.getLogger("betsukai")


class Making:
    def __init__(self, home: Home, forms: Forms, runner: Runner) -> None:
        self._home, self._forms, self._runner = home, forms, runner
        self._numbers, self._previews = count(1), dict[str, Path]()

    def preview(self, request: Fields, job: Job) -> Frames:
        whole = recipe_of(request, self._forms, self._home.uploaded)
        yield {"commands": whole.commands, "texts": whole.files}
        sample = recipe_of(request, self._forms, self._home.uploaded, as_sample=True)
        number = next(self._numbers)
        # In a folder of its own, so that no other is taken for a volume of its series.
        self._previews[str(number)] = folder = self._home.scratch / PREVIEWS / str(number) / "work"
        if old := self._previews.pop(str(number - _PREVIEWS_KEPT), None):
            shutil.rmtree(old.parent, ignore_errors=True)
        folder.mkdir(parents=True)
        warnings = yield from self._follow(sample, folder, job)
        yield {
            "views": _views(folder, sample, f"{PREVIEWS}/{number}"),
            "sample": sample.total if sample.is_sample else None,
            # What fills out a short book says nothing of the whole one.
            "warnings": [w for w in warnings if not (sample.is_sample and w.startswith("KDP"))],
        }

    def make(self, request: Fields, job: Job) -> Frames:
        recipe = recipe_of(request, self._forms, self._home.uploaded)
        yield {"commands": recipe.commands, "texts": recipe.files, "made": 0, "total": recipe.total}
        with self._home.unfinished() as folder:
            warnings = yield from self._follow(recipe, folder, job)
            (folder / COMMANDS).write_text(recipe.commands, encoding="utf-8")
            job.pause(0)
            work = self._home.keep(folder, recipe.title)
        views = _views(work, recipe, _address_of(work))
        yield {"work": listing_of(work), "views": views, "warnings": warnings}

    def previewed(self, name: str) -> bytes | None:
        number, _, rest = name.partition("/")
        return result_in(folder, rest) if (folder := self._previews.get(number)) else None

    def _follow(self, recipe: Recipe, folder: Path, job: Job) -> Generator[Fields, None, list[str]]:
        """Gives the warnings."""
        for name, path in recipe.inputs.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        for name, text in recipe.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        made, said = 0, list[str]()
        for step in recipe.steps:
            with closing(self._runner.events_of(step.command, folder, job)) as events:
                for event in events:
                    if event.get("unit") == "puzzle":
                        made += field_of(event, "amount", int)
                        yield {"made": made, "total": recipe.total}
                    elif "said" in event:
                        said.append(event["said"])
                        yield {"isCompiling": said[-1].startswith("Compiling")}
            if event["status"] == _FAULT:
                _log.error(said[-1])
                raise BetsukaiError("a fault in Betsukai; the terminal has more")
            if event["status"]:
                # What was passed over is the reason that too little was made.
                reasons = [text for text in said if text.startswith("Passed over")]
                raise blamed(" ".join([said[-1].rstrip(".") + "." * bool(reasons), *reasons]), step)
        told = (text for text in said if text.startswith(("warning: ", "Passed over", "KDP")))
        return [text.removeprefix("warning: ") for text in dict.fromkeys(told)]


def listing_of(work: Path) -> Fields:
    names, address = results_in(work), _address_of(work)
    names.sort(key=lambda name: (not name.endswith((".pdf", ".html")), name == COMMANDS))
    return {
        "name": work.name,
        "folder": str(work),
        "files": [{"name": n, "address": f"{address}/{quote(n)}"} for n in names[:_MOST_LISTED]],
        "more": max(0, len(names) - _MOST_LISTED),
        "archive": f"{address}.zip",
    }


def _address_of(work: Path) -> str:
    return f"{FILES}/{quote(work.name)}"


def _views(folder: Path, recipe: Recipe, address: str) -> list[Fields]:
    names = [name for name in results_in(folder) if name not in (COMMANDS, *recipe.files)]
    return views_of(folder, names, address)
