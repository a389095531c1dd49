"""A set-up and the tree of turns played from it. Immutable, so that undoing costs nothing.

The tree is a flat tuple in reading order: each step is followed by all that comes after it, the main line first.
A step's `number` is its depth, so its parent is the nearest earlier step with a smaller number.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile
from typing import Any, NamedTuple

from blooms_learn.drawing.scene import Scene, Standing, scene_of
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.life.living import eyes_of, living_stones, stones_in_danger
from blooms_learn.engine.solver.goals import LONGEST_SIEGE, Goal, score_matters
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_LONGEST_QUESTION = 2 * LONGEST_SIEGE + 1  # steps: the one with the goal, and each turn allowed with its reply


# What the engine can add to a slide: a field of the scene, and its value.
OVERLAYS: dict[str, Callable[[Position], tuple[str, object]]] = {
    "liberties": lambda at: ("counts", {bloom[len(bloom) // 2]: len(at.liberties(bloom[0])) for bloom in at.blooms}),
    "eyes": lambda at: ("eyes", {space for bloom in at.blooms for eye in eyes_of(at, bloom[0]) for space in eye}),
    "alive": lambda at: ("alive", living_stones(at, 1) | living_stones(at, 2)),
    "danger": lambda at: ("danger", stones_in_danger(at, 1) | stones_in_danger(at, 2)),
}


class GameEnding(NamedTuple):
    """Of a game that stopped before anybody reached the target."""

    conceded: int | None = None
    out_of_time: bool = False


@dataclass(frozen=True)
class SlideStep:
    """Step 0 is the set-up itself, and has no turn. `goal` is for the player to move in `position`."""

    number: int = 0
    turn: Turn | None = None
    position: Position | None = None
    comment: str = ""
    drawing: Sketch = field(default_factory=Sketch)
    goal: Goal | None = None
    puzzle_id: str = ""  # of the puzzle that was made from this step
    ending: GameEnding | None = None  # on the analysis board, whatever follows this is a variation


def question_at_end(line: Sequence[SlideStep]) -> Line | None:
    """The latest goal on `line` and the play since it was set, unless that ended before the last turn."""
    recent = line[-_LONGEST_QUESTION:]
    for place, step in reversed(list(enumerate(recent))):
        if step.goal and step.position:
            game = Game(step.position, (later.turn for later in recent[place + 1 :] if later.turn))
            return None if (asked := Line(game, step.goal)).has_run_on else asked
    return None


@dataclass(frozen=True)
class Slide:
    """`at` is the step on show, and going forward leads towards `heading_for`; neither is part of the content."""

    set_up: SetUp
    steps: tuple[SlideStep, ...]
    title: str = ""
    beside: bool = False  # whether it shares the screen with the slide before
    overlays: frozenset[str] = frozenset()
    lesson: str = ""  # the name of the one that it was taken from
    lesson_step: str = ""  # and that step's id
    players: tuple[str, str] | None = None  # on the analysis board, their names
    at: int = field(default=0, compare=False)
    heading_for: int = field(default=0, compare=False)

    @staticmethod
    def of(start: Position | SetUp, title: str = "", **first_step: Any) -> "Slide":
        set_up = SetUp.of(start) if isinstance(start, Position) else start
        return Slide(set_up, (SlideStep(position=set_up.position, **first_step),), title)

    @property
    def step(self) -> SlideStep:
        return self.steps[self.at]

    @property
    def position(self) -> Position:
        if self.step.position is None:
            raise BloomsError(tr("no game can go on from this set-up: {fault}", fault=self.set_up.fault))
        return self.step.position

    @property
    def previous(self) -> Position | None:
        return self.steps[self.parent(self.at)].position if self.at else None

    @property
    def is_about_the_score(self) -> bool:
        """On any of its steps, so that the board keeps its size as the teacher steps through."""
        return any(
            at and (any(at.score) or (step.goal and score_matters(at, step.goal)))
            for step in self.steps
            for at in [step.position]
        )

    @property
    def main_turns(self) -> int:
        """The main line's steps come first, so this is also the last of them."""
        return self.end_of_line(0)

    def end_of_line(self, index: int) -> int:
        """The step that is come to from `index`, by taking no variation."""
        goes_on = (not step.ending and after.number > step.number for step, after in pairwise(self.steps[index:]))
        return index + sum(takewhile(bool, goes_on))

    def parent(self, index: int) -> int:
        return next(islice(self._way_back(index), 1, None))

    def path(self, index: int) -> list[int]:
        """The steps from the set-up to `index`."""
        return list(self._way_back(index))[::-1]

    def _way_back(self, index: int) -> Iterator[int]:
        depth = self.steps[index].number
        for earlier in range(index, -1, -1):
            if self.steps[earlier].number == depth:
                yield earlier
                depth -= 1

    def end_of(self, index: int) -> int:
        """The first step that does not follow from `index`."""
        later = range(index + 1, len(self.steps))
        return next((end for end in later if self.steps[end].number <= self.steps[index].number), len(self.steps))

    def children(self, index: int) -> list[int]:
        depth = self.steps[index].number + 1
        return [child for child in range(index + 1, self.end_of(index)) if self.steps[child].number == depth]

    def variations(self) -> list[int]:
        """The step on show, and the turns that could be played in its place."""
        return self.children(self.parent(self.at)) if self.at else [0]

    def showing(self, index: int) -> "Slide":
        return replace(self, at=index, heading_for=index)

    def forward(self) -> "Slide | None":
        """The next step or, at the end of a line, the fork where the next variation starts. None after the last."""
        if self.at + 1 == len(self.steps):
            return None
        if self.steps[self.at + 1].number <= self.step.number:
            return replace(self, at=self.parent(self.at + 1), heading_for=self.at + 1)
        route = self.path(self.heading_for)
        return replace(self, at=route[self.step.number + 1] if self.at in route[:-1] else self.at + 1)

    def back(self) -> "Slide | None":
        return replace(self, at=self.parent(self.at)) if self.at else None

    def played(self, turn: Turn) -> "Slide":
        """A new variation leaves `heading_for` alone: after a pupil's try, going back and on shows what was planned."""
        for child in self.children(self.at):
            if self.steps[child].turn == turn:
                return self.showing(child)
        place = self.end_of(self.at)
        step = SlideStep(self.step.number + 1, turn, self.position.play(turn))
        steps = (*self.steps[:place], step, *self.steps[place:])
        return replace(self, steps=steps, at=place, heading_for=self.heading_for + (self.heading_for >= place))

    def with_line(self, turns: Iterable[Turn]) -> "Slide":
        """With `turns` played from the step on show, which stays on show, heading for their end."""
        slide = self
        for turn in turns:
            slide = slide.played(turn)
        return replace(slide, at=self.at, heading_for=slide.at)

    def without_step(self) -> "Slide":
        """Without the turn on show and all that follows from it."""
        steps = self.steps[: self.at] + self.steps[self.end_of(self.at) :]
        return replace(self, steps=steps).showing(self.parent(self.at))

    def promoted(self) -> "Slide":
        """With the line on show as the main line."""
        path, end = self.path(self.at), self.end_of(self.at)
        order = [*path[:-1], *range(self.at, end)]
        for parent, child in reversed(list(pairwise(path))):
            later = end
            while end < len(self.steps) and self.steps[end].number > self.steps[parent].number:
                end += 1
            order += [*range(parent + 1, child), *range(later, end)]
        passed = {index: replace(self.steps[index], ending=None) for index in path[:-1]}
        steps = tuple(passed.get(index, self.steps[index]) for index in order)
        return replace(self, steps=steps).showing(self.step.number)

    def with_step(self, **changes: Any) -> "Slide":
        steps = (*self.steps[: self.at], replace(self.step, **changes), *self.steps[self.at + 1 :])
        return replace(self, steps=steps)

    def snapshot(self) -> "Slide":
        """A slide that starts from the position on show, with its goal but none of the turns."""
        start = Slide.of(self.step.position or self.set_up, goal=self.step.goal)
        return replace(start, overlays=self.overlays, lesson=self.lesson, lesson_step=self.lesson_step)

    def question(self) -> Line | None:
        recent = sorted(islice(self._way_back(self.at), _LONGEST_QUESTION))
        return question_at_end([self.steps[index] for index in recent])

    def scene_fields(self) -> dict[str, Any]:
        """What is shown over the stones."""
        step, question = self.step, self.question()
        fields = vars(step.drawing) | {"marked": question.marks if question else ()}
        if step.position and self.overlays:
            fields |= dict(OVERLAYS[name](step.position) for name in self.overlays)
        return fields

    def scene(self) -> Scene:
        if self.step.position:
            return scene_of(self.step.position, self.previous, **self.scene_fields())
        standing = Standing(self.set_up.score, self.set_up.target, self.set_up.to_move)
        return Scene(self.set_up.size, self.set_up.stones, standing, **self.scene_fields())
