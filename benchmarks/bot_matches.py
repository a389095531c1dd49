"""Matches between the opponent's levels, and against the referee's plain UCT with 10,000 playouts a turn.

python benchmarks/bot_matches.py                      # every match in docs/figures.md on side 5
python benchmarks/bot_matches.py 3:2 4:uct --games 20 --side 6 --seed 1000

The players take turns to start, and every game is played to the target.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Bot, Position
from blooms_learn.features.lessons.measurements import Estimate
from tests.support.cases import REFEREE, referee

PLAYOUTS = 10_000
GAMES = {"2:1": 100, "3:2": 100, "4:3": 60, "5:4": 40, "3:uct": 40, "5:uct": 40}


class Player:
    """A level from "1" to "5", or "uct". It keeps the processor time of each of its turns."""

    def __init__(self, name):
        self.name, self.seconds = name, []
        self.native = referee().Native() if name == "uct" else None

    def choose(self, position, seed):
        if self.native:
            cells = position.diagram(compact=True).replace("/", "")
            state = referee().State(position.size, position.target, cells, position.to_move - 1, position.score)
            return state.name(self.native.move(state, PLAYOUTS, 1000 * seed + cells.count(".")))
        start = time.process_time()
        turn = Bot(int(self.name), seed).choose(position)
        self.seconds.append(time.process_time() - start)
        return turn


def match(pairing, games, side, first_seed):
    challenger, holder = map(Player, pairing.split(":"))
    wins = 0
    for number in range(games):
        players = {1 + number % 2: challenger, 2 - number % 2: holder}
        position = Position.start(side)
        while not position.winner:
            seed = 2 * (first_seed + number) + position.to_move
            position = position.play(players[position.to_move].choose(position, seed))
        wins += players[position.winner] is challenger
        print(f"{pairing}: {wins} of {number + 1}", end="\r", file=sys.stderr)
    low, high = Estimate(wins, games).interval
    seconds = challenger.seconds or [0]
    return (
        f"{pairing} on side {side}: won {wins} of {games}, {wins / games:.0%} (95% interval {low:.0%} to {high:.0%}); "
        f"{1000 * sum(seconds) / len(seconds):.1f} ms a turn, at most {1000 * max(seconds):.0f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairings", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int)
    parser.add_argument("--side", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for pairing in arguments.pairings:
        if "uct" in pairing and not REFEREE.exists():
            print(f"{pairing}: skipped, as ../shared/referee is not beside this checkout")
        else:
            print(match(pairing, arguments.games or GAMES.get(pairing, 40), arguments.side, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
