"""From a seed to tagged puzzles: one game through every stage, and many games on many cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product
from random import Random

from blooms_learn.engine.coach.dilemmas import DILEMMAS, Dilemma
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import played_out
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.miner.compose import composed
from blooms_learn.puzzles.miner.dilemmas import kinds_of, leads, weighed
from blooms_learn.puzzles.miner.find import FINDERS, Candidate, is_nearly_full
from blooms_learn.puzzles.miner.prove import Rejected, check_tidiness, proven
from blooms_learn.puzzles.miner.surprise import is_surprising, may_surprise
from blooms_learn.puzzles.miner.tidy import stripped, tidied
from blooms_learn.puzzles.miner.weigh import Weighed
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id, tagged
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.rules.position import DEFAULT_TARGETS, Position

JUDGED = "best"
KINDS_OF_GOAL = (*FINDERS, JUDGED)

_LEVELS = (2, 3)  # good enough to build real shapes, quick, and weak enough to leave tactics on the board
_MOST_FROM_A_GAME = 3
_SHAPES_IN_A_BATCH = 300
_GAMES_QUEUED_A_JOB = 4
_THEMES_OF_FULL_BOARDS = ("zugzwang", "one-stone")  # looking anywhere else only wastes time


@dataclass(frozen=True)
class Wanted:
    """What to look for. No `theme` or `difficulties` means any."""

    sides: Sequence[int] = (4, 5, 6)
    goals: Sequence[str] = ("capture", "count", "save", "live", "win")
    turns: Sequence[int] = (1, 2)
    theme: str | None = None
    difficulties: Sequence[int] = ()
    key_stone: bool = False
    composed: bool = False  # then a "game" is a batch of shapes
    surprising: bool = False


def puzzles_of_games(wanted: Wanted, seed: int, games: int, jobs: int) -> Generator[list[Puzzle], None, None]:
    """Each game's puzzles, in the games' order, so that the number of `jobs` makes no difference to them."""
    if jobs == 1:
        yield from (puzzles_of_game(wanted, seed, number) for number in range(games))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_become_worker)
    try:
        submitted = (pool.submit(puzzles_of_game, wanted, seed, number) for number in range(games))
        # Workers start here, and inherit the deafness: Ctrl-C reaches them too, even before they are ready.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            queue = deque(islice(submitted, jobs * _GAMES_QUEUED_A_JOB))
        finally:
            signal.signal(signal.SIGINT, handler)
        while queue:
            yield queue.popleft().result()
            queue.extend(islice(submitted, 1))
    except BrokenProcessPool:
        raise BloomsError("a worker was stopped, perhaps for lack of memory: try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def puzzles_of_game(wanted: Wanted, seed: int, number: int) -> list[Puzzle]:
    """The sides take turns, and a seed's games on one side are the same whatever else is wanted."""
    on_this_side, side = divmod(number, len(wanted.sides))
    game = f"{seed}/{on_this_side}"
    size, proven_goals = wanted.sides[side], [goal for goal in wanted.goals if goal in FINDERS]
    judged = list(_judged_puzzles(wanted, size, game))
    if not proven_goals or (wanted.theme and _dilemmas(wanted)):
        return judged
    wanted = replace(wanted, goals=proven_goals)
    return [
        *(_composed_puzzles(wanted, size, Random(game)) if wanted.composed else _tactics(wanted, size, game)),
        *judged,
    ]


def judged_puzzle(found: Weighed) -> Puzzle:
    position = found.case.position
    return tagged(Puzzle(puzzle_id(position), position, found.case.goal), found.answers)


def _dilemmas(wanted: Wanted) -> list[Dilemma]:
    if wanted.theme:
        return [dilemma for dilemma in DILEMMAS if dilemma is THEMES[wanted.theme].holds]
    return list(DILEMMAS) if JUDGED in wanted.goals else []


def _judged_puzzles(wanted: Wanted, size: int, game: str) -> Iterator[Puzzle]:
    kinds = kinds_of(_dilemmas(wanted))
    for lead in leads(played_positions(size, game), kinds, Random(game), small=wanted.composed) if kinds else ():
        with suppress(Rejected):
            puzzle = judged_puzzle(found := weighed(lead))
            if wanted.surprising and not is_surprising(Solved(puzzle.position, puzzle.goal, found.answers)):
                continue
            if not wanted.difficulties or puzzle.difficulty in wanted.difficulties:
                yield puzzle


def _tactics(wanted: Wanted, size: int, game: str) -> list[Puzzle]:
    positions = played_positions(size, game)
    puzzles: list[Puzzle] = []
    used = 0  # a tactic stays on the board for several turns, and is one puzzle however often it is seen
    for position, goal in _candidates(positions, wanted, Random(game)):
        if wanted.surprising and not may_surprise(position, goal):
            continue
        with suppress(Rejected):
            solved = proven(position, goal, wanted.key_stone)
            scene = solved.marked | solved.answers[0].placed
            if not scene & used and (puzzle := _finished(solved, wanted)):
                puzzles.append(puzzle)
                used |= scene
        if len(puzzles) == _MOST_FROM_A_GAME:
            break
    return puzzles


def _composed_puzzles(wanted: Wanted, size: int, random: Random) -> Iterator[Puzzle]:
    for _ in range(_SHAPES_IN_A_BATCH):
        kind, turns = random.choice(wanted.goals), random.choice(wanted.turns)
        with suppress(BloomsError):  # the stones may make no legal position
            for position, goal in FINDERS[kind](composed(size, kind, turns, random), turns):
                if wanted.surprising and not may_surprise(position, goal):
                    continue
                with suppress(Rejected):
                    if puzzle := _finished(proven(position, goal, wanted.key_stone), wanted):
                        yield puzzle


def _candidates(positions: list[Position], wanted: Wanted, random: Random) -> Iterator[Candidate]:
    if wanted.theme in _THEMES_OF_FULL_BOARDS:
        positions = list(filter(is_nearly_full, positions))
    searches = list(product(positions, wanted.goals, wanted.turns))
    random.shuffle(searches)
    for position, goal, turns in searches:
        yield from FINDERS[goal](position, turns)


def _finished(solved: Solved, wanted: Wanted) -> Puzzle | None:
    """The puzzle tidied and tagged, if it is then what is wanted."""
    if wanted.theme and not THEMES[wanted.theme].fits(solved):  # tidying is dear, and seldom adds a theme
        return None
    if wanted.composed:
        bare = stripped(solved)
        solved = proven(bare.position, bare.goal, wanted.key_stone)
    else:
        solved = tidied(solved, wanted.key_stone)
    check_tidiness(solved, is_bare=wanted.composed)
    if wanted.surprising and not is_surprising(solved):
        return None
    puzzle = tagged(Puzzle(puzzle_id(solved.position), solved.position, solved.goal), solved.solutions)
    has_theme = wanted.theme in puzzle.themes if wanted.theme else bool(puzzle.themes)
    return puzzle if has_theme and (not wanted.difficulties or puzzle.difficulty in wanted.difficulties) else None


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand this down
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever if the command were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def played_positions(size: int, seed: str) -> list[Position]:
    """Stage one: the positions of one game, each with its score wiped, so that a puzzle stands by its stones.

    The game goes to twice the usual target: eyes and zugzwang only come up when the board is nearly full.
    """
    random = Random(seed)
    bots = [Bot(random.choice(_LEVELS), random.getrandbits(32)) for _ in range(2)]
    game = played_out(Position.start(size, 2 * DEFAULT_TARGETS[size]), *bots)
    return [replace(position, score=(0, 0), target=DEFAULT_TARGETS[size]) for position in game.positions[1:-1]]
