"""A CP-SAT model over Boolean variables.

A literal is a number, as in CP-SAT's own format: variable v is `v`, and its negation is `~v`.
Unlike variable objects, numbers stay valid in a copy of the model.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from ortools.sat.python import cp_model

from betsukai.model.places import Place
from betsukai.runtime.budget import Budget

TRUE, FALSE = 0, ~0

_BATCH = 5000


class Model:
    """A genre's `build(model, puzzle)` fills this in.

    `choices` has, for each choice that fixes a solution, a literal for each of the puzzle's marks.
    `marks` has the same for each place of the answer, where those are other things.
    A model that makes those literals only when they are asked for has a `reading` of a solution.
    With `guards`, each clue holds only if its guard does, so that clues can be taken out.
    A rule that is too large to state whole is one of the `cuts`. Given each variable's value in a
    solution, that says whether it breaks the rule, and if so adds what forbids it.
    """

    def __init__(self, budget: Budget, *, is_guarded: bool = False) -> None:
        self._budget = budget
        self._model = cp_model.CpModel()
        # Parsing a batch of text is quicker than a call into the library for each constraint.
        self._pending = ["variables{domain:[1,1]}"]
        self._variables = 1
        self.choices: Sequence[Sequence[int]] = []
        self.marks: Iterable[Sequence[int]] | None = None
        self.reading: Callable[[Sequence[int]], str] | None = None
        self.is_guarded = is_guarded
        self.guards: dict[Place, int] = {}
        self.cuts: list[Callable[[Sequence[int]], bool]] = []

    def start_from(self, skeleton: "Model") -> None:
        """Begin as a copy of a model that many puzzles share."""
        self._model.proto.copy_from(skeleton.built().proto)
        self._pending.clear()
        self._variables, self.choices = skeleton._variables, skeleton.choices

    def guard(self, clue: Place) -> int:
        if self.is_guarded and clue not in self.guards:
            (self.guards[clue],) = self.new_literals(1)
        return self.guards.get(clue, TRUE)

    def new_literals(self, count: int) -> range:
        self._add("variables{domain:[0,1]}" * count)
        self._variables += count
        return range(self._variables - count, self._variables)

    def new_choices(self, count: int, marks: int) -> None:
        """Give each choice exactly one mark."""
        if marks == 2:
            self.choices = [(~second, second) for second in self.new_literals(count)]
        else:
            self.choices = [self.new_literals(marks) for _ in range(count)]
            for choice in self.choices:
                self.exactly_one(choice)

    def new_number(self, literals: Sequence[int]) -> int:
        """A variable for `total`: 1 if the first literal holds, 2 if the second, and so on."""
        self._add(f"variables{{domain:[1,{len(literals)}]}}")
        number, self._variables = self._variables, self._variables + 1
        for value, literal in enumerate(literals, 1):
            others = [0, value - 1, value + 1, len(literals) + 1]
            for guard, domain in ((literal, [value, value]), (~literal, others)):
                terms = f"vars:{number} coeffs:1 domain:{domain}"
                self._add(f"constraints{{enforcement_literal:{guard} linear{{{terms}}}}}")
        return number

    def any_of(self, *literals: int) -> None:
        if TRUE not in literals:
            self._add(f"constraints{{bool_or{{literals:{list(literals)}}}}}")

    def implies(self, cause: int, *effects: int) -> None:
        self._add(
            f"constraints{{enforcement_literal:{cause} bool_and{{literals:{list(effects)}}}}}"
        )

    def exactly_one(self, literals: Iterable[int]) -> None:
        self._add(f"constraints{{exactly_one{{literals:{list(literals)}}}}}")

    def at_most_one(self, literals: Iterable[int]) -> None:
        self._add(f"constraints{{at_most_one{{literals:{list(literals)}}}}}")

    def exactly(self, count: int, variables: Sequence[int], only_if: int = TRUE) -> None:
        self.total(count, dict.fromkeys(variables, 1), only_if)

    def total(self, total: int, weights: Mapping[int, int], only_if: int = TRUE) -> None:
        if min(weights, default=0) < 0:  # a linear constraint takes no negation
            total -= sum(weight for literal, weight in weights.items() if literal < 0)
            variables = sorted({max(literal, ~literal) for literal in weights})
            weights = {each: weights.get(each, 0) - weights.get(~each, 0) for each in variables}
        guard = "" if only_if == TRUE else f"enforcement_literal:{only_if} "
        terms = f"vars:{list(weights)} coeffs:{list(weights.values())}"
        self._add(f"constraints{{{guard}linear{{{terms} domain:[{total},{total}]}}}}")

    def circuit(self, arcs: Iterable[tuple[int, int, int]]) -> None:
        """The chosen arcs (tail, head, literal) are one circuit, or none; other nodes loop."""
        numbers = array("i", chain.from_iterable(arcs))
        circuit = self.built().proto.constraints.add().circuit
        for at, column in enumerate((circuit.tails, circuit.heads, circuit.literals)):
            column.extend(numbers[at::3])

    def prefer(self, literals: Sequence[int]) -> None:
        """Ask for a solution in which as many of these hold as can."""
        self._add(f"objective{{vars:{list(literals)} coeffs:{[-1] * len(literals)}}}")

    def suggest(self, literals: Iterable[int]) -> None:
        """Where the next search is to look first. It rules nothing out."""
        values: dict[int, int] = {}
        for literal in literals:
            values.setdefault(max(literal, ~literal), int(literal >= 0))
        values[TRUE] = 1
        (built := self.built()).clear_hints()  # type: ignore[no-untyped-call]
        built.proto.solution_hint.vars.extend([*values])
        built.proto.solution_hint.values.extend([*values.values()])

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


def holds(values: Sequence[int], literal: int) -> bool:
    return bool(values[literal] if literal >= 0 else not values[~literal])
