"""Eyes and living blooms, as things to pick out, count or make."""

from blooms_learn.engine.life.living import eyes_of, living_stones
from blooms_learn.features.lessons.steps.subjects import Group, SomeBlooms, Subject, bloom_at
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.position import Position
from blooms_learn.words import counted, listed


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

    def _state(self, position: Position, bloom: Group) -> str:
        eyes = counted(len(eyes_of(position, bloom[0])), "eye")
        state = f"{bloom_at(position, bloom[0])} has {eyes}"
        if self._counts(position, bloom):
            return f"{state}, so it is alive"
        false_eye = Eyes(position.size, bloom[0]).false_eye(position)
        return f"{state}, and it takes three to be proven alive{false_eye and '. ' + false_eye}"
