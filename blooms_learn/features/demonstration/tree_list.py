"""The analysis board's list of turns: the main line in two columns, broken by its variations in brackets."""

from functools import partial

from blooms_learn.features.demonstration.scratch_desk import ScratchDesk
from blooms_learn.features.demonstration.words import WAYS
from blooms_learn.records.tree import book_order
from blooms_learn.ui.controls import Aside, Button, Controls, turn_button


def tree_list(desk: ScratchDesk) -> Controls:
    """The style sheet goes by the keys."""
    slide = desk.slide
    controls: Controls = {
        way: Button(label, partial(desk.step, way), bool(desk.stepped(way)), icon=way) for way, label in WAYS.items()
    }
    depth = 0
    for each in book_order([step.number for step in slide.steps[1:]], slide.main_turns):
        place, step = each.place, slide.steps[each.place]
        if (each.opens and each.depth == 1) or (depth and not each.depth):
            controls[f"break-{place}"] = Aside("")
        if step.turn:
            before, after = f"{'(' * each.opens}{step.number}. ", ")" * each.closes
            key = f"variation-{place}" if each.depth else f"main-{'odd' if place % 2 else 'even'}-{place}"
            controls[key] = turn_button(
                before, step.turn, after, partial(_show, desk, place), pressed=place == slide.at
            )
        depth = each.depth
    return controls


def _show(desk: ScratchDesk, place: int) -> None:
    desk.change(desk.slide.showing(place))
