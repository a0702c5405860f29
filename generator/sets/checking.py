"""From the arguments of `generate` to a request, or to the reason why they make none."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from betsukai.errors import InputError, check_choice, check_count, items_of
from betsukai.generator.genre_generator import LARGEST_SIDE, generator_of
from betsukai.generator.pictures.pattern import read_pattern
from betsukai.generator.sets import options
from betsukai.generator.sets.appearance import Appearance, checked_appearance
from betsukai.generator.sets.request import Request
from betsukai.generator.sets.sizes import Sizes, checked_size, checked_sizes
from betsukai.genres import GENRES
from betsukai.model.puzzle import Fields
from betsukai.model.record import ProofChoice
from betsukai.model.rows import Grid

if TYPE_CHECKING:
    from betsukai.generator.pictures.album import Album


def checked_request(
    genre: str,
    *,
    size: Sizes | None,
    difficulty: str | Sequence[str] | None,
    score: options.Band | None,
    clues: options.Counts | None,
    technique: str | None,
    operations: str | None,
    rules: str | Sequence[str] | None,
    fair: bool,
    steps: bool,
    seed: int,
    proof: str,
    symmetry: str | None,
    excluded: str | None,
    appearance: Appearance,
    settings: dict[str, int],
) -> tuple[Request, list["Album"]]:
    """The request and, if it is made from pictures, those of each of its parts."""
    check_choice("the genre", genre, list(GENRES))
    check_choice("the proof", proof, get_args(ProofChoice))
    check_count("the seed", seed, least=0)
    appearance = checked_appearance(genre, appearance)
    if appearance.images is not None:  # they are read for each size
        paths = items_of("an image", appearance.images, str | os.PathLike, "a path")
        appearance = appearance._replace(images=paths)
    is_given = any(
        source is not None for source in (appearance.images, appearance.theme, appearance.pattern)
    )
    levels = None if difficulty is None else options.checked_levels(difficulty)
    if technique is not None:
        technique, levels = options.checked_technique(genre, technique, levels)
    band = None if score is None else options.checked_band(score)
    pattern = None if appearance.pattern is None else read_pattern(appearance.pattern)
    sizes: Sequence[tuple[int, int] | None] = [None] if size is None else checked_sizes(genre, size)
    if pattern:
        sizes = [_size_of_pattern(genre, pattern, each, symmetry) for each in sizes]
        symmetry = "none"
    if clues is not None and is_given:
        raise InputError("--clues is not for pictures or patterns")

    def at_size(sides: tuple[int, int] | None) -> tuple[Request, "Album | None"]:
        album = _album(genre, appearance, sides, int(seed))
        width, height = (
            album.size if album else sides or checked_size(genre, generator_of(genre).default_size)
        )
        has_usual_levels = levels is None and band is None and not is_given
        is_square = width == height and (sides is not None or appearance.images is None)
        turns = options.checked_symmetry(genre, symmetry, is_square=is_square)
        request = Request(
            genre,
            width,
            height,
            options.usual_levels(genre, width, height) if has_usual_levels else levels,
            band,
            int(seed),
            proof,
            turns,
            True if steps else None,
            excluded,
            colours=int(appearance.colours) if appearance.colours > 1 else None,
            pattern=pattern,
            theme=None if appearance.theme is None else str(appearance.theme),
            invert=True if appearance.invert else None,
            threshold=appearance.threshold and int(appearance.threshold),
            images=album.digest if album else None,
            technique=technique,
            operations=None
            if operations is None
            else options.checked_operations(genre, operations),
            rules=options.checked_rules(genre, rules, width),
            fair=None if fair else False,
            clues=None
            if clues is None
            else options.checked_clues(genre, clues, width, height, turns),
            max_changes=appearance.max_changes and int(appearance.max_changes),
        )
        own: Fields = options.checked_settings(genre, width, height, settings)
        return replace(request, **own), album

    found = {sides: at_size(sides) for sides in dict.fromkeys(sizes)}
    parts = [found[sides] for sides in (sizes if len(found) > 1 else found)]
    return _joined([part for part, _ in parts]), [album for _, album in parts if album]


def _joined(parts: list[Request]) -> Request:
    """Levels, stars and the hash of the images may follow from the size."""
    if len(parts) == 1:
        return parts[0]
    names = [
        n for n in ("difficulty", "stars", "images") if len({getattr(p, n) for p in parts}) > 1
    ]
    return replace(
        max(parts, key=lambda part: part.width * part.height),
        width=max(part.width for part in parts),
        height=max(part.height for part in parts),
        sizes=tuple(f"{part.width}x{part.height}" for part in parts),
        by_size=tuple({n: getattr(part, n) for n in names} for part in parts) if names else None,
    )


def _album(
    genre: str, appearance: Appearance, size: tuple[int, int] | None, seed: int
) -> "Album | None":
    if appearance.images is None and appearance.theme is None:
        return None
    from betsukai.generator.pictures.album import album_of_images, album_of_themes
    from betsukai.generator.pictures.themes import checked_board
    from betsukai.generator.pictures.tracing import Tracing

    if appearance.images is not None:
        paths = items_of("an image", appearance.images, str | os.PathLike, "a path")
        sides = generator_of(genre).image_side, LARGEST_SIDE
        tracing = Tracing(size, *sides, appearance.colours, appearance.threshold, appearance.invert)
        return album_of_images(paths, tracing)
    board = checked_board(size, appearance.colours, appearance.invert)
    return album_of_themes(str(appearance.theme).split(","), board, seed)


def _size_of_pattern(
    genre: str, pattern: Grid, size: tuple[int, int] | None, symmetry: str | None
) -> tuple[int, int]:
    own = checked_size(genre, (len(pattern[0]), len(pattern)))
    if size not in (None, own):
        raise InputError("the pattern is {}x{}, so leave out the size".format(*own))
    if symmetry not in (None, "none"):
        raise InputError("a pattern says where the clues stand, so leave out the symmetry")
    return own
