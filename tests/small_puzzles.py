"""A few small puzzles of each genre, which are quick to make and to play."""

from functools import cache

from betsukai import Tasks
from betsukai.generator.genre_generator import generator_of


def side_of(genre):
    generator = generator_of(genre)
    sides = (5, 6) if generator.default_size == 6 else (6, 7)
    return next(side for side in sides if not generator.problem_with(side, side))


@cache
def small(genre):
    """An easy one, and one of the next level that the size has."""
    tasks = Tasks(genre, seed=1, size=side_of(genre), proof="fastest")
    return tasks.record(0), tasks.record(1)
