"""The one list of genres. Each layer has a module named after each, and imports it when needed."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from betsukai.genres.declaration import Genre

# With a pattern for what else people call it.
GENRES = {
    "slitherlink": "slither|slither link|loopy|loop the loop|fences|takegaki"
    "|スリザー ?リンク|スリリン",
    "nonogram": "nonogramm|picross|griddler|hanjie|paint by numbers?|ノノグラム|ピクロス"
    "|お絵かきロジック|イラストロジック",
    "sudoku": "su doku|number place|数独|ナンプレ|ナンバープレース",
    "kakuro": "cross sum|kakro|カックロ",
    "masyu": "mashu|pearl|ましゅ",
    "star-battle": "starbattle|queens|two not touch|sternenschlacht",
    "killer": "killer ?sudoku|sudoku killer|sumdoku|sum number place|samunamupure|サムナンプレ",
    "jigsaw": "(?:jigsaw|irregular|squiggly|chaos) ?sudoku|sudoku (?:jigsaw|chaos)",
    "diagonal": "diagonal ?sudoku|sudoku (?:with )?diagonal|sudoku ?x(?! wing)|(?<![0-9])x ?sudoku"
    "|対角線ナンプレ",
    "calcudoku": "ken ?ken|kendoku|calcu ?doku|mathdoku|keen|賢くなるパズル",
    "futoshiki": "unequal|hutosiki|minarism|不等式",
    "binairo": "takuzu|binary puzzle|binoxxo|unruly|tohu wa vohu",
    "akari": "light ?up|bijutsukan|美術館",
    "nurikabe": "islands in the stream|ぬりかべ",
    "yajilin": "yajirin|arrow ring|ヤジリン",
    "hashi": "hashiwokakero|hashikake|bridges|橋をかけろ",
}


@cache
def part_of(genre: str, package: str, name: str) -> Any:
    """What a genre's module in one of our packages has under a name."""
    return getattr(_module_of(genre, package), name)


@cache
def _module_of(genre: str, package: str) -> object:
    return import_module(f"betsukai.{package}.{genre.replace('-', '_')}")


def declared(genre: str) -> "Genre":
    declaration: Genre = part_of(genre, "genres", "GENRE")
    return declaration
