"""Replace each easy puzzle that has a cluttered board by the same puzzle, stripped bare, under a new id.

The old one keeps its id and its board, for links and saved work, but is no longer offered.
"""

from contextlib import suppress

from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.solver.goals import Best, Unlimited
from blooms_learn.host import shipped_folder
from blooms_learn.puzzles.difficulty import FEW_STONES
from blooms_learn.puzzles.file import append_puzzle
from blooms_learn.puzzles.loader import REPLACED_FILE, load_puzzles, without_replaced
from blooms_learn.puzzles.miner.collect import shape_of
from blooms_learn.puzzles.miner.prove import Rejected, check_tidiness, proven
from blooms_learn.puzzles.miner.tidy import stripped, without_a_spare_stone
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id, tagged

_EASY = (1, 2)


def is_cluttered(puzzle: Puzzle) -> bool:
    """Easy, with many stones that it does not all need. A siege needs its walls, and judgement the whole board."""
    is_busy = puzzle.difficulty in _EASY and len(puzzle.position.stones) > FEW_STONES
    return is_busy and not isinstance(puzzle.goal, Best | Unlimited) and any(without_a_spare_stone(_solved(puzzle)))


def bare_twin(puzzle: Puzzle) -> Puzzle | None:
    with suppress(Rejected):
        bare = stripped(_solved(puzzle))
        bare = proven(bare.position, bare.goal, key_stone=len(bare.solutions) > 2)
        check_tidiness(bare, is_bare=True)
        return tagged(Puzzle(puzzle_id(bare.position), bare.position, bare.goal), bare.solutions)
    return None


def _solved(puzzle: Puzzle) -> Solved:
    return Solved(puzzle.position, puzzle.goal, puzzle.solutions())


def main() -> None:
    offered = without_replaced(load_puzzles())
    cluttered, added = list(filter(is_cluttered, offered)), 0
    ids, shapes = {puzzle.id for puzzle in load_puzzles()}, {shape_of(it) for it in set(offered) - set(cluttered)}
    for puzzle in cluttered:
        twin = bare_twin(puzzle)
        if twin and twin.themes and twin.difficulty in _EASY and twin.id not in ids and shape_of(twin) not in shapes:
            append_puzzle(shipped_folder("puzzles") / "stripped.toml", twin)
            ids.add(twin.id)
            shapes.add(shape_of(twin))
            added += 1
    replaced = [*REPLACED_FILE.read_text("ascii").split(), *(puzzle.id for puzzle in cluttered)]
    REPLACED_FILE.write_text("".join(f"{name}\n" for name in sorted(replaced)), "ascii")
    print(f"{len(cluttered)} were cluttered. Of those, {added} are new, sound and easy when bare.")


if __name__ == "__main__":
    main()
