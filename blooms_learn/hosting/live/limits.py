"""How much one pupil, or one address, may ask of the class."""

from typing import Any

from blooms_learn import host
from blooms_learn.features.live_class.panels.seat import Links
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Top
from blooms_learn.ui.slot import Slot

LONGEST_MESSAGE = 1_000  # bytes
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 10, 150
COST_OF_A_TURN, COST_OF_CONNECTING = 5, 15  # in messages
WRONG_CODES_AT_ONCE, SECONDS_FOR_A_WRONG_CODE = 5, 10
CONNECTIONS_FROM_AN_ADDRESS = 200  # a whole class may be behind one
SECONDS_TO_SAY_WHO = 10
MOST_UNREAD = 2_000_000  # bytes that a pupil's browser may leave waiting


class Ration:
    """So many at once, and more as time passes."""

    def __init__(self, at_once: float, each_second: float) -> None:
        self._most, self._each_second = at_once, each_second
        self._left, self._counted_at = at_once, host.seconds()

    def has(self, amount: float = 1) -> bool:
        now = host.seconds()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._each_second)
        self._counted_at = now
        return self._left >= amount

    def take(self, amount: float = 1) -> bool:
        """Says whether there was enough."""
        if is_there := self.has(amount):
            self._left -= amount
        return is_there


def cost_of(content: Any) -> int:
    match content:
        case {"go": _}:
            return COST_OF_CONNECTING
        case {"key": "confirm" | "typed" | "start"}:
            return COST_OF_A_TURN
    return 1


def pupil_may_send(part: Part, content: Any) -> bool:
    """A touch, a drag, a press, a choice, a link or a typed turn. Never a file."""
    match part, content:
        case Board(), {"space": str(), "to": str() | None, **rest}:
            return not rest
        case Form(), {"key": str(), "value": str() | bool(), "change": str(), **rest}:
            return not rest
        case (Board(), {"space": str(), **rest}) | (Form(), {"key": str(), "value": str(), **rest}):
            return not rest
        case (Form(), {"key": str(), **rest}) | (Links(), {"go": str(), **rest}):
            return not rest
        case Top() | Note() | Slot(), {**rest}:  # the tab has come back into view, or Stop is pressed
            return not rest
    return False
