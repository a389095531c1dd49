"""How far the engine's judgement can be trusted.

python benchmarks/bot_estimates.py [chances] [life] [concessions] [--count 100] [--side 5]

Positions come from games between levels 1 to 4, one from each game, so that they are like learners' and independent.
"""

import argparse
import random
import sys
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Bot, Position, analyse, living_stones
from blooms_learn.engine.player.matches import Estimate, played_out
from blooms_learn.engine.player.tactics import safe_turn
from tests.engine.player.composed import shut_in_blooms
from tests.engine.solver.second_opinions import fresh_positions

BANDS = (0.5, 0.65, 0.8, 0.95, 1.01)
PAIRINGS = [(1, 1), (2, 2), (3, 3), (2, 3), (3, 3), (3, 4)]
JUDGE = 5  # the level that plays positions out


def games(side):
    for seed in count():
        levels = PAIRINGS[seed % len(PAIRINGS)]
        yield played_out(Position.start(side), Bot(levels[0], 2 * seed), Bot(levels[1], 2 * seed + 1))


def open_turns(side):
    """Positions with the turn that was played, from the first two thirds of a game, where less is decided."""
    luck = random.Random(side)
    for game in games(side):
        index = luck.randrange(1, 1 + 2 * len(game.turns) // 3)
        yield game.positions[index], game.turns[index]


def chances(side, wanted):
    forecasts = []
    for seed, (position, _) in enumerate(islice(open_turns(side), wanted)):
        chance, mover_won = analyse(position).chance, played_out(position, Bot(JUDGE, seed)).winner == position.to_move
        forecasts.append((max(chance, 1 - chance), (chance > 0.5) == mover_won))
    for low, high in [*pairwise(BANDS), (BANDS[0], BANDS[-1])]:
        if band := [(chance, won) for chance, won in forecasts if low <= chance < high]:
            said, won = fmean(chance for chance, _ in band), Estimate(sum(won for _, won in band), len(band))
            print(
                f"favourite given {low:.0%} to {min(high, 1):.0%}: {len(band)} positions, said {said:.1%}, "
                f"won {won.share:.1%} ({won.interval[0]:.0%} to {won.interval[1]:.0%})"
            )


def life(side, wanted):
    living = (
        (position, living_stones(position, 1) | living_stones(position, 2)) for position in fresh_positions(1, side)
    )
    some = islice(filter(all, living), max(1, wanted // 10))
    fears = [analyse(position, 30).doomed[min(stones)] for position, stones in some]
    print(f"{len(fears)} living blooms: the highest chance of capture is {max(fears):.0%}")
    judged = [
        (analyse(position).doomed[stone], falls) for position, stone, falls in islice(shut_in_blooms(0, side), wanted)
    ]
    for falls, verb in ((True, "fall"), (False, "stand")):
        errors = [abs(doom - falls) for doom, result in judged if result == falls]
        print(f"{len(errors)} shut-in blooms that {verb}: {sum(error <= 0.25 for error in errors)} judged within 25%")


def concessions(side, wanted):
    """Each game that would be conceded on an estimate is also played on, by a stronger level against level 3."""
    early, turned, estimated, rescued = [], 0, 0, 0
    for seed, game in enumerate(islice(games(side), wanted)):
        if position := next(filter(Bot().concedes, game.positions), None):
            early.append(len(game.turns) - game.positions.index(position))
            turned += game.winner == position.to_move
        if position and safe_turn(position):
            bots = [Bot(JUDGE, seed), Bot(3, seed)][:: 1 if position.to_move == 1 else -1]
            estimated, rescued = estimated + 1, rescued + (played_out(position, *bots).winner == position.to_move)
    print(f"{len(early)} of {wanted} games would be conceded, {fmean(early):.1f} turns before their end")
    print(f"{turned} of those were then won by the player who would have conceded")
    print(f"{estimated} rest on an estimate; level {JUDGE} wins {rescued} of those against level 3")


def main():
    reports = {report.__name__: report for report in (chances, life, concessions)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", nargs="*", default=list(reports))
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--side", type=int, default=5)
    arguments = parser.parse_args()
    for name in arguments.reports:
        reports[name](arguments.side, arguments.count)


if __name__ == "__main__":
    main()
