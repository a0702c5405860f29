"""Each reply with its task, and what is amiss with the rest."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.formats.decode import Source, errors_in, name_of
from betsukai.model.english import counted, tidy
from betsukai.model.puzzle import Fields
from betsukai.training.judging import Task, judged, task_in
from betsukai.training.scoring.files import Row, keys_of, reply_of, rows_in

PROBLEMS = ("missing", "repeated", "unreadable", "unmatched")


@dataclass(frozen=True)
class Problem:
    """`index` and `id` are those of its task, and `place` is in the file of replies."""

    kind: str
    index: int | None
    id: str | None
    place: str | None
    reason: str


class Marks(NamedTuple):
    """`credits` has, for each task, that of each of its replies. `digest` names the questions."""

    tasks: list[Task]
    credits: list[list[float]]
    problems: list[Problem]
    replies: int
    digest: str


class _Register:
    """The tasks, by each of the ways in which a reply may name one."""

    def __init__(self, source: Source) -> None:
        self.tasks: list[Task] = []
        self.questions = hashlib.sha256()
        self._named = defaultdict[tuple[str, str], set[int]](set)
        for index, (place, task) in enumerate(rows_in(source)):
            with errors_in(f"{name_of(source)}: {place}"):
                if isinstance(task, InputError):
                    raise task
                self.tasks.append(task_in(task))
            keys = keys_of({"metadata": task["metadata"], "question": task.get("question")})
            self.questions.update(_plain("question", keys.get("question")).encode())
            for name, value in (keys | {"index": index}).items():
                self._named[name, _plain(name, value)].add(index)
        if not self.tasks:
            raise InputError(f"{name_of(source)}: there are no tasks in it")

    def named_by(self, keys: Fields) -> list[int]:
        """Those that all the keys agree on. An API's own id, or a question with more words round
        it, is passed over where there is another key."""
        found = {name: self._named.get((name, _plain(name, v)), set()) for name, v in keys.items()}
        is_our_id = re.fullmatch("[0-9a-f]{16}", _plain("id", keys.get("id")))
        for name in ("question", *["id"] * (not is_our_id)):
            if len(found) > 1 and not found.get(name, True):
                del found[name]
        return sorted(set.intersection(*sorted(found.values(), key=len)))


def marks_for(tasks: Source, replies: Source, field: str | None = None) -> Marks:
    register = _Register(tasks)
    credits: list[list[float]] = [[] for _ in register.tasks]
    places: list[list[str]] = [[] for _ in register.tasks]
    problems, keyless, count, judgements = list[Problem](), list[Row](), 0, 0

    def note(kind: str, index: int | None, place: str | None, reason: str) -> None:
        name = None if index is None else register.tasks[index].record.puzzle.id
        problems.append(Problem(kind, index, name, place, reason))

    def mark(index: int, row: Row) -> None:
        nonlocal judgements
        try:
            if isinstance(row.value, InputError):
                raise row.value
            credit, why = judged(reply_of(row.value, field), register.tasks[index])
            judgements += 1
        except InputError as error:
            credit, why = 0.0, str(error)
        credits[index].append(credit)
        places[index].append(row.place)
        if why:
            note("unreadable", index, row.place, why)

    for row in rows_in(replies):
        count += 1
        if not (keys := keys_of(row.value)):
            keyless.append(row)
        elif named := register.named_by(keys):  # tasks with one name take its replies in turn
            mark(min(named, key=lambda index: len(credits[index])), row)
        else:
            said = " and ".join(f"the {name} {value!r:.30}" for name, value in keys.items())
            note("unmatched", None, row.place, f"no task has {said}")
    if keyless and len(keyless) == count:
        _check_in_order(count, len(register.tasks), replies)
        for index, row in enumerate(keyless):
            mark(index, row)
    else:
        for place, value in keyless:
            is_broken = isinstance(value, InputError)
            reason = str(value) if is_broken else "it has no id or index"
            note("unreadable" if is_broken else "unmatched", None, place, reason)
    if not judgements:
        cause = f"{problems[0].place}: {problems[0].reason}" if problems else "it is empty"
        raise InputError(f"{name_of(replies)}: no reply can be scored; {cause}")
    for index, where in enumerate(places):
        if not where:
            note("missing", index, None, "it has no reply")
        for place in where[1:]:
            note("repeated", index, place, f"{where[0]} answers it too")
    problems.sort(key=lambda problem: PROBLEMS.index(problem.kind))
    return Marks(register.tasks, credits, problems, count, register.questions.hexdigest()[:16])


def _check_in_order(count: int, tasks: int, replies: Source) -> None:
    if count != tasks:
        raise InputError(
            f"{name_of(replies)}: it has {counted(count, 'row')} for {counted(tasks, 'task')}, "
            "so their order can't match them; give each reply its task's id or index"
        )


def _plain(name: str, value: Any) -> str:
    """Alike for all the ways that a table or an editor may have saved it."""
    text = " ".join(tidy(str(value)).split())
    if name == "question":
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return text.lower() if name == "id" else re.sub(r"^0+(?=[0-9])|\.0+$", "", text)
