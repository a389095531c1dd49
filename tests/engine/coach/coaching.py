"""Positions with a mistake to make, and a stand-in for the computer's estimates."""

from blooms_learn import Game, Position, Turn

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


def believe(monkeypatch, position=None, best=None, gain=0.3):
    """The computer thinks every position even, except that `best` in `position` gains so much."""
    turn = best and Turn.parse(best)
    after = best and position.play(turn)

    def winning_chances(seen):
        return 0.5 + (gain if turn.player == 1 else -gain) if seen == after else 0.5

    def best_turns(seen, _count):
        return [(turn if seen == position else seen.turns()[0], 0.5)]

    monkeypatch.setattr("blooms_learn.engine.coach.played_turn.winning_chances", winning_chances)
    monkeypatch.setattr("blooms_learn.engine.coach.review.winning_chances", winning_chances)
    monkeypatch.setattr("blooms_learn.engine.coach.played_turn.best_turns", best_turns)
