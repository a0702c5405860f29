"""Words as data, so that a step can be told in another language.

A message's id is its English, with a name in braces for each argument. An argument is a count, a
mark or a clue as it is written, or another message, such as a place. The catalogue is gathered from
the calls of `phrase` and `phrases`, so their ids must be written out.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

Catalogue = Mapping[str, str]  # by id; what it lacks stays English

FIELD = re.compile(r"\{(\w+)\}")


class Message(str):
    """English text that knows its `id` and its `arguments`."""

    id: str
    arguments: Mapping[str, Any]

    def worded(self, catalogue: Catalogue) -> str:
        said = {name: worded(value, catalogue) for name, value in self.arguments.items()}
        return substituted(catalogue.get(self.id, self.id), said)


class _Sentence(Message):
    def worded(self, catalogue: Catalogue) -> str:
        return _capitalised(super().worded(catalogue))


class _Series(Message):
    """Its id goes between its `parts`."""

    def worded(self, catalogue: Catalogue) -> str:
        parts = (worded(part, catalogue) for part in self.arguments["parts"])
        return catalogue.get(self.id, self.id).join(_as_texts(parts, self.id))


def worded(value: Any, catalogue: Catalogue) -> Any:
    return value.worded(catalogue) if isinstance(value, Message) else value


def substituted(template: str, fields: Mapping[str, object]) -> str:
    """For a translator's text: any other braces stay as they are."""
    return FIELD.sub(lambda found: str(fields.get(found[1], found[0])), template)


def phrase(template: str, /, **arguments: object) -> Message:
    """Without arguments, it is a word, or a template to `fill` later."""
    text = template.format_map(arguments) if arguments else template
    return _made(Message, text, template, arguments)


def phrases(*templates: str) -> tuple[Message, ...]:
    return tuple(map(phrase, templates))


def fill(template: str, fields: Mapping[str, object]) -> Message:
    """The template takes those fields that it names."""
    return phrase(str(template), **{name: fields[name] for name in _names_in(template)})


def series(between: str, parts: Iterable[object]) -> str:
    """Parts with punctuation between them. After a full stop, a part starts with a capital."""
    first, *rest = parts = tuple(parts)
    if not rest:
        return first if isinstance(first, str) else str(first)
    return _made(_Series, between.join(_as_texts(parts, between)), between, {"parts": parts})


def sentence(words: str) -> Message:
    template = phrase("{words}.")
    return _made(_Sentence, _capitalised(f"{words}."), template.id, {"words": words})


def words_of(text: str) -> str:
    """A `sentence` without its capital and its full stop."""
    assert isinstance(text, _Sentence)
    words: str = text.arguments["words"]
    return words


def by_count(count: int, templates: tuple[str, ...]) -> Message:
    """Of the templates for none, for one and for several, the one that suits."""
    return fill(templates[min(count, 2)], {"count": count})


def _as_texts(parts: Iterable[object], between: str) -> list[str]:
    first, *rest = map(str, parts)
    return [first, *(map(_capitalised, rest) if between == ". " else rest)]


def _made(kind: type[Message], text: str, template: str, arguments: Mapping[str, Any]) -> Message:
    message = kind(text)
    message.id, message.arguments = template, arguments
    return message


@cache
def _names_in(template: str) -> list[str]:
    return FIELD.findall(template)


def _capitalised(text: str) -> str:
    # A cell's name stays as it is, so that it can be searched for.
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]
