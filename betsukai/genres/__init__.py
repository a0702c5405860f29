"""The one list of genres. Each layer has a module named after each, and imports it when needed."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from betsukai.genres.declaration import Genre

# With a pattern for what else people call it. Names after a `;` are everyday words too, which in a
# title may be only what a picture shows.
GENRES = {
    "slitherlink": "slither link|loop the loop|takegaki|スリザー ?リンク|スリリン"
    ";slither|loopy|fences",
    "nonogram": "nonogramm|picross|griddler|hanjie|paint by numbers?|ノノグラム|ピクロス"
    "|お絵かきロジック|イラストロジック",
    "sudoku": "su doku|number place|数独|ナンプレ|ナンバープレース",
    "kakuro": "cross sum|kakro|カックロ",
    "masyu": "mashu|ましゅ;pearl",
    "star-battle": "starbattle|two not touch|sternenschlacht;queens",
    "killer": "killer ?sudoku|sudoku killer|sumdoku|sum number place|samunamupure|サムナンプレ"
    ";killer",
    "jigsaw": "(?:jigsaw|irregular|squiggly|chaos) ?sudoku|sudoku (?:jigsaw|chaos);jigsaw",
    "diagonal": "diagonal ?sudoku|sudoku (?:with )?diagonal|sudoku ?x(?! wing)|(?<![0-9])x ?sudoku"
    "|対角線ナンプレ;diagonal",
    "variant": "variant ?sudoku|sudoku variant;variant",
    "calcudoku": "ken ?ken|kendoku|calcu ?doku|mathdoku|賢くなるパズル;keen",
    "futoshiki": "hutosiki|minarism;unequal|不等式",
    "binairo": "takuzu|binary puzzle|binoxxo|tohu wa vohu;unruly",
    "akari": "light ?up|bijutsukan;美術館",
    "nurikabe": "ぬりかべ;islands in the stream",
    "yajilin": "yajirin|ヤジリン;arrow ring",
    "hashi": "hashiwokakero|hashikake|橋をかけろ;bridges",
    "tents": "tents (?:and|&) trees|zeltlager|テント;camping",
    "skyscrapers": "skyscraper|wolkenkratzer|ビルディングパズル;towers",
    "shikaku": "sikaku|divide by (?:box|squares)|四角に切れ;rectangles|rect",
    "samurai": "samurai ?sudoku|sudoku samurai|gattai ?5|サムライ ?(?:数独|ナンプレ)",
    "tango": "suns? (?:and|&) moons?",
    "suguru": "number blocks|nanbaburokku;tectonic",
    "battleships": "battleship|bimaru|solitaire battleships?|battleships? solitaire|yubotu"
    "|schiffe versenken",
    "hitori": "ひとりにしてくれ;singles",
    "norinori": "nori nori|のりのり",
    "lits": "nuruomino|ヌルオミノ",
    "heyawake": "heyawacky|へやわけ",
    "hidato": "hidoku|number snake",
    "fillomino": "allied occupation|フィルオミノ;filling|polyominous",
}
# By what a player does. Each genre is in one.
FAMILIES = {
    "digits": "sudoku killer jigsaw diagonal variant samurai calcudoku futoshiki skyscrapers kakuro"
    " binairo tango suguru hidato",
    "shading": "nonogram nurikabe hitori heyawake lits norinori",
    "loops": "slitherlink masyu yajilin hashi",
    "placing": "star-battle akari tents battleships",
    "dividing": "shikaku fillomino",
}


def by_family() -> dict[str, list[str]]:
    return {family: genres.split() for family, genres in FAMILIES.items()}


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
