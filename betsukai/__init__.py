"""Pencil puzzles that have no other solution.

`__init__.pyi` lists the whole public API. Each name is imported on first use, so that a command
pays only for the libraries that it needs.
"""

import lazy_loader as _lazy_loader

import betsukai.export as _export  # noqa: F401
from betsukai.version import VERSION as _VERSION

# `export` is both a package and a function. Python binds a package's name only on its first import,
# so with that done and undone here, the name is free for the function.
del globals()["export"], globals()["_export"]

__version__ = _VERSION
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
