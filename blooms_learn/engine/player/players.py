"""Anything that can choose a turn: a `Bot`, or a function that somebody wrote."""

from collections.abc import Callable

from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn

Player = Bot | Callable[[Position], Turn | str]


def checked_chooser(player: Player) -> Player:
    if isinstance(player, type) or not (isinstance(player, Bot) or callable(player)):
        raise BloomsError(
            f"{quoted(player)} is not a player: give a Bot, such as Bot(level=2), or the name of a function that "
            "takes a position and returns a turn"
        )
    return player


def name_of(player: Player) -> str:
    if type(player) is Bot:
        return f"level {player.level}"
    function = getattr(player, "func", player)  # inside a partial
    return str(getattr(function, "__name__", type(function).__name__))


def turn_by(player: Player, position: Position) -> Turn:
    """A failure is told with the position, so that its author can paste that and try again."""
    name, where = name_of(player), f"To see where, paste:\nposition = {position!r}"
    try:
        chosen = player.choose(position) if isinstance(player, Bot) else player(position)
    except Exception as failure:
        raise BloomsError(f"the player {name} raised {type(failure).__name__}: {failure}\n{where}") from failure
    if not isinstance(chosen, Turn | str):
        forgot = " (is a return missing?)" if chosen is None else " (add .turn)" * isinstance(chosen, RatedTurn)
        raise BloomsError(f"the player {name} returned {quoted(chosen)}, which is not a turn{forgot}\n{where}")
    try:
        return legal_turn(position, chosen)
    except BloomsError as refusal:
        raise BloomsError(
            f"the player {name} chose the illegal turn {quoted(str(chosen))}: {refusal}\n{where}"
        ) from None
