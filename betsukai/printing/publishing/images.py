"""An author's images, known by their bytes, so that none is used twice."""

import hashlib
from collections.abc import Container, Iterable
from pathlib import Path

from betsukai.errors import InputError
from betsukai.generator.pictures.images import images_in, new_title


def files_in(paths: Iterable[Path]) -> dict[bytes, Path]:
    """By their digests. A copy of a file is the same picture."""
    files: dict[bytes, Path] = {}
    for path in paths:
        for file in images_in(path) if path.is_dir() else [path]:
            files.setdefault(hashlib.sha256(file.read_bytes()).digest(), file)
    if not files:
        raise InputError("images: there is no image there")
    return files


def unused(paths: Iterable[Path], used: Container[bytes]) -> dict[str, tuple[bytes, Path]]:
    """By the titles that their puzzles will have."""
    left: dict[str, tuple[bytes, Path]] = {}
    for digest, file in files_in(paths).items():
        if digest not in used:
            left[new_title(file, set(left))] = digest, file
    if not left:
        raise InputError(
            "its images are all in the book or its series already, and none is used twice"
        )
    return left
