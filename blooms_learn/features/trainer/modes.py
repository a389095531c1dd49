"""The ways to train, and the links that ask for them. Each picks the next puzzle, and says where the learner is."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from blooms_learn.course import Page
from blooms_learn.engine.answers import solutions
from blooms_learn.engine.budget import Allowance, Undecided
from blooms_learn.errors import BloomsError, nearest, quoted, whole_number
from blooms_learn.features.trainer.picker import Picker, daily_puzzle, nearest_in_difficulty
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.language import day, joined, tr
from blooms_learn.pupils.progress import Hinted, Progress, StreakPuzzle, Try
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, EASIEST, HARDEST
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.loader import PuzzleSet, find_puzzle, path_chapters, puzzle_set_from, unproven_set
from blooms_learn.puzzles.puzzle import Puzzle, tagged, transformed_puzzle
from blooms_learn.puzzles.topics import Topic, topic_named
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

SOLVES_A_LEVEL = 3  # in a streak
_MODES = ("daily", "streak", "progress", "practice", "path", "second-path", "placement")
_DIFFICULTIES = {word: level for level, name in DIFFICULTY_NAMES.items() for word in (str(level), name.lower())}


@dataclass
class Practice:
    """With neither a topic nor a difficulty, this is "next for me"."""

    topic: Topic | None = None
    difficulty: int | None = None
    _has_the_difficulty: bool = field(default=True, init=False, compare=False)

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        puzzles = library
        if self.topic and not (puzzles := list(filter(self.topic.covers, library))):
            raise BloomsError(tr('the library has no puzzles for "{topic}"', topic=self.topic.name))
        if self.difficulty:
            puzzles = nearest_in_difficulty(puzzles, self.difficulty)
            self._has_the_difficulty = puzzles[0].difficulty == self.difficulty
        return picker.for_learner(puzzles)

    @property
    def query(self) -> dict[str, object]:
        return {"mode": "practice", "theme": self.topic and self.topic.id, "difficulty": self.difficulty}

    @property
    def caption(self) -> str:
        topic = self.topic.name if self.topic else tr("Any theme")
        if not self.difficulty:
            return topic + "." if self.topic else tr("Chosen for you.")
        level = DIFFICULTY_NAMES[self.difficulty]
        if self._has_the_difficulty:
            return tr("{topic}: {difficulty}.", topic=topic, difficulty=level)
        return tr("{topic}: none is estimated as {difficulty}, so this is the nearest.", topic=topic, difficulty=level)


@dataclass
class Streak:
    """Harder and harder puzzles, with no help and one skip, until the first mistake. Leaving it only pauses it."""

    query: ClassVar = {"mode": "streak"}
    length: int = 0
    can_skip: bool = True
    over: bool = False
    waiting: StreakPuzzle | None = None  # its puzzle in hand, which is not to be got rid of by leaving

    @staticmethod
    def under_way(progress: Progress) -> "Streak":
        """The pupil's streak or, if the last has ended, a new one."""
        last = next((event for event in reversed(progress.events) if isinstance(event, StreakPuzzle)), None)
        if not last:
            return Streak()
        later = progress.since(last)
        ending = next(
            (event for event in later if isinstance(event, Try | Hinted) and event.puzzle == last.puzzle), None
        )
        if not ending:
            return Streak(last.streak, not last.skipped, waiting=last)
        has_solved = isinstance(ending, Try) and ending.result == "solved"
        return Streak(last.streak + 1, not last.skipped) if has_solved else Streak()

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        return picker.of_difficulty(library, EASIEST + self.length // SOLVES_A_LEVEL)

    @property
    def caption(self) -> str:
        if self.over:
            return tr("Your streak ended at {length}.", length=self.length)
        rules = "" if self.length else tr("No hints, one skip, and the first mistake ends it.")
        return joined(" ", (tr("Streak: {length}.", length=self.length), rules))


@dataclass
class Placement:
    """A dozen problems that find a newcomer's ratings. The pupil's tries say how far it has come."""

    query: ClassVar = {"mode": "placement"}
    caption = tr("Finding your level.")

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        return picker.for_placing(library)


@dataclass
class Daily:
    query: ClassVar = {"mode": "daily"}
    caption: str = field(default="", init=False)

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        today = picker.now.date()
        self.caption = tr("The puzzle of the day for {day}.", day=day(today, "MMMMd"))
        return daily_puzzle(library, today)


@dataclass
class Linked:
    """One puzzle, the way up that the sender of its link saw it."""

    puzzle: Puzzle
    view: int = 0
    query: ClassVar[dict[str, object]] = {}
    caption = tr("A puzzle from a link.")

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        return self.puzzle


@dataclass
class OwnFile:
    """The puzzles of a user's file in order, round and round, with those that went wrong coming back between."""

    title: str
    puzzles: tuple[Puzzle, ...]
    caveat: str = ""
    kept_as: str = ""
    first: int = 0  # the place at which to begin
    place: int = field(default=0, init=False)  # of the puzzle picked last
    _steps: int = field(default=0, init=False)

    def go_on_from(self, puzzle: Puzzle) -> None:
        self.first = self.place = self.puzzles.index(puzzle)
        self._steps = 1

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        upcoming = self.puzzles[(self.first + self._steps) % len(self.puzzles)]
        puzzle = (picker.due(self.puzzles) if self._steps else None) or upcoming
        self._steps += puzzle is upcoming
        self.place = self.puzzles.index(puzzle)
        return puzzle

    @property
    def caption(self) -> str:
        place = tr(
            "{title}: puzzle {number} of {total}.", title=self.title, number=self.place + 1, total=len(self.puzzles)
        )
        return joined(" ", (place, self.caveat))

    @property
    def query(self) -> dict[str, object]:
        return {"file": self.kept_as}


@dataclass
class OnThePath:
    """A path's problems in order, from the one at `place` or else from the first that is not solved.

    Once the path is finished, it leads on to the `second`.
    """

    place: int | None = None
    second: bool = False
    _has_begun: bool = field(default=False, init=False, compare=False)

    @property
    def chapters(self) -> list[PuzzleSet]:
        return path_chapters(self.second)

    @property
    def puzzles(self) -> list[Puzzle]:
        return [puzzle for chapter in self.chapters for puzzle in chapter.puzzles]

    @property
    def query(self) -> dict[str, object]:
        return {"mode": "second-path" if self.second else "path"}

    def go_on_from(self, puzzle: Puzzle) -> None:
        self.place, self._has_begun = self.puzzles.index(puzzle), True

    def pick(self, library: Sequence[Puzzle], picker: Picker) -> Puzzle:
        place = None if self.place is None else self.place + self._has_begun
        if place is None or place == len(self.puzzles):
            self.second = self.second or picker.has_finished(self.puzzles)
            place = self.puzzles.index(picker.first_unsolved(self.puzzles))
        self.place, self._has_begun = place, True
        return self.puzzles[place]

    @property
    def caption(self) -> str:
        place, puzzles = self.place or 0, self.puzzles
        chapter = next(chapter for chapter in self.chapters if puzzles[place] in chapter.puzzles)
        return (
            tr("The second path, {number} of {total}: {chapter}.")
            if self.second
            else tr("The path, {number} of {total}: {chapter}.")
        ).format(number=place + 1, total=len(puzzles), chapter=chapter.title)


TrainingMode = Practice | Streak | Placement | Daily | Linked | OwnFile | OnThePath
Picture = tuple[Puzzle, int]  # with its view


@dataclass(frozen=True)
class TrainerAddress:
    mode: str = ""
    theme: str = ""
    difficulty: str = ""
    file: str = ""
    puzzle: str = ""
    view: int = 0
    show: str = ""


def own_file(folder: Path, file: File, allowance: Allowance) -> OwnFile:
    """Read and prove an uploaded puzzle file. This is slow."""
    found = puzzle_set_from(file, allowance)
    puzzles = (puzzle if puzzle.id in found.unsettled else _described(puzzle, allowance) for puzzle in found.puzzles)
    title, own = found.title or file.name, tuple(dict.fromkeys(map(_with_unique_id, puzzles)))
    return OwnFile(title, own, found.caveat, keep_open(folder, File(file.name, puzzles_text(own, title))))


def _described(puzzle: Puzzle, allowance: Allowance) -> Puzzle:
    """The puzzle with the themes and difficulty that its author left out."""
    if puzzle.themes and puzzle.difficulty:
        return puzzle
    with suppress(Undecided), allowance.search() as budget:
        known = tagged(puzzle, solutions(puzzle.position, puzzle.goal, budget))
        return replace(known, themes=puzzle.themes or known.themes, difficulty=puzzle.difficulty or known.difficulty)
    return puzzle


def _with_unique_id(puzzle: Puzzle) -> Puzzle:
    """Many files will have a puzzle called "1", and progress must not take one for another."""
    digest = hashlib.sha256(repr((puzzle.id, puzzle.position, puzzle.goal)).encode()).hexdigest()
    return replace(puzzle, id=f"own-{digest[:10]}")


def puzzle_address(mode: TrainingMode, puzzle: Puzzle, view: int) -> str:
    if isinstance(mode, OwnFile):
        turned = transformed_puzzle(puzzle, BOARD_SYMMETRIES[view])
        return Page.PUZZLES.address(file=carried(File(puzzle.title or "A puzzle", puzzles_text([turned], mode.title))))
    return Page.PUZZLES.address(puzzle=puzzle.id, view=view)


def asked_for(
    address: TrainerAddress, folder: Path, library: Sequence[Puzzle], progress: Progress
) -> tuple[TrainingMode, Picture | None]:
    """The mode of an address, and the puzzle that was in hand there, if it says."""
    name, view = address.puzzle, whole_number(address.view, tr("the view"), 0, len(BOARD_SYMMETRIES) - 1)
    if kept := address.file:
        found = unproven_set(kept_open(folder, kept)[0])
        own = OwnFile(found.title, found.puzzles, kept_as=kept)
        return own, (find_puzzle(name, own.puzzles), view) if name else None
    mode = address.mode.lower()
    if mode in ("path", "second-path"):
        path = OnThePath(second=mode != "path")
        return path, (find_puzzle(name, path.puzzles), view) if name else None
    in_hand = (find_puzzle(name, library), view) if name else None
    if mode == "placement":
        return (Placement(), in_hand) if progress.placing_left else (OnThePath(), None)
    if in_hand and mode != "practice":
        return Linked(*in_hand), None
    if mode in ("daily", "streak"):
        return Daily() if mode == "daily" else Streak.under_way(progress), None
    if mode and mode not in _MODES:
        raise BloomsError(
            tr("there is no mode called {mode}; {advice}", mode=quoted(mode), advice=nearest(mode, _MODES))
        )
    theme, difficulty = address.theme, address.difficulty
    return Practice(topic_named(theme) if theme else None, _difficulty(difficulty) if difficulty else None), in_hand


def _difficulty(text: str) -> int:
    if level := _DIFFICULTIES.get(text.lower().replace("-", " ")):
        return level
    fault = tr("a difficulty is a number from {least} to {most}, not {value}")
    raise BloomsError(fault.format(least=EASIEST, most=HARDEST, value=quoted(text)))
