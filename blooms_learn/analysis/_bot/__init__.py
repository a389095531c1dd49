"""The computer opponent, and the estimates that it plays by."""

from blooms_learn.analysis._bot._judgement import best_turns, winning_chances
from blooms_learn.analysis._bot._player import Bot

__all__ = ["Bot", "best_turns", "winning_chances"]
