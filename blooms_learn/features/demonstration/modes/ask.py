"""Asking the engine. It says first only whether, then why, and then plays it out, each when it is asked to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.coach.grading import chance_told, choice_told
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.solver.goals import Best, Goal, Save, check_goal
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.engine_view import EngineView, play_out, view_of
from blooms_learn.features.demonstration.modes.aiming import Aiming
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.language import joined, sentence, tr, tr_in
from blooms_learn.rules.turn import Turn, stones_by_space, turn_in_words
from blooms_learn.rules.words import TURNS
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.voice import TONES


@dataclass(frozen=True)
class Finding:
    """The `headline` gives no turn away. What is `shown` in its place when asked may, and so may `why`.

    `line` is the play that bears it out.
    """

    headline: str
    works: bool | None
    shown: str = ""
    line: tuple[Turn, ...] = ()
    spaces: tuple[str, ...] = ()
    why: str = ""
    view: EngineView | None = None  # with no goal, this stands in for the line and the spaces


def ask(line: Line) -> Finding:
    """Whether the last turn works or, when the goal's owner is to move, whether any does."""
    check_goal(line.game.start, line.goal)
    if line.ends_with_a_try:
        verdict = line.verdict()
        if verdict.correct is None:
            return Finding(verdict.headline, None)
        headline = _try_told(line, verdict.correct).format(turn=turn_in_words(verdict.turn))
        shown = joined(" ", [tr("Yes.") if verdict.correct else tr("No."), verdict.headline])
        return Finding(headline, verdict.correct, shown, verdict.line, verdict.spaces, verdict.why)
    if isinstance(line.goal, Best) and line.game.turns:
        return Finding(tr("This goal was about one turn. For the position now, ask for an estimate."), None)
    if line.outcome is not None:
        if line.outcome and (turns := _how_long(line.goal)):
            return Finding(tr("The goal is met for {turns}. I have looked no further.", turns=turns), True)
        return Finding(tr("The goal is met.") if line.outcome else tr("The goal is missed."), line.outcome)
    try:
        answer = line.answer()
    except Undecided as cause:
        return Finding(sentence(str(cause)), None)
    if answer is None:
        return Finding(tr("No: against the best defence, no turn meets the goal."), False)
    play = (answer, *Line(line.game.play(answer), line.goal).verdict().line)
    if isinstance(line.goal, Best):
        analysis = analyse(line.game.position)
        return Finding(chance_told(analysis), None, choice_told(analysis), play, why=chance_told(analysis))
    headline = tr("Yes, it can be done.")
    if turns := _how_long(line.remaining):
        headline = tr("Yes, it can be done for {turns}. I have looked no further.", turns=turns)
    return Finding(headline, True, tr("One answer is {turn}.", turn=turn_in_words(answer)), play)


def _try_told(line: Line, works: bool) -> str:
    """With the field `turn` left open."""
    if isinstance(line.goal, Best):
        return tr("{turn:cap}: that is a good turn.") if works else tr("{turn:cap}: there is a better turn.")
    if not works:
        return tr("{turn:cap}: no, it does not work.")
    if turns := _how_long(line.remaining):
        return tr("{turn:cap}: yes, it works for {turns}. I have looked no further.", turns=turns)
    return tr("{turn:cap}: yes, it works.")


def _how_long(goal: Goal) -> str:
    """Stones that are saved for two turns may still fall on the third."""
    return TURNS(goal.turns) if isinstance(goal, Save) else ""


def estimate(slide: Slide, advance: Callable[[float], None]) -> Finding:
    """For questions of strategy that no short search can prove."""
    if slide.position.winner:
        return Finding(tr("Player {player} has won.", player=slide.position.winner), True)
    view = view_of(slide, advance)
    chance = chance_told(view.analysis)
    return Finding(chance, None, view.last_turn, why=chance if view.last_turn else "", view=view)


