"""The cost of `Position.play` in replays of whole games, beside the C referee's loop of random turns.

python benchmarks/playing_turns.py
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Game, Position
from tests.engine.solver.second_opinions import native_referee
from tests.support.cases import CASES, json_lines, referee

ROUNDS = 7
LARGEST_FOR_REFEREE = 6


def our_microseconds(games):
    start = time.process_time()
    for game in games:
        position = game.start
        for turn in game.turns:
            position = position.play(turn)
    return 1e6 * (time.process_time() - start) / sum(len(game.turns) for game in games)


def referee_microseconds(start):
    _, turns_a_second = native_referee().ask("speed", referee().State.start(start.size, start.target), 5000)
    return 1e6 / float(turns_a_second)


def main():
    games, costs = {}, {}
    for case in json_lines(CASES / "games.jsonl"):
        games.setdefault(case["size"], []).append(Game(Position.start(case["size"], case["target"]), case["moves"]))
    for size, some in sorted(games.items()):
        costs[size] = min(our_microseconds(some) for _ in range(ROUNDS))
        line = f"Side {size:2}: {costs[size]:.2f} microseconds a turn"
        if size <= LARGEST_FOR_REFEREE:
            theirs = min(referee_microseconds(some[0].start) for _ in range(ROUNDS))
            line += f", referee {theirs:.3f}, ratio {costs[size] / theirs:.0f}"
        print(line)
    print(f"From side 5 to side 10 the cost grows {costs[10] / costs[5]:.1f} times, and the board {271 / 61:.1f} times")


if __name__ == "__main__":
    main()
