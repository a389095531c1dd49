"""Slides far longer than any real game."""

import random
from dataclasses import replace
from itertools import islice, pairwise

from blooms_learn import Position, Win
from blooms_learn.features.demonstration.slide import Slide, SlideStep
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import legal_turn


def long_line(turns, comment=""):
    """Random single stones, after a goal that they miss."""
    chance, slide = random.Random(1), Slide.of(Position.start(10, 1_000_000), goal=Win())
    position, steps = slide.position, [*slide.steps]
    for number in range(1, turns + 1):
        stones = position.stones
        space = chance.choice([space for space in grid(10).axial if space not in stones])
        turn = legal_turn(position, chance.choice("YR" if position.to_move == 1 else "TK") + space)
        steps.append(SlideStep(number, turn, position := position.play(turn), comment))
    return replace(slide, steps=tuple(steps))


def with_last_turns(slide, count):
    """With up to `count` variations, on as few of the last turns as have that many."""
    others = (
        SlideStep(step.number, turn, before.position.play(turn))
        for before, step in reversed(list(pairwise(slide.steps)))
        for turn in before.position.turns()
        if turn != step.turn
    )
    return replace(slide, steps=(*slide.steps, *islice(others, count)))
