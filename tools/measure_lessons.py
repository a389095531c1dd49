"""Play the whole games that lesson 11 measures: `python -m tools.measure_lessons`. It plays those that are missing."""

import argparse
import json
from collections.abc import Mapping

from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.measurements import LEVEL, SELF_PLAY_FILE, Outline, self_play
from blooms_learn.features.lessons.steps.guesses import FAR_BEHIND, comebacks, length_bar
from blooms_learn.files.disk import write_whole
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

GAMES_BY_SIDE = {5: 200, 6: 300, 8: 60}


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
    measure_self_play({} if arguments.afresh else self_play())
    self_play.cache_clear()
    _report_self_play()


if __name__ == "__main__":
    main()
