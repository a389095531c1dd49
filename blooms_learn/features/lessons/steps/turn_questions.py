"""Questions about turns that are written down: which is allowed, and what one captures."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import NumberStep, Press, Step
from blooms_learn.features.lessons.steps.subjects import Blooms, FencedBlooms, bloom_at, liberties_of
from blooms_learn.rules.colours import owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, listed


@dataclass(frozen=True, kw_only=True)
class Choose(Step):
    """Press the turn that the rules allow."""

    turns: tuple[str, ...]

    @property
    def choices(self) -> Mapping[Any, str]:
        return {turn: turn for turn in self.turns}

    def after(self, action: Press) -> Self:
        if refusal := self._refusal(action.choice):
            return self.told(False, "not allowed", refusal)
        turn = Turn.parse(action.choice, self.position.to_move)
        remark = f"the rules allow {turn_in_words(turn)}"
        return self.told(True, "yes", remark, position=self.position.play(turn), previous=self.position, done=True)

    def answer(self) -> Press:
        allowed = [turn for turn in self.turns if not self._refusal(turn)]
        if not allowed:
            raise BloomsError("none of these turns is allowed")
        return Press(allowed[0])

    def _refusal(self, turn: str) -> str:
        try:
            self.position.play(turn)
        except BloomsError as refusal:
            return str(refusal)
        return ""


@dataclass(frozen=True, kw_only=True)
class PredictCaptures(NumberStep):
    """Press the number of stones that `turn` captures."""

    shows_score = True

    turn: Turn

    def after(self, action: Press) -> Self:
        number, captures, after = action.choice, self.answer().choice, self.position.play(self.turn)
        falls, stands = self._enemy_blooms(after)
        if number < captures:
            return self.told(
                False, f"more than {number}", "look for every bloom that is left with no liberty", why=falls
            )
        if number > captures:
            rule = "only the other player's fenced blooms are captured"
            return self.told(False, f"fewer than {number}", rule, why=stands or falls)
        played = replace(self, position=after, previous=self.position, signs={}, done=True)
        return played.told(True, f"yes, {counted(captures, 'stone')}", why=(*falls, *stands, *_fenced_by_mover(after)))

    def answer(self) -> Press:
        position = self.previous or self.position
        return Press(len(captured_stones(position, position.play(self.turn))))

    def _enemy_blooms(self, after: Position) -> tuple[list[str], list[str]]:
        """Why each one that falls does so, and why each of the others beside the turn's stones does not."""
        before, board = self.position, grid(self.position.size)
        captured, near = captured_stones(before, after), board.spread(board.mask(self.turn.spaces))
        falls, stands = [], []
        for bloom in Blooms(before.size, None).groups(before):
            if bloom[0] in captured:
                filled = listed(before.liberties(bloom[0]))
                falls.append(f"{bloom_at(before, bloom[0])} is fenced {f'by {filled}' if filled else 'already'}")
            elif owner(before.stones[bloom[0]]) != before.to_move and near & board.mask(bloom):
                stands.append(f"after the turn {liberties_of(after, bloom[0])}")
        return falls, stands


def _fenced_by_mover(after: Position) -> list[str]:
    """Only the player who has just moved can have a fenced bloom on the board."""
    fenced = FencedBlooms(after.size, None).groups(after)
    return [f"{bloom_at(after, bloom[0])} is fenced, but stays until the other player has played" for bloom in fenced]
