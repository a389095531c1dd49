"""The address of the play page and of the review page."""

from dataclasses import dataclass, field

from blooms_learn.ui.address import AS_TYPED


@dataclass(frozen=True)
class GameAddress:
    # Which game: one that is saved here, or a file that is kept here or carried.
    game: str = ""
    file: str = ""
    # The choices for a new one.
    level: str = ""
    player: int | None = None
    size: int | None = None
    target: str = field(default="", metadata=AS_TYPED)
    ahead: int = 0  # a head start in points, for the person or for player 1
    behind: int = 0  # or for the other player
    teaching: bool = False
    # The place in play: a turn that is yet to be checked, a look back, or the start of another game.
    check: bool = False
    step: int | None = None
    branch: int | None = None
    # The place in its review, and a missed turn that is being tried again.
    turn: str = ""
    before: bool = False
    aside: int = 0
    miss: int = 0
    tried: str = ""
