"""Which hint comes next, from a player's own position to the end of the solve."""

import re
from dataclasses import replace

import pytest
from export_samples import example
from page_player import levels_of, slots_of, to_ink
from random_puzzles import made

import betsukai
from betsukai.genres import GENRES
from betsukai.words.wording import in_sections


@pytest.mark.parametrize("genre", [*GENRES, "colour"])
def test_hints_alone_finish_every_level_with_a_reason_for_each(play, genre):
    records = (
        betsukai.generate("nonogram", size=12, colours=4, number=3, seed=1, proof="fastest")[:]
        if genre == "colour"
        else levels_of(genre)
    )
    player = play(*records)
    for count, record in enumerate(in_sections(records), 1):
        said = player.open(count).take_all_hints()
        assert player.is_solved
        assert not [text for text in said if re.search("undefined|NaN|[{}]|the answer", text)]
        assert len(said) < 3 * len(record.puzzle.answer.places)


def test_the_last_gap_takes_one_hint(play):
    player = play(record := levels_of("slitherlink")[2])
    lines = [place for place, _ in to_ink(record)]
    for gap in lines[::9]:
        player.open(1, ["#" * (p in lines and p != gap) for p in slots_of(record.puzzle)]).hint()
        player.press("?")
        assert player.is_solved


def test_a_hint_first_takes_back_a_mistake(play):
    player = play(example("nonogram"))
    player.click(0.5, 0.5)
    assert "The outlined mark is wrong" in player.hint()
    player.choose("Take it back")
    assert player.count(".paint") == 0


def test_where_the_steps_end_a_hint_says_so(play):
    record = made("sudoku")[3]
    player = play(replace(record, steps=record.steps[:1]))
    assert any("comes from the answer" in text for text in player.take_all_hints())
    assert player.is_solved
