"""The engine's view of the board with no goal set, as the analysis board and "Ask the engine" both show it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from blooms_learn.drawing.scene import analysis_signs
from blooms_learn.engine.coach.grading import chance_told, last_turn_told, rating_told
from blooms_learn.engine.player.analysis import Analysis, analysed, usual_analysis, usual_lines
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.language import joined, tr
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.ui.controls import Aside, Controls, turn_button


@dataclass(frozen=True)
class EngineView:
    """`last_turn` says what the turn that led here cost."""

    analysis: Analysis
    last_turn: str = ""

    @property
    def headline(self) -> str:
        """It gives no turn away."""
        return joined(" ", [chance_told(self.analysis), self.last_turn])

    @property
    def key(self) -> Aside:
        squares = tr("Squares show the best turn for winning the whole game.")
        doomed = tr("Crosses mark doomed stones.") if self.signs["doomed"] else ""
        return Aside(joined(" ", [squares, doomed, tr("Choose a turn to follow its line.")]))

    @property
    def signs(self) -> dict[str, Any]:
        return analysis_signs(self.analysis)

    def turn_buttons(self, desk: Desk, most: int, with_replies: bool) -> Controls:
        buttons: Controls = {}
        for rank, each in enumerate(self.analysis.turns[:most]):
            reply = tr("then {turn}", turn=turn_in_words(each.line[0])) if with_replies and each.line else ""
            follow = partial(play_out, desk, (each.turn, *each.line))
            button = turn_button("", each.turn, ": " + rating_told(each), follow, detail=reply)
            # With no colon, since on a phone the rating has a line of its own.
            buttons[f"best-{rank}"] = replace(button, drawn=("", each.turn.stones, " " + rating_told(each)))
        return buttons


def view_of(slide: Slide, advance: Callable[[float], object], depth: int = 1, with_last: bool = True) -> EngineView:
    """This is slow, and `depth` times as slow as usual."""
    position, previous, turn = slide.position, slide.previous, slide.step.turn
    lines = depth * usual_lines(position)
    analysis = usual_analysis(position, advance) if depth == 1 else analysed(position, lines, advance)
    analysis.doomed  # noqa: B018 - worked out now, while the page is not waiting
    if not (with_last and previous and turn):
        return EngineView(analysis)
    # However deep this view is, the turn is given the cost that it has on every other page.
    return EngineView(analysis, last_turn_told(usual_analysis(previous, advance), turn))


def play_out(desk: Desk, line: tuple[Turn, ...]) -> None:
    """The whole line joins the tree, and its first turn is shown. Stepping on shows the rest."""
    desk.look(desk.slide.with_line(line).forward())
