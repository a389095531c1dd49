"""How often a wrong answer to a puzzle of judgement is told which bloom it cost, and how long its verdict takes.

The answer is the likeliest turn of the wrong plan, as a learner who misjudged the dilemma would play it.
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random

from blooms_learn import Best, analyse, load_puzzles
from blooms_learn.engine.coach.dilemmas import dilemma_of
from blooms_learn.engine.coach.facts import Fate, Loss, Result
from blooms_learn.puzzles.miner.weigh import Case, lead_in


def kind_of(verdict):
    if fate := next((fact for fact in verdict.facts if isinstance(fact, Fate)), None):
        return f"a bloom {fate.change.name.lower()}, {'by force' if fate.is_forced else 'by estimate'}"
    is_proven = verdict.facts[0].wins or any(isinstance(fact, Result) for fact in verdict.facts)
    assert is_proven or isinstance(verdict.facts[-1], Loss)
    return "the game, by proof" if is_proven else "only the loss"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--words", action="store_true", help="print each reason")
    options = parser.parse_args()
    kinds, seconds = Counter(), []
    for puzzle in Random(1).sample([each for each in load_puzzles() if isinstance(each.goal, Best)], options.count):
        turn = lead_in(Case(puzzle.position, *dilemma_of(puzzle.position, puzzle.goal.marked))).rivals[0]
        analyse(puzzle.position)
        began = time.process_time()
        verdict = puzzle.check(turn)
        seconds.append(time.process_time() - began)
        kinds["accepted" if verdict.correct else kind_of(verdict)] += 1
        if options.words:
            print(f"{puzzle.id} {turn}: {verdict.reason}")
    for kind, count in kinds.most_common():
        print(f"{count:5} x {kind}")
    print(f"Once the position is analysed: median {statistics.median(seconds):.2f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
