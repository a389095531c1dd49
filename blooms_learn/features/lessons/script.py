"""A lesson as plain data: the steps and claims that a notebook's cells make, and the one way to run those cells."""

import ast
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from blooms_learn.course import CourseLesson
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.solver.goals import Capture, Goal, task_sentences
from blooms_learn.errors import BloomsError, Faults, list_of, quoted, whole_number
from blooms_learn.features.lessons.claim import Claim, as_of_now
from blooms_learn.features.lessons.measurements import measured_results, wins_among
from blooms_learn.features.lessons.steps.best_kind import BestKind
from blooms_learn.features.lessons.steps.board_questions import Count, Pick, Place, subject_named, subject_on
from blooms_learn.features.lessons.steps.compare import Compare, checked_plans
from blooms_learn.features.lessons.steps.costs import Price, Trade
from blooms_learn.features.lessons.steps.goal_questions import PredictGoal, Solve, TryTo, whole_blooms
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.lessons.steps.guesses import GUESSES, RULEBOOK_LENGTHS
from blooms_learn.features.lessons.steps.life_questions import Assess
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Step, drawn_signs
from blooms_learn.features.lessons.steps.turn_questions import Choose, PredictCaptures
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.host import shipped_folder
from blooms_learn.language import looked_up
from blooms_learn.language.prose import as_plain_text
from blooms_learn.puzzles.themes import Theme, theme_named
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, checked_position, legal_turn, playable
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import listed

Shown = Any  # what a cell shows: a widget on a page, and nothing in a bare script


