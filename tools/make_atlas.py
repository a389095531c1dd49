"""Work out the atlas afresh: `python -m tools.make_atlas`."""

import json
from dataclasses import astuple

from blooms_learn.engine.life.atlas import ATLAS_FILE, EyeSet
from blooms_learn.engine.life.eye_game import ATTACKER, DEFENDER, NEVER, EyeGame, Placement
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, EyeShape, eye_sets
from blooms_learn.files.disk import write_whole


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
    return EyeSet(eyes, "unsettled", vital_points, len(kills[0]), len(lives[0]))


def _spaces_of_shortest(turns: list[Placement]) -> tuple[int, ...]:
    return tuple(sorted({space for turn in turns if len(turn) == len(turns[0]) for _, space in turn}))


def main() -> None:
    entries = [worked_out(eyes) for spaces in range(1, MOST_SPACES + 1) for eyes in eye_sets(spaces)]
    write_whole(ATLAS_FILE, "".join(json.dumps(astuple(entry), separators=(",", ":")) + "\n" for entry in entries))
    print(f"Wrote {len(entries)} entries to {ATLAS_FILE}")


if __name__ == "__main__":
    main()
