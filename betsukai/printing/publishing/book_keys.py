"""The keys that stand above a book file's chapters, for its reader and for a form."""

from betsukai.printing.book.cover_colours import SCHEMES
from betsukai.printing.book.cover_fronts import LAYOUTS
from betsukai.printing.publishing.keys import Key
from betsukai.rendering.design import STOCKS

_SWITCH, _NUMBER, _FILES = (bool,), (int,), (str, list)

BOOK_KEYS = {
    "title": Key(),
    "subtitle": Key(about="under the title"),
    "author": Key(),
    "page": Key(),
    "cover_layout": Key(about="the design of the front", choices=[*LAYOUTS]),
    "cover": Key(about="its colour, by name or like #ff8800", choices=[*SCHEMES], is_colour=True),
    "series": Key(about="its volumes share no puzzle"),
    "volume": Key(_NUMBER, "this book's number in the series"),
    "blurb": Key(about="for the back cover", is_prose=True),
    "introduction": Key(about="before the first chapter", is_prose=True),
    "language": Key(),
    "rename": Key((str, list)),
    "per_page": Key(_NUMBER),
    "large_print": Key(_SWITCH),
    "kdp": Key(_SWITCH),
    "tips": Key(_SWITCH, is_on=True),
    "paper": Key(about="it decides the width of the spine", choices=[*STOCKS]),
    "publisher": Key(about="for the title page and the back"),
    "year": Key(_NUMBER, "for the copyright page"),
    "isbn": Key((str, int), "its ISBN, of 13 digits"),
    "copyright": Key(about="your own notice, in place of the usual one", is_prose=True),
    "colophon": Key(_SWITCH, "say that Betsukai typeset the book", is_on=True),
    "play": Key(_SWITCH, "also write a page on which to play the puzzles"),
    "cover_puzzles": Key((int, list), "the numbers of the puzzles that the cover shows"),
    "cover_image": Key(about="for the front, in place of the puzzles", names_files=True),
    "cover_text": Key(_SWITCH, "off if that image has its own title", is_on=True),
    "font": Key(names_files=True),
    "front": Key(_FILES, "PDFs of your own pages, to go before the contents", names_files=True),
    "back": Key(_FILES, "and to go after the answers", names_files=True),
    "exclude": Key(_FILES, "puzzles that must not come again", names_files=True),
    "seed": Key(_NUMBER, "another number gives other puzzles"),
}
