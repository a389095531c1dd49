"""Matches between the opponent's levels, against release 10ff7d9's, and against the referee's plain UCT.

python benchmarks/bot_matches.py                      # every match in docs/figures.md on side 5
python benchmarks/bot_matches.py 6:old6 --games 40 --side 6 --gives 10

Level 3 plays the first three turns, since levels that search would repeat a few games, turned or reflected. Each such
opening is played from both sides, to the target. "old5" is level 5 of that release, from this repository's history.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Bot, Position
from blooms_learn.engine.player.matches import MatchResult, played_out
from tests.support.cases import REFEREE, referee, unpack_release

PLAYOUTS = 10_000
GAMES = {"1:old1": 200, "2:old2": 200, "3:old3": 200, "4:old4": 200, "5:old5": 60, "6:old6": 100}
GAMES |= {"2:1": 100, "3:2": 100, "4:3": 60, "5:4": 40}
OLD_PLAYER = """
import sys, time
from blooms_learn import Bot, Position
for line in sys.stdin:
    began = time.process_time()
    print(eval(line), time.process_time() - began, sep=",", flush=True)
"""


class Contestant:
    """A level such as "6" or "old5", or "uct". It keeps the processor time of each of its turns."""

    def __init__(self, name, cleaning):
        self.name, self.seconds, self.seed = name, [], 0
        self.native = referee().Native() if name == "uct" else None
        self.old = cleaning.enter_context(old_release(cleaning)) if name.startswith("old") else None

    def __call__(self, position):
        began = time.process_time()
        if self.old:
            print(f"Bot({self.name[3:]}, {self.seed}).choose({position!r})", file=self.old.stdin, flush=True)
            turn, seconds = self.old.stdout.readline().split(",")
            began -= float(seconds)
        elif self.native:
            cells = position.diagram(compact=True).replace("/", "")
            state = referee().State(position.size, position.target, cells, position.to_move - 1, position.score)
            turn = state.name(self.native.move(state, PLAYOUTS, 1000 * self.seed + cells.count(".")))
        else:
            turn = Bot(int(self.name), self.seed).choose(position)
        self.seconds.append(time.process_time() - began)
        return turn

    def __str__(self):
        return f"{self.name} took {sum(self.seconds) / len(self.seconds):.3f} s a turn, at most {max(self.seconds):.2f}"


def old_release(cleaning):
    folder = cleaning.enter_context(tempfile.TemporaryDirectory())
    unpack_release(folder, "10ff7d9")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", OLD_PLAYER], cwd=folder, **pipes)


def opening(side, seed):
    position = Position.start(side)
    for _ in range(3):
        position = position.play(Bot(3, seed).choose(position))
    return position


def match(pairing, games, options):
    names, played = tuple(pairing.split(":")), []
    with ExitStack() as cleaning:
        challenger, holder = (Contestant(name, cleaning) for name in names)
        for number in range(games):
            challenger.seed, holder.seed = 2 * (options.seed + number), 2 * (options.seed + number) + 1
            order = -1 if number % 2 else 1
            start = opening(options.side, (options.seed + number) // 2)
            start = replace(start, score=(0, options.gives)[::order])
            played.append(played_out(start, *[challenger, holder][::order]))
            result = MatchResult(names, tuple(played))
            print(f"{pairing}: {result.wins[0]} of {len(played)}", end="\r", file=sys.stderr, flush=True)
    return f"Side {options.side}, giving {options.gives}: {result} {challenger}; {holder}."


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairings", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int)
    parser.add_argument("--side", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--gives", type=int, default=0, help="points with which the second named starts")
    options = parser.parse_args()
    for pairing in options.pairings:
        if "uct" in pairing and not REFEREE.exists():
            print(f"{pairing}: skipped, as ../shared/referee is not beside this checkout")
        else:
            print(match(pairing, options.games or GAMES.get(pairing, 40), options), flush=True)


if __name__ == "__main__":
    main()
