"""A CP-SAT model over Boolean variables.

A literal is a number, as in CP-SAT's own format: variable v is `v`, and its negation is `~v`.
Unlike variable objects, numbers stay valid in a copy of the model.
"""

from collections.abc import Iterable, Sequence

from ortools.sat.python import cp_model

from betsukai.puzzles.steps import Place
from betsukai.runtime.budget import Budget

TRUE, FALSE = 0, ~0

_BATCH = 5000

# For each place, the literals of which exactly one holds.
Choices = dict[Place, Sequence[int]]
# For each clue, a literal without which the clue need not hold.
Guards = dict[Place, int]


class Model:
    """`cells` has, for each cell in reading order, a literal for each of the puzzle's marks."""

    def __init__(self, budget: Budget, skeleton: "Model | None" = None) -> None:
        self._budget = budget
        self._model = cp_model.CpModel()
        # Parsing a batch of text is quicker than a call into the library for each constraint.
        self._pending: list[str] = []
        self._variables: int = skeleton._variables if skeleton else 1
        self.cells: Sequence[Sequence[int]] = skeleton.cells if skeleton else []
        if skeleton:
            self._model.proto.copy_from(skeleton.built().proto)
        else:
            self._add("variables{domain:[1,1]}")

    def new_literals(self, count: int) -> range:
        self._add("variables{domain:[0,1]}" * count)
        self._variables += count
        return range(self._variables - count, self._variables)

    def new_cells(self, count: int, marks: int) -> None:
        """Give each cell exactly one mark."""
        if marks == 2:
            self.cells = [(~second, second) for second in self.new_literals(count)]
        else:
            self.cells = [self.new_literals(marks) for _ in range(count)]
            for cell in self.cells:
                self.exactly_one(cell)

    def any_of(self, *literals: int) -> None:
        if TRUE not in literals:
            self._add(f"constraints{{bool_or{{literals:{list(literals)}}}}}")

    def implies(self, cause: int, *effects: int) -> None:
        self._add(
            f"constraints{{enforcement_literal:{cause} bool_and{{literals:{list(effects)}}}}}"
        )

    def exactly_one(self, literals: Iterable[int]) -> None:
        self._add(f"constraints{{exactly_one{{literals:{list(literals)}}}}}")

    def exactly(self, count: int, variables: Sequence[int], only_if: int | None = None) -> None:
        guard = "" if only_if is None else f"enforcement_literal:{only_if} "
        terms = f"vars:{list(variables)} coeffs:{[1] * len(variables)}"
        self._add(f"constraints{{{guard}linear{{{terms} domain:[{count},{count}]}}}}")

    def circuit(self, arcs: Sequence[tuple[int, int, int]]) -> None:
        """The chosen arcs (tail, head, literal) are one circuit, or none; other nodes loop."""
        tails, heads, literals = map(list, zip(*arcs, strict=True))
        self._add(f"constraints{{circuit{{tails:{tails} heads:{heads} literals:{literals}}}}}")

    def prefer(self, literals: Sequence[int]) -> None:
        """Ask for a solution in which as many of these hold as can."""
        self._add(f"objective{{vars:{list(literals)} coeffs:{[-1] * len(literals)}}}")

    def cell_choices(self, width: int) -> Choices:
        return {Place("cell", *divmod(n, width)): cell for n, cell in enumerate(self.cells)}

    def built(self) -> cp_model.CpModel:
        if self._pending and not self._model.proto.merge_text_format("".join(self._pending)):
            raise RuntimeError("CP-SAT could not parse a constraint")
        self._pending.clear()
        return self._model

    def _add(self, text: str) -> None:
        self._pending.append(text)
        if len(self._pending) == _BATCH:
            self._budget.raise_if_stopped()
            self.built()
