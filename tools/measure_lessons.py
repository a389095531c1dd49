"""Play the games behind the lessons' estimates: `python -m tools.measure_lessons`.

This is for the project's maintainers, so it is not among the `blooms-learn` commands. It plays only the games that are
missing and saves as it goes, so it can be stopped and started again.
"""

import argparse
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from blooms_learn.course import lesson_files
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.measurements import (
    CHOICES_FILE,
    LEVEL,
    SELF_PLAY_FILE,
    Outline,
    choice_key,
    result,
    self_play,
    stored_choices,
)
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.compare import Compare
from blooms_learn.features.lessons.steps.guesses import FAR_BEHIND, comebacks, length_bar
from blooms_learn.files.disk import write_whole
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

GAMES_BY_SIDE = {5: 200, 6: 300, 8: 60}
GAMES_BY_LEVEL = {LEVEL: 100, 2: 30, 4: 8}  # for each plan; the lessons show the first, and the others check it


def comparisons(path: Path) -> list[Compare]:
    """The steps of a lesson that compare plans."""
    return [step for step in steps_of(run_lesson(path)) if isinstance(step, Compare)]


def measure_plans(steps: Sequence[Compare], stored: Mapping[str, str], levels: Iterable[int]) -> dict[str, str]:
    """Results that no step needs any longer are dropped."""
    tries = [(step.position, plan.turn) for step in steps for plan in step.plans]
    keys = [choice_key(position, turn, level) for position, turn in tries for level in GAMES_BY_LEVEL]
    results = {key: stored.get(key, "") for key in keys}
    for level, (position, turn) in product(levels, tries):
        key = choice_key(position, turn, level)
        for seed in range(len(results[key]), GAMES_BY_LEVEL[level]):
            results[key] += result(position, turn, seed, level)
        _save(CHOICES_FILE, results)
    return results


def outline_of(game: Game) -> Outline:
    sign = 1 if game.winner == 1 else -1
    leads = [sign * (position.score[0] - position.score[1]) for position in game.positions[:-1]]
    return Outline(len(game.turns), -min(leads), max(leads))


def measure_self_play(stored: Mapping[int, list[Outline]]) -> None:
    games = {side: list(stored.get(side, [])) for side in GAMES_BY_SIDE}
    for side, wanted in GAMES_BY_SIDE.items():
        for seed in range(len(games[side]), wanted):
            games[side].append(outline_of(played_out(Position.start(side), Bot(LEVEL, seed))))
        _save(SELF_PLAY_FILE, games)


def _save(path: Path, results: Mapping[Any, object]) -> None:
    """As JSON with an entry to a line, for the sake of diffs."""
    lines = (f"{json.dumps(str(key))}: {json.dumps(value, separators=(',', ':'))}" for key, value in results.items())
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")


def _report_plans(steps: Sequence[Compare], results: Mapping[str, str]) -> None:
    for step in steps:
        print(step.question)
        for plan in step.plans:
            by_level = {level: results[choice_key(step.position, plan.turn, level)] for level in sorted(GAMES_BY_LEVEL)}
            wins = (f"level {level}: {games.count('W')} of {len(games)}" for level, games in by_level.items())
            print(f"  {plan.name} ({plan.turn})", *wins, sep=" | ")


def _report_self_play() -> None:
    for side, games in self_play().items():
        length, won_back = length_bar(side), comebacks(side).count
        reach = length.interval[1] - length.value
        fell_behind = won_back + sum(game.losers_deficit >= FAR_BEHIND for game in games)
        print(
            f"Side {side}, {len(games)} games: {length.value:.1f} ± {reach:.1f} turns each; "
            f"{fell_behind} players fell {FAR_BEHIND} points behind, and {won_back} of them won"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the games behind the lessons' estimates, and store the results.")
    parser.add_argument("--levels", nargs="+", type=int, choices=GAMES_BY_LEVEL, default=list(GAMES_BY_LEVEL))
    parser.add_argument(
        "--afresh", action="store_true", help="play every game again, as after a change to the opponent"
    )
    arguments = parser.parse_args()
    steps = [step for path in lesson_files() for step in comparisons(path)]
    _report_plans(steps, measure_plans(steps, {} if arguments.afresh else stored_choices(), arguments.levels))
    measure_self_play({} if arguments.afresh else self_play())
    self_play.cache_clear()
    _report_self_play()


if __name__ == "__main__":
    main()
