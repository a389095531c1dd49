"""The way from any board to the analysis board. The address holds the whole position, so it can be shared."""

from collections.abc import Iterable

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.language import tr
from blooms_learn.rules.diagram import StoneMasks, write_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import stone_masks
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.address import as_parameter
from blooms_learn.ui.controls import Link


def analysis_link(game: Game, step: int | None = None, file: str = "") -> Link | None:
    """It opens after so many turns, or at the end. A user's own notebook may have no such page beside it.

    `file` names the game's file, if one is kept open: that has its variations and its players too.
    """
    if not host.current().can_link_to(Page.ANALYSIS.address()):
        return None
    start = game.start
    query = line_query(start.size, stone_masks(start), start.to_move, start.score, start.target, game.turns)
    address = Page.ANALYSIS.address(
        **({"file": file} if file else query), step=len(game.turns) if step is None else step
    )
    return Link(tr("Analyse"), address, opens_tab=True)


def line_query(
    size: int, masks: StoneMasks, to_move: int, score: tuple[int, int], target: int, turns: Iterable[Turn]
) -> dict[str, str]:
    return {
        "board": write_diagram(size, masks, compact=True).replace("/", "-") if any(masks) else str(size),
        "player": str(to_move) if to_move != 1 else "",
        "score": as_parameter(score) if any(score) else "",
        "target": str(target),
        "turns": as_parameter(turns),
    }
