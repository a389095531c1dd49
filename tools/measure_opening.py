"""Play the games behind the lesson on the opening: `python -m tools.measure_opening`. It needs gcc, and ten minutes.

Level 3 plays an opening, and chooses a turn. One stone of that turn is moved to a random space of each kind that an
experiment compares, and the trainer's C plays each game out.
Eyes are counted at the end of level 3's games. Only what has no results yet is played.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice
from random import Random

from blooms_learn.engine.coach.shape import ring
from blooms_learn.engine.life.living import EYES_TO_LIVE, eyes_of
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.inputs import Array
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.player.network import WEIGHTS_FILE
from blooms_learn.engine.player.state import State
from blooms_learn.features.lessons.experiments import EXPERIMENTS, RESULTS_FILE, Experiment, key_for, results, stored
from blooms_learn.features.lessons.measurements import LEVEL
from blooms_learn.files.disk import write_whole
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from tools.training import native, weights

SIDES, GAMES, GAMES_FOR_EYES = (4, 5), 1000, 150
MORE_GAMES = {("first stone", 4): 2500}  # the rings differ by less than the usual number can show


def trials(experiment: Experiment, side: int) -> Iterator[dict[str, Position]]:
    """A position of each kind, alike but for one stone. An opening that lacks a kind is passed over."""
    for seed in count():
        luck = Random(seed)
        before, turn = _opening(side, seed, luck.choice(experiment.turns))
        (colour, _), *kept = luck.sample(turn.stones, len(turn.stones))
        free = [space for space in before.empty if all(space != taken for _, taken in kept)]
        moved = {space: before.play(Turn([(colour, space), *kept])) for space in luck.sample(free, len(free))}
        by_kind = {experiment.kind_of(after, space): after for space, after in moved.items()}
        if by_kind.keys() >= set(experiment.kinds):
            yield {kind: by_kind[kind] for kind in experiment.kinds}


@cache
def _opening(side: int, seed: int, number: int) -> tuple[Position, Turn]:
    """Turn `number` of a game, and the position before it."""
    before = Position.start(side) if number == 1 else Position.play(*_opening(side, seed, number - 1))
    return before, Bot(LEVEL, seed).choose(before)


def measured(experiment: Experiment, side: int, games: int) -> dict[str, list[int]]:
    """For each kind, the games that were won and those that were played."""
    wins = dict.fromkeys(experiment.kinds, 0)
    for seed, trial in enumerate(islice(trials(experiment, side), games)):
        for kind, position in trial.items():
            wins[kind] += not native.mover_wins(_weights(), State.of(position), seed)
    return {kind: [won, games] for kind, won in wins.items()}


def eyes_counted(side: int, games: int) -> dict[str, list[int]]:
    """Of the eyes that living blooms have as a game ends, those that touch the edge."""
    ends = (played_out(Position.start(side), Bot(LEVEL, seed)).position for seed in range(games))
    by_bloom = (eyes_of(end, bloom[0]) for end in ends for bloom in end.blooms)
    eyes = [eye for found in by_bloom if len(found) >= EYES_TO_LIVE for eye in found]
    return {"On the edge": [sum(any(ring(side, space) == 1 for space in eye) for eye in eyes), len(eyes)]}


@cache
def _weights() -> Array:
    return weights.read(WEIGHTS_FILE)


def _keep(found: dict[str, dict[str, list[int]]]) -> None:
    lines = (f"{json.dumps(key)}: {json.dumps(kinds)}" for key, kinds in sorted(found.items()))
    write_whole(RESULTS_FILE, "{\n" + ",\n".join(lines) + "\n}\n")
    stored.cache_clear()


def _report(name: str, side: int, measure: Callable[[], dict[str, list[int]]]) -> None:
    if (key := key_for(name, side)) not in stored():
        _keep(stored() | {key: measure()})
    shares = (f"{kind} {won.share:.0%}" for kind, won in results(name, side).items())
    print(f"{key}: {', '.join(shares)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="play every game again, as for new weights")
    if parser.parse_args().afresh:
        _keep({})
    for side in SIDES:
        _report("eyes", side, partial(eyes_counted, side, GAMES_FOR_EYES))
        for name, experiment in EXPERIMENTS.items():
            _report(name, side, partial(measured, experiment, side, MORE_GAMES.get((name, side), GAMES)))


if __name__ == "__main__":
    main()
