"""How far the opponent's winning chances and its concessions can be trusted, in games of one level against itself.

python benchmarks/bot_estimates.py [--games 60] [--side 5] [--level 3] [--seed 0]
"""

import argparse
from itertools import pairwise
from statistics import fmean, median

from blooms_learn import Bot, Position
from blooms_learn.engine.player.judgement import winning_chances
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.player.tactics import safe_turn

BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.01)


def report_chances(games):
    curves = [[winning_chances(position) for position in game.positions[:-1]] for game in games]
    forecasts = [
        (max(chance, 1 - chance), (chance > 0.5) == (game.winner == 1))
        for game, curve in zip(games, curves, strict=True)
        for chance in curve
    ]
    for low, high in pairwise(BANDS):
        if band := [(chance, won) for chance, won in forecasts if low <= chance < high]:
            said, happened = map(fmean, zip(*band, strict=True))
            print(f"favourite given {low:.0%} or more: {len(band)} positions, said {said:.1%}, won {happened:.1%}")
    print(f"Brier score {fmean((chance - won) ** 2 for chance, won in forecasts):.3f} (0.25 for always saying a half)")
    print(f"median change in a turn {median(abs(b - a) for curve in curves for a, b in pairwise(curve)):.1%}")


def report_concessions(games):
    """Each game that would be conceded on an estimate is also played on, by level 4 against level 2."""
    conceded = estimated = turned = rescued = turns_saved = 0
    for number, game in enumerate(games):
        position = next(filter(Bot().concedes, game.positions), None)
        if position:
            conceded += 1
            turns_saved += len(game.turns) - game.positions.index(position)
            turned += game.winner == position.to_move
        if position and safe_turn(position):
            estimated += 1
            bots = {position.to_move: Bot(4, number), 3 - position.to_move: Bot(2, number)}
            rescued += played_out(position, bots[1], bots[2]).winner == position.to_move
    print(f"{conceded} of {len(games)} games would be conceded, {turns_saved / max(conceded, 1):.1f} turns early")
    print(f"{turned} of those were then won by the player who would have conceded")
    print(f"{estimated} rest on an estimate; level 4 wins {rescued} of those against level 2")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"games": 60, "side": 5, "level": 3, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    arguments = parser.parse_args()
    bots = (Bot(arguments.level, arguments.seed + number) for number in range(arguments.games))
    games = [played_out(Position.start(arguments.side), bot) for bot in bots]
    report_chances(games)
    report_concessions(games)


if __name__ == "__main__":
    main()
