"""Pencil puzzles that have no other solution.

`__init__.pyi` lists the whole public API. Each name is imported on first use, so that a command
pays only for the libraries that it needs.
"""

import lazy_loader as _lazy_loader

from betsukai.version import VERSION as _VERSION

__version__ = _VERSION
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
