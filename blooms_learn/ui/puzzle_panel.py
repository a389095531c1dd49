"""A goal to meet on the board: tries, the engine's replies, hints, and exploring afterwards."""

from collections.abc import Callable, Iterable
from typing import Any

from ipywidgets import Widget

from blooms_learn.engine.coach.hints import Hint, hints
from blooms_learn.engine.coach.line import Line
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.solver.goals import Goal, check_goal, goal_sentence, task_sentences
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.attempt import Attempt, Comment, comment_on
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.arrange import beside, column
from blooms_learn.ui.form import Button, Control, Toolbar
from blooms_learn.ui.note import Note, Tone
from blooms_learn.ui.thinker import Thinker
from blooms_learn.ui.turn_board import TurnBoard
from blooms_learn.words import quoted

PAUSE_BEFORE_REPLY = 0.6  # seconds, so that the learner sees their own turn first
HINT_STEPS = 4
_TONES: dict[bool | None, Tone] = {True: "right", False: "wrong", None: "unsettled"}


def show_puzzle(puzzle: Puzzle) -> Widget:
    """A board on which to solve `puzzle` against the engine."""
    if not isinstance(puzzle, Puzzle):
        raise BloomsError(f"this needs one puzzle, such as load_puzzles()[0], not {quoted(puzzle)}")
    panel = PuzzlePanel()
    panel.pose(puzzle.position, puzzle.goal)
    return panel.widget


