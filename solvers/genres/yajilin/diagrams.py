"""Yajilin's patterns of edges and corners."""

from betsukai.model.grades import MEDIUM
from betsukai.model.messages import phrase
from betsukai.solvers.engine.diagrams import Diagram

_CROWDED = phrase(
    "with {O} shaded, {A} and {B} would each have just two ways left, and both would need {C}, "
    "which has a line already. So {results}"
)
_CROWDINGS = (
    """
    + +x+
     O A
    + + +
    xB C-
    """,
    """
    + + +
     O Ax
    + + +
    xB C-
    """,
    """
    + +x+
     O A
    + + +
     B C-
    +x+ +
    """,
    """
    + + +
     O Ax
    + + +
     B C-
    +x+ +
    """,
)

DIAGRAMS = tuple(Diagram("crowded diagonal", MEDIUM, _CROWDED, each) for each in _CROWDINGS)
