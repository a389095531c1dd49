"""Meeting a goal on the board: tries, the engine's replies, hints, and exploring afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.engine.answers import seconds_on_a_page
from blooms_learn.engine.coach.facts import Ending, Result
from blooms_learn.engine.coach.hints import Hint, hints
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import AttemptState, Line
from blooms_learn.engine.solver.goals import (
    Best,
    Goal,
    Kill,
    Survive,
    check_goal,
    goal_sentence,
    score_matters,
    task_sentences,
)
from blooms_learn.language import joined, tr
from blooms_learn.puzzles.attempt import Attempt, Comment, can_fight_on, comment_on, fought_on
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.activity import Activity, TitledView, View, Words
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, rarely
from blooms_learn.ui.outcomes import TITLES, Comparison
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, TONES, Voice

_LEADS = {"open": tr("Good."), "solved": tr("Solved!"), "failed": tr("No."), "unsettled": ""}
_GO_ON: dict[type, str] = {Kill: tr("Your turn: go on to capture."), Survive: tr("Your turn: answer the threat.")}
_WITHOUT_A_REASON = {True: tr("The board shows your opponent's reply."), False: tr("That does not meet the goal.")}

_WASTED = Ending.GOES_ROUND, Ending.AWAY  # no mistake, and nothing to praise
_NO_COMMENT = Comment("", True)


class Solving(Activity):
    """The one runner of an `Attempt`. Call `pose`, as often as you like.

    `on_verdict` gets the attempt after each judged turn. `on_help` is told of each hint, and whether it is the answer.
    `on_turn` gets the game as soon as the learner has played. `more_actions` adds the page's own controls.
    `on_restart` is told of "Start again".
    """

    _hints: tuple[Hint, ...]
    _resumed: tuple[Turn, ...]  # while they are being played again
    _explored: Game | None
    _comparison: Comparison | None  # after an estimate
    _best: Turn | None  # the engine's turn, while exploring
    _is_replying: bool  # the engine, while exploring
    _unanswered: Game | None  # the learner's turn is on the board, and the reply is yet to come

    def __init__(
        self,
        note: Voice,
        on_verdict: Callable[[Attempt], object] = lambda _attempt: None,
        on_help: Callable[[bool], object] = lambda _is_answer: None,
        more_actions: Callable[[], Controls] = dict,
        on_turn: Callable[[Game], object] = lambda _game: None,
        on_restart: Callable[[], object] = tuple,
    ) -> None:
        super().__init__(note)
        self._on_verdict, self._on_help, self._more_actions = on_verdict, on_help, more_actions
        self._on_turn, self._on_restart = on_turn, on_restart
        self._waiting: list[Callable[[], object]] | None = None  # for the verdict, while there is one to come

    def pose(
        self,
        position: Position,
        goal: Goal,
        question: str = "",
        with_help: bool = True,
        variation: int = 0,
        is_marked: bool = False,
        extent: Extent = Extent.PLAIN,
    ) -> None:
        """Without help there are no hints, no answer and no exploring.

        While work that `is_marked` is unsolved, a turn gets no reason either, since that would lead to the answer.
        """
        self._is_marked = is_marked
        check_goal(position, goal)
        self.with_help, self.question = with_help, question or task_sentences(position, goal)
        self.shows_score, self.fight = score_matters(position, goal), tuple(position.stones)
        self._take_up(Attempt(position, goal, variation=variation, extent=extent))

    def carry_on(self, turns: Sequence[Turn]) -> None:
        """Play again the learner's turns of an earlier visit. They have been counted, so nobody is told of them."""
        if turns:
            self._unanswered, self._resumed = self.attempt.game, tuple(turns)
            self.thinker.start(host.apart(self.attempt.carried_on, turns), self._take_up, failed=self._show_reply)

    @property
    def half_way(self) -> Sequence[Turn]:
        """What `carry_on` needs to come back to this."""
        return self._resumed or self.attempt.half_way

    def view(self) -> View:
        if comparison := self._on_show:
            return comparison.view(comparison.chosen or 0, names=self._names)
        game = self._unanswered or self._explored or self.attempt.game
        can_play = not self._unanswered and (not self._is_replying if self._explored else self.attempt.state == "open")
        marks, signs = Line(game, self.attempt.goal).marks, {} if self._unanswered else self._advice()
        in_play = bool(self._explored) or self.shown_state == "open"
        return View.of(game, can_play, names=self._names, marked=marks, in_play=in_play, **signs)

    def panes(self) -> Sequence[TitledView]:
        return self._on_show.panes(names=self._names) if self._on_show else ()

    def choices(self) -> Controls:
        if not (now := self._on_show):
            return {}
        show = partial(partial, setattr, self, "_comparison")
        switches: Controls = {
            f"pane-{at}": Button(title, show(replace(now, chosen=at)), now.chosen is not None, pressed=now.chosen == at)
            for at, title in enumerate(TITLES)
        }
        return {
            "earlier": Button(tr("Back one turn"), show(now.stepped(-1)), now.shown > 0, icon="back"),
            "later": Button(tr("On one turn"), show(now.stepped(1)), now.shown < now.last, icon="next"),
            "compare": Button(tr("Compare with the best turn"), partial(self._compare, now), now.can_compare),
            **switches,
        }

    def play(self, turn: Turn) -> None:
        if self._explored:
            self._play_on(self._explored.play(turn))
            return
        self._hints, self._hints_shown, self._unanswered = (), 0, self.attempt.game.play(turn)
        self._waiting = []
        self._on_turn(self._unanswered)
        self.note.say()
        self.thinker.start(host.apart(self.attempt.after, turn), self._judged, failed=self._show_reply)

    def once_judged(self, action: Callable[[], object]) -> None:
        """Do `action` now or, so that the turn still counts, after its verdict. Only the last to wait is done."""
        if self._waiting is None:
            action()
        else:
            self._waiting[:] = [action]

    def actions(self) -> Controls:
        own = self._exploring_actions(self._explored) if self._explored else self._solving_actions()
        is_over = self._explored or self.shown_state != "open"
        link = analysis_link(self._explored or self.attempt.game, 0) if is_over and self.with_help else None
        return own | self._more_actions() | rarely(analyse=link)

    @property
    def shown_state(self) -> AttemptState:
        """The attempt's, as far as the board has shown it. Exploring is as open as trying, where it is a help."""
        return "open" if self._unanswered or (self._explored and self.with_help) else self.attempt.state

    @property
    def _names(self) -> tuple[str, str]:
        return Seats(self.attempt.start.to_move).names

    @property
    def _on_show(self) -> Comparison | None:
        return self._comparison if self.with_help and not self._unanswered else None

    def _compare(self, now: Comparison) -> None:
        self._comparison = now.compared()
        if self.attempt.state == "failed":
            self._on_help(True)

    def _advice(self) -> dict[str, Any]:
        if self._explored:
            return {"suggested": stones_by_space(self._best.stones if self._best else ())}
        if self._hints_shown:
            hint = self._hints[self._hints_shown - 1]
            return {"area": hint.spaces, "suggested": stones_by_space(hint.stones)}
        is_explained = self.attempt.state == "failed" and not self._is_marked
        return {"area": self.attempt.verdicts[-1].spaces} if is_explained else {}

    def _take_up(self, attempt: Attempt) -> None:
        self.thinker.abandon()
        self._waiting, self._resumed, self._comparison = None, (), None
        self.attempt, self._hints, self._hints_shown, self._explored, self._unanswered = attempt, (), 0, None, None
        task = goal_sentence(attempt.game.position, attempt.remaining)
        self.note.say(_GO_ON.get(type(attempt.goal), task) if attempt.verdicts else "")
        self.rounds += 1

    def _judged(self, attempt: Attempt) -> None:
        self.attempt, verdict = attempt, attempt.verdicts[-1]
        waiting, self._waiting = self._waiting or [], None
        self.note.say(*self._words_for(attempt))
        if verdict.outcomes:
            shown = 1 if verdict.correct else 2  # praise is of the turn itself, and blame of what the reply does
            self._comparison = Comparison(verdict.outcomes, attempt.goal.marked, verdict.spaces, shown)
        if verdict.reply:
            self.thinker.start(tuple, lambda _: self._show_reply(), saying="", at_least=PAUSE_BEFORE_REPLY)
        else:
            self._show_reply()
        self._on_verdict(attempt)
        for action in waiting:
            action()

    def _words_for(self, attempt: Attempt) -> Words:
        verdict, lead = attempt.verdicts[-1], _LEADS[attempt.state]
        if any(isinstance(fact, Result) and fact.ending in _WASTED for fact in verdict.facts):
            return Words(joined(" ", [verdict.headline, _GO_ON[Kill]]), "plain", verdict.why)
        go_on = _GO_ON.get(type(attempt.goal), tr("Your turn.")) if verdict.remaining else ""
        has_new_task = verdict.remaining and verdict.remaining != attempt.goal
        task = goal_sentence(attempt.game.position, attempt.remaining) if has_new_task else ""
        if self._is_marked and attempt.state in ("open", "failed"):
            seen = [go_on, task] if go_on else [_WITHOUT_A_REASON[bool(verdict.reply)]]
            return Words(joined(" ", [lead, *seen]), TONES[verdict.correct])
        headline, why = joined(" ", [lead, verdict.headline, go_on]), joined(" ", [verdict.why, task])
        return Words(headline, TONES[verdict.correct], why)

    def _show_reply(self) -> None:
        self._unanswered, self._waiting, self._resumed = None, None, ()

    def _hint(self, to_the_answer: bool = False) -> None:
        def reveal(found: tuple[Hint, ...]) -> None:
            self._hints, self._hints_shown = found, len(found) if to_the_answer else self._hints_shown + 1
            self.note.say(found[self._hints_shown - 1].text)
            self._on_help(self._hints_shown == len(found))

        if self._hints:
            reveal(self._hints)
        else:
            goal = self.attempt.remaining
            self.thinker.start(host.apart(hints, self.attempt.game.position, goal, seconds_on_a_page(goal)), reveal)

    def _explore(self, game: Game) -> None:
        self._reach(game)
        self.thinker.start(host.apart(comment_on, Line(game, self.attempt.goal)), partial(self._reach, game))

    def _play_on(self, game: Game) -> None:
        """Explore. In a siege the engine replies, and whoever would rather choose the reply can undo that."""
        if not can_fight_on(line := Line(game, self.attempt.goal)):
            self._explore(game)
            return
        self._reach(game)
        self._is_replying, give_up = True, partial(self._reach, game)
        self.thinker.start(
            host.apart(fought_on, line), lambda it: self._reach(*it), at_least=PAUSE_BEFORE_REPLY, failed=give_up
        )

    def _reach(self, game: Game, comment: Comment = _NO_COMMENT) -> None:
        self._explored, self._best, self._unanswered, self._is_replying = game, comment.best, None, False
        self.note.say(comment.text, "unsettled" if comment.on_course is None else "plain", comment.why)
        if comment.best and game.position.to_move == game.start.to_move and self.attempt.state != "solved":
            self._on_help(True)

    def _solving_actions(self) -> Controls:
        attempt, ready = self.attempt, not self.thinker.busy
        if self._unanswered:
            return {}
        can_explore = self.with_help and not isinstance(attempt.goal, Best)  # an estimate has its outcomes instead
        if attempt.state in ("failed", "unsettled"):
            retry = Button(tr("Try again"), partial(self._take_up, attempt.without_last_turn()), primary=True)
            look = Button(tr("Explore"), partial(self._explore, attempt.game), is_rare=True)
            return {"retry": retry, "explore": look if can_explore else None}
        helps: Controls = {}
        play_out = None  # it gives nothing away, so it is no help
        if attempt.state == "solved":
            explore = partial(self._explore, Game(attempt.start, attempt.game.turns[:1]))
            label = tr("Try other defences") if attempt.verdicts[0].reply else tr("Explore")
            helps["explore"] = Button(label, explore, is_rare=True) if can_explore else None
            if can_fight_on(Line(attempt.game, attempt.goal)):
                play_out = Button(tr("Play it out"), partial(self._play_on, attempt.game))
        elif self._hints and self._hints_shown == len(self._hints):
            helps["play"] = Button(
                tr("Play the answer"), partial(self.play, Turn(self._hints[-1].stones)), primary=True
            )
        else:
            helps["hint"] = Button(tr("Hint"), self._hint, ready)
            helps["answer"] = Button(tr("Show the answer"), partial(self._hint, True), ready, is_rare=True)
        restart = Button(tr("Start again"), self._restart) if attempt.verdicts else None
        return (helps if self.with_help else {}) | {"play_out": play_out} | rarely(restart=restart)

    def _exploring_actions(self, game: Game) -> Controls:
        best = self._best
        return {
            "best": Button(tr("Play the engine's turn"), lambda: self.play(best) if best else None, bool(best)),
            "undo": Button(tr("Undo"), lambda: self._explore(Game(game.start, game.turns[:-1])), bool(game.turns)),
            "restart": Button(tr("Start again"), self._restart, is_rare=True),
        }

    def _restart(self) -> None:
        self._take_up(replace(self.attempt, verdicts=()))
        self._on_restart()
