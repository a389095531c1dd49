"""Work out the atlas afresh: `python -m tools.make_atlas`."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from functools import cache

from blooms_learn.engine.life.atlas import ATLAS_FILE, EyeSet
from blooms_learn.engine.life.eye_game import ATTACKER, DEFENDER, NEVER, RED, EyeGame, Placement
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, EyeShape, border, is_ring, standard_form
from blooms_learn.files.disk import write_whole


def eye_sets(spaces: int, smallest: EyeShape = ()) -> Iterator[tuple[EyeShape, ...]]:
    """Every set of eyes with `spaces` in all, in standard form and order, and without rings."""
    if not spaces:
        yield ()
    for size in range(1, spaces + 1):
        for shape in _shapes(size):
            if (size, shape) >= (len(smallest), smallest) and not is_ring(shape):
                yield from ((shape, *rest) for rest in eye_sets(spaces - size, shape))


@cache
def _shapes(size: int) -> list[EyeShape]:
    if size == 1:
        return [((0, 0),)]
    return sorted({standard_form((*shape, cell)) for shape in _shapes(size - 1) for cell in border(shape)})


def worked_out(eyes: tuple[EyeShape, ...]) -> EyeSet:
    game = EyeGame(eyes)
    start = game.empty
    kills = [turn for turn in game.placements(start, ATTACKER) if game.turns_to_fall(start, ATTACKER, turn) != NEVER]
    lives = [turn for turn in game.placements(start, DEFENDER) if game.turns_to_fall(start, DEFENDER, turn) == NEVER]
    if not kills or not lives:
        return EyeSet(eyes, "dead" if kills else "alive")
    vital_points = _spaces_of_shortest(kills)
    if vital_points != _spaces_of_shortest(lives):
        raise RuntimeError(f"the two sides have different vital points in {eyes}, which an entry cannot say")
    joining = tuple(space for space in vital_points if len(lives[0]) == 1 and ((RED, space),) not in lives)
    return EyeSet(eyes, "unsettled", vital_points, len(kills[0]), len(lives[0]), joining)


def _spaces_of_shortest(turns: list[Placement]) -> tuple[int, ...]:
    return tuple(sorted({space for turn in turns if len(turn) == len(turns[0]) for _, space in turn}))


def main() -> None:
    entries = [worked_out(eyes) for spaces in range(1, MOST_SPACES + 1) for eyes in eye_sets(spaces)]
    write_whole(ATLAS_FILE, "".join(json.dumps(astuple(entry), separators=(",", ":")) + "\n" for entry in entries))
    print(f"Wrote {len(entries)} entries to {ATLAS_FILE}")


if __name__ == "__main__":
    main()
