"""The id of every message that a step, or a hint on the page, is made of."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from betsukai import solvers
from betsukai.solvers.engine.techniques import Technique
from betsukai.words.gathering import script_phrases

_ROOT = Path(__file__).parents[1]
_BETWEEN = ", ", "; ", ". ", " "  # the punctuation of a series


@cache
def step_messages() -> tuple[str, ...]:
    """The ids that `Step.message` and the page's hints use, in order."""
    names = (each.name for each in walk_packages(solvers.__path__, f"{solvers.__name__}."))
    modules = [*map(import_module, names)]
    paths = [Path(str(module.__file__)) for module in modules]
    paths += (p for room in ("model", "genres", "web") for p in (_ROOT / room).rglob("*.py"))
    paths.append(Path(str(import_module("betsukai.checker.explaining").__file__)))
    found = {text for path in paths for text in _phrases_in(path)}
    found.update(text for module in modules for text in _sentences_in(vars(module)))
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


def _sentences_in(value: object, depth: int = 3) -> Iterator[str]:
    """Those of the techniques that a module holds, alone or in its tables."""
    if isinstance(value, Technique):
        yield from (value.says, value.fails, value.either, value.routine)
    elif depth and isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _sentences_in(each, depth - 1)
