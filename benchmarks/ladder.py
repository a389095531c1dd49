"""What each level of the computer, and a head start, are worth on the Elo scale. `pupils/ladder.py` holds the result.

python benchmarks/ladder.py                          # fit the games in ladder_results.json, and print every match
python benchmarks/ladder.py 3:2+12 6:5+9 --games 40  # first bring these matches up to 40 games

In "3:2+12", level 3 gives level 2 a head start of 12 points. Openings are as in bot_matches.py, and nobody concedes.
Each result is kept at once, so a run can be stopped and taken up again. Delete the file when a level's play changes.
"""

import argparse
import json
import re
import sys
from dataclasses import replace
from math import log
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.bot_matches import opening
from blooms_learn import Bot, Position
from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.engine.player.matches import DEVIATIONS, Estimate, played_out

RESULTS = Path(__file__).with_name("ladder_results.json")  # by side and match: the giver's wins, and the games
ELO = 400 / log(10)  # for each unit of the logarithm of the odds


def parsed(match):
    if not (found := re.fullmatch(r"([1-6]):([1-6])\+(\d+)", match)):
        sys.exit(f"{match} is not a match such as 3:2+12")
    return tuple(map(int, found.groups()))


def giver_wins(match, side, number):
    giver, taker, points = parsed(match)
    order = -1 if number % 2 else 1
    start = replace(opening(side, 1000 * points + number // 2), score=(0, points)[::order])
    return played_out(start, *[Bot(giver, 2 * number), Bot(taker, 2 * number + 1)][::order]).winner == 1 + number % 2


def play(results, match, side, games):
    tally = results.setdefault(str(side), {}).setdefault(match, [0, 0])
    while tally[1] < games:
        tally[:] = tally[0] + giver_wins(match, side, tally[1]), tally[1] + 1
        RESULTS.write_text(json.dumps(results, sort_keys=True).replace("], ", "],\n").replace("}, ", "},\n") + "\n")


def terms(match, side):
    """The giver's advantage is these times the unknowns: each level's rating above level 1, then a head start's worth.

    That worth is for each halving of the stones that the taker needs.
    """
    (giver, taker, points), target = parsed(match), Position.start(side).target
    return [*((level == giver) - (level == taker) for level in LEVELS[1:]), np.log2(1 - points / target)]


def fitted(tallies, side):
    """The likeliest unknowns in Elo, the reach of their 95% intervals, and each match's expected share of wins."""
    rows, (wins, games) = np.array([terms(match, side) for match in tallies]), np.array(list(tallies.values())).T
    unknowns = np.zeros(rows.shape[1])
    for _ in range(30):  # Newton's method
        shares = 1 / (1 + np.exp(-rows @ unknowns))
        covariance = np.linalg.pinv(rows.T * (games * shares * (1 - shares)) @ rows)
        unknowns += covariance @ rows.T @ (wins - games * shares)
    return ELO * unknowns, ELO * DEVIATIONS * np.sqrt(covariance.diagonal().clip(0)), shares


def report(tallies, side):
    unknowns, reaches, shares = fitted(tallies, side)
    print(f"Side {side}, {sum(games for _, games in tallies.values())} games")
    names = [*(f"level {level} above level 1" for level in LEVELS[1:]), "halving the stones needed"]
    for name, value, reach in zip(names, unknowns, reaches, strict=True):
        print(f"  {name}: {value:.0f} +- {reach:.0f}" if reach > 1 else f"  {name}: not measured")
    for match, share in sorted(zip(tallies, shares, strict=True), key=lambda it: parsed(it[0])):
        (wins, games), (low, high) = tallies[match], Estimate(*tallies[match]).interval
        print(f"  {match}: won {wins} of {games}, fitted {share:.0%}{'' if low <= share <= high else ', which misses'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("matches", nargs="*")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--side", type=int, default=5)
    options = parser.parse_args()
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for match in options.matches:
        play(results, match, options.side, options.games)
    for side, tallies in results.items():
        report(tallies, int(side))


if __name__ == "__main__":
    main()
