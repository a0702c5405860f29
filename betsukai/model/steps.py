"""The steps of a solve, as a player would follow them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from betsukai.model.messages import Message
from betsukai.model.numbers import spelt
from betsukai.model.places import Place


class Fix(NamedTuple):
    """That a cell or edge has a mark, or has not. An edge's marks are `#`, a line, and `.`."""

    place: Place
    mark: str
    holds: bool = True

    @property
    def written(self) -> str:
        """The mark as people write it. That differs only for a whole number from 10 up."""
        return spelt(self.mark)


class Link(NamedTuple):
    """Of two candidates or groups, at least one holds if it is strong, and else at most one."""

    first: tuple[Fix, ...]
    second: tuple[Fix, ...]
    is_strong: bool


@dataclass(frozen=True)
class Step:
    """One use of one rule. `text` counts rows and columns from 1.

    A probe has an `assumption`, and the `chain` of steps from it to a contradiction. A pattern such
    as an X-wing has the `candidates` that form it, and any `links` between them. `message` is the
    text as data. A step that was read from a file has none.
    """

    rule: str
    text: str
    rests_on: tuple[Place, ...]
    fixes: tuple[Fix, ...]
    assumption: Fix | None = None
    chain: tuple["Step", ...] = ()
    candidates: tuple[Fix, ...] = ()
    links: tuple[Link, ...] = ()
    message: Message | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.text, Message):
            object.__setattr__(self, "message", self.text)
            object.__setattr__(self, "text", str(self.text))
        elif self.message != self.text:  # the text was replaced
            object.__setattr__(self, "message", None)
