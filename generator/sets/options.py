"""Each option of a request, from what a user may give to the one form that is stored."""

import logging
import math
import re
from collections.abc import Sequence
from typing import Any

from betsukai.errors import InputError, check_choice, check_count, check_type, items_of
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.symmetry import orbits_of
from betsukai.genres import GENRES
from betsukai.model.english import with_article
from betsukai.model.grades import DIFFICULTIES, EXTREME

Band = tuple[float, float] | str
Counts = int | tuple[int, int] | str

_COUNTS = re.compile(r"\s*([0-9]{1,9})\s*(?:[-–:]\s*([0-9]{1,9})\s*)?")

_SIGNS = str.maketrans("xX×·−–÷:", "****--//", ", ")

_VARIANT = "variant"
_OTHER_NAMES = {"thermometer": "thermo", "germanwhisper": "whispers", "evenodd": "odd-even"}

_log = logging.getLogger("betsukai")


def usual_levels(genre: str, width: int, height: int) -> tuple[str, ...]:
    levels = generator_of(genre).usual_levels(width * height)
    if len(levels) < EXTREME:
        board = f"{width}x{height} {genre}"
        _log.info(f"The levels stop at {levels[-1]}, as a harder {board} is hardly ever found.")
    return levels


def checked_settings(genre: str, width: int, height: int, given: dict[str, int]) -> dict[str, int]:
    for name, value in given.items():
        check_count(f"the number of {name}", value)
    settings = generator_of(genre).settings(width, height, given)
    for name in given.keys() - settings:
        raise InputError(f"{with_article(genre)} has no {name}")
    return {name: int(value) for name, value in settings.items()}


def checked_technique(
    genre: str, given: str, levels: tuple[str, ...] | None
) -> tuple[str, tuple[str, ...]]:
    """Its own spelling, and its level."""
    from betsukai.generator.lessons import levels_of_techniques

    def plain(name: str) -> str:
        return re.sub(r"[\W_]", "", name.lower()).replace("color", "colour")

    check_type("the technique", given, str, "a technique's name")
    known = levels_of_techniques(genre)
    name = next((name for name in known if plain(name) == plain(given)), given)
    check_choice("the technique", name, list(known))
    if (level := DIFFICULTIES[known[name]]) not in (levels or [level]) or len(
        {*(levels or ())}
    ) > 1:
        raise InputError(f"{name} makes {with_article(genre)} {level}, so leave out the difficulty")
    return name, (level,)


def checked_operations(genre: str, given: str) -> str | None:
    """In the genre's own order. None if that is all of them."""
    if not (known := generator_of(genre).operations):
        raise InputError(f"{with_article(genre)} has no operations to choose")
    check_type("the operations", given, str, "signs such as +-")
    signs = {*given.translate(_SIGNS)}
    if not signs or not signs <= {*known}:
        raise InputError(f"the operations are some of {known}, such as +-, and not {given!r:.20}")
    return None if signs == {*known} else "".join(sign for sign in known if sign in signs)


def genre_with_rules(
    genre: str, given: str | Sequence[str] | None
) -> tuple[str, tuple[str, ...] | None]:
    """A Sudoku with rules is a variant, unless it is just a killer or a diagonal."""
    if given is None:
        return genre, None
    known = generator_of(_VARIANT).rules
    if genre not in (_VARIANT, "sudoku", *known):
        raise InputError(f"{with_article(genre)} has no rules to choose; --rules is for {_VARIANT}")
    spelt = {re.sub(r"[\W_]|s$", "", name): name for name in known} | _OTHER_NAMES
    words = re.split("[,+]", ",".join(items_of("the rules", given, str, "a rule's name")))
    names = {spelt.get(re.sub(r"[\W_]|s\W*$", "", w.lower()), w) for w in words if w.strip()}
    for name in sorted(names) or [""]:
        check_choice("a rule to generate", name, known)
    rules = tuple(name for name in known if name in (genre, *names))
    return (rules[0], None) if rules[0] in GENRES and not rules[1:] else (_VARIANT, rules)


def checked_rules(genre: str, rules: Sequence[str] | None, side: int) -> tuple[str, ...] | None:
    rules = tuple(rules or generator_of(genre).rules[:1])
    if "windoku" in rules and math.isqrt(side) ** 2 != side:
        raise InputError(f"a {side}x{side} grid has no room for windoku's windows; try 9")
    return rules or None


def checked_levels(difficulty: str | Sequence[str]) -> tuple[str, ...]:
    given = ",".join(items_of("the difficulty", difficulty, str, "a level's name")).split(",")
    names = tuple(name for entry in given if (name := str(entry).strip().lower()))
    for name in names or [""]:
        check_choice("the difficulty", name, DIFFICULTIES)
    return names


def checked_band(score: Band) -> tuple[float, float]:
    try:
        low, high = map(float, score.split(":") if isinstance(score, str) else score)
    except (TypeError, ValueError):
        raise InputError(f"a band of scores is written like 6:7.5, not {score!r:.20}") from None
    if not 0 <= low <= high < math.inf:
        raise InputError(f"a band of scores goes from low to high, and {low:g}:{high:g} does not")
    return low, high


def checked_clues(
    genre: str, clues: Counts, width: int, height: int, symmetry: str | None
) -> tuple[int, int]:
    if not generator_of(genre).takes_clues:
        others = ", ".join(name for name in GENRES if generator_of(name).takes_clues)
        raise InputError(
            f"{with_article(genre)}'s number of clues can't be chosen; --clues is for {others}"
        )
    if isinstance(clues, str) and (match := _COUNTS.fullmatch(clues)):
        clues = int(match[1]), int(match[2] or match[1])
    ends: tuple[Any, ...] = tuple(clues) if isinstance(clues, Sequence) else (clues, clues)
    if isinstance(clues, str) or len(ends) != 2:
        raise InputError(f"the number of clues is written like 36:45, not {clues!r:.20}")
    for end in ends:
        check_count("the number of clues", end, least=0)
    low, high = map(int, ends)
    if low > high:
        raise InputError(f"the number of clues goes from low to high, and {low}:{high} does not")
    if low >= width * height:
        raise InputError(f"{low} clues would leave nothing to solve on a {width}x{height} board")
    totals = {0}
    for orbit in orbits_of(symmetry or "none", width, height).tolist():
        totals |= {total + len(set(orbit)) for total in totals}
    if not any(low <= total <= high for total in totals - {width * height}):
        raise InputError(
            f"{symmetry} symmetry can't give {low} to {high} clues; widen the range, "
            "or use --symmetry none"
        )
    return low, high


def checked_symmetry(genre: str, symmetry: str | None, *, is_square: bool) -> str | None:
    choices = generator_of(genre).symmetries
    if not choices:
        if symmetry not in (None, "none"):
            raise InputError(f"{with_article(genre)} has nothing to make symmetric")
        return None
    symmetry = choices[0] if symmetry is None else symmetry
    check_choice("the symmetry", symmetry, choices)
    if symmetry == "quarter-turn" and not is_square:
        raise InputError("quarter-turn symmetry needs a square board; give one as the size")
    return symmetry
