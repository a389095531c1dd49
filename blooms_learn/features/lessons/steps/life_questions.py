"""Questions about eyes: picking them out, counting them, and what the atlas says of them."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from blooms_learn.engine.life.atlas import STATUS_NAMES, EyeSet, atlas, eye_status
from blooms_learn.engine.life.eye_shapes import cells_in_order, standard_eyes
from blooms_learn.engine.life.living import eyes_of, living_stones
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import Press, Step
from blooms_learn.features.lessons.steps.subjects import Group, SomeBlooms, Subject, bloom_at
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted, listed


class Eyes(Subject):
    noun, plural, sign, needs_space = "eye", "eyes", "eyes", True

    def groups(self, position: Position) -> list[Group]:
        return list(eyes_of(position, self.space))

    def why(self, position: Position, group: Group) -> str:
        return f"{listed(group)} {'is an eye' if len(group) == 1 else 'make one eye'}"

    def why_not(self, position: Position, space: str) -> str:
        stones, bloom, name = position.stones, position.bloom(self.space), bloom_at(position, self.space)
        halo = self.beside(bloom)
        if space in bloom:
            return f"{space} is a stone of the bloom itself, and an eye is a pocket inside it"
        if space not in halo:
            return f"{space} does not touch {name}"
        walls = {*bloom, *living_stones(position, owner(stones[self.space]))}
        if space in walls:
            return f"{space} is a stone of another living bloom, not a pocket"
        if leak := self._way_out(space, walls, halo):
            gap = next((step for step in leak if step in stones), None)
            if gap is None:
                return f"{name} does not shut {space} in, as there is a way out to {leak[-1]}"
            stone = f"the {COLOUR_NAMES[stones[gap]]} stone at {gap}"
            if gap == space:
                return f"{stone} is outside the bloom, not in a pocket"
            return f"the wall round {space} needs {stone}, which is not part of the bloom"
        return f"the pocket at {space} is full of its owner's stones, so it gives the bloom no liberty"

    def slip(self, position: Position, number: int) -> str:
        eyes = self.groups(position)
        inside = {space for eye in eyes for space in eye}
        if number == len(inside):
            return "that is the number of spaces in the eyes, but spaces that touch make one eye"
        return self.false_eye(position) if number > len(eyes) else ""

    def false_eye(self, position: Position) -> str:
        """Why a liberty that has stones all round it is no eye, if the bloom has such a liberty."""
        stones, inside = position.stones, {space for eye in self.groups(position) for space in eye}
        for space in position.liberties(self.space):
            if space not in inside and stones.keys() >= set(self.beside([space])):
                return f"{space} is a false eye: {self.why_not(position, space)}"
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

    def why(self, position: Position, bloom: Group) -> str:
        eyes = counted(len(eyes_of(position, bloom[0])), "eye")
        state = f"{bloom_at(position, bloom[0])} has {eyes}"
        if self._counts(position, bloom):
            return f"{state}, so it is alive"
        false_eye = Eyes(position.size, bloom[0]).false_eye(position)
        return f"{state}, and it takes three to be proven alive{false_eye and '. ' + false_eye}"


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

    def why(self, position: Position, group: Group) -> str:
        needs_both = looked_up(position, self.space)[0].stones_to_live > 1
        return self._splits(position, group[0]) + needs_both * ", and the owner needs a second vital point too"

    def why_not(self, position: Position, space: str) -> str:
        if space not in position.liberties(self.space):
            return f"{space} is not inside an eye of {bloom_at(position, self.space)}"
        standing = looked_up(position, self.space)[0].standing
        if standing == "three-eyes":
            return f"the bloom is alive already, even if the attacker takes {space}"
        if standing == "alive":
            return f"the bloom lives if defended, even if the attacker takes {space}"
        return f"{self._splits(position, space)}, and the bloom could still be captured"

    def _splits(self, position: Position, space: str) -> str:
        left = self.board.mask(position.liberties(self.space)) ^ self.board.bit_of[space]
        return f"a stone of the bloom on {space} would leave {counted(len(list(self.board.groups(left))), 'eye')}"


@dataclass(frozen=True, kw_only=True)
class Assess(Step):
    """Say whether the bloom on `space` is dead, is unsettled, lives if defended, or is alive."""

    choices: ClassVar = STATUS_NAMES

    space: str

    def after(self, action: Press) -> Self:
        entry, vital = looked_up(self.position, self.space)
        facts = self._facts()
        if action == self.answer():
            return self.told(True, "yes", *facts, signs={**self.signs, "area": vital}, done=True)
        # The standings run from worst to best, and each fact tells one of them from the next.
        low, high = sorted(map(list(STATUS_NAMES).index, (action.choice, entry.standing)))
        return self.told(False, "no", *facts[low:high])

    def answer(self) -> Press:
        return Press(looked_up(self.position, self.space)[0].standing)

    def _facts(self) -> tuple[str, str, str]:
        entry, spaces = _entry_and_spaces(self.position, self.space)
        if entry.status == "unsettled":
            stones = partial(entry.vital_stones, spaces, self.position.stones[self.space])
            owner = f"keeps it with {stones(attacking=False)}"
            attacker = f"plays {stones(attacking=True)}, and it cannot be saved"
        else:
            lives = entry.status == "alive"
            owner = "can keep it for ever" if lives else "still cannot save it, however the eyes are filled"
            attacker = "finds that every attack has an answer" if lives else "captures it, however it is defended"
        unanswered = "keeps" if entry.standing == "three-eyes" else "loses"
        return (
            f"an owner who goes first {owner}",
            f"an attacker who goes first {attacker}",
            f"it has {counted(len(entry.eyes), 'eye')}, so an owner who never answers {unanswered} it",
        )
