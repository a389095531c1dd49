"""The board that a program can read, set and watch."""

from contextlib import suppress
from functools import partial
from typing import Any

import traitlets

from blooms_learn import host
from blooms_learn.engine.coach.review import checked_game
from blooms_learn.engine.player.players import Player, checked_chooser
from blooms_learn.errors import BloomsError
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, checked_position
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.free_play import FreePlay
from blooms_learn.ui.shown import Shown, for_the_front_end


class OpenBoard(Shown, traitlets.HasTraits):
    """`position` is always that of `game`. Setting one that follows by a turn plays it; any other starts afresh."""

    position: Any = traitlets.TraitType()  # `Any` would let None past the check
    game: Any = traitlets.TraitType()

    def __init__(self, position: Position, opponent: Player | None) -> None:
        self._panel = BoardPanel(partial(FreePlay, opponent=opponent))
        self._panel.activity.take_up(Game(position))
        super().__init__(lambda _visit: self._panel.widget, "A board to play on")
        self._panel.activity.on_change = self._follow
        self._follow(self._panel.activity.game)
        self._panel.widget.redraw()

    def __repr__(self) -> str:
        return f"A board to play on:\n{self.position.diagram()}"

    @traitlets.validate("position", "game")
    def _checked(self, proposal: Any) -> Position | Game:
        return checked_game(proposal.value) if proposal.trait.name == "game" else checked_position(proposal.value)

    @traitlets.observe("position", "game")
    def _take_up(self, change: Any) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            activity = self._panel.activity
            if change.new not in (activity.game, activity.game.position):
                self._panel.note.problem = ""
                activity.take_up(change.new if change.name == "game" else _leading_to(change.new, activity.game))
                self._panel.widget.redraw()

    def _follow(self, game: Game) -> None:
        try:
            with self.hold_trait_notifications():  # so that an observer of one finds the other up to date
                self.game, self.position = game, game.position
        except BloomsError:
            raise
        except Exception as failure:
            raise BloomsError(
                f"a function that observes the board raised {type(failure).__name__}: {failure}\n"
                "It is given a change, and the new position or game is change.new."
            ) from failure


def _leading_to(position: Position, game: Game) -> Game:
    before = game.position.stones
    with suppress(BloomsError):
        following = game.play(Turn((colour, at) for at, colour in position.stones.items() if at not in before))
        if following.position == position:
            return following
    return Game(position)


def show_board(position: Position | None = None, opponent: Player | None = None) -> Shown:
    """A board to play on, from `position` or from the start of a standard game.

    You play both sides, unless there is an `opponent`: a `Bot`, or a function from a position to a turn.
    The widget's `position` and `game` are traits, which you can read, set and `observe`.
    """
    start = Position.start() if position is None else checked_position(position)
    return for_the_front_end(OpenBoard)(start, None if opponent is None else checked_chooser(opponent))
