"""The work in hand, kept for the next time that the same command is run.

A *desk* is what the page has: its `steps`, each a sheet's name and a draft; which it is `at`; its
`symmetry`; and by sheet, the draft that was `saved`, what was `seen` in its file, and the `locked`.
"""

import json
import logging
import os
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from betsukai import InputError
from betsukai.export.ledger import short_hash
from betsukai.model.puzzle import Fields
from betsukai.runtime.files import replacing, state_folder
from betsukai.web.editor.draft import Draft
from betsukai.web.editor.saving import FIRST_SHEET

_log = logging.getLogger("betsukai")


class Recovery:
    """`names` are the command's own, and then any that its work may have been kept under before."""

    def __init__(self, names: list[str], folder: Path | None = None) -> None:
        self.folder = folder or state_folder("drafts")
        paths = [self.folder / f"{short_hash([os.fsencode(n)])}.json" for n in names]
        self._path, self._lock = paths[0], threading.Lock()
        self._ticket, self._has_warned = 0.0, False
        self._desks: dict[str, Fields] = {}  # by tab, the latest last
        self.paths: dict[str, Path] = {}  # by sheet, where it was saved
        self._base: Fields | None = None  # the first sheet, as it last opened
        for path in paths:
            with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
                kept = json.loads(path.read_bytes())
                if isinstance(kept, list) or path == self._path:
                    kept = _migrated(kept) if isinstance(kept, list) else kept
                    self._desks = {"": _merged([*map(checked_desk, kept["desks"])])}
                    self.paths = {sheet: Path(name) for sheet, name in kept["paths"].items()}
                    self._base = kept["base"]
                    break

    def desk(self, base: Draft, seen: str | None) -> Fields:
        """`base` is the first sheet as it would open now, and `seen` is of any file that has it."""
        with self._lock:
            first, is_kept = asdict(base), bool(self._desks)
            desk = _merged([*self._desks.values()]) if is_kept else fresh_desk(first, seen)
            has_changed = is_kept and self._base != first and seen not in desk["seen"].values()
            if has_changed:  # then the file is the one to show
                steps = [*desk["steps"][: desk["at"] + 1], [FIRST_SHEET, first]]
                saved = desk["saved"] | {FIRST_SHEET: first}
                desk = desk | {"steps": steps, "at": len(steps) - 1, "saved": saved}
                self._desks = {"": desk}
            if seen and seen not in desk["seen"].values():
                desk["seen"] = desk["seen"] | {FIRST_SHEET: seen}
            self._base = first
        return desk | {"isKept": is_kept, "hasChanged": has_changed}

    def start_from(self, draft: Draft, seen: str) -> None:
        """Keep a draft that has been saved to this file, with any work from before."""
        self._desks = {f"earlier {tab}": desk for tab, desk in self._desks.items()}
        self.keep("", fresh_desk(asdict(draft), seen), self.paths, 0)

    def keep(self, tab: str, desk: Fields, paths: dict[str, Path], ticket: float) -> None:
        with self._lock:
            if ticket < self._ticket:
                return
            self._ticket = ticket
            self._desks = {t: d for t, d in self._desks.items() if t not in ("", tab)} | {tab: desk}
            whole = {sheet: str(path.resolve()) for sheet, path in paths.items()}
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self._path) as file:
                    file.write(
                        json.dumps(
                            {"desks": [*self._desks.values()], "base": self._base, "paths": whole}
                        ).encode()
                    )
            except OSError as error:
                if not self._has_warned:
                    _log.warning(f"warning: can't keep a draft in {self._path}: {error.strerror}")
                self._has_warned = True


def checked_desk(given: Any) -> Fields:
    """Only as far as the page needs to start from it."""
    try:
        Draft.from_json(given["steps"][given["at"]][1])
        is_whole = all(type(sheet) is str and type(d) is dict for sheet, d in given["steps"])
        is_whole &= type(given["saved"][FIRST_SHEET]) is type(given["seen"]) is dict
        if is_whole and type(given["locked"]) is list and type(given["symmetry"]) is str:
            return {name: given[name] for name in fresh_desk({}, None)}
    except (TypeError, LookupError, ValueError):
        pass
    raise InputError("that is not a desk")


def fresh_desk(draft: Fields, seen: str | None) -> Fields:
    about = {"saved": {FIRST_SHEET: draft}, "seen": {FIRST_SHEET: seen} if seen else {}}
    return {"steps": [[FIRST_SHEET, draft]], "at": 0, **about, "symmetry": "none", "locked": []}


def _merged(desks: list[Fields]) -> Fields:
    """The latest tab's, with what any other left unsaved at the start of its history."""
    *others, latest = desks
    left = ((desk["steps"][desk["at"]], desk["saved"]) for desk in others)
    unsaved = [s for s, saved in left if saved.get(s[0]) != s[1] and s not in latest["steps"]]
    return latest | {"steps": unsaved + latest["steps"], "at": len(unsaved) + latest["at"]}


def _migrated(drafts: list[Fields]) -> Fields:
    """Version 0.1 kept the draft as it was opened, and the latest."""
    base, latest = drafts
    steps = [[FIRST_SHEET, base], [FIRST_SHEET, latest]]
    return {
        "desks": [fresh_desk(base, None) | {"steps": steps, "at": 1}],
        "base": base,
        "paths": {},
    }
