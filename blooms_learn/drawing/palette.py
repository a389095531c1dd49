"""Every colour of the board. The four stones differ in lightness and in emblem, as well as in hue."""

from typing import NamedTuple


class StoneLook(NamedTuple):
    body: str
    rim: str
    emblem: str
    petals: int  # how many the emblem has; none makes it a ring


STONES = {
    "Y": StoneLook(body="#ffd93b", rim="#a87b00", emblem="#b98600", petals=8),
    "R": StoneLook(body="#c62a2f", rim="#76131a", emblem="#ffc9c0", petals=3),
    "T": StoneLook(body="#22b3ad", rim="#0b6a68", emblem="#e2fffb", petals=0),
    "K": StoneLook(body="#23252d", rim="#050507", emblem="#9a9fb2", petals=4),
}
# In grey, red would pass for black. On paper player 1's stones are both light, and player 2's both dark.
PRINTED_STONES = {"Y": "#fff3a8", "R": "#f4a09c", "T": "#14807c", "K": "#15161a"}

WHITE = "#ffffff"
INK = "#23201c"
FAINT_INK = "#6f6149"
SHADOW = "#2a1c0840"
SHEEN = "#ffffff24"

FRAME = "#5d7355"
FRAME_TEXT = "#f7f3e6"
SPACE = "#f3e9d0"
SPACE_EDGE = "#c8b88f"
PRINT_EDGE = "#555555"
PLATE = "#fbf7ec"
TRACK = "#ddd2b6"

MARKED = "#8a1fd1"
TOUCHED = "#9fcdff"
LIBERTY = "#125fc9"
AREA = "#ffc182"
EYE = "#c9ecb4"
ALIVE = "#1b7a34"
DANGER = "#d14900"
ANNOTATION = "#1437a8"
LEAD = "#6dbb7c"

FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
