"""The id of every message that a step, or a hint on the page, is made of."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from betsukai import solvers
from betsukai.solvers.engine.diagrams import Diagram
from betsukai.solvers.engine.techniques import EITHER_OR, FOLLOWING, SHORT_EITHER_OR, Technique
from betsukai.solvers.patterns.finding import Pattern
from betsukai.words.gathering import script_phrases
from betsukai.words.wording import technique_of

_ROOT = Path(__file__).parents[1]
_BETWEEN = ", ", "; ", ". ", " "  # the punctuation of a series
# The rules that no table has. A module that makes up its own names lists them as `NAMED`.
_UNTABLED = EITHER_OR, SHORT_EITHER_OR, FOLLOWING, "probe", "search", "mistake"


@cache
def step_messages() -> tuple[str, ...]:
    """The ids that `Step.message`, the page's hints and the techniques' headings use, in order."""
    names = (each.name for each in walk_packages(solvers.__path__, f"{solvers.__name__}."))
    modules = [*map(import_module, names)]
    paths = [Path(str(module.__file__)) for module in modules]
    paths += (p for room in ("model", "genres", "web") for p in (_ROOT / room).rglob("*.py"))
    paths.append(Path(str(import_module("betsukai.checker.explaining").__file__)))
    found = {text for path in paths for text in _phrases_in(path)}
    rules = {*_UNTABLED, *(name for module in modules for name in vars(module).get("NAMED", ()))}
    for row in (row for module in modules for row in _rows_in(vars(module))):
        rules.add(row.name)
        if isinstance(row, Technique):
            found.update((row.says, row.fails, row.either, row.routine))
    found.update(map(technique_of, rules))
    return tuple(sorted(map(str, found.union(script_phrases(), _BETWEEN) - {""})))


def _phrases_in(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("phrase" | "phrases"), templates):
                yield from (text for each in templates for text in _branches(each))


def _branches(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, first, second):
            return _branches(first) + _branches(second)
    return []


def _rows_in(value: object, depth: int = 3) -> Iterator[Technique | Diagram | Pattern]:
    """The techniques that a module holds, alone or in its tables."""
    if isinstance(value, Technique | Diagram | Pattern):
        yield value
    elif depth and isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _rows_in(each, depth - 1)
