"""Stepping through a reviewed game. A moment is shown on the position in which its turn was chosen."""

from dataclasses import dataclass, replace

from blooms_learn.engine.coach.moments import Moment, percentage
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, result_told, turn_told
from blooms_learn.engine.coach.review import Review
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted, sentence, typed_number


@dataclass(frozen=True)
class Walk:
    """`review`, at turn `number`: just after it or, at a moment that mattered, just `before` it."""

    review: Review
    number: int
    seats: Seats = TWO_PLAYERS
    before: bool = False

    @property
    def step(self) -> int:
        """How many turns are on the board."""
        return self.number - self.before

    @property
    def last_step(self) -> int:
        return len(self.review.game.turns)

    @property
    def position(self) -> Position:
        return self.review.game.positions[self.step]

    @property
    def moment(self) -> Moment | None:
        return self.review.moments[self.number] if self.before else None

    def at(self, number: int) -> "Walk":
        number = min(max(number, 0), self.last_step)
        return replace(self, number=number, before=number in self.review.moments)

    def after(self, number: int) -> "Walk":
        return replace(self.at(number), before=False)

    def next(self) -> "Walk":
        return self.after(self.number) if self.before or self.number == self.last_step else self.at(self.number + 1)

    def back(self) -> "Walk":
        return self.after(self.number - 1) if self == self.at(self.number) else self.at(self.number)

    def at_typed(self, text: str) -> "Walk":
        if (number := typed_number(text)) is None or number > self.last_step:
            raise BloomsError(f"type the number of a turn, from 0 to {self.last_step}")
        return self.at(number)

    def text(self) -> str:
        if moment := self.moment:
            lines = [f"{label}: {remark}" for label, remark in moment.remarks]
            return "\n".join([f"{moment_heading(self.review, self.number, self.seats)}.", *lines])
        game = self.review.game
        if not self.step:
            return "The start of the game."
        told = f"Turn {self.step} of {self.last_step}. {turn_told(game, self.step, self.seats)}"
        if self.step == self.last_step:
            return f"{told}\n{result_told(game, self.seats)}"
        chance = 1 - self.review.chances[self.step] if self.seats.you == 2 else self.review.chances[self.step]
        whose = "your" if self.seats.you else f"{self.seats.in_a_sentence(1)}'s"
        return f"{told}\nEstimate: {whose} chances of winning are about {percentage(chance)}."


def moment_heading(review: Review, number: int, seats: Seats = TWO_PLAYERS) -> str:
    moment = review.moments[number]
    who = "" if seats.you else f", {seats.in_a_sentence(moment.player)}"
    return f"Turn {number}{who}: {moment.kind.value}"


def summary(review: Review, seats: Seats = TWO_PLAYERS) -> str:
    moments, misses = len(review.moments), len(missed_puzzles(review))
    proven = f", with {counted(misses, 'proven miss', 'proven misses')}" if misses else ""
    found = f"{counted(moments, 'moment')} mattered{proven}" if moments else "the review found no clear mistake"
    return f"{result_told(review.game, seats)} {sentence(found)}"


def missed_puzzles(review: Review) -> dict[int, Puzzle]:
    """Each proven miss, by the number of its turn."""
    return {
        number: Puzzle(puzzle_id(moment.position), moment.position, moment.goal, f"Turn {number} of a game")
        for number, moment in review.moments.items()
        if moment.goal
    }
