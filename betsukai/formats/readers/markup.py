"""XML as a stream of puzzles. No DTD is loaded and no entity is defined, so none can expand."""

import re
from collections.abc import Callable, Iterator, Sequence
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers import opensudoku, webpbn
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault

# By root: the elements that are one puzzle, and what reads it given the root.
_DIALECTS: dict[str, tuple[tuple[str, ...], Callable[[Element, Element], Entry]]] = {
    "puzzleset": (("puzzle",), webpbn.entry_in),
    "puzzle": (("puzzle",), webpbn.entry_in),
    "opensudoku": (("game",), opensudoku.entry_in),
    "opensudoku2": (("game", "puzzle"), opensudoku.entry_in),
}
_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#)(?:([A-Za-z0-9]{1,32});)?")
_DEEPEST = 32
_MOST_ELEMENTS = 150_000  # a 250x250 in colour has up to 125,000 counts
_PIECE = 1 << 14


def recognises(head: Sequence[str]) -> bool:
    return bool(re.match(r"<[?!A-Za-z]", next(filter(None, head), "")))


def read(lines: Iterator[Line], context: Context) -> Entries:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    tree = _Tree()
    parser = DefusedXMLParser(target=tree)
    try:
        for tree.line, _, raw in lines:
            # The text is decoded already, so a declared encoding no longer holds.
            text = _ENTITY.sub(_by_number, re.sub(r"<\?xml [^>]{0,200}>", "", raw)) + "\n"
            for start in range(0, len(text), _PIECE):
                parser.feed(text[start : start + _PIECE].encode(errors="replace"))
                yield from tree.take()
        parser.close()
    except DefusedXmlException:
        raise fault(tree.line, "XML that defines entities is refused") from None
    except ParseError as error:
        yield from tree.take()
        raise fault(error.position[0], f"not valid XML: {str(error).partition(':')[0]}") from None
    yield from tree.take()


def _by_number(entity: re.Match[str]) -> str:
    """HTML's entities, which webpbn's DTD would define. Any other `&` is text."""
    if entity[0].startswith("<") or entity[1] == "apos":
        return entity[0]
    code = name2codepoint.get(entity[1])
    return f"&#{code};" if code else f"&amp;{entity[0][1:]}"


class _Tree:
    """The parser's target. It keeps a puzzle's elements only until the puzzle is read."""

    def __init__(self) -> None:
        self.line = 0
        self._open: list[tuple[Element, int, list[str]]] = []
        self._held = 0
        self._done: list[Entry | InputError] = []

    def take(self) -> list[Entry | InputError]:
        done, self._done = self._done, []
        return done

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2].lower()
        if not self._open and tag not in _DIALECTS:
            raise fault(self.line, f"<{tag:.30}> is not webpbn's or OpenSudoku's XML")
        self._held += 1
        if len(self._open) == _DEEPEST or self._held > _MOST_ELEMENTS:
            raise fault(self.line, "the XML is nested too deeply, or past the size limit")
        element = Element(tag, {name.lower(): value for name, value in attributes.items()})
        self._open.append((element, self.line, []))

    def data(self, text: str) -> None:
        if self._open and (text.strip() or self._open[-1][0].tag not in ("folder", *_DIALECTS)):
            self._open[-1][2].append(text)

    def end(self, _: str) -> None:
        root = self._open[0][0]
        element, line, texts = self._open.pop()
        element.text = "".join(texts)
        tags, entry_in = _DIALECTS[root.tag]
        if element.tag in tags:
            self._done.append(attempt(line, entry_in, element, root))
            self._held = len(root)
        elif self._open:
            self._open[-1][0].append(element)

    def close(self) -> None:
        """The parser asks for a result, and all have been taken."""
