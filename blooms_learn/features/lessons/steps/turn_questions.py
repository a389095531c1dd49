"""Questions about turns that are written down: which is allowed, and what one captures."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import YES, NumberStep, Press, Step
from blooms_learn.features.lessons.steps.subjects import Blooms, FencedBlooms
from blooms_learn.language import Text, looked_up, tr
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import LIBERTIES, STONES, listed


@dataclass(frozen=True, kw_only=True)
class Choose(Step):
    """Press the turn that the rules allow."""

    turns: tuple[str, ...]

    @property
    def choices(self) -> Mapping[Any, str]:
        return {turn: looked_up(turn) for turn in self.turns}

    def after(self, action: Press) -> Self:
        if refusal := self._refusal(action.choice):
            return self.told(False, tr("not allowed"), refusal)
        turn = Turn.parse(action.choice, self.position.to_move)
        remark = tr("the rules allow {turn}", turn=turn_in_words(turn))
        return self.told(True, YES, remark, position=self.position.play(turn), previous=self.position, done=True)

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
            rule = tr("look for every bloom that is left with no liberty")
            return self.told(False, self.which_way(number), rule, why=falls)
        if number > captures:
            rule = tr("only the other player's fenced blooms are captured")
            return self.told(False, self.which_way(number), rule, why=stands or falls)
        played = replace(self, position=after, previous=self.position, signs={}, done=True)
        why = *falls, *stands, *_fenced_by_mover(after)
        return played.told(True, tr("yes, {stones}", stones=STONES(captures)), why=why)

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
                falls.append(_why_it_falls(before, bloom[0]))
            elif owner(before.stones[bloom[0]]) != before.to_move and near & board.mask(bloom):
                stands.append(_why_it_stands(after, bloom[0]))
        return falls, stands


def _fenced_by_mover(after: Position) -> list[str]:
    """Only the player who has just moved can have a fenced bloom on the board."""
    fenced = FencedBlooms(after.size, None).groups(after)
    words = tr("the {colour} bloom at {space} is fenced, but stays until the other player has played")
    return [_about(after, bloom[0], words) for bloom in fenced]


def _why_it_falls(before: Position, space: str) -> str:
    if filled := before.liberties(space):
        return _about(before, space, tr("the {colour} bloom at {space} is fenced by {spaces}", spaces=listed(filled)))
    return _about(before, space, tr("the {colour} bloom at {space} is fenced already"))


def _why_it_stands(after: Position, space: str) -> str:
    spaces = after.liberties(space)
    words = tr("after the turn the {colour} bloom at {space} has {liberties}", liberties=LIBERTIES(len(spaces)))
    return _about(after, space, words) + (" (" + listed(spaces) + ")" if len(spaces) <= 4 else "")


def _about(position: Position, space: str, words: Text) -> str:
    return words.format(colour=COLOUR_NAMES[position.stones[space]], space=space)
