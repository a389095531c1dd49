"""The bitboards against a slow version that measures distances on a drawing of the board."""

from contextlib import suppress
from functools import cache
from math import dist, isclose, sqrt

from hypothesis import given, settings
from hypothesis import strategies as st

from blooms_learn import BloomsError, Game, Position, Turn
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.support.symmetries import ALL_SYMMETRIES


@cache
def neighbours(size):
    centres = {}
    for row in range(2 * size - 1):
        indent = abs(row - (size - 1))
        for place in range(2 * size - 1 - indent):
            centres[f"{chr(ord('a') + row)}{place + 1}"] = (place + indent / 2, row * sqrt(3) / 2)
    return {a: [b for b in centres if isclose(dist(centres[a], centres[b]), 1)] for a in centres}


def naive_play(size, stones, turn):
    stones = stones | {space: colour for colour, space in turn.stones}
    beside = neighbours(size)
    breathing = {space for space in stones if any(other not in stones for other in beside[space])}
    while more := {b for a in breathing for b in beside[a] if stones.get(b) == stones[a]} - breathing:
        breathing |= more
    own = "YR" if turn.player == 1 else "TK"
    left = {space: colour for space, colour in stones.items() if space in breathing or colour in own}
    return left, len(stones) - len(left)


@st.composite
def games(draw):
    size, random = draw(st.integers(3, 10)), draw(st.randoms(use_true_random=True))
    start = position = Position.start(size, draw(st.integers(1, 60)))
    turns = []
    while not position.winner:
        stones = position.stones
        empty = [space for space in neighbours(size) if space not in stones]
        count = min(len(empty), random.choice([1, 2, 2, 2]) if stones else 1)
        colours = random.sample("YR" if position.to_move == 1 else "TK", count)
        turns.append(Turn(zip(colours, random.sample(empty, count), strict=True)))
        position = position.play(turns[-1])
    return Game(start, turns)


@settings(max_examples=30)
@given(games())
def test_every_turn_agrees_with_the_slow_version(game):
    for before, turn, after in zip(game.positions, game.turns, game.positions[1:], strict=False):
        stones, points = naive_play(before.size, before.stones, turn)
        gained = (points, 0) if turn.player == 1 else (0, points)
        assert after.stones == stones
        assert after.score == (before.score[0] + gained[0], before.score[1] + gained[1])


@settings(max_examples=20)
@given(games())
def test_text_round_trips(game):
    for position, turn in list(zip(game.positions[1:], game.turns, strict=True))[::-3]:
        assert eval(repr(position)) == position
        assert Position.parse(position.diagram(), position.to_move, position.score, position.target) == position
        assert Turn.parse(str(turn)) == eval(repr(turn)) == turn


@settings(max_examples=15)
@given(games())
def test_a_turned_or_recoloured_game_is_the_same_game(game):
    for symmetry in (*BOARD_SYMMETRIES, *ALL_SYMMETRIES[17::13]):
        turned = Game(symmetry.position(game.start), (symmetry.turn(turn, game.start.size) for turn in game.turns))
        assert turned.position == symmetry.position(game.position)
        assert symmetry.inverse().position(turned.position) == game.position


def test_the_twelve_symmetries_differ():
    assert len({symmetry.space("a2", 5) for symmetry in BOARD_SYMMETRIES}) == 12


def test_turns_lists_exactly_what_play_accepts():
    position = Position.parse("TKY/Y.R./KK.T./YRT./..K")
    stones = [colour + space for colour in "YRTK" for space in neighbours(3)]
    accepted = set()
    for text in stones + [f"{first} {second}" for first in stones for second in stones]:
        with suppress(BloomsError):
            position.play(text)
            accepted.add(Turn.parse(text))
    assert sorted(position.turns()) == sorted(accepted)


@settings(max_examples=300)
@given(st.text() | st.text("YRTKBab012 ,./\n"))
def test_any_text_is_read_or_refused_with_a_message(text):
    for read in (Position.parse, Position.start(3).play):
        try:
            assert read(text).size >= 3
        except BloomsError as refusal:
            assert 0 < len(str(refusal)) < 2000
