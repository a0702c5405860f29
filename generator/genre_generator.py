"""What the generator needs from each genre."""

from collections.abc import Callable
from typing import Any, NamedTuple

from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.taste import Trait
from betsukai.genres import part_of
from betsukai.model.grades import DIFFICULTIES, EXTREME
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

LARGEST_SIDE = 100


class GenreGenerator(NamedTuple):
    draft: Callable[[Order, Stream, Budget], Proposal | None]
    default_size: int
    fewest_cells: tuple[int, ...]  # from easy to expert, below which a level is hardly ever found
    sides: tuple[int, int] = (1, LARGEST_SIDE)  # the least and the most
    is_square: bool = False
    size_problem: Callable[[int, int], str | None] = lambda width, height: None
    symmetries: tuple[str, ...] = ()  # the default first
    # From a size and what the user gave, the genre's own settings. It may raise InputError.
    settings: Callable[[int, int, dict[str, int]], dict[str, int]] = lambda width, height, given: {}
    image_side: int = 0  # the longer side of a puzzle from an image; 0 if there can be none
    most_colours: int = 1
    takes_pattern: bool = False
    operations: str = ""  # those that a user may choose among
    rules: tuple[str, ...] = ()  # likewise; the first is the default
    # In a fair puzzle, hard and then expert: its joins and probes at the default size. An
    # explanation may take a few more.
    most_steps: tuple[int, int] = (6, 16)
    probe_rounds: int = 5  # the most that one of its probes may take
    # Where probes are dear, thinning tries only those at places with two options, and starts from
    # a medium puzzle with some clues put back.
    has_dear_probes: bool = False
    # The board to thin on, without the rules that are too dear for that. A draft is graded on
    # one of its own.
    weakened: Callable[[Any, Order], Any] = lambda board, order: board
    # Where patterns are dear, how many of them thinning tries, from the easiest.
    most_patterns: int | None = None
    takes_clues: bool = False  # whether a draft keeps within `Order.clues`
    taste: tuple[Trait, ...] = ()
    # The steps that a puzzle may take for its cells, beyond those that any may.
    effort: Callable[[int], int] = lambda cells: 200 * cells**2

    def problem_with(self, width: int, height: int) -> str | None:
        least, most = self.sides
        if self.is_square and width != height:
            return "it must be square"
        if max(width, height) > most:
            return f"the limit is {most}x{most}"
        if min(width, height) < least:
            return f"the least is {least}x{least}"
        return self.size_problem(width, height)

    def room_of(self, order: Order) -> float:
        """Its board, as a share of the usual one."""
        return order.width * order.height / self.default_size**2

    def usual_levels(self, cells: int) -> tuple[str, ...]:
        pairs = zip(DIFFICULTIES[:EXTREME], self.fewest_cells, strict=False)
        return tuple(level for level, fewest in pairs if cells >= fewest)


def generator_of(genre: str) -> GenreGenerator:
    generator: GenreGenerator = part_of(genre, "generator.genres", "GENERATOR")
    return generator
