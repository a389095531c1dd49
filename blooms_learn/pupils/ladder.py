"""How strong the computer is at each level, with any head start. These are estimates, from matches between levels."""

from dataclasses import replace

from blooms_learn.pupils.games import PlayedGame
from blooms_learn.rules.position import Position, lead_of

_RATINGS = {1: 600, 2: 840, 3: 1350, 4: 1540, 5: 1920, 6: 2400}  # on the Elo scale, with level 1 put at 600
_HEAD_START_TO_THE_TARGET = 540  # in Elo: a smaller head start is worth its share of this


def opponent_rating(played: PlayedGame) -> int | None:
    """The computer's strength on the Elo scale, with the head start allowed for. None if the game should not count."""
    start = played.game.start
    if not played.level or replace(start, score=(0, 0)) != Position.start(start.size, start.target):
        return None
    return round(_RATINGS[played.level] - _HEAD_START_TO_THE_TARGET * lead_of(start, played.player) / start.target)
