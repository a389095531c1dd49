"""The four colours and who owns them."""

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import listed, tr

COLOURS = "YRTK"
COLOUR_NAMES: dict[str, str] = {"Y": tr("yellow"), "R": tr("red"), "T": tr("teal"), "K": tr("black")}
PLAYER_COLOURS = {1: ("Y", "R"), 2: ("T", "K")}
_THE_PLAYER = tr("the player")


def owner(colour: str) -> int:
    return 1 if colour in PLAYER_COLOURS[1] else 2


def opponent(player: int) -> int:
    return 3 - player


def checked_player(player: object, what: str = _THE_PLAYER) -> int:
    if type(player) is not int or player not in PLAYER_COLOURS:
        raise BloomsError(
            tr(
                "{what} must be 1 (yellow and red) or 2 (teal and black), not {player}",
                what=what,
                player=quoted(player),
            )
        )
    return player


def colours_in_words(player: int) -> str:
    return listed(COLOUR_NAMES[colour] for colour in PLAYER_COLOURS[player])
