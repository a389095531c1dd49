"""Make the data behind questions of judgement: `python -m tools.prepare_judgement [sift | mine | finish | game]`.

Run the first three after the weights or the search change. Each saves as it goes, and several may run at once.
`sift` withdraws the library's puzzles that no longer have a point. `mine` fills the library up again.
`finish` prepares the positions of lessons and slides, and drops those that nothing uses.
`game` prints a new game for a lesson to have guessed: the prepared best turns, against level 5, until it is decided.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import gettempdir

from filelock import FileLock

from blooms_learn.course import course, lesson_files
from blooms_learn.engine.coach.dilemmas import DILEMMAS, SAVE_OR_LET_GO
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.player.analysis import Analysis, analyse, with_ratings
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.prepared import PREPARED_FILE, key_of, prepared_lines, weights_digest, written
from blooms_learn.engine.player.thorough import broad_analysis, first_look, thorough_analysis
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.shelf import READY, Shelf
from blooms_learn.features.lessons.script import course_steps, run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.paper.answers import answers_in_words
from blooms_learn.files.disk import write_whole
from blooms_learn.host import data_folder, shipped_folder
from blooms_learn.puzzles.difficulty import FEW_STONES
from blooms_learn.puzzles.file import append_puzzle, puzzles_text
from blooms_learn.puzzles.loader import WITHDRAWN_FILE, load_puzzles
from blooms_learn.puzzles.miner.dilemmas import Kind, kinds_of, leads, weighed
from blooms_learn.puzzles.miner.pipeline import judged_puzzle, played_positions
from blooms_learn.puzzles.miner.prove import Flaw, Rejected
from blooms_learn.puzzles.miner.weigh import Case, Weighed
from blooms_learn.puzzles.puzzle import Puzzle, tagged
from blooms_learn.puzzles.table import trusted_puzzle
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.symmetry import standard_view

_OPPONENT, _DECIDED = 5, 0.985  # past this chance the opponent concedes, since what follows is long and dull
_SIDE = 4  # on a larger board, a bloom of a few stones seldom decides the game
_SMALL_ONES = {(0, True): 20, (0, False): 42, (1, False): 62}  # save or let go, by the right plan and the stake's owner
_EACH_PLAN = {SAVE_OR_LET_GO: 118}
_EACH_PLAN_OF_OTHERS = 17
_LONGEST_KEY = 200  # characters, on a worksheet
_lock = FileLock(Path(gettempdir(), "blooms-judgement.lock"))


def sift(part: int, parts: int) -> None:
    for file, puzzle in list(_judged()):
        if sum(puzzle.id.encode()) % parts != part:
            continue
        try:
            case = Case.of(puzzle.position, Best(puzzle.goal.marked))
            if not (is_prepared := key_of(puzzle.position) in prepared_lines()):
                _check_at_a_first_look(case)
            found = Weighed(case, analyse(case.position)) if is_prepared else Weighed.thoroughly(case)
            found.check()
            _check_the_key(found)
        except Rejected as refusal:
            _replace(file, puzzle, None)
            print(f"{puzzle.id}: withdrawn, since {refusal}", flush=True)
        else:
            _keep(found.analysis)
            _replace(file, puzzle, tagged(puzzle, found.answers))
            print(f"{puzzle.id}: kept", flush=True)


def _check_at_a_first_look(case: Case) -> None:
    """Most fail on this, which takes a tenth of the time."""
    first, view = first_look(case.position), standard_view(case.position)
    ratings = (each.seen_in(view, case.position.size) for each in first.turns)
    found = Weighed(case, with_ratings(case.position, {each.turn: each for each in ratings}))
    if not all(map(found.shows_why, found.rivals)):
        raise Rejected(Flaw.NO_REASON)


def _check_the_key(found: Weighed) -> None:
    if len(answers_in_words(found.case.position, found.answers)) >= _LONGEST_KEY:
        raise Rejected(Flaw.SEVERAL_IDEAS)


def mine(seed: int) -> None:
    stock = _Stock()
    for number in count():
        if not (wanted := stock.wanted()):
            return
        game, used = f"{seed}/{number}", set[str]()
        for lead in leads(played_positions(_SIDE, game), wanted, Random(game), small=True):
            if used.isdisjoint(lead.stake.stones):
                with suppress(Rejected):
                    puzzle = judged_puzzle(found := weighed(lead))
                    _check_the_key(found)
                    used |= set(lead.stake.stones)
                    if puzzle.id not in stock.kinds:
                        _keep(found.analysis)
                        with _lock:
                            append_puzzle(shipped_folder("puzzles") / "judgement" / f"{puzzle.themes[0]}.toml", puzzle)
                        print(f"{game}: {puzzle.id}, {lead.kind.dilemma.plans[lead.kind.right]}", flush=True)


def finish() -> None:
    positions = [position for position, _ in course_questions()]
    positions += [puzzle.position for puzzle in load_puzzles() if isinstance(puzzle.goal, Best)]
    for position in positions:
        if key_of(position) not in prepared_lines():
            try:
                _keep(thorough_analysis(position))
            except BloomsError as refusal:
                raise SystemExit(f"{position!r} cannot be prepared: {refusal}") from None
    for position in (guessed := guessed_positions()):
        _prepare_broadly(position)
    with _lock:
        _write({key: prepared_lines()[key] for key in map(key_of, [*positions, *guessed])})


def game_to_guess(side: int, player: int, seed: int) -> Game:
    """The turns of `player` are the ones to be guessed."""
    game = Game(Position.start(side))
    while not game.winner:
        if game.position.to_move == player:
            if _is_rare(game.position):
                _prepare_broadly(game.position)
            best = analyse(game.position).turns[0]
            game = game.play(best.turn)
            if best.chance >= _DECIDED and not game.winner:
                return game.concede()
        else:
            game = game.play(Bot(_OPPONENT, seed).choose(game.position))
    return game


def _is_rare(position: Position) -> bool:
    """The first two positions come up in many games, where every turn deserves the usual search."""
    return len(position.stones) > 1


def _prepare_broadly(position: Position) -> None:
    if key_of(position) not in prepared_lines():
        _keep(broad_analysis(position))


def guessed_positions() -> list[Position]:
    games = (step for lesson in course() for step in course_steps(lesson) if isinstance(step, GuessGame))
    return [position for step in games for position in step.positions_asked if _is_rare(position)]


def course_questions() -> Iterator[tuple[Position, Best]]:
    """Where a lesson or a ready slide asks for the best turn."""
    steps = (step for path in lesson_files() for step in steps_of(run_lesson(path)))
    asked = [(step.position, step.goal) for step in steps if isinstance(step, Solve)]
    slides = (slide.showing(0) for name in READY for slide in Shelf(data_folder()).open(name).slides)
    for position, goal in (*asked, *((slide.position, slide.step.goal) for slide in slides)):
        if isinstance(goal, Best):
            yield position, goal


class _Stock:
    """The library's prepared puzzles, each with its kind and whether it is small, as other runs add to them too."""

    def __init__(self) -> None:
        self.kinds: dict[str, tuple[Kind, bool] | None] = dict.fromkeys(WITHDRAWN_FILE.read_text("ascii").split())
        self._seen: object = None

    def wanted(self) -> list[Kind]:
        """The scarcest first."""
        if self._seen != (stamp := PREPARED_FILE.stat().st_size):
            self._seen = stamp
            prepared_lines.cache_clear()
            new = (it for _, it in _judged() if it.id not in self.kinds and key_of(it.position) in prepared_lines())
            self.kinds |= {puzzle.id: _kind_of(puzzle) for puzzle in new}
        known = list(filter(None, self.kinds.values()))
        plans, small = Counter(kind[:2] for kind, _ in known), Counter(kind for kind, is_small in known if is_small)

        def filled(kind: Kind) -> float:
            share = plans[kind[:2]] / _EACH_PLAN.get(kind.dilemma, _EACH_PLAN_OF_OTHERS)
            least = _SMALL_ONES.get(kind[1:]) if kind.dilemma is SAVE_OR_LET_GO else None
            return min(share, small[kind] / least) if least else share

        return sorted((kind for kind in kinds_of(DILEMMAS) if filled(kind) < 1), key=filled)


