"""How explanations see a board."""

from collections.abc import Callable
from typing import Any

from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.probing import narrow_place

# The options of a slot, as they were at some moment.
View = Callable[[int], int]


class Window:
    """It shows a slot for each place of the answer. Most boards are just that. One whose places
    have more options than a machine word holds shows each as one of Python's integers."""

    probed = -1  # the options of a board's own slots that a step may assume

    def __init__(self, board: Any) -> None:
        self.board = board
        self.slots: list[int] = board.places.tolist()
        self.options = self.view_of(board.state)  # as they are when it is called

    def view_of(self, state: Ints) -> View:
        return state.data.__getitem__

    def snapshot(self) -> View:
        return self.view_of(self.board.state.copy())

    def narrow(self, board: Any, slot: int, keep: int) -> bool:
        """On its own board, or on one that shares its state. False on a contradiction."""
        return narrow_place(board, slot, keep)

    def noted(self, keep: int) -> int:
        """The options that a rule's note leaves."""
        return keep

    def shown(self, place: int, option: int) -> tuple[int, int]:
        """The slot and option for one that a kernel has refuted."""
        return place, option

    def on_board(self, slot: int, option: int) -> tuple[int, int]:
        """The other way."""
        return slot, option
