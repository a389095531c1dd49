"""Questions about eyes: picking them out, counting them, and what the atlas says of them."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from blooms_learn.engine.life.atlas import STATUS_NAMES, EyeSet, atlas, eye_status
from blooms_learn.engine.life.eye_shapes import cells_in_order, standard_eyes
from blooms_learn.engine.life.living import eyes_of, living_stones
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import NO, Press, Step
from blooms_learn.features.lessons.steps.subjects import Group, Reason, SomeBlooms, Subject
from blooms_learn.language import Plural, joined, tr, tr_plural
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import EYES, sentence

_AGREED = {
    "dead": tr("yes: dead"),
    "unsettled": tr("yes: unsettled"),
    "alive": tr("yes: lives if defended"),
    "three-eyes": tr("yes: alive"),
}


class Eyes(Subject):
    noun, plural, sign, needs_space = "eye", "eyes", "eyes", True
    amount = EYES

    def groups(self, position: Position) -> list[Group]:
        return list(eyes_of(position, self.space))

    def why(self, position: Position, group: Group) -> Reason:
        return Reason(tr_plural("that is an eye", "those {count} spaces make one eye", len(group)))

    def why_not(self, position: Position, space: str) -> Reason:
        stones, bloom = position.stones, position.bloom(self.space)
        halo = self.beside(bloom)
        if space in bloom:
            return Reason(tr("that is a stone of the bloom. An eye is a pocket inside it"))
        if space not in halo:
            return Reason(tr("that space does not touch the marked bloom"))
        walls = {*bloom, *living_stones(position, owner(stones[self.space]))}
        if space in walls:
            return Reason(tr("that is a stone of another living bloom, not a pocket"))
        if leak := self._way_out(space, walls, halo):
            gap = next((step for step in leak if step in stones), None)
            if gap is None:
                return Reason(
                    tr("the marked bloom does not shut that space in"),
                    tr("there is a way out to {space}", space=leak[-1]),
                )
            colour = COLOUR_NAMES[stones[gap]]
            if gap == space:
                return Reason(tr("that {colour} stone is outside the bloom, not in a pocket", colour=colour))
            return Reason(
                tr("the wall of that pocket needs a {colour} stone", colour=colour),
                tr("the one at {space} is not part of the bloom", space=gap),
            )
        return Reason(tr("that pocket is full of its owner's stones"), tr("so it gives the bloom no liberty"))

    def slip(self, position: Position, number: int) -> Reason:
        eyes = self.groups(position)
        inside = {space for eye in eyes for space in eye}
        if number == len(inside):
            return Reason(tr("spaces that touch make one eye"), tr("that is the number of spaces in the eyes"))
        false_eye = self.false_eye(position) if number > len(eyes) else ""
        return Reason(tr("one pocket is a false eye"), false_eye) if false_eye else Reason()

    def false_eye(self, position: Position) -> str:
        """Why a liberty that has stones all round it is no eye, if the bloom has such a liberty."""
        stones, inside = position.stones, {space for eye in self.groups(position) for space in eye}
        for space in position.liberties(self.space):
            if space not in inside and stones.keys() >= set(self.beside([space])):
                said = tr("look at {space}", space=space), *self.why_not(position, space)
                return joined(" ", map(sentence, filter(None, said)))
        return ""

    def _way_out(self, space: str, walls: set[str], halo: Group) -> Group:
        """The shortest path from `space`, crossing no wall, to a space that does not touch the bloom."""
        paths: list[Group] = [(space,)]
        seen = walls | {space}
        for path in paths:
            if path[-1] not in halo:
                return path
            onward = [step for step in self.beside(path[-1:]) if step not in seen]
            seen.update(onward)
            paths += [(*path, step) for step in onward]
        return ()


class LivingBlooms(SomeBlooms):
    noun, plural, sign = "living bloom", "living blooms", "alive"
    amount = Plural("one living bloom", "{count} living blooms")

    def _counts(self, position: Position, bloom: Group) -> bool:
        return bloom[0] in living_stones(position, owner(position.stones[bloom[0]]))

    def why(self, position: Position, bloom: Group) -> Reason:
        eyes = EYES(len(eyes_of(position, bloom[0])))
        if self._counts(position, bloom):
            return Reason(tr("that bloom has {eyes}, so it is alive", eyes=eyes))
        false_eye = Eyes(position.size, bloom[0]).false_eye(position)
        return Reason(tr("that bloom has {eyes}, and it needs three", eyes=eyes), false_eye)


def looked_up(position: Position, space: str) -> tuple[EyeSet, Group]:
    """The atlas's entry for the eyes of the bloom on `space`, and the spaces that are its vital points."""
    board, (entry, spaces) = grid(position.size), _entry_and_spaces(position, space)
    return entry, board.names(board.mask(spaces[index] for index in entry.vital_points))


