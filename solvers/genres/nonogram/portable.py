"""The nonogram's line logic, for the page."""

from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.messages import phrase
from betsukai.model.places import Place
from betsukai.solvers.engine.portable import Portable, Rule
from betsukai.solvers.genres.nonogram import words


def portable(puzzle: Nonogram) -> Portable:
    cells, width, rules = puzzle.answer.places, puzzle.width, []
    lines = [(Place("row", y, 0), cells[y * width : (y + 1) * width]) for y in range(puzzle.height)]
    lines += [(Place("column", 0, x), cells[x::width]) for x in range(width)]
    for (line, places), clue in zip(lines, (*puzzle.rows, *puzzle.columns), strict=True):
        fields = {"line": words.line_name(line, clue)}
        whole = words.whole_line(clue, len(places))
        if not whole:
            fields["because"] = phrase("in {line}, {reason}, so {results}")
        blocks = [n for length, colour in clue for n in (length, 1 << puzzle.marks.index(colour))]
        technique = words.LINE_LOGIC._replace(tier=0, says=(whole or words.LINE_LOGIC).says)
        rules.append(Rule("line", technique, places, blocks, fields, [line]))
    return Portable(rules, {mark: (name, name) for mark, name in words.values_of(puzzle).items()})
