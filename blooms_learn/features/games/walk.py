"""Stepping through a reviewed game. A moment is shown on the position in which its turn was chosen."""

from dataclasses import dataclass, replace

from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, step_told, turn_foretold
from blooms_learn.engine.coach.remarks import cost_in_words, percentage, points_in_words
from blooms_learn.engine.coach.review import Review, moment_heading
from blooms_learn.language import joined, tr, translated
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import stones_by_space

_NOTICEABLE = 2  # points


@dataclass(frozen=True)
class Walk:
    """`review`, at turn `number`: just after it or, at a moment that mattered, just `before` it.

    From there it may have gone so many turns `aside`, along the better line.
    """

    review: Review
    number: int
    seats: Seats = TWO_PLAYERS
    before: bool = False
    aside: int = 0

    @property
    def step(self) -> int:
        """How many of the game's turns are on the board."""
        return self.number - self.before

    @property
    def last_step(self) -> int:
        return len(self.review.game.turns)

    @property
    def shown(self) -> Game:
        """Ends with the position on show, and has the turn that led to it."""
        game, first = self.review.game, max(self.step - 1, 0)
        line = self.moment.line[: self.aside] if self.moment else ()
        return Game(game.positions[first], game.turns[first : self.step] + line)

    @property
    def moment(self) -> Moment | None:
        return next((each for each in self.review.moments if self.before and each.number == self.number), None)

    def at(self, number: int) -> "Walk":
        number = min(max(number, 0), self.last_step)
        return replace(self, number=number, before=any(each.number == number for each in self.review.moments), aside=0)

    def after(self, number: int) -> "Walk":
        return replace(self.at(number), before=False)

    def along(self, turns: int) -> "Walk":
        return replace(self, aside=min(turns, len(self.moment.line)) if self.moment else 0)

    def of(self, review: Review) -> "Walk":
        """The same place in a better review."""
        walk = replace(self, review=review)
        if self.before and not walk.moment:
            return walk.after(self.step)
        return walk

    def next(self) -> "Walk":
        if self.aside:
            return self.along(self.aside + 1)
        return self.after(self.number) if self.before or self.number == self.last_step else self.at(self.number + 1)

    def back(self) -> "Walk":
        if self.aside:
            return self.along(self.aside - 1)
        return self.after(self.number - 1) if self == self.at(self.number) else self.at(self.number)

    def scene(self) -> Scene:
        shown = self.shown
        scene = scene_of(shown.position, shown.positions[-2] if shown.turns else None, self.seats.names)
        if self.aside or not (moment := self.moment):
            return scene
        return scene.but(
            captured={},  # these are drawn with crosses too
            marked=moment.remark.stones,
            suggested=stones_by_space(moment.better.stones),
            marks=dict.fromkeys(set(moment.turn.spaces) - set(moment.better.spaces), "cross"),
        )

    def text(self) -> str:
        if moment := self.moment:
            return self._aside_told(moment) if self.aside else moment_heading(moment, self.seats) + "."
        return step_told(self.review.game, self.step, self.seats, with_result=False)  # the page's heading has that

    def why(self) -> str:
        if moment := self.moment:
            return "" if self.aside else joined("\n", moment.sentences)
        return self._estimate_told() if self.step and not self.review.game.positions[self.step].winner else ""

    def _estimate_told(self) -> str:
        """A turn that has only had a short look gets no figure, which the analysis board might then contradict."""
        review, index = self.review, self.step - 1
        if self.step not in review.examined:
            if review.points_lost[index] < _NOTICEABLE:
                return tr("Estimate: at a glance, that turn lost little or nothing.")
            return tr("Estimate: at a glance, that turn lost some points. The analysis board can say how many.")
        chance = 1 - review.chances[self.step] if self.seats.you == 2 else review.chances[self.step]
        points, cost = points_in_words(review.points_lost[index]), cost_in_words(review.costs[index])
        outlook = (
            tr("Your chance of winning is about {chance}.")
            if self.seats.you
            else tr("{player}'s chance of winning is about {chance}.", player=self.seats.names[0])
        ).format(chance=percentage(chance))
        return joined(
            " ", (tr("Estimate: that turn lost {points}, and cost {cost}.", points=points, cost=cost), outlook)
        )

    def _aside_told(self, moment: Moment) -> str:
        turn, before = self.shown.turns[-1], self.shown.positions[-2]
        place = tr("The better line, turn {number} of {total}.", number=self.aside, total=len(moment.line))
        return joined(" ", [place, turn_foretold(before, turn, self.seats)])


def missed_puzzles(review: Review) -> list[Puzzle]:
    """Each proven miss, in the order of the game. They are for a file, so their titles are in the reader's language."""
    title = tr("Turn {number} of a game")
    return [
        Puzzle(puzzle_id(slip.position), slip.position, slip.remark.goal, translated(title.format(number=slip.number)))
        for slip in sorted(review.slips, key=lambda slip: slip.number)
        if slip.remark.goal
    ]
