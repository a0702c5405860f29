"""The words of a question: the rules, the puzzle, and the form of its answer."""

from betsukai.formats.answers.lists import kind_of
from betsukai.genres import declared
from betsukai.model.english import listed
from betsukai.model.layers import Borders, Cells
from betsukai.model.link_layers import Bridges, LinksAndCells
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.rendering.terminal import draw
from betsukai.words.wording import rules_for

NAMING = "r2c3 is the cell in row 2 and column 3, counted from r1c1 at the top left."


def stated(puzzle: Puzzle, *, has_grid: bool = True, verb: str = "Solve this") -> list[str]:
    """Paragraphs with no title, which could give a picture away."""
    genre = declared(puzzle.genre)
    typed = [genre.notation.puzzle, "\n".join(puzzle.typed())]
    rules = " ".join([f"{verb} {genre.name}.", *rules_for([puzzle])])
    return [rules, *(typed if has_grid else [_in_the_image(puzzle)])]


def position_of(puzzle: Puzzle, progress: Grid) -> list[str]:
    layer, drawing = puzzle.answer, draw(puzzle, progress, plain=True)
    key = {
        ". is a cell that is still open": isinstance(layer, Cells),
        "x is a place that is known to be empty": "x" in drawing and "x" not in puzzle.marks,
        "o is a cell on the loop": isinstance(layer, LinksAndCells),
        "= or I is a double bridge": isinstance(layer, Bridges),
    }
    told = [words for words, applies in key.items() if applies]
    where = f", where {listed(told)}" if told else ""
    return [f"This is the position so far{where}:", drawing]


def for_a_grid(puzzle: Puzzle) -> str:
    marks = declared(puzzle.genre).notation.answer(puzzle)
    return f"Answer with the grid alone, as {puzzle.answer.written_as}: {marks}."


def for_a_list(puzzle: Puzzle) -> str:
    if (kind := kind_of(puzzle)) == "bridges":
        wanted = (
            "the bridges, each by its two islands: r1c1-r1c4 if single, and r1c1=r1c4 if double"
        )
    elif kind == "loop":
        wanted = "the cells of the loop, in order, from any one of them"
        wanted += "; the empty cells that it misses are the shaded ones" * isinstance(
            puzzle.answer, LinksAndCells
        )
    elif isinstance(puzzle.answer, Borders):
        wanted = "the cells that are inside the loop"
    else:
        from betsukai.solvers.engine.genre_solver import solver_of

        words = solver_of(puzzle.genre).portable(puzzle).values[puzzle.marks[1]]
        wanted = f"the cells that are {words[1]}"
    return f"Answer with a list alone, with commas between its items: {wanted}. {NAMING}"


def _in_the_image(puzzle: Puzzle) -> str:
    """With what a picture doesn't show."""
    setting = declared(puzzle.genre).subtitle(puzzle)
    text = f"The puzzle is in the image. It is {puzzle.width} cells wide and {puzzle.height} high"
    inks = [f"{letter} for {colour}" for letter, colour in puzzle.colours.items()]
    return f"{text}{setting}." + (f" Its colours' letters are {listed(inks)}." if inks else "")