class Script:
    """What a `Lesson` is without its page. `name` is the notebook's file name, without ".ipynb"."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise BloomsError(f'a lesson needs a name, such as Lesson("my-lesson"), not {quoted(name)}')
        self._name = name.strip().removesuffix(".ipynb")
        self._steps: dict[object, Step] = {}
        self._claims: dict[object, Claim] = {}
        self._learnt: tuple[str, ...] = ()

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
    ) -> Shown:
        """A board to look at: `position`, or what it is `after` a turn, with `what` pointed out.

        `marked` stones get a ring. `marks` puts a "circle", "triangle", "square" or "cross" on spaces, and `labels` up
        to three characters. Each of `arrows` is a pair of spaces.
        """
        shown = checked_position(position) if after is None else checked_position(position).play(after)
        subject = subject_on(shown, what, of) if what else None
        signs = subject.signs(subject.groups(shown)) if subject else {}
        signs |= drawn_signs(grid(shown.size), marked, marks or {}, labels or {}, arrows)
        previous = None if after is None else position
        return self._add(Step(say, shown, previous=previous, signs=signs, done=True))

    def pick(self, position: Position, what: str, of: str | None = None, *, ask: str, then: str = "") -> Shown:
        """The learner touches every one of `what`."""
        subject = subject_on(position, what, of)
        return self._add_checked(Pick(ask, position, subject=subject, signs=subject.signs([])), then)

    def count(self, position: Position, what: str, of: str | None = None, *, ask: str, then: str = "") -> Shown:
        """The learner says how many of `what` there are."""
        subject = subject_on(position, what, of)
        return self._add(Count(ask, position, subject=subject, signs=subject.signs([])), then)

    def place(
        self, position: Position, number: int, what: str, of: str | None = None, *, ask: str, then: str = ""
    ) -> Shown:
        """The learner plays one turn, after which there must be exactly `number` of `what`."""
        subject = subject_named(what, playable(position).size, of)
        whole_number(number, "the number to make", 0)
        return self._add(Place(ask, position, subject=subject, number=number, signs=subject.signs([])), then)

    def choose(self, position: Position, turns: Iterable[str], *, ask: str, then: str = "") -> Shown:
        """The learner says which of `turns`, such as "red c3 and red c4" or "pass", the rules allow."""
        offered = tuple(map(str, list_of(turns, "turns to choose from")))
        return self._add_checked(Choose(ask, position, turns=offered), then)

    def predict(self, position: Position, what: Turn | str | Goal, *, ask: str, then: str = "") -> Shown:
        """Given a turn, the learner says how many stones it captures; given a goal, whether it can be met."""
        if isinstance(what, Goal):
            return self._add(PredictGoal.of(position, what, ask), then)
        turn = legal_turn(position, what)
        return self._add(
            PredictCaptures(ask, position, turn=turn, signs={"pending": stones_by_space(turn.stones)}), then
        )

    def assess(self, position: Position, of: str, *, ask: str, then: str = "") -> Shown:
        """The learner says whether a bloom that has only its eyes is dead, unsettled, alive or lives if defended."""
        space = subject_on(position, "eyes", of).space
        return self._add_checked(Assess(ask, position, space=space, signs={"marked": position.bloom(space)}), then)

    def solve(self, position: Position, goal: Goal, *, ask: str = "", then: str = "") -> Shown:
        """The learner meets `goal` against the engine's best defence, with hints if they are wanted."""
        return self._add(Solve.of(position, goal, ask or task_sentences(position, whole_blooms(position, goal))), then)

    def try_to(self, position: Position, goal: Goal, *, ask: str, then: str = "") -> Shown:
        """The learner tries a `goal` that may be impossible, and after a failed try can say that it is."""
        return self._add(TryTo.of(position, goal, ask), then)

    def play_on(
        self, position: Position, *, ask: str, then: str = "", level: int = 1, turns: int | None = None
    ) -> Shown:
        """The learner plays the computer from `position`: to the end of the game, or for so many `turns`."""
        if turns is not None:
            whole_number(turns, "the number of turns", 1)
        return self._add(
            PlayOn(ask, position, game=Game(playable(position)), bot=Bot(level, seed=0), turns=turns), then
        )

    def price(self, position: Position, of: str, *, ask: str, then: str = "") -> Shown:
        """The learner says how many turns it takes to fill every liberty of the bloom on the space `of`."""
        bloom = _bloom(position, of)
        return self._add(Price(ask, position, space=bloom[0], signs={"marked": bloom}), then)

    def trade(self, position: Position, keep: Goal, lose: Capture, *, ask: str, then: str = "") -> Shown:
        """The learner plays any turn that meets `keep`, then watches the opponent force the capture `lose`."""
        keep = whole_blooms(position, keep)
        if not isinstance(lose, Capture):
            raise BloomsError(f'what is lost must be a capture, such as Capture("c3", turns=2), not {quoted(lose)}')
        lose = replace(lose, marked=whole_blooms(replace(position, to_move=opponent(position.to_move)), lose).marked)
        return self._add(
            Trade(ask, position, line=Game(position), keep=keep, lose=lose, marked=keep.marked).at(0), then
        )

    def compare(
        self,
        position: Position,
        plans: Mapping[str, tuple[Turn | str, str]],
        of: str | None = None,
        *,
        ask: str,
        then: str = "",
    ) -> Shown:
        """The learner chooses among `plans`, such as `{"Save it": ("Yb2 Rc4", "What comes of it.")}`.

        The right plan is the one that wins most often when the computer plays on for both sides. The games are played
        when the learner first chooses. The bloom on the space `of` is marked.
        """
        marked = _bloom(position, of) if of else ()
        step = Compare(ask, position, line=Game(position), plans=checked_plans(position, plans), marked=marked)
        return self._add(step.at(0), then)

    def estimate(self, position: Position, turn: Turn | str) -> float:
        """The share of games, from 0 to 1, that the player of `turn` wins when the computer plays on for both sides.

        It may take some seconds, so use it inside a claim's `holds`.
        """
        return wins_among(measured_results(position, Game(position, [turn]).turns[0])).share

    def guess(self, what: str, size: int, *, ask: str, then: str = "") -> Shown:
        """The learner guesses the "game length" or the share of "comebacks" on a board of side 5, 6 or 8."""
        kind = GUESSES.get(" ".join(str(what).lower().split()))
        if kind is None:
            raise BloomsError(f"a lesson can have a guess at {listed(map(repr, GUESSES), 'or')}, not {quoted(what)}")
        position = Position.start(size)
        if size not in RULEBOOK_LENGTHS:
            raise BloomsError(f"whole games were measured on sides {listed(map(str, RULEBOOK_LENGTHS))}, not {size}")
        return self._add(kind(ask, position), then)

    def best_kind(
        self, position: Position, what: str, turns: Iterable[Turn | str], *, ask: str, then: str = ""
    ) -> Shown:
        """The learner guesses which kind of stone won most often, in the experiment `what` on side 4 or 5.

        That is "first stone", "early stones", "two colours", "one colour", "gaps", "clumps", "room" or "contact".
        The `turns` differ in one stone, and show an example of each kind.
        """
        return self._add(BestKind.of(position, what, turns, ask), then)

    def guess_turns(self, game: Game, first: int = 1, *, ask: str, then: str = "") -> Shown:
        """The learner guesses turn `first` of `game`, and its player's later ones. Each is scored in points lost."""
        _check_game(game, first)
        line = Game(game.positions[first - 1], game.turns[first - 1 :])
        line = line.concede() if game.conceded == line.position.to_move else line
        return self._add(GuessGame(ask, line.start, line=line).at(0), then)

    def watch(
        self,
        game: Game,
        first: int = 1,
        last: int | None = None,
        comments: Mapping[int, str] | None = None,
        *,
        ask: str,
        then: str = "",
    ) -> Shown:
        """The learner steps through turns `first` to `last` of `game`, as the player of the first of them.

        Turns are counted from 1, and `comments` has words for some of them: `{3: "Red joins up."}`.
        """
        _check_game(game, first)
        last = len(game.turns) if last is None else whole_number(last, "the last turn", first, len(game.turns))
        if not isinstance(comments, Mapping | None):
            raise BloomsError(f'write the comments like this: {{3: "Red joins up."}}, not {quoted(comments)}')
        said = {
            whole_number(number, "the turn of a comment", first, last) - first + 1: looked_up(str(words))
            for number, words in (comments or {}).items()
        }
        line = Game(game.positions[first - 1], game.turns[first - 1 : last])
        return self._add(Replay(ask, line.start, line=line, comments=said).at(0), then)

    def claim(
        self,
        words: str,
        position: Position | None = None,
        *,
        can: Goal | None = None,
        cannot: Goal | None = None,
        by: str | None = None,
        holds: Callable[[], object] | None = None,
    ) -> None:
        """Declare what some `words` of the lesson's text mean, for `check` to prove. Nothing is shown.

        The player to move in `position` `can` meet one goal, or `cannot` meet another: at all, or `by` one given turn.
        For any other fact, `holds` is a function that returns whether it is true.
        """
        self._claims[words, position, can, cannot, by] = Claim(words, position, can, cannot, by, as_of_now(holds))

    def check(self) -> None:
        """Prove every claim, and that every question has an answer. One `BloomsError` lists all the faults."""
        parts: list[tuple[str, Step | Claim]] = [(step.question, step) for step in self._steps.values()]
        faults = Faults()
        for words, part in [*parts, *((claim.words, claim) for claim in self._claims.values())]:
            with faults.caught(quoted(words)):
                part.check()
        faults.refuse_if_any()

    def finish(self, *themes: str, learnt: Iterable[str] = ()) -> Shown:
        """The lesson's end: the points that were `learnt`, three puzzles on `themes`, and the next lesson."""
        if not all(isinstance(theme, str) for theme in themes):
            raise BloomsError(f'name each theme on its own, as in finish("net", "cut"), not {quoted(themes)}')
        points = [learnt] if isinstance(learnt, str) else list_of(learnt, "points learnt")
        self._learnt = tuple(looked_up(str(point)) for point in points)
        return self._end([theme_named(theme) for theme in themes])

    def _add(self, step: Step, then: str = "") -> Shown:
        if not isinstance(then, str):
            raise BloomsError(f"then= takes some words in quotation marks, not {quoted(then)}")
        step = replace(step, question=looked_up(step.question), then=looked_up(then.strip()))
        self._steps[step.question, step.position] = step  # a cell that is run again replaces its step
        return self._show(step)

    def _show(self, step: Step) -> Shown:
        pass

    def _add_checked(self, step: Step, then: str) -> Shown:
        """For a step whose check is quick enough for the cell that makes it."""
        step.check()
        return self._add(step, then)

    def _end(self, themes: list[Theme]) -> Shown:
        pass


