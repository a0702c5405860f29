"""The text in a link of f-puzzles or SudokuPad: compressed JSON, which may be "zipped" first."""

import json
import re
from typing import Any
from urllib.parse import unquote

import lzstring

from betsukai.errors import InputError
from betsukai.formats.record import parse_json

# What it unpacks to can grow with the square of its length. A 25x25 needs about 4,000.
_LONGEST, _LONGEST_UNPACKED = 20_000, 500_000
_TOKEN = re.compile(
    r"'(?P<text>(?:[^'\\]|\\.)*+)'|(?P<key>\w++)(?=:)|(?P<word>[^\s\[\]{},:']++)"
    r"|(?P<gap>(?<=,)(?=[,\]])|(?<=\[)(?=,))",
    re.DOTALL,
)
_SHORT = "a arrows c color ca cages ce cells cs cellSize l lines o overlays re regions t title"
_KEYS = dict(re.findall(r"(\w+) (\w+)", f"{_SHORT} u underlays v value wp wayPoints"))
_WORDS = {"t": "true", "f": "false", "true": "true", "false": "false", "null": "null"}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def unpacked(data: str) -> Any:
    data = unquote(data).replace("-", "/").rstrip("=")
    if len(data) > _LONGEST:
        raise InputError(f"the link is past the size limit, {_LONGEST:,} characters")
    # The last bits may be read from beyond the end.
    text = re.fullmatch("[0-9A-Za-z+/]+", data) and lzstring.decompress_from_base64(data + "A")
    if len(text or "") > _LONGEST_UNPACKED:
        raise InputError(f"the link unpacks past the size limit, {_LONGEST_UNPACKED:,} characters")
    try:
        # It gives UTF-16's code units, as JavaScript has them.
        text = (text or "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return parse_json(text if text.startswith('{"') else _TOKEN.sub(_as_json, text))
    except InputError:
        raise InputError("the link can't be unpacked, so it was cut short or changed") from None


def _as_json(token: re.Match[str]) -> str:
    text, key, word = token["text"], token["key"], token["word"]
    if text is not None:
        escapes = {"\\'": "'", '"': '\\"'}
        return '"' + re.sub(r'\\.|"', lambda found: escapes.get(found[0], found[0]), text) + '"'
    if key:
        return json.dumps(_KEYS.get(key, key))
    if word:
        return word if _NUMBER.fullmatch(word) else _WORDS.get(word) or json.dumps(word)
    return "{}"
