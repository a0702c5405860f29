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

DIAGRAMS = (
    *(Diagram("crowded diagonal", MEDIUM, _CROWDED, picture) for picture in _CROWDINGS),
    Diagram(
        "two-cell dead end",
        MEDIUM,
        phrase(
            "{A} has a line already, so one more at its side would leave {B} and {C} as a dead "
            "end, and they can't both be shaded. So {results}"
        ),
        """
        + + +
        -AX.
        + + +
        xB C
        +x+x+
        """,
    ),
)
