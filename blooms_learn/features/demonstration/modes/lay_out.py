"""Setting up: any stones at all, and the order of the slides."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.language import tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words
from blooms_learn.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu

SIDES = {size: str(size) for size in range(SMALLEST_SIDE, LARGEST_SIDE + 1)}
LARGEST_LISTED = 100
_LABEL = tr("{colours:cap}")


def number_menu(label: str, action: Callable[[int], object], least: int, chosen: int) -> Menu:
    """For a score, a target or a count. A file may have chosen a larger one than any that is offered."""
    return Menu(label, action, {number: str(number) for number in (*range(least, LARGEST_LISTED + 1), chosen)}, chosen)


class LayOut(Mode):
    name = tr_in("tab", "Set up")
    _colour: str | None = "Y"

    def query(self) -> dict[str, str]:
        return {"colour": self._colour or "none"}

    def resume(self, address: SlideAddress) -> None:
        if (colour := address.colour) in (*COLOUR_NAMES, "none"):
            self._colour = None if colour == "none" else colour

    def touch(self, space: str) -> None:
        self.desk.lay_out(self.desk.board.touched(space, self._colour))

    def words(self) -> Words:
        if len(self.slide.steps) > 1:
            return Words(tr("This slide has turns, so a change here starts a new slide and leaves this one as it is."))
        return Words(tr("Choose a colour and touch spaces. Touch a stone again to remove it."))

    def needs_the_score(self, slide: Slide) -> bool:
        return True

    def fields(self) -> Controls:
        board = self.desk.board
        first, second = board.score
        players = {player: _LABEL.format(colours=colours_in_words(player)) for player in (1, 2)}
        return {
            "side": Menu(
                tr_in("of a board", "Side"), lambda size: self.desk.lay_out(board.resized(size)), SIDES, board.size
            ),
            "target": number_menu(tr("Target"), lambda target: self._set(target=target), 1, board.target),
            "to_move": Menu(
                tr_in("whose turn", "To play"), lambda player: self._set(to_move=player), players, board.to_move
            ),
            "first_score": number_menu(
                tr("Player 1's score"), lambda points: self._set(score=(points, second)), 0, first
            ),
            "second_score": number_menu(
                tr("Player 2's score"), lambda points: self._set(score=(first, points)), 0, second
            ),
        }

    def choices(self) -> Controls:
        def brush(label: str, colour: str | None) -> Button:
            take = partial(self.setter("_colour"), colour)
            return Button(label, take, pressed=colour == self._colour, stone=colour or "")

        clear = Button(tr("Clear board"), lambda: self._set(masks=SetUp.masks), any(self.desk.board.masks))
        colours = {colour: brush(_LABEL.format(colours=name), colour) for colour, name in COLOUR_NAMES.items()}
        return {**colours, "remove": brush(tr_in("stones", "Remove"), None), "clear_board": clear}

    def actions(self) -> Controls:
        change, whole, slide = self.desk.change, self.desk.demonstration, self.slide
        empty = Slide.of(SetUp(slide.set_up.size, target=slide.set_up.target))
        join = Button(tr("Beside the slide before"), lambda: change(replace(slide, beside=True)))
        return {
            "new": Button(tr("New slide"), lambda: change(whole.with_new(empty)), once=True),
            "copy": Button(tr("Copy slide"), lambda: change(whole.with_new(replace(slide, beside=False))), once=True),
            "delete": Button(tr("Delete slide"), lambda: change(whole.without_slide()), once=True),
            "earlier": Button(tr("Move earlier"), lambda: change(whole.moved(-1)), whole.current > 0),
            "later": Button(tr("Move later"), lambda: change(whole.moved(1)), whole.current + 1 < len(whole.slides)),
            "beside": join if whole.can_join else None,
        }

    def _set(self, **changes: Any) -> None:
        self.desk.lay_out(replace(self.desk.board, **changes))
