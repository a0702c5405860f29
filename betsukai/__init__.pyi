from .checker.solving import Deduction as Deduction
from .checker.solving import count_solutions as count_solutions
from .checker.solving import deduce as deduce
from .checker.solving import solve as solve
from .checker.verdict import another_solution as another_solution
from .checker.verdict import check as check
from .checker.verdict import grade as grade
from .errors import BetsukaiError as BetsukaiError
from .errors import InputError as InputError
from .errors import ProofError as ProofError
from .errors import ShortfallError as ShortfallError
from .errors import TimeLimitError as TimeLimitError
from .errors import WorkerError as WorkerError
from .export.terminal import draw as draw
from .formats.record import to_json as to_json
from .formats.sets import PuzzleSet as PuzzleSet
from .formats.sets import open_set as open_set
from .formats.sources import load as load
from .generator.batch import generate as generate
from .puzzles.grades import Grade as Grade
from .puzzles.nonogram import Block as Block
from .puzzles.nonogram import Nonogram as Nonogram
from .puzzles.puzzle import Puzzle as Puzzle
from .puzzles.record import Record as Record
from .puzzles.slitherlink import Slitherlink as Slitherlink
from .puzzles.sudoku import Sudoku as Sudoku

__version__: str
