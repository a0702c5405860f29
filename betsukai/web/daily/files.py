"""The files of a site: its page, a script for each day, and what installs it."""

import json
from collections.abc import Sequence
from datetime import date
from html import escape
from io import BytesIO
from string import Template

from PIL import Image, ImageDraw

from betsukai.formats.record import json_line, parse_json, stored_record
from betsukai.rendering.design import Design
from betsukai.web.daily.memory import Days
from betsukai.web.daily.site_file import SiteFile
from betsukai.web.player.page import Shell, document_of, fields_of, packed_of, text_of
from betsukai.words.wording import heading_of, name_of, rules_for

INDEX, DAYS = "index.html", "days"

_WORKER, _MANIFEST = "offline.js", "manifest.webmanifest"
_ICONS = {f"icon-{side}.png": side for side in (192, 512)}
_ACCENT, _GROUND = "#1f5fd1", "#f6f4ef"
_LIT = {(0, 1), (1, 0), (1, 1), (2, 2)}  # the cells of the icon's grid that are white


def name_of_day(day: date) -> str:
    return f"{DAYS}/{day}.js"


def script_of_day(design: Design, puzzles: Sequence[tuple[str, str]]) -> bytes:
    """From each puzzle's record and name. It is a script, as a page on a disk can't fetch JSON."""
    language, day = design.words, []
    for line, name in puzzles:
        puzzle = (record := stored_record(parse_json(line))).puzzle
        size = f"{puzzle.width}×{puzzle.height}"
        own = {
            "name": name or name_of(puzzle.genre, language),
            "heading": f"{name} {size}" if name else heading_of(puzzle, language),
            "rules": rules_for([puzzle], language),
            "packed": packed_of(record, design),
        }
        day.append(fields_of(record, language) | own)
    # In ASCII, so that it reads the same whatever encoding the host declares.
    return f"document.currentScript.puzzles = {json.dumps(day)};\n".encode()


def shell_of(site: SiteFile, days: Days) -> dict[str, bytes]:
    """All that is not a day's. The page comes last, so that it names no file before it is there."""
    language = site.design.words
    head = Template(text_of("daily/head.html")).substitute(
        title=escape(site.title), about=escape(site.about or site.title)
    )
    shell = Shell("daily/scripts/daily.js", head.strip(), ["daily/daily.css"])
    counts = [len(filled) for filled in days.values()]
    book = {"title": site.title, "url": site.url, "start": str(site.start), "counts": counts}
    manifest = {
        "name": site.title,
        "lang": language.code,
        "start_url": INDEX,
        "scope": "./",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for name, side in _ICONS.items()
        ],
    }
    return {
        **{name: _icon(side) for name, side in _ICONS.items()},
        _MANIFEST: f"{json_line(manifest)}\n".encode(),
        _WORKER: text_of(f"daily/scripts/{_WORKER}").encode(),
        INDEX: document_of(shell, site.title, [site.author, site.about], book, language).encode(),
    }


def _icon(side: int) -> bytes:
    """A small grid, within the middle that a phone's mask leaves."""
    image, file = Image.new("RGB", (side, side), _ACCENT), BytesIO()
    pitch, cell = 0.19 * side, 0.165 * side
    for row in range(3):
        for column in range(3):
            x, y = ((side - cell) / 2 + (at - 1) * pitch for at in (column, row))
            colour = "#ffffff" if (row, column) in _LIT else "#6f9ae6"
            ImageDraw.Draw(image).rectangle((x, y, x + cell, y + cell), colour)
    image.save(file, "PNG")
    return file.getvalue()
