"""One pupil at their homework. Each turn is kept as it is played, before the engine has judged it."""

from collections.abc import Callable
from dataclasses import replace

from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn, TriedLine, hand_in_file
from blooms_learn.features.homework.mark import Mark, Marker, next_undone
from blooms_learn.files.disk import File
from blooms_learn.language import tr
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.turn import Turn


class Sitting:
    """`trouble` is what the pupil should know about the saving of their tries, which is done by `store`."""

    def __init__(
        self,
        homework: Homework,
        hand_in: HandIn,
        store: Callable[[Homework, HandIn], tuple[HandIn, str]],
        marker: Marker | None = None,
    ) -> None:
        self.homework, self.number, self._store = homework, 1, store
        self.marks = (Mark("not tried"),) * len(homework.puzzles)
        self.started_again = set[int]()  # the puzzles whose last try was put aside
        self._marker, self._seen = marker or Marker(Allowance(USUAL_SECONDS)), set[int]()
        self.keep(hand_in)

    def keep(self, hand_in: HandIn) -> None:
        self.hand_in, self.trouble = self._store(self.homework, hand_in)

    def turn_to(self, number: int) -> Puzzle:
        """The puzzle as this pupil sees it."""
        self.number = number
        self._seen.add(number)
        return self.homework.puzzle_for(self.hand_in.pupil, number)

    def last_turns(self) -> list[Turn]:
        """The pupil's own, in their latest try at this puzzle, on their board."""
        lines = [] if self.number in self.started_again else self.hand_in.lines_at(self.homework.keys[self.number - 1])
        symmetry = self.homework.symmetry(self.hand_in.pupil, self.number)
        size = self.homework.puzzles[self.number - 1].position.size
        return [symmetry.turn(turn, size) for line in lines[-1:] for turn in line[::2]]

    def record(self, line: TriedLine) -> None:
        self.started_again.discard(self.number)
        back = self.homework.symmetry(self.hand_in.pupil, self.number).inverse()
        size = self.homework.puzzles[self.number - 1].position.size
        as_set = tuple(back.turn(turn, size) for turn in line)
        self.keep(self.hand_in.with_turn(self.homework.keys[self.number - 1], as_set))

    def note_a_hint(self) -> None:
        if not self.marks[self.number - 1].is_done:
            key = self.homework.keys[self.number - 1]
            self.keep(replace(self.hand_in, hinted=tuple(sorted({*self.hand_in.hinted, key}))))

    def marking(self) -> Callable[[], tuple[Mark, ...]]:
        """The slow work that gives `marks`. A puzzle is not searched until the pupil has come to it."""
        homework, hand_in, seen = self.homework, self.hand_in, set(self._seen)

        def mark(number: int, puzzle: Puzzle) -> Mark:
            lines = hand_in.lines_at(homework.keys[number - 1])
            return self._marker.mark(puzzle, lines) if lines or number in seen else Mark("not tried")

        return lambda: tuple(mark(*each) for each in enumerate(homework.puzzles, start=1))

    def download(self) -> File:
        self.keep(self.hand_in)  # another tab may have added to it
        return hand_in_file(self.homework, self.hand_in)

    @property
    def following(self) -> int:
        """The next puzzle that is still to do, going round to the start. It is this one if there is no other."""
        return next_undone(self.marks, self.number + 1) or self.number

    @property
    def is_finished(self) -> bool:
        return all(mark.is_done for mark in self.marks)

    @property
    def standing(self) -> str:
        outcomes = [mark.outcome for mark in self.marks if mark.outcome != "no answer"]
        return tr(
            "{title}. {name} has solved {solved} of {total}.",
            title=self.homework.title,
            name=self.hand_in.pupil,
            solved=outcomes.count("solved"),
            total=len(outcomes),
        )