def _entry_and_spaces(position: Position, space: str) -> tuple[EyeSet, list[str]]:
    """The spaces of the eyes come in the order in which the entry numbers them."""
    board, eyes = grid(position.size), eyes_of(position, space)
    if not eyes or {inside for eye in eyes for inside in eye} != set(position.liberties(space)):
        raise BloomsError(
            tr("the atlas is for a bloom with empty eyes and no other liberty, unlike the one at {space}", space=space)
        )
    cells = [[board.axial[inside] for inside in eye] for eye in eyes]
    eye_status(cells)  # refuses, with the reason, what the atlas does not cover
    return atlas()[standard_eyes(cells)], [board.name_at[cell] for cell in cells_in_order(cells)]


class VitalPoints(Subject):
    noun, plural, sign, needs_space = "vital point", "vital points", "area", True
    amount = Plural("one vital point", "{count} vital points")

    def groups(self, position: Position) -> list[Group]:
        return [(space,) for space in looked_up(position, self.space)[1]]

    def why(self, position: Position, group: Group) -> Reason:
        needs_both = looked_up(position, self.space)[0].stones_to_live > 1
        return Reason(self._splits(position, group[0]), tr("the owner needs a second vital point too") * needs_both)

    def why_not(self, position: Position, space: str) -> Reason:
        if space not in position.liberties(self.space):
            return Reason(tr("that space is not inside an eye of the marked bloom"))
        standing = looked_up(position, self.space)[0].standing
        if standing == "three-eyes":
            return Reason(tr("the bloom is alive already, even if the attacker plays there"))
        if standing == "alive":
            return Reason(tr("the bloom lives if defended, even if the attacker plays there"))
        return Reason(self._splits(position, space), tr("the bloom could still be captured"))

    def _splits(self, position: Position, space: str) -> str:
        left = self.board.mask(position.liberties(self.space)) ^ self.board.bit_of[space]
        return tr("the bloom's own stone there would leave {eyes}", eyes=EYES(len(list(self.board.groups(left)))))


@dataclass(frozen=True, kw_only=True)
class Assess(Step):
    """Say whether the bloom on `space` is dead, is unsettled, lives if defended, or is alive."""

    choices: ClassVar = STATUS_NAMES

    space: str

    def after(self, action: Press) -> Self:
        entry, vital = looked_up(self.position, self.space)
        facts = self._facts()
        if action == self.answer():
            return self.told(True, _AGREED[entry.standing], why=facts, signs={**self.signs, "area": vital}, done=True)
        # The standings run from worst to best, and each fact tells one of them from the next.
        low, high = sorted(map(list(STATUS_NAMES).index, (action.choice, entry.standing)))
        return self.told(False, NO, facts[low], why=facts[low + 1 : high])

    def answer(self) -> Press:
        return Press(looked_up(self.position, self.space)[0].standing)

    def _facts(self) -> tuple[str, str, str]:
        entry, spaces = _entry_and_spaces(self.position, self.space)
        if entry.status == "unsettled":
            stones = partial(entry.vital_stones, spaces, self.position.stones[self.space])
            owner = tr("an owner who goes first keeps it with {stones}", stones=stones(attacking=False))
            attacker = tr("an attacker who goes first wins it with {stones}", stones=stones(attacking=True))
        elif entry.status == "alive":
            owner = tr("an owner who goes first can keep it for ever")
            attacker = tr("an attacker who goes first finds that every attack has an answer")
        else:
            owner = tr("an owner who goes first still cannot save it")
            attacker = tr("an attacker who goes first captures it, however it is defended")
        if entry.standing == "three-eyes":
            unanswered = tr("it has {eyes}, so an owner who never answers keeps it")
        else:
            unanswered = tr("it has {eyes}, so an owner who never answers loses it")
        return owner, attacker, unanswered.format(eyes=EYES(len(entry.eyes)))
