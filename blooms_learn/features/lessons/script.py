"""`Lesson`, from which a notebook's cells make their boards."""

from collections.abc import Iterable, Mapping

from ipywidgets import Widget

from blooms_learn.drawing.scene import MARK_SHAPES
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.solver.goals import Goal, task_sentences
from blooms_learn.errors import BloomsError, list_of, whole_number
from blooms_learn.features.lessons.panels import solving_panel
from blooms_learn.features.lessons.steps.big_eyes import Assess
from blooms_learn.features.lessons.steps.board_questions import Count, Pick, Place, subject_named
from blooms_learn.features.lessons.steps.goal_questions import PredictGoal, Solve, TryTo, whole_blooms
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.steps.subjects import Subject
from blooms_learn.features.lessons.steps.turn_questions import Choose, PredictCaptures
from blooms_learn.features.lessons.strategy import StrategySteps
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import Grid, grid
from blooms_learn.rules.position import Position, checked_position, playable
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.words import listed, quoted


class Lesson(StrategySteps):
    """A lesson in a notebook: `lesson = Lesson("my-lesson")`, then one step at the end of each cell, then `finish`.

    A step is a position and a question; the engine works out the answer. `what` is "stones", "blooms", "liberties",
    "eyes", "vital points", "fenced blooms", "blooms in danger" or "living blooms". They are those `of` the bloom on a
    space ("c3"), of a colour ("red") or, without `of`, on the whole board.
    """

    def show(
        self,
        position: Position,
        what: str | None = None,
        of: str | None = None,
        *,
        say: str,
        after: Turn | str | None = None,
        marked: Iterable[str] | str = (),
        marks: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
        arrows: Iterable[tuple[str, str]] = (),
    ) -> Widget:
        """A board to look at: `position`, or what it is `after` a turn, with `what` pointed out.

        `marked` stones get a ring. `marks` puts a "circle", "triangle", "square" or "cross" on spaces, and `labels` up
        to three characters. Each of `arrows` is a pair of spaces.
        """
        shown = checked_position(position) if after is None else checked_position(position).play(after)
        subject = _subject(shown, what, of) if what else None
        signs = subject.signs(subject.groups(shown)) if subject else {}
        signs |= _drawn(grid(shown.size), marked, marks or {}, labels or {}, arrows)
        previous = None if after is None else position
        return self._add(Step(question=say, position=shown, previous=previous, signs=signs, done=True))

    def pick(self, position: Position, what: str, of: str | None = None, *, ask: str) -> Widget:
        """The learner touches every one of `what`."""
        subject = _subject(position, what, of)
        step = Pick(question=ask, position=position, subject=subject, signs=subject.signs([]))
        step.check()
        return self._add(step)

    def count(self, position: Position, what: str, of: str | None = None, *, ask: str) -> Widget:
        """The learner says how many of `what` there are."""
        subject = _subject(position, what, of)
        return self._add(Count(question=ask, position=position, subject=subject, signs=subject.signs([])))

    def place(self, position: Position, number: int, what: str, of: str | None = None, *, ask: str) -> Widget:
        """The learner plays one turn, after which there must be exactly `number` of `what`."""
        subject = subject_named(what, playable(position).size, of)
        whole_number(number, "the number to make", 0)
        return self._add(
            Place(question=ask, position=position, subject=subject, number=number, signs=subject.signs([]))
        )

    def choose(self, position: Position, turns: Iterable[str], *, ask: str) -> Widget:
        """The learner says which of `turns`, such as "red c3 and red c4" or "pass", the rules allow."""
        offered = tuple(map(str, list_of(turns, "turns to choose from")))
        step = Choose(question=ask, position=position, turns=offered)
        step.check()
        return self._add(step)

    def predict(self, position: Position, what: Turn | str | Goal, *, ask: str) -> Widget:
        """Given a turn, the learner says how many stones it captures; given a goal, whether it can be met."""
        if isinstance(what, Goal):
            goal = whole_blooms(position, what)
            signs = {"marked": goal.marked}
            return self._add(PredictGoal(question=ask, position=position, start=position, goal=goal, signs=signs))
        turn = what if isinstance(what, Turn) else Turn.parse(what, checked_position(position).to_move)
        checked_position(position).play(turn)
        pending = stones_by_space(turn.stones)
        return self._add(PredictCaptures(question=ask, position=position, turn=turn, signs={"pending": pending}))

    def assess(self, position: Position, of: str, *, ask: str) -> Widget:
        """The learner says whether a bloom that has only its eyes is dead, is unsettled, or lives if defended."""
        space = _subject(position, "eyes", of).space
        step = Assess(question=ask, position=position, space=space, signs={"marked": position.bloom(space)})
        step.check()
        return self._add(step)

    def solve(self, position: Position, goal: Goal, *, ask: str = "") -> Widget:
        """The learner meets `goal` against the engine's best defence, with hints if they are wanted."""
        goal = whole_blooms(position, goal)
        ask = ask or task_sentences(position, goal)
        return self._add(
            Solve(question=ask, position=position, goal=goal, signs={"marked": goal.marked}), solving_panel
        )

    def try_to(self, position: Position, goal: Goal, *, ask: str) -> Widget:
        """The learner tries a `goal` that may be impossible, and after a failed try can say that it is."""
        goal = whole_blooms(position, goal)
        attempt = Attempt(position, goal)
        return self._add(TryTo(question=ask, position=position, attempt=attempt, signs={"marked": goal.marked}))

    def play_on(self, position: Position, *, ask: str, level: int = 1, turns: int | None = None) -> Widget:
        """The learner plays the computer from `position`: to the end of the game, or for so many `turns`."""
        if turns is not None:
            whole_number(turns, "the number of turns", 1)
        game = Game(playable(position))
        return self._add(PlayOn(question=ask, position=position, game=game, bot=Bot(level, seed=0), turns=turns))


def _subject(position: Position, what: str, of: str | None) -> Subject:
    subject = subject_named(what, checked_position(position).size, of)
    subject.check_stone(position)
    return subject


def _drawn(
    board: Grid,
    marked: Iterable[str] | str,
    marks: Mapping[str, str],
    labels: Mapping[str, str],
    arrows: Iterable[tuple[str, str]],
) -> dict[str, object]:
    """The fields of a scene for what a teacher has drawn, less those that are empty."""
    try:
        rings = marked.replace(",", " ").split() if isinstance(marked, str) else list(marked)
        shapes, texts, pairs = dict(marks), dict(labels), [(start, end) for start, end in arrows]
    except (TypeError, ValueError):
        example = 'marked=["c3"], marks={"c3": "circle"}, labels={"c3": "A"}, arrows=[("a1", "b2")]'
        raise BloomsError(f"write what is to be drawn like this: {example}") from None
    for shape in shapes.values():
        if shape not in MARK_SHAPES:
            raise BloomsError(f"a mark is a {listed(MARK_SHAPES, 'or')}, not {quoted(shape)}")
    for text in texts.values():
        if len(str(text)) > 3:
            raise BloomsError(f"a label has room for three characters, not {quoted(text)}")
    drawn = {
        "marked": [board.space(space) for space in rings],
        "marks": {board.space(space): shape for space, shape in shapes.items()},
        "labels": {board.space(space): str(text) for space, text in texts.items()},
        "arrows": [(board.space(start), board.space(end)) for start, end in pairs],
    }
    return {field: value for field, value in drawn.items() if value}
