"""`blooms-learn mine`: find new puzzles in games that the computer plays, or in shapes that it makes up."""

import argparse
import os
import secrets
from contextlib import closing

from tqdm import tqdm

from blooms_learn.engine.solver.goals import MOST_TURNS
from blooms_learn.errors import whole_number
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.file import MOST_PUZZLES
from blooms_learn.puzzles.miner.collect import MinedFile
from blooms_learn.puzzles.miner.pipeline import KINDS_OF_GOAL, Wanted, puzzles_of_games
from blooms_learn.puzzles.themes import THEMES, theme_named
from blooms_learn.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from blooms_learn.rules.words import counted

_GAMES_FOR_EACH_PUZZLE = 100
_MOST_JOBS = 60  # Windows can wait on no more


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Wanted()
    add("-o", "--output", default="mined.toml", metavar="FILE", help="the puzzle file to add to (default: %(default)s)")
    add("--count", type=int, default=20, metavar="N", help="how many new puzzles to find (default: %(default)s)")
    add("--seed", type=int, metavar="N", help="the same seed finds the same puzzles (default: one at random)")
    add("--games", type=int, metavar="N", help=f"give up after N games (default: {_GAMES_FOR_EACH_PUZZLE} a puzzle)")
    add("--jobs", type=int, metavar="N", help="how many cores to use (default: all)")
    sides, turns = range(SMALLEST_SIDE, LARGEST_SIDE + 1), range(1, MOST_TURNS + 1)
    add("--size", nargs="+", type=int, choices=sides, default=usual.sides, metavar="N", help="sides (default: 4 5 6)")
    add(
        "--goal",
        nargs="+",
        type=str.lower,
        choices=KINDS_OF_GOAL,
        default=usual.goals,
        help="count: capture so many stones",
    )
    add("--turns", nargs="+", type=int, choices=turns, default=usual.turns, help="default: 1 2; 3 is far slower")
    add("--difficulty", nargs="+", type=int, choices=DIFFICULTY_NAMES, default=(), help="only these estimates")
    add("--theme", metavar="ID", help=f"only this theme: {', '.join(THEMES)}")
    add("--key-stone", action="store_true", help="find puzzles where one stone is the answer and the second is free")
    add("--compose", action="store_true", help="sift small shapes instead of games, and leave no stone that is spare")
    add("--surprising", action="store_true", help="only puzzles in which the 20 nearest and 20 likeliest turns fail")


def run(arguments: argparse.Namespace) -> int:
    count = whole_number(arguments.count, "--count", 1, MOST_PUZZLES)
    games = count * _GAMES_FOR_EACH_PUZZLE if arguments.games is None else whole_number(arguments.games, "--games", 1)
    jobs = _cores() if arguments.jobs is None else whole_number(arguments.jobs, "--jobs", 1, _MOST_JOBS)
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    theme = None if arguments.theme is None else theme_named(arguments.theme).id
    asked = arguments.size, arguments.goal, arguments.turns, theme, arguments.difficulty
    wanted = Wanted(*asked, key_stone=arguments.key_stone, composed=arguments.compose, surprising=arguments.surprising)
    collection, played = MinedFile(arguments.output), 0
    try:
        with (
            tqdm(total=count, unit="puzzle", desc="Mining") as bar,
            closing(puzzles_of_games(wanted, seed, games, jobs)) as results,
        ):
            for puzzles in results:
                played += 1
                bar.set_postfix(games=played, refresh=False)
                bar.update(sum(collection.add(puzzle) for puzzle in puzzles if collection.added < count))
                if collection.added == count:
                    return 0
    finally:  # on Ctrl-C too: every puzzle found is in the file already
        found = counted(collection.added, "new puzzle")
        print(f"Added {found} to {arguments.output}, from {counted(played, 'game')} with --seed {seed}.")
    print(f"That is fewer than {count}: allow more --games, or ask for less in particular.")
    return 0 if collection.added else 1


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_JOBS)