def run_lesson(path: Path, kind: type[Script] = Script) -> Script:
    """Run a lesson's notebook in this process, with `kind` in place of `Lesson`. It is code: never a user's upload."""
    names: dict[str, Any] = {"display": lambda *_values: None}  # every notebook has it
    script, prose = None, []
    for cell in json.loads(path.read_bytes())["cells"]:
        source, known = "".join(cell["source"]), set(script._steps if script else ())
        if cell["cell_type"] == "markdown":
            prose.append(source)
        elif cell["cell_type"] == "code":
            for statement in ast.parse(source).body:
                names["Lesson"] = kind  # in place of the one that an earlier statement imported
                exec(compile(ast.Module([statement], []), path.name, "exec"), names)
            script = next((value for value in names.values() if isinstance(value, Script)), None)
            if script and (key := next((key for key in script._steps if key not in known), None)):
                script._steps[key], prose = replace(script._steps[key], teaching=_plain("\n\n".join(prose))), []
    if not script:
        raise BloomsError('there is no lesson in it: begin with lesson = Lesson("my-lesson")')
    return script


def _plain(markdown: str) -> str:
    """A paragraph or heading to a line, without the lesson's own title and question."""
    return as_plain_text(re.sub(r"(?m)^# .*\s*(^\*\*.*\*\*$)?", "", markdown))


def learnt_in(script: Script) -> tuple[str, ...]:
    return script._learnt


def steps_of(script: Script) -> list[Step]:
    return list(script._steps.values())


@cache
def course_script(lesson: CourseLesson) -> Script:
    return run_lesson(shipped_folder("notebooks") / f"{lesson.name}.ipynb")


def course_steps(lesson: CourseLesson) -> list[Step]:
    return steps_of(course_script(lesson))


def _check_game(game: Game, first: int) -> None:
    if not isinstance(game, Game) or not game.turns:
        raise BloomsError(f'give a game to watch, such as Game(position, ["Ye5", "Te3 Kc4"]), not {quoted(game)}')
    whole_number(first, "the first turn", 1, len(game.turns))


def _bloom(position: Position, space: str) -> tuple[str, ...]:
    if bloom := checked_position(position).bloom(space):
        return bloom
    raise BloomsError(f"there is no stone on {space}")