def _kind_of(puzzle: Puzzle) -> tuple[Kind, bool]:
    found = Weighed(Case.of(puzzle.position, Best(puzzle.goal.marked)), analyse(puzzle.position))
    stake = len(puzzle.position.stones) <= FEW_STONES and stake_of(puzzle.position, found.answers[:1])
    return Kind(found.case.dilemma, found.right, bool(stake and stake.is_own)), bool(stake)


def _judged() -> Iterator[tuple[Path, Puzzle]]:
    """As the files stand now."""
    files = sorted(shipped_folder("puzzles").rglob("*.toml"))
    for file in (file for file in files if file.parent.name in ("judgement", "path")):
        yield from ((file, puzzle) for puzzle in _read(file)[1] if isinstance(puzzle.goal, Best))


def _read(file: Path) -> tuple[str, list[Puzzle]]:
    table = tomllib.loads(file.read_text("utf-8"))
    return table.get("title", ""), list(map(trusted_puzzle, table.get("puzzle", [])))


def _replace(file: Path, old: Puzzle, new: Puzzle | None) -> None:
    with _lock:
        title, puzzles = _read(file)
        write_whole(file, puzzles_text(filter(None, (new if it == old else it for it in puzzles)), title))
        if not new:
            write_whole(WITHDRAWN_FILE, "\n".join(sorted([*WITHDRAWN_FILE.read_text("ascii").split(), old.id])) + "\n")


def _keep(analysis: Analysis) -> None:
    with _lock:
        prepared_lines.cache_clear()
        _write(prepared_lines() | {key_of(analysis.position): written(analysis.ratings.values())})


def _write(lines: dict[str, str]) -> None:
    write_whole(PREPARED_FILE, "\n".join([weights_digest(), *map(" ".join, sorted(lines.items())), ""]))
    prepared_lines.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("sift", "mine", "finish", "game"))
    parser.add_argument("--seed", type=int, default=0, help="for mine and game: give each run its own")
    parser.add_argument("--side", type=int, default=_SIDE, help="for game")
    parser.add_argument("--player", type=int, choices=(1, 2), default=1, help="for game: whose turns are guessed")
    parser.add_argument("--part", type=int, nargs=2, default=(0, 1), metavar=("K", "N"), help="for sift; K from 0")
    options = parser.parse_args()
    if options.job == "game":
        print(*game_to_guess(options.side, options.player, options.seed).turns, sep=" / ")
    else:
        {"sift": lambda: sift(*options.part), "mine": lambda: mine(options.seed), "finish": finish}[options.job]()


if __name__ == "__main__":
    main()
