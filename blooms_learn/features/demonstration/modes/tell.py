"""Showing, where a slide may be a lesson's step. The clicker tells it, with any turns of its own after its question."""

from dataclasses import replace
from functools import partial

from blooms_learn.features.demonstration.address import SlideAddress, number_below
from blooms_learn.features.demonstration.document import MOST_STEPS
from blooms_learn.features.demonstration.modes.mode import Screen, slide_view
from blooms_learn.features.demonstration.modes.show import Show
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.telling import (
    Click,
    before_the_answer,
    from_the_answer,
    told_step,
    with_sides_named,
)
from blooms_learn.features.demonstration.words import WAYS
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.activity import View, Words
from blooms_learn.ui.controls import Button, Controls


class Tell(Show):
    def __init__(self, page: Screen) -> None:
        super().__init__(page)
        self._told: object = None  # the slide that `_clicks` is about
        self._clicks = 0
        self._was_tried = False  # whether its turns are a pupil's tries, which Next does not play again
        self._left_at: dict[object, int] = {}  # going back returns to these
        self._answers: dict[tuple[str, str], tuple[Click, ...]] = {}

    @property
    def _subject(self) -> object:
        return self.desk.openings, self.desk.demonstration.current, self.desk.slide.lesson_step

    @property
    def _step(self) -> Step | None:
        return None if self.holds_the_board or self._lists_turns else told_step(self.desk.slide)

    def _answer(self, step: Step) -> tuple[Click, ...] | None:
        """None until it has been worked out."""
        return self._answers.get((self.desk.slide.lesson, step.id))

    @property
    def _click(self) -> Click | None:
        """None on any other slide, and while one of the slide's own turns is on show."""
        if not (step := self._step) or self.desk.slide.at:
            return None
        return (*before_the_answer(step), *(self._answer(step) or ()))[: self._clicks + 1][-1]

    @property
    def _is_past_the_question(self) -> bool:
        step = self._step
        return bool(step and not self.desk.slide.at and self._clicks >= len(before_the_answer(step)))

    @property
    def slide(self) -> Slide:
        slide = self.desk.slide
        if not (click := self._click):
            is_bare = not (slide.step.comment or slide.question())
            return slide.with_step(comment=step.question) if is_bare and (step := self._step) else slide
        drawing, rings = slide.step.drawing, click.view.signs.get("marked", ())
        if self._is_past_the_question:
            drawing = Sketch()
        for space in (space for space in rings if drawing.marks.get(space) == "circle"):  # it stood for the ring
            drawing = drawing.with_mark(space, "circle")
        shown = Slide.of(click.view.position, slide.title, comment=click.words, drawing=drawing)
        return replace(shown, overlays=slide.overlays)

    def view(self) -> View:
        if not ((click := self._click) and (step := self._step)):
            return super().view()
        view = slide_view(self.slide, not self._is_past_the_question, click.view.signs)
        return with_sides_named(replace(view, previous=click.view.previous), step)

    def words(self) -> Words:
        return click.said if (click := self._click) else super().words()

    def needs_the_score(self, slide: Slide) -> bool:
        step = told_step(slide)
        return step.shows_score if step else super().needs_the_score(slide)

    def play(self, turn: Turn) -> None:
        if step := self._step:
            self._was_tried, self._clicks = True, len(before_the_answer(step)) - 1
            self.desk.look(self.desk.slide.played(turn))
        else:
            super().play(turn)

    def query(self) -> dict[str, str]:
        return super().query() | {"told": str(self._clicks or "")}

    def resume(self, address: SlideAddress) -> None:
        super().resume(address)
        self._clicks = number_below(MOST_STEPS, address.told)
        self.page.start_afresh()

    def arrive(self) -> None:
        if self._told != self._subject:
            self._told, self._clicks, self._was_tried = self._subject, 0, False
        if not (step := self._step):
            return
        if self.desk.slide.at:
            self._clicks = len(before_the_answer(step)) - 1
        elif self._is_past_the_question and self._answer(step) is None:
            self.think(partial(from_the_answer, step), partial(self._take_answer, step))

    def _take_answer(self, step: Step, answer: tuple[Click, ...]) -> None:
        self._answers[self.desk.slide.lesson, step.id] = answer
        self._clicks = min(self._clicks, len(before_the_answer(step)) + len(answer) - 1)
        if not answer and self._has_next_slide:
            self._leave_slide()

    def steps(self) -> Controls:
        controls = super().steps()
        if step := self._step:
            has_more = not self._is_at_the_end(step) or self._has_next_slide
            has_earlier = bool(self._clicks or self.desk.demonstration.back())
            for way, is_open in (("back", has_earlier), ("next", has_more)):
                controls[way] = Button(WAYS[way], partial(self.step, way), is_open, icon=way)
        return controls

    def step(self, direction: str) -> None:
        step = self._step
        if step and direction == "next":
            self._go_on(step)
        elif step and direction == "back" and self._clicks and not self.desk.slide.at:
            self._clicks -= 1
            self.page.start_afresh()
        else:
            super().step(direction)
            if direction == "back" and self._told != self._subject:
                self._told, self._clicks = self._subject, self._left_at.get(self._subject, 0)

    def _go_on(self, step: Step) -> None:
        slide, is_at_the_question = self.desk.slide, self._clicks == len(before_the_answer(step)) - 1
        if is_at_the_question and not self._was_tried and slide.forward():
            super().step("next")
        elif self._is_at_the_end(step):
            self._leave_slide()
        elif not self.thinker.busy:  # a second click must not skip what the first is waiting for
            self._clicks += not self._is_past_the_question or self._answer(step) is not None
            self.desk.look(slide.showing(0))
            self.page.start_afresh()

    def _is_at_the_end(self, step: Step) -> bool:
        answer = self._answer(step)
        return answer is not None and self._clicks >= len(before_the_answer(step)) + len(answer) - 1

    @property
    def _has_next_slide(self) -> bool:
        return self.desk.demonstration.current + 1 < len(self.desk.demonstration.slides)

    def _leave_slide(self) -> None:
        if self._has_next_slide:
            self._left_at[self._subject] = self._clicks
            self.desk.change(self.desk.demonstration.opened_at(self.desk.demonstration.current + 1))