class Ask(Aiming):
    name = tr_in("tab", "Ask the engine")
    _aiming_at: tuple[int, int] | None = None  # the slide and step whose goal is being chosen
    _comes_back = False  # to the turn that was stepped back from
    _finding: Finding | None = None
    _asked = ""  # "goal" or "estimate", from the asking until the finding is put away
    _is_explained = False
    _only_looks = True

    @property
    def takes_turns(self) -> bool:  # type: ignore[override]
        return not self._is_aiming and not self._finding

    @property
    def _is_aiming(self) -> bool:
        return self._aiming_at == (self.desk.demonstration.current, self.slide.at)

    def query(self) -> dict[str, str]:
        aiming = ("last" if self._comes_back else "here") if self._is_aiming else ""
        return super().query() | {"aiming": aiming, "asked": self._asked, "why": "shown" if self._is_explained else ""}

    def resume(self, address: SlideAddress) -> None:
        super().resume(address)
        if address.aiming:
            self._aim_here()
            self._comes_back = address.aiming == "last"
        elif address.asked and self.slide.step.position:
            self._find(address.asked)
            self._is_explained = bool(self._asked and address.why)

    def touch(self, space: str) -> None:
        if self._is_aiming:
            super().touch(space)

    def forget(self) -> None:
        self._finding, self._asked, self._is_explained = None, "", False
        if not self._is_aiming:
            self._aiming_at = None

    def leave(self) -> None:
        self._aiming_at = None
        self.forget()

    def words(self) -> Words:
        if self._is_aiming:
            return super().words()
        if finding := self._finding:
            if not self._is_explained:
                return Words(finding.headline, TONES[finding.works])
            return Words(finding.shown or finding.headline, TONES[finding.works], finding.why)
        if not (question := self.slide.question()):
            return Words(tr("Ask for an estimate, with the best turns and the doomed stones. For a proof, set a goal."))
        return Words("" if question.game.turns else tr("Play a pupil's turn, then ask whether it works."))

    def signs(self) -> dict[str, Any]:
        if not (self._finding and self._is_explained):
            return {}
        if self._finding.view:
            return self._finding.view.signs
        suggested = stones_by_space(self._finding.line[0].stones if self._finding.line else ())
        return {"suggested": suggested, "area": self._finding.spaces}

    def fields(self) -> Controls:
        return super().fields() if self._is_aiming else {}

    def actions(self) -> Controls:
        slide = self.slide
        if self._is_aiming:
            remove = Button(tr("No goal"), lambda: self.desk.look(slide.with_step(goal=None)), bool(slide.step.goal))
            return {
                "done": Button(tr_in("finished choosing", "Done"), self._stop_aiming, primary=True),
                "no_goal": remove,
            }
        if self._finding:
            return {**self._next_revelation(self._finding), "hide": Button(tr("Hide"), self.forget)}
        question = slide.question()
        label = tr("Does it work?") if question and question.ends_with_a_try else tr("Can it be done?")
        return {
            "ask": Button(label, partial(self._find, "goal"), primary=True) if question else None,
            "last": Button(tr("Goal of the last turn"), self._aim_at_last_turn) if slide.at and not question else None,
            "aim": Button(tr("Change the goal") if slide.step.goal else tr("Set a goal here"), self._aim_here),
            "estimate": Button(tr_in("button", "Estimate"), partial(self._find, "estimate"), primary=not question),
        }

    def _next_revelation(self, finding: Finding) -> Controls:
        if (finding.shown or finding.view) and not self._is_explained:
            return {"explain": Button(tr("Show me"), self._explain, primary=True)}
        if finding.view:
            return finding.view.turn_buttons(self.desk, most=3, with_replies=False) | {"key": finding.view.key}
        play = partial(play_out, self.desk, finding.line)
        return {"play": Button(tr("Play it out"), play, primary=True) if finding.line else None}

    def _aim_here(self) -> None:
        self._aiming_at, self._comes_back = (self.desk.demonstration.current, self.slide.at), False

    def _aim_at_last_turn(self) -> None:
        self.desk.change(self.slide.showing(self.slide.at).back())
        self._aim_here()
        self._comes_back = True

    def _stop_aiming(self) -> None:
        self._aiming_at = None
        if self._comes_back:
            self.desk.change(self.slide.forward())

    def _find(self, asked: str) -> None:
        slide, found = self.slide, self.setter("_finding")
        if asked == "estimate":
            self.thinker.start_long(partial(estimate, slide), found)
            self._asked = asked
        elif question := slide.question():
            self.think(partial(ask, question), found)
            self._asked = "goal"

    def _explain(self) -> None:
        self._is_explained = True
