"""The real reasoning-gym takes our data sets and our curricula."""

import pickle

import pytest
from small_puzzles import mostly_slow

import betsukai
from betsukai.genres import GENRES

QUICK = {"proof": "fastest"}


@pytest.fixture
def reasoning_gym():
    package = pytest.importorskip("reasoning_gym", reason=".ci/clients installs it")
    betsukai.register_reasoning_gym()
    return package


@mostly_slow(usual=("sudoku", "binairo"))
def test_create_dataset_and_its_scoring(genre, reasoning_gym):
    name = f"betsukai_{genre}"
    config = reasoning_gym.factory.create_curriculum(name).generate_configuration(
        {"seed": 1, "size": 2, "options": QUICK}
    )
    data = reasoning_gym.create_dataset(name, **vars(config))
    first, _ = data
    assert first == pickle.loads(pickle.dumps(data))[0]
    for score in (data.score_answer, reasoning_gym.get_score_answer_fn(name)):
        assert [score(reply, first) for reply in (first["answer"], "no idea", None)] == [1, 0, 0]


def test_a_curriculum_rises_in_size_and_level_and_keeps_score(reasoning_gym):
    from reasoning_gym.coaching import curriculum_config as configs
    from reasoning_gym.coaching.experiment import CurriculumExperiment

    curricula = {"betsukai_binairo": configs.CurriculumAttributeConfig({"*": 0})}
    experiment = CurriculumExperiment(
        "ours", configs.CurriculumExperimentConfig(curricula), 3, seed=1
    )
    stages = []
    for _ in range(2):
        entries = [experiment.get_dataset_entry(index) for index in range(2)]
        for entry in entries:
            assert (
                experiment.score_answer_with_id(entry["answer"], entry["metadata"]["entry_id"]) == 1
            )
        stages.append([entry["metadata"]["difficulty"] for entry in entries])
        experiment.update_difficulty("betsukai_binairo", "increment")
    assert len({stage[0]["size"] for stage in stages}) == 2
    assert [each["level"] for each in stages[0]] == ["easy"] * 2
    assert [each["level"] for each in stages[1]] == ["easy", "medium"]
    assert experiment.score_board.aggregate()["betsukai_binairo"].total_scores == 4


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_every_stage_of_a_curriculum_makes_tasks(genre, reasoning_gym):
    curriculum = reasoning_gym.factory.create_curriculum(f"betsukai_{genre}")
    sides, levels = (curriculum.attributes[name].levels for name in ("size", "level"))
    assert len(levels) > 1
    assert len(sides) > 1 or genre == "samurai"
    for side in sides:
        options = {"board": side, "max_difficulty": levels[-1], "options": QUICK}
        data = reasoning_gym.create_dataset(f"betsukai_{genre}", seed=1, size=4, **options)
        stages = [task["metadata"]["difficulty"] for task in data]
        assert {stage["size"] for stage in stages} == {f"{side}x{side}"}
        assert {stage["level"] for stage in stages} <= set(levels)
