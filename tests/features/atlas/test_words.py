"""What the atlas and the lessons say of an unsettled shape, held against the solved game."""

import re
from itertools import permutations, product

import pytest

from blooms_learn import Turn
from blooms_learn.engine.life.eye_game import ATTACKER, DEFENDER, NEVER, EyeGame
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.features.atlas.index import shapes, status_in_words
from blooms_learn.features.lessons.steps.life_questions import Assess
from blooms_learn.features.lessons.steps.step import Press
from blooms_learn.rules.symmetry import Symmetry

SPACE = r"[a-z]\d"
TURNED = Symmetry(sixths=1, mirrored=True, colours="KTYR")


def turns_named(phrase, colours):
    if phrase.startswith("stones on both"):
        return {Turn(zip(colours, spaces, strict=True)) for spaces in permutations(re.findall(SPACE, phrase))}
    parts = (product(re.findall("yellow|red|teal|black", part), re.findall(SPACE, part)) for part in phrase.split(","))
    return {Turn.parse(" ".join(stone)) for part in parts for stone in part}


def shortest_successes(game, board, side):
    turns = game.placements(game.empty, side)
    good = [turn for turn in turns if (game.turns_to_fall(game.empty, side, turn) == NEVER) == (side == DEFENDER)]
    return {board.turn(turn) for turn in good if len(turn) == len(good[0])}


@pytest.mark.slow
def test_the_stones_named_are_exactly_the_shortest_ways_to_succeed():
    for name, entry in shapes().items():
        if entry.status != "unsettled":
            continue
        game, board = EyeGame(entry.eyes), EyeBoard(entry.eyes)
        kills, lives = (shortest_successes(game, board, side) for side in (ATTACKER, DEFENDER))
        text = status_in_words(entry, board.spaces)
        points, attack, defence, warning = re.fullmatch(
            r".*?vital (.*?)\..*?succeeds with (.*?)\..*?succeeds with (.*?)\.(.*)", text
        ).groups()
        assert (turns_named(attack, "TK"), turns_named(defence, "YR")) == (kills, lives), name
        assert set(re.findall(SPACE, points)) == {space for turn in kills | lives for space in turn.spaces}
        yellow, red = ({str(turn)[1:] for turn in lives if re.fullmatch(c + SPACE, str(turn))} for c in "YR")
        assert set(re.findall(SPACE, warning)) == yellow - red

        position = TURNED.position(board.position(game.empty, 1))
        remark = Assess("?", position, space=TURNED.space("a1", board.size)).after(Press("unsettled")).why
        defence, attack = re.search(r"keeps it with (.*?)\..* wins it with (.*?)\.", remark).groups()
        turned = [{TURNED.turn(turn, board.size) for turn in turns} for turns in (kills, lives)]
        assert [turns_named(attack, "YR"), turns_named(defence, "TK")] == turned, name
