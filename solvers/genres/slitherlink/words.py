"""The Slitherlink rules in words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

from betsukai.model.english import listed
from betsukai.model.messages import by_count, fill, phrase, phrases, series, words_of
from betsukai.model.names import EARLY_LOOP, SIDE_NAMES, WAY_NAMES, clue_name, placing
from betsukai.model.places import Kind, Place, cell_name
from betsukai.model.rows import BLANK, FILLED
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.slitherlink import rules
from betsukai.solvers.genres.slitherlink.board import CORNERS, COUNTS, DIAGONALS, LIMITS, SIDES
from betsukai.solvers.genres.slitherlink.corners import CornerWords
from betsukai.solvers.genres.slitherlink.patterns import (
    CROSS,
    DOT_PATTERNS,
    EITHER,
    IS_CROSS,
    IS_LINE,
    LINE,
    RULED_OUT,
    WITH_LINES,
)
from betsukai.solvers.genres.slitherlink.reasons import OUTSIDE, Ground, Reasons

_KINDS: tuple[Kind, ...] = ("dot", "across", "down", "cell")
LINES = phrases("no lines", "{count} line", "{count} lines")
OPEN_SIDES = phrases("no open sides", "{count} open side", "{count} open sides")
OPEN_EDGES = phrases("no open edges", "{count} open edge", "{count} open edges")
VALUES = {LINE: phrases("a line", "lines"), CROSS: phrases("a cross", "crosses")}

_COUNT = "{name} has {lines} and {sides}"
_DOT = "{name} needs two lines or none, and has {lines} and {edges}"
_WALK = "walk {walk}. That crosses {lines}, so {sides}"
CELL_COUNT = Technique(
    "cell count",
    COUNTS,
    1,
    _COUNT + ", so {results}",
    _COUNT,
    "{name} takes just that many lines, so {results}",
)
DOT_COUNT = Technique(
    "dot count",
    COUNTS,
    1,
    _DOT + ", so {results}",
    _DOT,
    "{name} needs two lines or none, so {results}",
    routine="a line can't branch or end",
)
NO_EARLY_LOOP = Technique(
    "no early loop",
    COUNTS,
    1,
    "a line at {edge} would close a loop that doesn't {left_out}, so it is a cross",
    "the lines close a loop that doesn't {left_out}",
    "a loop that doesn't {left_out} must not close, so {results}",
)
CLOSED_LOOP = Technique(
    "closed loop",
    COUNTS,
    1,
    "the loop is complete, so the rest are crosses",
    "no edge is left for a loop",
)
CORNER = Technique(
    "corner", CORNERS, 8, "{reason}, so {results}", "{reason}, which can no longer be drawn"
)
THREES = Technique("adjacent threes", CORNERS, 8, "the 3s at {threes} are adjacent. {reasons}")
DIAGONAL = CORNER._replace(name="diagonal", tier=DIAGONALS)
LIMITED_DIAGONAL = DIAGONAL._replace(tier=LIMITS, weight=128)
INSIDE = Technique(
    "inside and outside", SIDES, 256, _WALK + ", and {result}", _WALK + ", yet {held}"
)
TECHNIQUES = (
    CELL_COUNT,
    DOT_COUNT,
    NO_EARLY_LOOP,
    CLOSED_LOOP,
    CORNER,
    THREES,
    DIAGONAL,
    LIMITED_DIAGONAL,
    INSIDE,
)

_BESIDE_A_ZERO = CELL_COUNT._replace(
    name="three beside a zero",
    says="{name} is beside {zero} and needs all its other sides, so {results}",
)
# Why adjacent 3s decide their far sides, the side between them, and the edges in line with that.
_FAR_SIDES, _BETWEEN, _IN_LINE = phrases(
    "A cross on the far side of one would leave the other only two sides, so {results}",
    "A cross between them would close a loop round these two alone, so {results}",
    "A line straight on from between them would cost each a side, and make the loop branch, so "
    "{results}",
)

# A technique, the fields of its sentence, and the sites that it rests on.
Reason = tuple[Technique, dict[str, str], Iterable[int]]


@lru_cache(maxsize=1 << 14)
def _place_at(site: int, stride: int) -> Place:
    y, x = divmod(site - HEADER - 2 * stride - 2, stride)
    return Place(_KINDS[2 * (y % 2) + x % 2], y // 2, x // 2)


class LoopNarrator(Narrator):
    folds = True

    def value(self, mark: str) -> str:
        return self.value_at(0, mark)

    def value_at(self, slot: int, mark: str, is_plural: bool = False) -> str:
        return VALUES[LINE if mark == FILLED else CROSS][is_plural]

    def place(self, slot: int) -> Place:
        return _place_at(slot, self.board.stride)

    def name(self, slot: int) -> str:
        if (place := self.place(slot)).kind != "cell":
            return super().name(slot)
        return clue_name(self._clues.get(slot, phrase("cell")), place[1:])

    def tell(self, move: Move, views: Views) -> Narration:
        view = views.round if move.keeps else views.now
        reasons = Reasons(self._steps, self._patterns_at, view)
        if move.rule in (rules.PATTERNS, rules.NO_PATTERN):
            technique, fields, sites = self._patterns(move, reasons, views.now)
        elif move.rule in (rules.EARLY_LOOP, rules.LOOP_TOO_SOON):
            technique, fields, sites = self._early_loop(move, reasons, view)
        elif move.rule in (rules.INSIDE_OUTSIDE, rules.BOTH_SIDES):
            technique, fields, sites = self._inside_and_outside(move, reasons, view)
        elif move.rule == rules.ADJACENT_THREES:
            technique, fields, sites = self._adjacent_threes(move)
        else:
            technique, fields, sites = CLOSED_LOOP, {}, () if move.keeps else self._edges
        on_board = [site for site in sites if site in self._edges or self._patterns_at(site)]
        needs = {site: ~view(site) for site in on_board if site in self._edges}
        narration = told(technique, move, fields, map(self.place, on_board), needs)
        if "gist" not in fields:
            return narration
        gist = told(technique, move, fields | {"reason": fields["gist"]}, (), {}).text
        return narration._replace(short=words_of(gist))

    def as_failure(self, move: Move, narration: Narration, views: Views) -> Narration | None:
        if move.rule == rules.ADJACENT_THREES:
            return None
        return self.tell(move._replace(keeps={}), views)

    def parts(self, move: Move, view: View) -> list[Move]:
        """Where a clue hears from several corners, what one of them decides comes first."""
        if move.rule != rules.PATTERNS or len(move.keeps) < 2:
            return [move]
        reasons = Reasons(self._steps, self._patterns_at, view)
        if len(self._ground(move.source, move.keeps, reasons).corners) < 2:
            return [move]
        heard = {
            edge: [each.node for each in self._ground(move.source, {edge: keep}, reasons).whole()]
            for edge, keep in move.keeps.items()
        }
        least = min(heard.values(), key=len)
        first = {edge: keep for edge, keep in move.keeps.items() if heard[edge] == least}
        rest = {edge: keep for edge, keep in move.keeps.items() if edge not in first}
        return [move._replace(keeps=keeps) for keeps in (first, rest) if keeps]

    def _ground(self, node: int, keeps: dict[int, int], reasons: Reasons) -> Ground:
        """Why a dot or cell decides these edges; with none, why it can't be drawn."""
        wrong = 0 if keeps else -1
        for edge, keep in keeps.items():
            fact = IS_LINE if keep == LINE else IS_CROSS
            wrong |= int(RULED_OUT[fact + self._steps.index(edge - node)])
        return reasons.ruling_out(node, wrong, len(self._edges))

    def _patterns(self, move: Move, reasons: Reasons, view: View) -> Reason:
        node, is_cell = move.source, move.source in self._clues
        sides = {self._steps.index(edge - node): keep for edge, keep in move.keeps.items()}
        ground = self._ground(node, move.keeps, reasons)
        sites = [each.node for each in ground.whole()]
        sites += [edge for each in ground.whole() for edge in each.edges]
        if ground.corners:
            words = CornerWords(self.name, self._clues, self._edges, self._steps, reasons.view)
            results = self._of_sides(sides, True) if is_cell else self._of_edges(move.keeps)
            fields = {
                "reason": words.reason(ground),
                "gist": words.gist(ground),
                "results": results,
            }
            fields["subject"] = self.name(next(site for site in sites if site in self._clues))
            technique = CORNER._replace(name=words.pattern(ground, move.keeps))
            return technique, fields, dict.fromkeys(sites + words.zeros(ground))
        values = [EITHER if node + s in move.keeps else view(node + s) for s in self._steps]
        fields = {
            "name": self.name(node),
            "lines": by_count(values.count(LINE), LINES),
            "sides": by_count(values.count(EITHER), OPEN_SIDES),
            "edges": by_count(values.count(EITHER), OPEN_EDGES),
            "results": self._of_sides(sides, is_cell),
        }
        beyond = (2 * edge - node for edge in ground.edges)
        zeros = [cell for cell in beyond if self._clues.get(cell) == 0]
        if self._clues.get(node) == 3 and zeros and sides:
            return _BESIDE_A_ZERO, fields | {"zero": self.name(zeros[0])}, sites + zeros
        return CELL_COUNT if is_cell else DOT_COUNT, fields, sites

    def _of_sides(self, sides: dict[int, int], is_cell: bool) -> str:
        results, names = [], SIDE_NAMES if is_cell else WAY_NAMES
        for keep, values in VALUES.items():
            if words := [names[side] for side in sides if sides[side] == keep]:
                subject = phrase("its {sides}" if is_cell else "going {sides}", sides=listed(words))
                results.append(placing(subject, values[len(words) > 1], is_plural=len(words) > 1))
        return listed(results) if results else ""

    def _of_edges(self, keeps: dict[int, int]) -> str:
        results = []
        for keep, values in VALUES.items():
            if names := [self.name(edge) for edge in keeps if keeps[edge] == keep]:
                several = len(names) > 1
                results.append(placing(listed(names), values[several], is_plural=several))
        return series(phrase(", and "), results) if results else ""

    def _early_loop(self, move: Move, reasons: Reasons, view: View) -> Reason:
        edge = move.source
        path = reasons.path_round(edge, self._along(edge))
        loop = {edge, *path}
        unmet = (
            cell
            for cell, clue in self._clues.items()
            if sum(cell + step in loop for step in self._steps) != clue
        )
        others = (other for other in self._edges if other not in loop and view(other) == LINE)
        witness = min(unmet, key=lambda cell: abs(cell - edge), default=0) or next(others)
        left_out = phrase("take in other lines")
        if witness in self._clues:
            left_out = phrase("meet {clue}", clue=self.name(witness))
        sites = [*path, witness] if move.keeps else [edge, *path, witness]
        fields = {"edge": self.name(edge), "left_out": left_out, "subject": EARLY_LOOP}
        return NO_EARLY_LOOP, fields, sites

    def _inside_and_outside(self, move: Move, reasons: Reasons, view: View) -> Reason:
        edge = move.source
        value = move.keeps[edge] if move.keeps else EITHER - view(edge)
        walk = reasons.walk_round(edge, self._across(edge), value, self._ways)
        fields = {
            "walk": series(", ", self._strides(edge + self._across(edge), walk, view)),
            "lines": by_count(sum(view(other) == LINE for other in walk), LINES),
            "sides": phrase(
                "one end is inside the loop and the other outside"
                if value == LINE
                else "its ends are both inside the loop or both outside"
            ),
            "result": self.saying(edge, value),
            "held": self.saying(edge, view(edge)),
        }
        return INSIDE, fields, walk if move.keeps else [edge, *walk]

    def _strides(self, here: int, walk: list[int], view: View) -> Iterator[str]:
        """Each cell of a walk. All that is off the grid is one place."""

        def name(cell: int) -> str:
            if cell not in self._cells:
                return phrase("outside the grid")
            return cell_name(*self.place(cell)[1:])

        for number, edge in enumerate(walk):
            start = name(here)
            here = 2 * edge - here if here in self._cells else self._rim[edge]
            stride = phrase(
                "over a line to {cell}" if view(edge) == LINE else "to {cell}", cell=name(here)
            )
            yield stride if number else phrase("from {cell} {stride}", cell=start, stride=stride)

    def _adjacent_threes(self, move: Move) -> Reason:
        middle = move.source
        threes = [middle + sign * self._across(middle) for sign in (-1, 1)]
        found: dict[str, dict[int, int]] = {_FAR_SIDES: {}, _BETWEEN: {}, _IN_LINE: {}}
        for edge, keep in move.keeps.items():
            reason = _BETWEEN if edge == middle else _FAR_SIDES if keep == LINE else _IN_LINE
            found[reason][edge] = keep
        reasons = (
            fill(why, {"results": self._of_edges(keeps)}) for why, keeps in found.items() if keeps
        )
        cells = listed(cell_name(*self.place(three)[1:]) for three in threes)
        return THREES, {"threes": cells, "reasons": series(". ", reasons)}, threes

    def _along(self, edge: int) -> int:
        return int(self.board.stride) if self.place(edge).kind == "down" else 1

    def _across(self, edge: int) -> int:
        return 1 if self.place(edge).kind == "down" else int(self.board.stride)

    @cached_property
    def _patterns_at(self) -> Callable[[int], int]:
        dots = {edge + sign * self._along(edge) for edge in self._edges for sign in (-1, 1)}
        patterns = defaultdict(int, dict.fromkeys(dots, DOT_PATTERNS))
        patterns |= {cell: int(WITH_LINES[clue]) for cell, clue in self._clues.items()}
        return patterns.__getitem__

    @cached_property
    def _steps(self) -> list[int]:
        return [rules.step(self.board, side) for side in range(4)]

    @cached_property
    def _edges(self) -> dict[int, None]:
        return dict.fromkeys(self.board.places.tolist())

    @cached_property
    def _clues(self) -> dict[int, int]:
        cells = enumerate("".join(self.puzzle.clues))
        return {rules.cell_site(self.board, at): int(clue) for at, clue in cells if clue != BLANK}

    @cached_property
    def _cells(self) -> set[int]:
        return {rules.cell_site(self.board, at) for at in range(len(self.board.clues))}

    @cached_property
    def _rim(self) -> dict[int, int]:
        ways = ((cell, step) for cell in sorted(self._cells) for step in self._steps)
        return {cell + step: cell for cell, step in ways if cell + 2 * step not in self._cells}

    @cached_property
    def _ways(self) -> dict[int, list[tuple[int, int]]]:
        """By cell, each edge and the cell beyond it. All that is off the grid is one cell."""

        def own(cell: int) -> int:
            return cell if cell in self._cells else OUTSIDE

        ways = {at: [(at + s, own(at + 2 * s)) for s in self._steps] for at in self._cells}
        return ways | {OUTSIDE: [*self._rim.items()]}
