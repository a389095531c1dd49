"""Attacking or defending a set of eyes against perfect play. There is no score: it ends on capture or repetition."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from blooms_learn.engine.life.eye_game import ATTACKER, DEFENDER, NEVER, EyeGame, Filling, Placement, with_stones
from blooms_learn.engine.life.eye_shapes import EyeShape
from blooms_learn.errors import BloomsError
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn, stones_by_space, turn_in_words
from blooms_learn.rules.words import STONES
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.controls import Button, Controls

_SIDES = {1: DEFENDER, 2: ATTACKER}

_solved = lru_cache(maxsize=4)(EyeGame)


@dataclass(frozen=True)
class DuelState:
    """The state after a `turn`, which is None for playing elsewhere. `doomed` is whether best play takes the wall."""

    turn: Turn | None
    filling: Filling
    position: Position
    doomed: bool
    fallen: bool = False


class EyeDuel:
    """The learner starts, and the engine answers each turn at once."""

    def __init__(self, eyes: Sequence[EyeShape], attacking: bool) -> None:
        self.attacking, self.board, self._game = attacking, EyeBoard(eyes), _solved(tuple(eyes))
        player, empty = 2 if attacking else 1, self._game.empty
        doomed = self._distance(empty, player, self._best(empty, player)) != NEVER
        self.steps = [DuelState(None, empty, self.board.position(empty, player), doomed)]

    @property
    def over(self) -> bool:
        last = self.steps[-1]
        return last.fallen or any(step.position == last.position for step in self.steps[:-1])

    @property
    def succeeded(self) -> bool:
        return self.over and self.steps[-1].fallen == self.attacking

    @property
    def earned_success(self) -> bool:
        """It is no feat to keep a wall that nothing can capture."""
        return self.succeeded and self._game.turns_to_fall_undefended(self._game.empty, ()) != NEVER

    @property
    def slipped(self) -> bool:
        """Whether the learner's last turn threw a success away."""
        return len({step.doomed for step in self._last_round[:2]}) > 1

    def play(self, turn: Turn | None) -> None:
        if self.over:
            raise BloomsError(tr("this fight is over: undo, or start again"))
        if turn:
            self.steps[-1].position.play(turn)  # for its refusals
        self._add(self.board.placement(turn))
        if not self.over:
            self._add(self._best(self.steps[-1].filling, self.steps[-1].position.to_move))

    def undo(self) -> None:
        """Take back the learner's last turn, and the answer to it."""
        if len(self.steps) > 1:
            del self.steps[1 - len(self._last_round) :]

    def hint(self) -> tuple[str, Turn | None]:
        now = self.steps[-1]
        turn = self.board.turn(self._best(now.filling, now.position.to_move))
        if now.doomed == self.attacking:
            return tr("Play {turn}.", turn=turn_in_words(turn)) if turn else tr("Play elsewhere."), turn
        if not turn and self.attacking:
            advice = tr("Nothing can capture this wall, even if its owner only plays elsewhere.")
        elif not turn:
            advice = tr("Playing elsewhere holds out longest.")
        elif self.attacking and self._ease_of_answer(now.filling, 2, self.board.placement(turn)) == 1:
            advice = tr("No turn makes a threat yet, but playing {turn} builds towards one.", turn=turn_in_words(turn))
        else:
            advice = tr("The hardest try to answer is {turn}.", turn=turn_in_words(turn))
        return joined(" ", [tr("Against best play you cannot succeed from here."), advice]), turn

    def commentary(self) -> tuple[str, str]:
        """The main thing that the last turns did, and then the rest."""
        if len(self.steps) == 1:
            return "", ""
        headline: str
        steps, standing = self._last_round, self._standing()
        played = [_learners_turn(*steps[:2])]
        played += [_engines_turn(*steps[1:])] if len(steps) == 3 else []
        if self.slipped:
            headline = tr("That lets the wall live.") if self.attacking else tr("That lets the wall be captured.")
        elif standing:
            headline = standing.pop(0)
        else:
            return played[-1], ""
        return headline, joined(" ", [*played, *standing])

    @property
    def _last_round(self) -> list[DuelState]:
        """Where the learner last stood, and what has been played since."""
        return self.steps[max(0, len(self.steps) - 2) // 2 * 2 :]

    def _standing(self) -> list[str]:
        """The main sentence first."""
        start, now = self.steps[0], self.steps[-1]
        if not self.over:
            if self.attacking and self._distance(now.filling, 2, ()) == 0:
                return [tr("The wall is fenced, so any turn captures it, even one played elsewhere.")]
            return []
        cause = [] if now.fallen else [tr("The position has come round again.")]
        ending = tr("The wall is captured.") if now.fallen else tr("The wall stands.")
        if self.earned_success:
            return [joined(" ", [tr("Well done."), ending]), *cause]
        if self.succeeded:
            return [
                tr("The wall stands. It needed no defence."),
                *cause,
                tr("With three eyes or more, nothing can capture it."),
            ]
        if start.doomed == self.attacking:
            lesson = (
                tr("The wall is captured. It could have been saved: try again.")
                if now.fallen
                else tr("The wall stands. It could have been captured: try again.")
            )
        elif now.fallen:
            lesson = tr("The wall is captured. No defence saves it.")
        else:
            lesson = tr("The wall stands. No attack captures it.")
        return [lesson, *cause]

    def _add(self, placement: Placement) -> None:
        now, turn = self.steps[-1], self.board.turn(placement)
        player = now.position.to_move
        filling = self._game.play(now.filling, _SIDES[player], placement)
        if filling is None:
            placed = with_stones(now.filling, placement)
            self.steps.append(DuelState(turn, placed, self.board.after_the_fall(placed), doomed=True, fallen=True))
        else:
            doomed = self._distance(now.filling, player, placement) != NEVER
            self.steps.append(DuelState(turn, filling, self.board.position(filling, opponent(player)), doomed))

    def _distance(self, filling: Filling, player: int, placement: Placement) -> int:
        return self._game.turns_to_fall(filling, _SIDES[player], placement)

    def _best(self, filling: Filling, player: int) -> Placement:
        """A perfect turn: the simplest if it succeeds, and otherwise the one that is easiest to answer wrongly.

        An attacker who has no threat yet builds one, by the quickest way to capture a wall that is left undefended.
        """
        placements = self._game.placements(filling, _SIDES[player])
        distances = {turn: self._distance(filling, player, turn) for turn in placements}
        best = (min if player == 2 else max)(distances.values())
        perfect = [turn for turn, distance in distances.items() if distance == best]
        if (best == NEVER) == (player == 1):
            return perfect[0]
        if player == 2:
            perfect.sort(key=partial(self._game.turns_to_fall_undefended, filling))
        return min(perfect, key=lambda turn: self._ease_of_answer(filling, player, turn))

    def _ease_of_answer(self, filling: Filling, player: int, placement: Placement) -> float:
        """The share of the answers to a hopeless turn that are right. An attack that threatens nothing counts as 1."""
        after, other = self._game.play(filling, _SIDES[player], placement), opponent(player)
        assert after is not None
        right = [
            (self._distance(after, other, answer) == NEVER) == (other == 1)
            for answer in self._game.placements(after, _SIDES[other])
        ]
        return 1 if player == 2 and right[0] else sum(right) / len(right)


def _learners_turn(before: DuelState, after: DuelState) -> str:
    if prize := _prize(before, after):
        return tr("You play {turn}, and capture {prize}.", turn=_where(after), prize=prize)
    return tr_in("atlas", "You play {turn}.", turn=_where(after))


def _engines_turn(before: DuelState, after: DuelState) -> str:
    if prize := _prize(before, after):
        return tr("The engine plays {turn}, and captures {prize}.", turn=_where(after), prize=prize)
    return tr("The engine plays {turn}.", turn=_where(after))


def _where(after: DuelState) -> str:
    return turn_in_words(after.turn) if after.turn else tr_in("in place of a turn", "elsewhere")


def _prize(before: DuelState, after: DuelState) -> str:
    if after.fallen:
        return tr("the wall")
    return STONES(taken) if (taken := len(captured_stones(before.position, after.position))) else ""


class Duelling(Activity):
    """Call `pose`, as often as you like."""

    shows_score = False

    def pose(self, eyes: Sequence[EyeShape], attacking: bool) -> None:
        self.duel, self._eyes = EyeDuel(eyes, attacking), eyes
        if attacking:
            self.question = tr("You are teal and black. Try to capture the yellow wall.")
        else:
            self.question = tr("You are yellow and red. Try to keep the yellow wall standing.")
        self._changed()

    def view(self) -> View:
        steps = self.duel.steps
        previous = steps[-2].position if len(steps) > 1 else None
        return View(steps[-1].position, previous, not self.duel.over, {"suggested": self._suggested})

    def play(self, turn: Turn | None) -> None:
        """None is a turn played elsewhere."""
        self.duel.play(turn)
        self._changed()

    def choices(self) -> Controls:
        return {
            "attack": Button(
                tr_in("atlas", "Attack"), partial(self.pose, self._eyes, True), pressed=self.duel.attacking
            ),
            "defend": Button(
                tr_in("atlas", "Defend"), partial(self.pose, self._eyes, False), pressed=not self.duel.attacking
            ),
        }

    def actions(self) -> Controls:
        begun, playing = len(self.duel.steps) > 1, not self.duel.over
        restart = partial(self.pose, self._eyes, self.duel.attacking)
        return {
            "elsewhere": Button(tr("Play elsewhere"), partial(self.play, None), playing),
            "hint": Button(tr("Hint"), self._hint, playing, is_rare=True),
            "undo": Button(tr("Undo"), self._undo, begun, is_rare=playing),
            "restart": Button(tr("Start again"), restart, begun, primary=not playing, is_rare=playing),
        }

    def _undo(self) -> None:
        self.duel.undo()
        self._changed()

    def _hint(self) -> None:
        words, turn = self.duel.hint()
        self.note.say(words)
        self._suggested = stones_by_space(turn.stones if turn else ())

    def _changed(self) -> None:
        duel, (headline, why) = self.duel, self.duel.commentary()
        self.note.say(headline, "wrong" if duel.slipped else "right" if duel.earned_success else "plain", why)
        self._suggested, self.rounds = {}, self.rounds + 1
