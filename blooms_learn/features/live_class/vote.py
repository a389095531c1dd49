"""A question for any board: which of your blooms would you save?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase

from blooms_learn.engine.answers import solutions
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.life.living import living_stones, stones_in_danger
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.solver.goals import Best, Save
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.judged import Judged, numbered
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.language import Plural, tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words, owner
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, playable
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.ui.activity import View

_MOST_BLOOMS, _FEW_LIBERTIES = 5, 3
_CHOICE = Plural("{letter}: one {colour} stone", "{letter}: {count} {colour} stones")
_NONE = tr_in("blooms", "None of them")

Bloom = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Vote(Step):
    """A vote is right if a turn that the engine accepts does as it says. To save a bloom is to help it to safety."""

    shows_score = True
    blooms: tuple[Bloom, ...]

    @staticmethod
    def on(position: Position, labels: Mapping[str, str]) -> "Vote":
        """Between the mover's blooms that a slide has lettered; or else those that have fewest liberties."""
        mover = playable(position).to_move
        alive, colours = living_stones(position, mover), position.stones
        own = [bloom for bloom in position.blooms if owner(colours[bloom[0]]) == mover and bloom[0] not in alive]
        if not own:
            raise BloomsError(tr("the player to move has no bloom that could need saving"))
        room = {bloom: len(position.liberties(bloom[0])) for bloom in own}
        weak = [bloom for bloom in own if room[bloom] <= max(_FEW_LIBERTIES, min(room.values()))]
        blooms = tuple(sorted(sorted(weak, key=lambda it: (room[it] > 2, -len(it)))[:_MOST_BLOOMS]))
        lettered = {it: (text, space) for space, text in labels.items() for it in own if space in it and text.isupper()}
        if len({text for text, _ in lettered.values()}) == len(lettered) > 1:
            blooms = tuple(sorted(lettered, key=lettered.__getitem__))
            labels = {space: text for text, space in sorted(lettered.values())}
        else:
            labels = {bloom[len(bloom) // 2]: letter for bloom, letter in zip(blooms, ascii_uppercase, strict=False)}
        signs = {"labels": labels, "marked": sum(blooms, ()), "names": Seats(mover).names}
        question = tr("You play {colours}. Which bloom would you save?", colours=colours_in_words(mover))
        return Vote(question, position, signs=signs, blooms=blooms)

    @property
    def offered(self) -> dict[str, str]:
        colours, lettered = self.position.stones, zip(self.signs["labels"].values(), self.blooms, strict=True)
        choices = (_CHOICE(len(it), letter=letter, colour=COLOUR_NAMES[colours[it[0]]]) for letter, it in lettered)
        return numbered([*choices, _NONE])

    def whole_answer(self) -> str:
        best = analyse(self.position).turns[0].turn
        return next(answer for answer, bloom in self._meanings().items() if self._agrees(best, bloom))

    def judged(self, answer: str) -> Judged:
        label, bloom = self.offered[answer], self._meanings()[answer]
        if turn := next((turn for turn in solutions(self.position, Best()) if self._agrees(turn, bloom)), None):
            headline = (
                tr("The engine would save that bloom too.") if bloom else tr("The engine would play elsewhere too.")
            )
            views = (View.of(Game(self.position, [turn]), marked=bloom),)
            why = tr("Estimate: a good turn is {turn}.", turn=turn_in_words(turn))
            return Judged(label, True, headline, views, why=why)
        if not bloom:
            headline, why = tr("The engine would save one of them."), tr("That is an estimate.")
        elif not solutions(self.position, Save(bloom, turns=1), limit=1):
            headline, why = tr("No turn can save that bloom."), tr("That is proven.")
        else:
            headline, why = tr("The engine would spend its turn on something else."), tr("That is an estimate.")
        views = (replace(self.view, signs={**self.signs, "marked": bloom}),)
        return Judged(label, False, headline, views, why=why, hushed_why=why)

    def _meanings(self) -> dict[str, Bloom]:
        return dict(zip(self.offered, (*self.blooms, ()), strict=True))

    def _agrees(self, turn: Turn, bloom: Bloom) -> bool:
        before, after = self.position, self.position.play(turn)
        in_danger = stones_in_danger(after, before.to_move)
        helped = (it for it in self.blooms if len(after.liberties(it[0])) > len(before.liberties(it[0])))
        saved = [it for it in helped if it[0] not in in_danger]
        return bloom in saved if bloom else not saved
