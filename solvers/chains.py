"""A probe's refutation, cut down to the moves that the contradiction needs."""

from collections import defaultdict

from betsukai.errors import ProofError
from betsukai.puzzles.steps import Fix, Step
from betsukai.solvers.narration import Move, Narrator, Telling, View, Views, sentence

_ASSUMPTION = -1


def step_of(narrator: Narrator, move: Move, telling: Telling, view: View) -> Step:
    """A move as a step. `view` is the board just before it."""
    fixes, text = [], telling.text
    for slot, keep in move.keeps.items():
        place, left = narrator.place(slot), view(slot) & keep or keep
        if left > 0 and left.bit_count() == 1:
            fixes.append(Fix(place, narrator.marks_in(left)[0]))
            if left != keep and len(narrator.marks) > 2:
                text += " " + sentence(f"then {narrator.saying(slot, left)}")
        else:
            fixes += [Fix(place, mark, False) for mark in narrator.marks_in(view(slot) & ~keep)]
    return Step(telling.rule, text, tuple(telling.rests_on), tuple(fixes))


def chain_of(
    narrator: Narrator, settled: View, place: int, option: int, rounds: list[list[Move]]
) -> tuple[Step, ...]:
    """The steps from assuming an option to a contradiction."""
    moves: list[tuple[Move, int]] = []  # each with the position at which its round began
    history: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    history[place].append((_ASSUMPTION, option))

    def view(before: int) -> View:
        def options(slot: int) -> int:
            left = settled(slot)
            for position, keep in history.get(slot, ()):
                left &= keep if position < before else -1
            return left

        return options

    def tell(position: int, move: Move) -> tuple[Step, dict[int, int]]:
        views = Views(settled, view(moves[position][1]), view(position))
        telling = narrator.tell(move, views)
        return step_of(narrator, move, telling, views.now), telling.needs

    def ending() -> tuple[Step, dict[int, int]]:
        for round_moves in rounds:
            began = len(moves)
            for move in round_moves:
                moves.append((move, began))
                if not move.keeps:
                    return tell(len(moves) - 1, move)
                for slot, keep in move.keeps.items():
                    before = view(len(moves))(slot)
                    history[slot].append((len(moves) - 1, keep))
                    if not before & keep:
                        text = sentence(f"but {narrator.saying(slot, before)}")
                        return Step("contradiction", text, (narrator.place(slot),), ()), {slot: -1}
        raise ProofError("a refuted probe came to no contradiction")

    # Backwards from the end: `wanted` has the places that later steps need of each move.
    wanted: defaultdict[int, set[int]] = defaultdict(set)

    def want(needs: dict[int, int], before: int) -> None:
        for slot, gone in needs.items():
            gone &= settled(slot)
            for position, keep in history.get(slot, ()):
                if position < before and gone & ~keep:
                    wanted[position].add(slot)
                    gone &= keep

    last, needs = ending()
    want(needs, len(moves))
    steps = [last]
    for position in reversed(range(len(moves))):
        if slots := wanted.get(position):
            move = moves[position][0]
            keeps = {slot: keep for slot, keep in move.keeps.items() if slot in slots}
            step, needs = tell(position, move._replace(keeps=keeps))
            want(needs, position)
            steps.append(step)
    return tuple(reversed(steps))
