"""How long a review and teaching mode's check take, and whether the review's estimates hold when played out.

The games are between the computer's three lowest levels, which make a learner's kinds of mistake.
"""

import argparse
import statistics
import time
from collections import Counter

from blooms_learn import Bot, Position, review_game
from blooms_learn.engine.coach.blunders import blunder
from blooms_learn.engine.coach.review import reviewing
from blooms_learn.engine.player.matches import played_out

LEVELS = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 1)]
PLAY_OUT_LEVEL = 4


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def first_stage(game):
    return next(reviewing(game, (1, 2)))


def share_won(moment, turn, play_outs):
    after = moment.position.play(turn)
    winners = [played_out(after, Bot(PLAY_OUT_LEVEL, seed)).winner for seed in range(play_outs)]
    return winners.count(moment.player) / play_outs


def report_advice(moments, play_outs):
    shares = [[share_won(moment, turn, play_outs) for turn in (moment.better, moment.turn)] for moment in moments]
    better, played = map(statistics.mean, zip(*shares, strict=True))
    error = statistics.stdev(first - second for first, second in shares) / len(shares) ** 0.5
    print(
        f"{len(moments)} estimated remarks, each played out {play_outs} times both ways: {better:.0%} won after "
        f"the better turn, {played:.0%} after the turn played (standard error of the difference {error:.0%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--size", type=int, default=5)
    parser.add_argument("--play-outs", type=int, default=4, help="0 leaves them out")
    options = parser.parse_args()
    start = Position.start(options.size)
    games = [
        played_out(start, *(Bot(level, seed) for level in LEVELS[seed % len(LEVELS)])) for seed in range(options.games)
    ]

    first = max(timed(first_stage, game)[1] for game in games)
    reviews, seconds = zip(*(timed(review_game, game) for game in games), strict=True)
    print(f"{len(games)} games on side {options.size}, of up to {max(len(game.turns) for game in games)} turns")
    print(f"Review: median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s of CPU")
    print(f"First results: after {first:.2f} s at most")
    moments = [moment for review in reviews for moment in review.moments]
    for idea, count in Counter(moment.idea for moment in moments).most_common():
        print(f"{count:5} x {idea}")

    turns = [pair for game in games for pair in zip(game.positions, game.turns, strict=False)][::5]
    warnings, seconds = zip(*(timed(blunder, *pair) for pair in turns), strict=True)
    print(
        f"Teaching mode: warns of {sum(map(bool, warnings))} of {len(turns)} turns; "
        f"median {1000 * statistics.median(seconds):.0f} ms, longest {max(seconds):.1f} s"
    )
    advice = [moment for moment in moments if not moment.remark.goal]
    if options.play_outs and len(advice) > 1:
        report_advice(advice, options.play_outs)


if __name__ == "__main__":
    main()
