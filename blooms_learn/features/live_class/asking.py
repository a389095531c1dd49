"""The demonstration board's first mode in a live class: show as ever, ask the class, and go through its answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from blooms_learn.drawing.scene import scene_of
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.modes.mode import Screen
from blooms_learn.features.demonstration.modes.open import QUESTIONS
from blooms_learn.features.demonstration.modes.tell import Tell
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.telling import question_with_choices
from blooms_learn.features.demonstration.words import WAYS
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.results import AlikeAnswers, groups_of, is_hidden, summary, where_played
from blooms_learn.features.live_class.vote import Vote
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.ui.activity import View, Words
from blooms_learn.ui.address import AS_TYPED
from blooms_learn.ui.controls import Button, Controls, Link, rarely, turn_button
from blooms_learn.ui.voice import TONES

PROJECTOR_PAGE, PUPILS_PAGE = "/teacher", "/teacher/pupils"
_FOR_THE_BEST = tr("Ask for the best turn")
_SECONDS_FOR_A_TURN = 1.5
_SIGNS = {True: "\N{CHECK MARK}", False: "\N{BALLOT X}", None: "?"}


@dataclass(frozen=True)
class ProjectorAddress(SlideAddress):
    door: str = ""
    answer: str = field(default="", metadata=AS_TYPED)
    at: str = ""  # the address at which pupils are told to join


class Asking(Tell):
    """No pupil's name goes with an answer."""

    name = tr_in("tab", "Class")

    def __init__(self, classroom: Classroom, page: Screen) -> None:
        super().__init__(page)
        self._class, self._wants_door = classroom, False
        self._chosen: tuple[str, str] | None = None  # the round, and the key of the answer being played out
        self._played, self._door_during = 0, classroom.round

    @property
    def asked(self) -> Round | None:
        return None if self.shows_door else self._class.round

    @property
    def shows_door(self) -> bool:
        """A question that is asked meanwhile comes in front of it."""
        return self._wants_door and self._class.round in (None, self._door_during)

    @property
    def holds_the_board(self) -> bool:  # type: ignore[override]
        return self.shows_door or bool(self.asked)

    @property
    def looks(self) -> Mapping[str, bool]:  # type: ignore[override]
        return {"blooms-at-the-door": self.shows_door, "blooms-asking": self.holds_the_board}

    def needs_the_score(self, slide: Slide) -> bool:
        return self.asked.question.step.shows_score if self.asked else super().needs_the_score(slide)

    def warning(self) -> str:
        return self._class.keeper.trouble or self._knocking() or ("" if self.holds_the_board else super().warning())

    def steps(self) -> Controls:
        if not self.holds_the_board:
            return super().steps()
        ways = ("back", "next") if self.asked and self.asked.is_revealed else ()
        return {way: Button(WAYS[way], partial(self.step, way), icon=way) for way in ways}

    @property
    def takes_turns(self) -> bool:  # type: ignore[override]
        return super().takes_turns and not self.holds_the_board

    @property
    def slide(self) -> Slide:
        if not self.asked:
            return Slide.of(self.desk.slide.set_up) if self.shows_door else super().slide
        question = self.asked.question
        start = Slide.of(question.step.position)
        listed = [] if question.goal or self.asked.is_revealed else list(question.choices.values())
        words = "" if self._judged else question_with_choices(question.words, listed)
        return start.with_step(position=self._view(question).position, comment=words)

    def query(self) -> dict[str, str]:
        answer = self._group.key if self._group else ""
        return super().query() | {"door": self._door_word(), "answer": answer}

    def resume(self, address: Any) -> None:
        super().resume(address)
        self._wants_door = address.door != "hidden"
        self._door_during = self._class.round if address.door == "shown" else None
        self._chosen = (self.asked.id, address.answer) if self.asked else None

    def leave(self) -> None:
        super().leave()
        self._show_door(False)

    def signs(self) -> dict[str, Any]:
        if not self.asked:
            return {}
        view = self._view(self.asked.question)
        scene = scene_of(view.position, view.previous)
        return {"last": scene.last, "captured": scene.captured, **view.signs}

    def words(self) -> Words:
        if round := self.asked:
            answers = self._class.answers(round)
            if judged := self._judged:
                return Words(judged.headline, TONES[judged.correct], judged.why)
            if round.is_revealed:
                return Words(summary(round.question, answers), "question")
            taking_part = [seat for seat in self._class.pupils if seat in self._class.here or seat.answer_to(round)]
            told = tr("{number} of {total} answered", number=len(answers), total=len(taking_part))
            return Words(told, "question")
        if not self.shows_door:
            return click.said if (click := self._click) else Words()
        return Words(tr("Pupils so far: {number}", number=len(self._class.present)), "question")

    def choices(self) -> Controls:
        return {group.key: self._group_button(group) for group in self._groups() if group.pupils}

    def fields(self) -> Controls:
        if self.asked and self.asked.is_revealed:
            return {
                "best": next((self._group_button(group) for group in self._groups() if not group.pupils), None),
                "all": Button(tr("Where we played"), partial(self._choose, None), bool(self._group)),
                "done": Button(tr("Done"), self._class.end_question, once=True),
                **self._ways_out(),
            }
        if self.asked:
            return {
                "reveal": Button(tr("Reveal the answers"), self._class.reveal, primary=True, once=True),
                "cancel": Button(tr("Cancel the question"), self._class.end_question, once=True, is_rare=True),
                **self._ways_out(),
            }
        is_free = not self._class.round
        sources = {
            "puzzle": Button(tr("Choose a puzzle"), partial(self._browse, "puzzles"), is_free),
            "lesson": Button(tr("Choose a lesson's question"), partial(self._browse, QUESTIONS), is_free),
        }
        if self.shows_door:
            leave = Button(
                tr("Go to the board") if is_free else tr("Back to the question"),
                partial(self._show_door, False),
                primary=True,
            )
            return {"board": leave, **sources, "pupils": Link(tr("Pupils and sets"), PUPILS_PAGE, opens_tab=True)}
        if not self.takes_turns:
            return super().fields()
        label, last = self._ask_label(), [round for round in self._class.rounds if not round.is_set][-1:]
        best = partial(self._ask, lambda slide: Question.about(slide.position, Best()))
        vote = partial(self._ask, lambda slide: Question(Vote.on(slide.position, dict(slide.step.drawing.labels))))
        return {
            "ask": Button(label, partial(self._ask, Question.on), primary=True, once=True),
            **rarely(
                for_the_best=Button(_FOR_THE_BEST, best, once=True) if label is not _FOR_THE_BEST else None,
                vote=Button(tr("Vote on which bloom to save"), vote, once=True),
                **sources,
                reopen=Button(tr("Go back to the last question"), lambda: self._class.reopen(*last), bool(last)),
            ),
            **self._ways_out(),
        }

    def _ways_out(self) -> Controls:
        door = Button(tr("Show how to join"), partial(self._show_door, True))
        return rarely(door=door, pupils=Link(tr("Pupils and sets"), PUPILS_PAGE, opens_tab=True))

    def actions(self) -> Controls:
        return {} if self.holds_the_board else super().actions()

    def _browse(self, source: str) -> None:
        self.page.go_to(SlideAddress(mode="open", source=source))

    def _show_door(self, is_shown: bool) -> None:
        self._wants_door, self._door_during = is_shown, self._class.round

    def _door_word(self) -> str:
        return "hidden" if not self._wants_door else "shown" if self.shows_door and self._class.round else ""

    def _knocking(self) -> str:
        return tr("A pupil is waiting to sign in. Answer on Pupils and sets.") * bool(self._class.knocks)

    def step(self, direction: str) -> None:
        """For a clicker: reveal, then each answer a turn at a time, and then back to the slides."""
        if not self.holds_the_board:
            super().step(direction)
            return
        self.thinker.abandon()
        forward = direction in ("next", "down")
        if not self.asked:
            self._show_door(not forward)
        elif not self.asked.is_revealed:
            if forward:
                self._class.reveal()
        elif self._judged and 0 <= self._played + (1 if forward else -1) < len(self._judged.views):
            self._played += 1 if forward else -1
        else:
            order = [None, *self._groups()]
            place = order.index(self._group) + (1 if forward else -1)
            if place == len(order):
                self._class.end_question()
            else:
                self._choose(order[max(place, 0)])

    @property
    def _group(self) -> AlikeAnswers | None:
        if not (self.asked and self._chosen):
            return None
        return next((group for group in self._groups() if (self.asked.id, group.key) == self._chosen), None)

    @property
    def _judged(self) -> Judged | None:
        if not (self._group and (round := self.asked)):
            return None
        return self._group.judged.hushed() if is_hidden(round, self._class.answers(round)) else self._group.judged

    def _groups(self) -> list[AlikeAnswers]:
        round = self.asked
        return groups_of(round.question, self._class.answers(round)) if round and round.is_revealed else []

    def _view(self, question: Question) -> View:
        if judged := self._judged:
            return judged.views[self._played] if judged.views else question.view
        if not (played := where_played(self._groups())):
            return question.view
        counts = {space: str(pupils) for space, pupils in played.items()}
        return replace(question.view, signs={**question.view.signs, "area": tuple(played), "labels": counts})

    def _group_button(self, group: AlikeAnswers) -> Button:
        judged, is_shown = group.judged, self._chosen == (self.asked and self.asked.id, group.key)
        who = tr_plural("{count:figures} pupil", "{count:figures} pupils", group.pupils)
        detail = joined(", ", [who, judged.cost]) if group.pupils else ""
        sign, show = f"{_SIGNS[judged.correct]} ", partial(self._play_out, group)
        looks: dict[str, Any] = {"pressed": is_shown, "tone": TONES[judged.correct], "detail": detail}
        if not (group.pupils or is_shown):  # the class may yet find it
            return Button(sign + tr("The engine's answer"), show, **looks)
        if judged.turn:
            return turn_button(sign, judged.turn, "", show, **looks)
        return Button(sign + judged.label, show, **looks)

    def _ask_label(self) -> str:
        with suppress(BloomsError):  # the reason is given if it is pressed
            if Question.on(self.desk.slide).goal == Best():
                return _FOR_THE_BEST
        return tr("Ask the class")

    def _ask(self, question_on: Callable[[Slide], Question]) -> None:
        self._class.ask(question_on(self.desk.slide))

    def _choose(self, group: AlikeAnswers | None) -> None:
        self.thinker.abandon()
        self._chosen, self._played = (self.asked.id, group.key) if group and self.asked else None, 0
        if group and not group.pupils:
            self._class.tell_the_answer()

    def _play_out(self, group: AlikeAnswers, played: int = 0) -> None:
        self._choose(group)
        self._played = played
        if self._judged and played + 1 < len(self._judged.views):
            self.thinker.start(tuple, lambda _: self._play_out(group, played + 1), "", _SECONDS_FOR_A_TURN)
