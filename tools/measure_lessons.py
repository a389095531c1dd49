"""Measure what the lessons estimate: `python -m tools.measure_lessons`.

It weighs the plans of every question of judgement. Then it plays the whole games that are missing, saving as it goes.
"""

import argparse
import json
from collections.abc import Mapping
from pathlib import Path

from blooms_learn.course import lesson_files
from blooms_learn.engine.coach.dilemmas import dilemma_of
from blooms_learn.engine.player.analysis import analyse, usual_lines
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.solver.goals import Best
from blooms_learn.features.lessons.measurements import LEVEL, SELF_PLAY_FILE, Outline, self_play
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.guesses import FAR_BEHIND, comebacks, length_bar
from blooms_learn.files.disk import write_whole
from blooms_learn.puzzles.miner.weigh import DEEP, Case, Lead, games_won, lead_in
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

GAMES_BY_SIDE = {5: 200, 6: 300, 8: 60}


def judgements(path: Path) -> list[Lead]:
    """The questions of a lesson that ask for the best turn."""
    found = []
    for step in steps_of(run_lesson(path)):
        if isinstance(step, Solve) and isinstance(step.goal, Best):
            posed = dilemma_of(step.position, step.goal.marked)
            if not (lead := posed and lead_in(Case(step.position, *posed))):
                raise SystemExit(f"{path.name}: the marks pose no dilemma in {step.question!r}")
            found.append(lead)
    return found


def _report_plans(path: Path) -> None:
    for lead in judgements(path):
        position = lead.case.position
        deep = analyse(position, DEEP * usual_lines(position))
        turns = deep.turns[0].turn, min(lead.rivals[:3], key=deep.cost)
        chances = (f"{turn} {deep.rated(turn).chance:.0%}" for turn in turns)
        games = (f"{won.count} of {won.games}" for won in (games_won(position, turn) for turn in turns))
        print(
            f"| {int(path.stem[:2])} | {lead.case.dilemma.plans[lead.right]}", *chances, *games, sep=" | ", end=" |\n"
        )


def outline_of(game: Game) -> Outline:
    sign = 1 if game.winner == 1 else -1
    leads = [sign * (position.score[0] - position.score[1]) for position in game.positions[:-1]]
    return Outline(len(game.turns), -min(leads), max(leads))


def measure_self_play(stored: Mapping[int, list[Outline]]) -> None:
    games = {side: list(stored.get(side, [])) for side in GAMES_BY_SIDE}
    for side, wanted in GAMES_BY_SIDE.items():
        for seed in range(len(games[side]), wanted):
            games[side].append(outline_of(played_out(Position.start(side), Bot(LEVEL, seed))))
        lines = (f'"{side}": {json.dumps(played, separators=(",", ":"))}' for side, played in games.items())
        write_whole(SELF_PLAY_FILE, "{\n" + ",\n".join(lines) + "\n}\n")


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="play every game again, as for a new opponent")
    arguments = parser.parse_args()
    for path in lesson_files():
        _report_plans(path)
    measure_self_play({} if arguments.afresh else self_play())
    self_play.cache_clear()
    _report_self_play()


if __name__ == "__main__":
    main()
