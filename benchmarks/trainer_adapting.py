"""How the trainer treats simulated learners beside puzzles picked at random: on an even library, then ours."""

import sys
from pathlib import Path
from statistics import NormalDist, mean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import load_puzzles
from blooms_learn.features.trainer.modes import Placement, Practice
from blooms_learn.features.trainer.skill import skill_ratings
from blooms_learn.pupils.progress import PLACING_PROBLEMS
from blooms_learn.pupils.rating import NEWCOMER
from tests.features.trainer.simulated import Learner, RatedLearner, made_up_library, new_trainer

PUZZLES, SETTLING, SEEDS = 150, 30, range(1, 11)


def sessions(learner, library):
    return [learner.train(new_trainer(library, seed=seed), PUZZLES, seed) for seed in SEEDS]


def settled_and_new(runs):
    return [showing for run in runs for showing in run[SETTLING:] if not showing.earlier]


def returned_turned(run):
    """For each miss in the first half of a session, whether the puzzle came back as another picture."""
    return [
        any(later.original == miss.original and later.puzzle != miss.puzzle for later in run[place:])
        for place, miss in enumerate(run[: PUZZLES // 2])
        if miss.result == "failed"
    ]


def report(library):
    print("ability  mean difficulty  solved  solved if picked at random  misses that came back turned")
    for ability in (1.5, 2.5, 3.5, 4.5, 5.5):
        runs = sessions(Learner(ability), library)
        new = settled_and_new(runs)
        difficulty = mean(showing.original.difficulty for showing in new)
        solved = mean(showing.result == "solved" for showing in new)
        at_random = mean(NormalDist().cdf(ability - puzzle.difficulty) for puzzle in library)
        back = [came_back for run in runs for came_back in returned_turned(run)]
        print(f"{ability:7}  {difficulty:15.1f}  {solved:6.0%}  {at_random:26.0%}  {sum(back)} of {len(back)}")
    for label, learner in (("no weak theme", Learner(4)), ("weak at nets", Learner(4, weak_theme="net"))):
        share = mean("net" in showing.original.themes for showing in settled_and_new(sessions(learner, library)))
        print(f"Ability 4, {label}: {share:.0%} of new puzzles are nets")


def report_ratings(library):
    print("\nTrue rating  the error after placement, and after practice: mean, mean size, share within the deviation")
    for truth in (900, 1300, 1700, 2100):
        cells, places = [], []
        for mode, puzzles in ((Placement, PLACING_PROBLEMS), (Practice, PUZZLES // 2)):
            ratings = []
            for seed in SEEDS:
                RatedLearner(truth).train(trainer := new_trainer(library, mode(), seed), puzzles, seed + truth)
                ratings += [it for it in skill_ratings(trainer.store.load().tries).values() if it != NEWCOMER]
                places += [trainer.mode.place + 1] if mode is Placement else []
            errors = [rating.value - truth for rating in ratings]
            within = mean(abs(rating.value - truth) <= rating.deviation for rating in ratings)
            cells.append(f"{mean(errors):+5.0f} {mean(map(abs, errors)):4.0f} {within:4.0%}")
        print(f"{truth:11}  {'    '.join(cells)}    placed at {sorted(places)}")


if __name__ == "__main__":
    for title, puzzles in (("An even library", made_up_library(each=40)), ("The built-in library", load_puzzles())):
        print(f"\n{title}, of {len(puzzles)} puzzles")
        report(puzzles)
    report_ratings(load_puzzles())
