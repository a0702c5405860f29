"""Slitherlink's patterns of more than corners."""

from betsukai.model.grades import MEDIUM
from betsukai.model.messages import phrase
from betsukai.solvers.engine.diagrams import Diagram

DIAGRAMS = (
    Diagram(
        "blind corner",
        MEDIUM,
        phrase(
            "three of the dots of {A} have no way out, so a line there could only run round that "
            "cell and close too soon. So {results}"
        ),
        """
        + + + +
         .x.x.
        +x+X+x+
         .XAX.
        +x+X+ +
         .x. .
        """,
        closes_loop=True,
    ),
    Diagram(
        "three beside a two",
        MEDIUM,
        phrase(
            "{other} has a cross on the side away from {clue}, so one of its lines runs into a "
            "corner of the 3. The 3 can't have both lines at that corner, so {results}"
        ),
        """
        + + +
        =3 2x
        """,
    ),
)
