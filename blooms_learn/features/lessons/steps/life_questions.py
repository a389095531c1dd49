"""Questions about eyes: picking them out, counting them, and what the atlas says of them."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from blooms_learn.engine.life.atlas import STATUS_NAMES, EyeSet, atlas, eye_status
from blooms_learn.engine.life.eye_shapes import cells_in_order, standard_eyes
from blooms_learn.engine.life.living import eyes_of, living_stones
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import Press, Step
from blooms_learn.features.lessons.steps.subjects import Group, Reason, SomeBlooms, Subject
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted, sentence


class Eyes(Subject):
    noun, plural, sign, needs_space = "eye", "eyes", "eyes", True

    def groups(self, position: Position) -> list[Group]:
        return list(eyes_of(position, self.space))

    def why(self, position: Position, group: Group) -> Reason:
        return Reason("that is an eye" if len(group) == 1 else f"those {counted(len(group), 'space')} make one eye")

    def why_not(self, position: Position, space: str) -> Reason:
        stones, bloom = position.stones, position.bloom(self.space)
        halo = self.beside(bloom)
        if space in bloom:
            return Reason("that is a stone of the bloom. An eye is a pocket inside it")
        if space not in halo:
            return Reason("that space does not touch the marked bloom")
        walls = {*bloom, *living_stones(position, owner(stones[self.space]))}
        if space in walls:
            return Reason("that is a stone of another living bloom, not a pocket")
        if leak := self._way_out(space, walls, halo):
            gap = next((step for step in leak if step in stones), None)
            if gap is None:
                return Reason("the marked bloom does not shut that space in", f"there is a way out to {leak[-1]}")
            stone = f"{COLOUR_NAMES[stones[gap]]} stone"
            if gap == space:
                return Reason(f"that {stone} is outside the bloom, not in a pocket")
            return Reason(f"the wall of that pocket needs a {stone}", f"the one at {gap} is not part of the bloom")
        return Reason("that pocket is full of its owner's stones", "so it gives the bloom no liberty")

    def slip(self, position: Position, number: int) -> Reason:
        eyes = self.groups(position)
        inside = {space for eye in eyes for space in eye}
        if number == len(inside):
            return Reason("spaces that touch make one eye", "that is the number of spaces in the eyes")
        false_eye = self.false_eye(position) if number > len(eyes) else ""
        return Reason("one pocket is a false eye", false_eye) if false_eye else Reason()

    def false_eye(self, position: Position) -> str:
        """Why a liberty that has stones all round it is no eye, if the bloom has such a liberty."""
        stones, inside = position.stones, {space for eye in self.groups(position) for space in eye}
        for space in position.liberties(self.space):
            if space not in inside and stones.keys() >= set(self.beside([space])):
                return " ".join(map(sentence, filter(None, (f"look at {space}", *self.why_not(position, space)))))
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

    def _counts(self, position: Position, bloom: Group) -> bool:
        return bloom[0] in living_stones(position, owner(position.stones[bloom[0]]))

    def why(self, position: Position, bloom: Group) -> Reason:
        eyes = counted(len(eyes_of(position, bloom[0])), "eye")
        if self._counts(position, bloom):
            return Reason(f"that bloom has {eyes}, so it is alive")
        return Reason(f"that bloom has {eyes}, and it needs three", Eyes(position.size, bloom[0]).false_eye(position))


def looked_up(position: Position, space: str) -> tuple[EyeSet, Group]:
    """The atlas's entry for the eyes of the bloom on `space`, and the spaces that are its vital points."""
    board, (entry, spaces) = grid(position.size), _entry_and_spaces(position, space)
    return entry, board.names(board.mask(spaces[index] for index in entry.vital_points))


def _entry_and_spaces(position: Position, space: str) -> tuple[EyeSet, list[str]]:
    """The spaces of the eyes come in the order in which the entry numbers them."""
    board, eyes = grid(position.size), eyes_of(position, space)
    if not eyes or {inside for eye in eyes for inside in eye} != set(position.liberties(space)):
        raise BloomsError(f"the atlas is for a bloom with empty eyes and no other liberty, unlike the one at {space}")
    cells = [[board.axial[inside] for inside in eye] for eye in eyes]
    eye_status(cells)  # refuses, with the reason, what the atlas does not cover
    return atlas()[standard_eyes(cells)], [board.name_at[cell] for cell in cells_in_order(cells)]


class VitalPoints(Subject):
    noun, plural, sign, needs_space = "vital point", "vital points", "area", True

    def groups(self, position: Position) -> list[Group]:
        return [(space,) for space in looked_up(position, self.space)[1]]

    def why(self, position: Position, group: Group) -> Reason:
        needs_both = looked_up(position, self.space)[0].stones_to_live > 1
        return Reason(self._splits(position, group[0]), needs_both * "the owner needs a second vital point too")

    def why_not(self, position: Position, space: str) -> Reason:
        if space not in position.liberties(self.space):
            return Reason("that space is not inside an eye of the marked bloom")
        standing = looked_up(position, self.space)[0].standing
        if standing == "three-eyes":
            return Reason("the bloom is alive already, even if the attacker plays there")
        if standing == "alive":
            return Reason("the bloom lives if defended, even if the attacker plays there")
        return Reason(self._splits(position, space), "the bloom could still be captured")

    def _splits(self, position: Position, space: str) -> str:
        left = self.board.mask(position.liberties(self.space)) ^ self.board.bit_of[space]
        return f"the bloom's own stone there would leave {counted(len(list(self.board.groups(left))), 'eye')}"


@dataclass(frozen=True, kw_only=True)
class Assess(Step):
    """Say whether the bloom on `space` is dead, is unsettled, lives if defended, or is alive."""

    choices: ClassVar = STATUS_NAMES

    space: str

    def after(self, action: Press) -> Self:
        entry, vital = looked_up(self.position, self.space)
        facts = self._facts()
        if action == self.answer():
            return self.told(
                True,
                f"yes: {STATUS_NAMES[entry.standing].lower()}",
                why=facts,
                signs={**self.signs, "area": vital},
                done=True,
            )
        # The standings run from worst to best, and each fact tells one of them from the next.
        low, high = sorted(map(list(STATUS_NAMES).index, (action.choice, entry.standing)))
        return self.told(False, "no", facts[low], why=facts[low + 1 : high])

    def answer(self) -> Press:
        return Press(looked_up(self.position, self.space)[0].standing)

    def _facts(self) -> tuple[str, str, str]:
        entry, spaces = _entry_and_spaces(self.position, self.space)
        if entry.status == "unsettled":
            stones = partial(entry.vital_stones, spaces, self.position.stones[self.space])
            owner = f"keeps it with {stones(attacking=False)}"
            attacker = f"wins it with {stones(attacking=True)}"
        else:
            lives = entry.status == "alive"
            owner = "can keep it for ever" if lives else "still cannot save it"
            attacker = "finds that every attack has an answer" if lives else "captures it, however it is defended"
        unanswered = "keeps" if entry.standing == "three-eyes" else "loses"
        return (
            f"an owner who goes first {owner}",
            f"an attacker who goes first {attacker}",
            f"it has {counted(len(entry.eyes), 'eye')}, so an owner who never answers {unanswered} it",
        )
