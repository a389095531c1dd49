"""Questions about turns that are written down: which is allowed, and what one captures."""

from dataclasses import dataclass
from typing import Self

from blooms_learn.learning._lessons._board_questions import number_choices
from blooms_learn.learning._lessons._step import Action, Press, Step
from blooms_learn.learning._lessons._subjects import Blooms, bloom_at, liberties_of
from blooms_learn.rules._colours import owner
from blooms_learn.rules._errors import BloomsError
from blooms_learn.rules._grid import grid
from blooms_learn.rules._position import Position, captured_stones
from blooms_learn.rules._turn import Turn, turn_in_words
from blooms_learn.rules._words import counted, listed


@dataclass(frozen=True, kw_only=True)
class Choose(Step):
    """Press the turn that the rules allow."""

    turns: tuple[str, ...]

    @property
    def choices(self) -> tuple[str, ...]:
        return self.turns

    def after(self, action: Action) -> Self:
        assert isinstance(action, Press)
        if refusal := self._refusal(action.label):
            return self.told(False, "not allowed", refusal)
        turn = Turn.parse(action.label, self.position.to_move)
        remark = f"the rules allow {turn_in_words(turn)}"
        return self.told(True, "yes", remark, position=self.position.play(turn), previous=self.position, done=True)

    def answer(self) -> Press:
        allowed = [turn for turn in self.turns if not self._refusal(turn)]
        if not allowed:
            raise BloomsError("none of these turns is allowed")
        return Press(allowed[0])

    def check(self) -> None:
        self.answer()

    def _refusal(self, turn: str) -> str:
        try:
            self.position.play(turn)
        except BloomsError as refusal:
            return str(refusal)
        return ""


@dataclass(frozen=True, kw_only=True)
class PredictCaptures(Step):
    """Press the number of stones that `turn` captures."""

    shows_score = True

    turn: Turn

    @property
    def choices(self) -> tuple[str, ...]:
        return number_choices(self._captures())

    def after(self, action: Action) -> Self:
        assert isinstance(action, Press)
        number, captures, after = int(action.label), self._captures(), self.position.play(self.turn)
        falls, stands, own = self._outcomes(after)
        if number < captures:
            return self.told(False, f"more than {number}", *falls)
        if number > captures:
            rule = "only the other player's fenced blooms are captured"
            return self.told(False, f"fewer than {number}", rule, *(stands or falls))
        result = f"yes, {counted(captures, 'stone')}"
        return self.told(
            True, result, *(falls or stands), *own, position=after, previous=self.position, signs={}, done=True
        )

    def answer(self) -> Press:
        return Press(str(self._captures()))

    def _captures(self) -> int:
        position = self.previous or self.position
        return len(captured_stones(position, position.play(self.turn)))

    def _outcomes(self, after: Position) -> tuple[list[str], list[str], list[str]]:
        """What becomes of the enemy blooms that fall, of those beside the turn that stand, and of the mover's own."""
        before, board = self.position, grid(self.position.size)
        captured, near = captured_stones(before, after), board.spread(board.mask(self.turn.spaces))
        falls, stands, own = [], [], []
        for bloom in Blooms(before.size, None).groups(before):
            if bloom[0] in captured:
                filled = listed(before.liberties(bloom[0]))
                how = f"is fenced by {filled}" if filled else "is fenced already"
                falls.append(f"{bloom_at(before, bloom[0])} {how}")
            elif owner(before.stones[bloom[0]]) != before.to_move and near & board.mask(bloom):
                stands.append(f"after the turn {liberties_of(after, bloom[0])}")
        for bloom in Blooms(after.size, None).groups(after):
            spaces = after.liberties(bloom[0])
            if owner(after.stones[bloom[0]]) == before.to_move and captured.keys() >= set(spaces):
                fate = (
                    "gets a liberty from the capture" if spaces else "is fenced, but its owner's turn cannot capture it"
                )
                own.append(f"{bloom_at(after, bloom[0])} {fate}")
        return falls, stands, own
