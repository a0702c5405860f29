"""The tasks that come with Betsukai, so that results can be compared between releases."""

from pathlib import Path

from betsukai.formats.record import parse_json
from betsukai.model.puzzle import Fields

# Once released it never changes. Other tasks would be a file of another number.
BENCHMARK = Path(__file__).with_name("benchmark-1.jsonl")


def benchmark() -> list[Fields]:
    """Tasks of every genre, at two sizes and three levels, as the `dataset` export writes them."""
    return [*map(parse_json, BENCHMARK.read_bytes().splitlines())]
