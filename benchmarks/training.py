"""Tasks, scores and moves a second of CPU time: python benchmarks/training.py [GENRE...]

All are for easy puzzles of the genre's usual size, with `proof="fastest"`, once its solvers are
loaded. A harder task takes as long as `generate` does to make it. Tasks are timed from index 0 and
from index 1,000,000. Moves are those of the explanation, as text, each judged in full. A guess is a
random mark, other than a blank, in a random open place of a next-step task.
"""

import sys
import time
from collections.abc import Callable, Iterable
from random import Random
from statistics import mean

import gymnasium
from timing import header, machine, row

import betsukai

TASKS, GAMES, GUESSES = 30, 6, 10


def rate(work: Callable, items: Iterable) -> str:
    items, began = [*items], time.process_time()
    for item in items:
        work(item)
    return f"{float(f'{len(items) / (time.process_time() - began):.2g}'):,g}"


def moves_of(record: betsukai.Record) -> list[betsukai.Move]:
    game = betsukai.Game(record)
    fixes = (fix for step in betsukai.explain(record) for fix in step.fixes if fix.holds)
    return [game.play(fix.place, fix.mark) for fix in fixes if not game.solved]


def guessed(task: dict, record: betsukai.Record, random: Random) -> float:
    layer = record.puzzle.answer
    marks = zip(layer.places, layer.marks_in(task["metadata"]["progress"]), strict=True)
    place = random.choice([place for place, mark in marks if mark == "?"])
    move = betsukai.Game(record).play(place, random.choice(record.puzzle.marks.replace(".", "")))
    return betsukai.Tasks.score_answer(move.text, task)


def figures_of(genre: str) -> Iterable[str]:
    options = {"seed": 1, "difficulty": "easy", "proof": "fastest"}
    tasks, steps = (
        betsukai.Tasks(genre, next_step=is_step, **options) for is_step in (False, True)
    )
    records = [*map(tasks.record, range(GAMES))]
    solves, made = [*map(moves_of, records)], []
    yield rate(lambda index: made.append(tasks[index]), range(TASKS))
    yield rate(tasks.__getitem__, range(10**6, 10**6 + TASKS))
    yield rate(
        lambda task: tasks.score_answer(f"<answer>{task['answer']}</answer>", task), made * 5
    )
    games = zip(map(betsukai.Game, records), solves, strict=True)
    yield rate(
        lambda pair: pair[0].play(pair[1].text), ((g, m) for g, moves in games for m in moves)
    )
    for observation in ("array", "text", "image"):
        env = gymnasium.make("betsukai/Puzzle-v0", genres=genre, observation=observation, **options)
        env.reset(options={"puzzle": records[0]})
        action_for = env.unwrapped.action_for
        actions = (
            m.text if observation == "text" else action_for(m.place, m.mark) for m in solves[0]
        )
        yield rate(env.step, [*actions][: 10 if observation == "image" else None])
    random, asked = Random(1), [(steps[index], records[index]) for index in range(GAMES)]
    yield f"{mean(guessed(*pair, random) for pair in asked * GUESSES):.2f}"


def main() -> None:
    betsukai.register_gymnasium()
    print(machine(), end="\n\n")
    steps = (f"{observation} steps" for observation in ("array", "text", "image"))
    header("genre", "tasks", "far tasks", "scores", "moves", *steps, "a guess earns")
    for genre in sys.argv[1:] or [info.genre for info in betsukai.list_genres()]:
        row(genre, *figures_of(genre))


if __name__ == "__main__":
    main()
