"""Positions with a mistake to make, and a stand-in for the computer's estimates."""

from blooms_learn import Game, Position, Turn, analyse
from blooms_learn.engine.player.analysis import Analysis
from blooms_learn.engine.player.judgement import Look
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.engine.player.tactics import forced_win

# Five yellow stones have two liberties, d4 and c3, with open space beyond them.
IN_DANGER = """
       . . . .
      T T K . .
     Y Y K . . .
    Y Y Y . . . .
     T T . . . .
      . . . . .
       . . . R
"""
YELLOW = ("d1", "d2", "d3", "e1", "e2")
TO_DEFEND = Position.parse(IN_DANGER, to_move=1)
TO_ATTACK = Position.parse(IN_DANGER, to_move=2)
LOST_BLOOM = Game(TO_DEFEND, ["Ra3", "Tc3 Kd4"])


_BEST = {TO_DEFEND.diagram(): {1: "Yd4 Rb2", 2: "Tc3 Kd4"}}


def believe(monkeypatch, position=None, best=None, gain=0.3, doom=lambda _after: {}, points=6):
    """The engine thinks every turn leaves an even game, except that `best` in `position` gains so much, and `points`.

    It knows what to do about the bloom `IN_DANGER`, and what is proven. `doom` gives the chances that are not 0.
    """

    def favourite(seen):
        known = best if seen == position else _BEST.get(seen.diagram(), {}).get(seen.to_move)
        return Turn.parse(known) if known else None

    class Believed(Analysis):
        def rated(self, turn):
            reply = tuple(self.position.play(turn).turns()[:1])
            is_best = turn == favourite(self.position)
            return RatedTurn(turn, 0.5 + gain * is_best, points * is_best, reply)

    def believed(seen, _lines=None):
        if forced_win(seen):
            return analyse(seen, 20)
        return Believed(seen, (Believed(seen, (), 0).rated(favourite(seen) or seen.turns()[0]),), 0)

    def look(seen, _lines):
        if seen.winner:
            return Look(0, -1)
        return Look(believed(seen).chance, believed(seen).lead, favourite(seen) or forced_win(seen))

    monkeypatch.setattr("blooms_learn.engine.coach.played_turn.analyse", believed)
    monkeypatch.setattr("blooms_learn.engine.answers._analysis", lambda seen, *_: believed(seen))
    monkeypatch.setattr("blooms_learn.engine.coach.review.short_look", look)
    monkeypatch.setattr(
        "blooms_learn.engine.coach.played_turn.doom_along",
        lambda line: dict.fromkeys(line.start.stones, 0.0) | doom(line.start),
    )
