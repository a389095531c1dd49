"""Setting up: any stones at all, and the order of the slides."""

from dataclasses import replace
from functools import partial
from typing import Any

from blooms_learn.drawing.palette import STONES
from blooms_learn.features.demonstration.modes.mode import Message, Mode
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words
from blooms_learn.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from blooms_learn.ui.controls import Button, Controls, Menu

SIDES = {size: str(size) for size in range(SMALLEST_SIDE, LARGEST_SIDE + 1)}
_LARGEST_LISTED = 100


def numbers(least: int, chosen: int) -> dict[int, str]:
    """Options for a score or a target. A file may have chosen a larger one than any that is offered."""
    return {number: str(number) for number in (*range(least, _LARGEST_LISTED + 1), chosen)}


class LayOut(Mode):
    name = "Set up"
    _colour: str | None = "Y"

    def touch(self, space: str) -> None:
        self.desk.lay_out(self.desk.board.touched(space, self._colour))

    def message(self) -> Message:
        if len(self.slide.steps) > 1:
            return Message("This slide has turns, so a change here starts a new slide and leaves this one as it is.")
        return Message("Choose a colour and touch spaces. Touch a stone again to remove it.")

    def fields(self) -> Controls:
        board = self.desk.board
        first, second = board.score
        players = {player: colours_in_words(player).capitalize() for player in (1, 2)}
        return {
            "side": Menu("Side", lambda size: self.desk.lay_out(board.resized(size)), SIDES, board.size),
            "target": Menu("Target", lambda target: self._set(target=target), numbers(1, board.target), board.target),
            "to_move": Menu("To play", lambda player: self._set(to_move=player), players, board.to_move),
            "first_score": Menu(
                "Player 1's score", lambda points: self._set(score=(points, second)), numbers(0, first), first
            ),
            "second_score": Menu(
                "Player 2's score", lambda points: self._set(score=(first, points)), numbers(0, second), second
            ),
        }

    def choices(self) -> Controls:
        def brush(label: str, colour: str | None) -> Button:
            swatch = STONES[colour].body if colour else ""
            return Button(
                label, partial(setattr, self, "_colour", colour), pressed=colour == self._colour, swatch=swatch
            )

        clear = Button("Clear board", lambda: self._set(masks=SetUp.masks), any(self.desk.board.masks))
        colours = {colour: brush(name.capitalize(), colour) for colour, name in COLOUR_NAMES.items()}
        return {**colours, "remove": brush("Remove", None), "clear_board": clear}

    def controls(self) -> Controls:
        change, demonstration = self.desk.change, self.desk.demonstration
        slide, current = demonstration.slide, demonstration.current
        empty = Slide.of(SetUp(slide.set_up.size, target=slide.set_up.target))
        return {
            "new": Button("New slide", lambda: change(demonstration.with_new(empty))),
            "copy": Button("Copy slide", lambda: change(demonstration.with_new(replace(slide, beside=False)))),
            "delete": Button("Delete slide", lambda: change(demonstration.without_slide())),
            "earlier": Button("Move earlier", lambda: change(demonstration.moved(-1)), current > 0),
            "later": Button(
                "Move later", lambda: change(demonstration.moved(1)), current + 1 < len(demonstration.slides)
            ),
            "beside": Button("Beside the slide before", lambda: change(replace(slide, beside=True)))
            if demonstration.can_join
            else None,
        }

    def _set(self, **changes: Any) -> None:
        self.desk.lay_out(replace(self.desk.board, **changes))
