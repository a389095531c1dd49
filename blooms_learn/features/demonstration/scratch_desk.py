"""The analysis board's desk: one slide, which is kept in the address and never in a file."""

from dataclasses import replace

from blooms_learn.errors import whole_number
from blooms_learn.features.demonstration.address import SlideAddress, looks_text, place_query, with_looks
from blooms_learn.features.demonstration.address import at_place as at_step
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import game_slide
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.diagram import read_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import checked_size
from blooms_learn.rules.position import DEFAULT_TARGETS
from blooms_learn.rules.words import checked_number, typed_number
from blooms_learn.ui.address import parameter_items, reading_a_link
from blooms_learn.ui.analysis_link import line_query


class ScratchDesk(Desk):
    def lay_out(self, board: SetUp) -> None:
        self.change(replace(Slide.of(board), overlays=self.slide.overlays))

    @property
    def query(self) -> dict[str, str]:
        """The main line is written out, and all else is a look at it."""
        slide, set_up = self.slide, self.slide.set_up
        main = tuple(step for index, step in enumerate(slide.steps) if step.number == index)
        turns = (step.turn for step in main if step.turn)
        line = line_query(set_up.size, set_up.masks, set_up.to_move, set_up.score, set_up.target, turns)
        looks = looks_text(self.demonstration, Demonstration(slides=(Slide(set_up, main),)))
        return line | place_query(self.demonstration) | {"slide": "", "looks": looks}

    def resume(self, address: SlideAddress) -> None:
        with reading_a_link():
            slide = Slide.of(_set_up(address))
            if turns := parameter_items(address.turns):
                slide = game_slide(Game(slide.position, turns))
            whole = with_looks(Demonstration(slides=(slide,)), address.looks)
            whole_number(checked_number(address.step or "0", "step"), "the step", 0, len(whole.slide.steps) - 1)
        self.demonstration = at_step(whole, address)

    def _make_own(self) -> None:
        """Nothing here becomes a file."""


def _set_up(address: SlideAddress) -> SetUp:
    board = address.board or str(SetUp.size)
    size, masks = (
        (checked_size(side), SetUp.masks) if (side := typed_number(board)) else read_diagram(board.replace("-", "/"))
    )
    first, second = (checked_number(points, "score") for points in (address.score or "0.0").partition(".")[::2])
    target = checked_number(address.target or str(DEFAULT_TARGETS[size]), "target")
    player = checked_player(checked_number(address.player or "1", "player"))
    return SetUp(size, masks, player, (first, second), target or 1)
