"""Choosing a goal and marking its stones, which asking the engine and making a puzzle both need."""

from dataclasses import replace

from blooms_learn.engine.solver.goals import MOST_TURNS
from blooms_learn.features.demonstration.aim import KINDS, Aim
from blooms_learn.features.demonstration.modes.lay_out import numbers
from blooms_learn.features.demonstration.modes.mode import Message, Mode
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.ui.controls import Controls, Menu


class Aiming(Mode):
    """The step holds the goal whenever it is complete. `_draft` holds the choices while it is not."""

    _draft = Aim()

    @property
    def aim(self) -> Aim:
        if goal := self.slide.step.goal:
            return Aim.of(goal)
        return replace(self._draft, marked=(), kind=self._draft.kind if self._draft.needs_marks else "capture")

    def touch(self, space: str) -> None:
        self._aim_at(self.aim.touched(space, self.slide.position))

    def message(self) -> Message:
        if not (position := self.slide.step.position):
            return Message()
        how = " Touch a stone to mark its bloom." if self.aim.needs_marks else ""
        return Message(f"Choose a goal for {colours_in_words(position.to_move)}.{how}")

    def fields(self) -> Controls:
        aim, position = self.aim, self.slide.step.position
        if not position:
            return {}
        turns = {number: str(number) for number in range(1, MOST_TURNS + 1)}
        stones = Menu(
            "Stones", lambda count: self._aim_at(replace(aim, stones=count)), numbers(1, aim.stones), aim.stones
        )
        return {
            "goal": Menu("Goal", lambda kind: self._aim_at(aim.as_kind(kind, position)), KINDS, aim.kind),
            "turns": Menu("Turns allowed", lambda number: self._aim_at(replace(aim, turns=number)), turns, aim.turns),
            "stones": stones if aim.kind == "count" else None,
        }

    def _aim_at(self, aim: Aim) -> None:
        self._draft = aim
        self.desk.change(self.slide.with_step(goal=aim.goal))