class PuzzlePanel:
    """Put `widget` on a page and call `pose`, as often as you like.

    `on_verdict` gets the attempt after each judged turn. `on_help` gets the number of each hint shown, and whether
    it is the answer. `more_controls` adds the page's own controls to the panel's; call `refresh` when they change.
    """

    def __init__(
        self,
        on_verdict: Callable[[Attempt], object] = lambda _attempt: None,
        on_help: Callable[[int, bool], object] = lambda _number, _is_answer: None,
        more_controls: Callable[[], Iterable[Control | None]] = tuple,
        **board_options: Any,
    ) -> None:
        self._on_verdict, self._on_help, self._more_controls = on_verdict, on_help, more_controls
        self.question, self.note = Note(tone="question"), Note()
        self.thinker, self.actions = Thinker(self.note), Toolbar(self.note)
        self.turn_board = TurnBoard(self.note, self.play, **board_options)
        self.side = column(self.turn_board.controls, self.note, self.actions)
        self.widget = column(self.question, beside(self.turn_board.board, self.side))
        self.attempt: Attempt
        self.with_help = True
        self._extras: Callable[[Position], dict[str, Any]] = lambda _position: {}
        self._hints: tuple[Hint, ...] = ()
        self._hints_shown = 0
        self._explored: Game | None = None
        self._comment: Comment | None = None

    def pose(
        self,
        position: Position,
        goal: Goal,
        question: str = "",
        with_help: bool = True,
        extras: Callable[[Position], dict[str, Any]] = lambda _position: {},
    ) -> None:
        """Without help there are no hints, no answer and no exploring. `extras` adds fields to each scene."""
        check_goal(position, goal)
        self.with_help, self._extras = with_help, extras
        self.question.text = question or task_sentences(position, goal)
        self._resume(Attempt(position, goal))

    def play(self, turn: Turn) -> None:
        if self._explored:
            self._explore(self._explored.play(turn))
            return
        attempt = self.attempt
        self._hints, self._hints_shown = (), 0
        self.note.say()
        self.thinker.start(lambda: attempt.after(turn), self._judged, failed=self.refresh)
        self._show(attempt.game.play(turn))

    def refresh(self) -> None:
        if self._explored:
            best = self._comment and self._comment.best
            self._show(self._explored, can_play=True, suggested=stones_by_space(best.stones if best else ()))
        elif self._hints_shown:
            hint = self._hints[self._hints_shown - 1]
            self._show(self.attempt.game, can_play=True, area=hint.spaces, suggested=stones_by_space(hint.stones))
        else:
            area = self.attempt.verdicts[-1].spaces if self.attempt.state == "failed" else ()
            self._show(self.attempt.game, can_play=self.attempt.state == "open", area=area)

    def _resume(self, attempt: Attempt) -> None:
        self.thinker.abandon()
        self.attempt, self._explored, self._hints, self._hints_shown = attempt, None, (), 0
        self.note.say(goal_sentence(attempt.game.position, attempt.remaining) if attempt.verdicts else "")
        self.turn_board.clear_entry()
        self.refresh()

    def _judged(self, attempt: Attempt) -> None:
        self.attempt, verdict = attempt, attempt.verdicts[-1]
        lead = {"open": "Good. ", "solved": "Solved! ", "failed": "Not this way. ", "unsettled": ""}[attempt.state]
        rest = ""
        if attempt.state == "open":
            rest = f"\nYour turn. {goal_sentence(attempt.game.position, attempt.remaining)}"
        self.note.say(lead + verdict.reason + rest, _TONES[verdict.correct])
        if verdict.reply:
            self.thinker.start(tuple, lambda _: self.refresh(), saying="", at_least=PAUSE_BEFORE_REPLY)
        else:
            self.refresh()
        self._on_verdict(attempt)

    def _hint(self, to_the_answer: bool = False) -> None:
        def reveal(found: Iterable[Hint]) -> None:
            self._hints = tuple(found)
            self._hints_shown = len(self._hints) if to_the_answer else self._hints_shown + 1
            self.note.say(self._hints[self._hints_shown - 1].text)
            self.refresh()
            self._on_help(self._hints_shown, self._answer is not None)

        position, goal = self.attempt.game.position, self.attempt.remaining
        if self._hints:
            reveal(self._hints)
        else:
            self.thinker.start(lambda: hints(position, goal), reveal, failed=self.refresh)

    @property
    def _answer(self) -> Turn | None:
        """The answer, once the hints have come to it."""
        return Turn(self._hints[-1].stones) if self._hints and self._hints_shown == len(self._hints) else None

    def _explore(self, game: Game) -> None:
        def commented(comment: Comment) -> None:
            self._comment = comment
            self.note.say(comment.text, "unsettled" if comment.on_course is None else "plain")
            self.refresh()
            if comment.best and game.position.to_move == game.start.to_move:
                self._on_help(HINT_STEPS, True)

        goal = self.attempt.goal
        self._explored, self._comment = game, None
        self.note.say()
        self.thinker.start(lambda: comment_on(Line(game, goal)), commented)
        self.refresh()

    def _show(self, game: Game, can_play: bool = False, **extras: Any) -> None:
        self.turn_board.show(
            game.position,
            game.positions[-2] if game.turns else None,
            can_play,
            names=Seats(game.start.to_move).names,
            **(self._extras(game.position) | extras | {"marked": Line(game, self.attempt.goal).marks}),
        )
        own = self._exploring_controls(self._explored) if self._explored else self._solving_controls()
        self.actions.show(*own, *self._more_controls())

    def _solving_controls(self) -> list[Control | None]:
        attempt, answer, ready = self.attempt, self._answer, not self.thinker.busy
        restart = Button("Start again", self._restart) if attempt.verdicts else None
        if attempt.state == "open":
            if answer:
                return [Button("Play the answer", lambda: self.play(answer), primary=True), restart]
            helps = [Button("Hint", self._hint, ready), Button("Show the answer", lambda: self._hint(True), ready)]
            return [*(helps if self.with_help else []), restart]
        if attempt.state == "solved":
            after_first_turn = Game(attempt.start, attempt.game.turns[:1])
            label = "Try other defences" if attempt.verdicts[0].reply else "Explore"
            return [Button(label, lambda: self._explore(after_first_turn)) if self.with_help else None, restart]
        retry = Button("Try again", lambda: self._resume(attempt.without_last_turn()), primary=True)
        return [retry, Button("Explore", lambda: self._explore(attempt.game)) if self.with_help else None]

    def _exploring_controls(self, game: Game) -> list[Control | None]:
        best = self._comment and self._comment.best
        return [
            Button("Play the engine's turn", lambda: self.play(best) if best else None, bool(best)),
            Button("Undo", lambda: self._explore(game.undo()), bool(game.turns)),
            Button("Start again", self._restart),
        ]

    def _restart(self) -> None:
        self._resume(Attempt(self.attempt.start, self.attempt.goal))
