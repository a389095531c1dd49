import random
import re
from dataclasses import replace
from functools import partial

import pytest

from blooms_learn import Game, Position, Save, Turn, Win, analyse, solve
from blooms_learn.engine.coach.blunders import blunder, hint
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.features.games.match import Match
from blooms_learn.rules.colours import COLOUR_NAMES
from tests.engine.coach.coaching import TO_ATTACK, TO_DEFEND, YELLOW, believe

# Two yellow stones can run, or be given up.
SMALL = Position.parse("""
       . . . .
      . . . . .
     T T K . . .
    Y Y . . . . .
     T . . . . .
      . . . . .
       . . . R
""")


def number(word):
    words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    return 1 if word in ("the", "your") else words.index(word) if word in words else int(word)


def test_leaving_a_large_bloom_to_be_captured_is_a_blunder(monkeypatch):
    believe(monkeypatch)
    found = blunder(TO_DEFEND, Turn.parse("Ra3"))
    assert found.stones == YELLOW
    assert found.headline == "Now your five yellow stones can be captured."
    assert found.better in solve(TO_DEFEND, Save(YELLOW, turns=2))
    assert blunder(TO_DEFEND, found.better) is None


def bloom_named(text, position):
    """The stones that `text` names in `position`, once their colour and number are checked."""
    found = re.search(r"the (\w+) (?:stone|bloom) at (\w+)(?: \((\w+) stones\))?", text)
    if not found:
        return ()
    colour, space, count = found.groups()
    assert (COLOUR_NAMES[position.stones[space]], len(position.bloom(space))) == (colour, number(count or "one"))
    return position.bloom(space)


@pytest.mark.slow
def test_in_played_games_the_stones_that_a_warning_or_a_remark_names_are_those_that_it_rings(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.coach.blunders._LINES", 30)
    chance, grown, remarks = random.Random(1), 0, 0
    for _ in range(4):
        game = Game(Position.start(3, target=12))
        while not game.winner:
            before, turn = game.position, chance.choice(game.position.turns())
            game = game.play(turn)
            if warning := blunder(before, turn):
                named = re.search(r"(\w+) (yellow|red|teal|black) stone", warning.headline)
                assert len(warning.stones) == (number(named[1]) if named else 0)
                for space in warning.stones:
                    assert COLOUR_NAMES[game.position.stones[space]] == named[2]
                    assert game.position.bloom(space) == warning.stones
                grown += bool(set(warning.stones) & set(turn.spaces))
            if not game.winner and turn != (played := PlayedTurn(before, turn, partial(analyse, lines=30))).best:
                remark = Moment.of(played, 1).remark
                # A missed rescue tells of what could be lost after the turn, which may have added to the bloom.
                told = game.position if remark.idea is Idea.SAVE else before
                ringed = told.bloom(remark.stones[0]) if remark.idea is Idea.SAVE else remark.stones
                assert bloom_named(remark.proven + remark.opinion, told) == ringed
                remarks += bool(remark.stones)
    assert grown
    assert remarks


def test_a_small_sacrifice_gets_no_warning_even_if_the_computer_would_not_make_it(monkeypatch):
    believe(monkeypatch, SMALL, "Yd3 Rc3")
    assert solve(SMALL, Save("d1", turns=2))
    assert blunder(SMALL, Turn.parse("Ra3")) is None


def test_a_small_sacrifice_that_loses_the_game_is_a_blunder(monkeypatch):
    position = replace(SMALL, score=(0, 13))
    believe(monkeypatch, position, "Yc2")
    found = blunder(position, Turn.parse("Ra3"))
    assert "can win the game at once" in found.headline
    assert not solve(position.play(found.better), Win(turns=2))


def test_no_turn_is_a_blunder_in_a_game_that_is_lost_anyway():
    position = Position.parse(".Y./YYYY/YY.YY/YYYY/.Y.", to_move=2, score=(9, 0))
    assert blunder(position, Turn.parse("Tc3")) is None


@pytest.mark.parametrize(("score", "text"), [((0, 0), "to capture the five yellow"), ((0, 10), "won the game")])
def test_a_missed_capture_or_win_is_pointed_out_without_its_answer(monkeypatch, score, text):
    believe(monkeypatch)
    found = blunder(replace(TO_ATTACK, score=score), Turn.parse("Tg4"))
    assert text in found.headline
    assert not any(space in found.headline + found.why for space in found.better.spaces)


def test_the_computer_waits_while_a_warning_shows(monkeypatch):
    believe(monkeypatch)
    start = Match(Game(TO_DEFEND), level=1, teaching=True)
    warned = start.played("Ra3").thought()
    assert warned.status().startswith("Careful!")
    assert not warned.needs_thought
    assert warned.undone() == start
    assert len(warned.kept().thought().game.turns) == 2
    assert not start.with_teaching(False).played("Ra3").thought().warning


def test_a_hint_says_whether_it_is_proven():
    position = replace(TO_ATTACK, score=(0, 10))
    turn, text = hint(position)
    assert position.play(turn).winner == 2
    assert text.startswith("Proven: ")
    assert hint(Position.start(4))[1].startswith("Estimate: ")
