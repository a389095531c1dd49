"""The things on a board that a lesson has the learner pick out, count or make, and why a space is not one of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import Any, ClassVar, NamedTuple

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.errors import BloomsError
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted, listed

Group = tuple[str, ...]  # the spaces of one thing: a stone, a bloom, an eye

_COLOUR_NAMED = {name: colour for colour, name in COLOUR_NAMES.items()}


class Reason(NamedTuple):
    """The `headline` names no space, since a mark on the board shows which is meant."""

    headline: str = ""
    rest: str = ""


class Subject(ABC):
    """Things of one kind: those `of` the bloom on a space, of a colour, or of the whole board."""

    noun: ClassVar[str]
    plural: ClassVar[str]
    sign: ClassVar[str] = "touched"  # the field of a scene that shows them
    needs_space: ClassVar[bool] = False

    def __init__(self, size: int, of: str | None) -> None:
        self.board = grid(size)
        self.colour = _COLOUR_NAMED.get(of.strip().lower()) if isinstance(of, str) else None
        self.space = "" if of is None or self.colour else self.board.space(of)
        if self.needs_space and not self.space:
            raise BloomsError(f'say whose {self.plural}, by naming a stone of the bloom: of="c3"')

    def __repr__(self) -> str:
        return f"{self.plural} of {self.colour or self.space}"

    @abstractmethod
    def groups(self, position: Position) -> list[Group]:
        """Every one of the things."""

    def why_not(self, position: Position, space: str) -> Reason:
        """Why `space` is in none of the groups. As it stands, this is for things that are made of stones."""
        stones = position.stones
        if space not in stones:
            return Reason("that space is empty, and a bloom is made of stones")
        colour, wanted = stones[space], self.colour or stones[self.space]
        name, wanted_name = COLOUR_NAMES[colour], COLOUR_NAMES[wanted]
        if colour == wanted:
            chain = f"a bloom needs a chain of {name} stones, each touching the next"
            return Reason(f"that stone is {name} too, but it is not joined to the marked one", chain)
        if owner(colour) == owner(wanted):
            both = f"the same player has {wanted_name} and {name}, but a bloom is all one colour"
            return Reason(f"that stone is {name}, so it is a different bloom", both)
        return Reason(f"that stone is {name}, not {wanted_name}", "it is the other player's stone")

    def why(self, position: Position, group: Group) -> Reason:
        """What to say when `group` is found."""
        return Reason()

    def slip(self, position: Position, number: int) -> Reason:
        """The well-known mistake that would lead to the wrong count `number`, if there is one."""
        return Reason()

    def amount(self, number: int) -> str:
        return counted(number, self.noun, self.plural)

    def tally(self, position: Position) -> str:
        """'the marked bloom has two liberties'."""
        if self.space and self.space not in position.stones:
            return "the marked stone is gone"
        holder = "the marked bloom" if self.space else COLOUR_NAMES.get(self.colour or "", "the board")
        return f"{holder} has {self.amount(len(self.groups(position)))}"

    def signs(self, groups: Iterable[Group], numbered: bool = False) -> dict[str, Any]:
        groups = list(groups)
        labels = {group[0]: str(number) for number, group in enumerate(groups, start=1) if numbered}
        spaces = [space for group in groups for space in group]
        return {self.sign: spaces, "labels": labels, "marked": [self.space] if self.space else []}

    def beside(self, spaces: Collection[str]) -> Group:
        return self.board.names(self.board.around(self.board.mask(spaces)))

    def _chosen_stones(self, position: Position) -> Group:
        if self.space:
            return position.bloom(self.space)
        stones = (space for space, colour in position.stones.items() if self.colour in (None, colour))
        return self.board.names(self.board.mask(stones))


class Stones(Subject):
    noun, plural = "stone", "stones"

    def groups(self, position: Position) -> list[Group]:
        return [(space,) for space in self._chosen_stones(position)]


class SomeBlooms(Subject):
    """The blooms that pass a test. `why` says why any bloom passes, or why it does not."""

    def groups(self, position: Position) -> list[Group]:
        blooms = dict.fromkeys(position.bloom(space) for space in self._chosen_stones(position))
        return [bloom for bloom in blooms if self._counts(position, bloom)]

    def why_not(self, position: Position, space: str) -> Reason:
        if space in self._chosen_stones(position):
            return self.why(position, position.bloom(space))
        return super().why_not(position, space)

    @abstractmethod
    def _counts(self, position: Position, bloom: Group) -> bool:
        """Whether `bloom` passes."""


class Blooms(SomeBlooms):
    noun, plural = "bloom", "blooms"

    def slip(self, position: Position, number: int) -> Reason:
        stones, colours = self._chosen_stones(position), position.stones
        if number == len(stones):
            return Reason("that is the number of stones", "stones of one colour that touch are just one bloom")
        by_player = (self.board.mask(space for space in stones if owner(colours[space]) == side) for side in (1, 2))
        if number == sum(len(list(self.board.groups(mask))) for mask in by_player):
            return Reason("two colours side by side are two blooms", "that is so even when one player has both")
        if number == sum(len(bloom) > 1 for bloom in self.groups(position)):
            return Reason("a stone on its own is a bloom too")
        return Reason()

    def _counts(self, position: Position, bloom: Group) -> bool:
        return True

    def why(self, position: Position, bloom: Group) -> Reason:
        return Reason(f"that bloom has {counted(len(bloom), 'stone')}")


class FencedBlooms(SomeBlooms):
    noun, plural = "fenced bloom", "fenced blooms"

    def _counts(self, position: Position, bloom: Group) -> bool:
        return not position.liberties(bloom[0])

    def why(self, position: Position, bloom: Group) -> Reason:
        state = "fenced" if self._counts(position, bloom) else "not fenced"
        return _by_its_liberties(position, bloom, f"so it is {state}")


class BloomsInDanger(SomeBlooms):
    noun, plural = "bloom in danger", "blooms in danger"

    def _counts(self, position: Position, bloom: Group) -> bool:
        return bloom[0] in stones_in_danger(position, owner(position.stones[bloom[0]]))

    def why(self, position: Position, bloom: Group) -> Reason:
        verdict = "can capture it" if self._counts(position, bloom) else "cannot fill so many"
        return _by_its_liberties(position, bloom, f"and one turn {verdict}")


class Liberties(Subject):
    noun, plural, sign, needs_space = "liberty", "liberties", "liberties", True

    def groups(self, position: Position) -> list[Group]:
        return [(space,) for space in position.liberties(self.space)]

    def why_not(self, position: Position, space: str) -> Reason:
        stones = position.stones
        if space in stones:
            return Reason(f"that is a {COLOUR_NAMES[stones[space]]} stone, and a liberty is an empty space")
        other = next((other for other in self.beside([space]) if other in stones), None)
        rest = f"the {COLOUR_NAMES[stones[other]]} stone at {other} is in a different bloom" if other else ""
        return Reason("that space is empty, but it does not touch the marked bloom", rest)

    def slip(self, position: Position, number: int) -> Reason:
        bloom, stones = position.bloom(self.space), position.stones
        if number == len(self.beside(bloom)):
            return Reason("a space with a stone on it is no liberty", "that is every space beside the bloom")
        if number == sum(space not in stones for stone in bloom for space in self.beside([stone])):
            return Reason("a space counts only once, even if it touches two stones")
        if number == sum(space not in stones for space in self.beside([self.space])):
            return Reason("count round the whole bloom", f"that is the number for the stone at {self.space} alone")
        return Reason()


PLAIN_SUBJECTS = Stones, Blooms, Liberties, FencedBlooms, BloomsInDanger  # those that need no word of eyes


def bloom_at(position: Position, space: str) -> str:
    return f"the {COLOUR_NAMES[position.stones[space]]} bloom at {space}"


def _by_its_liberties(position: Position, bloom: Group, meaning: str) -> Reason:
    spaces = position.liberties(bloom[0])
    where = f"it has room on {listed(spaces)}" if 0 < len(spaces) <= 4 else ""
    return Reason(f"that bloom has {counted(len(spaces), 'liberty', 'liberties')}, {meaning}", where)


def liberties_of(position: Position, space: str) -> str:
    """'the red bloom at c3 has two liberties (b2 and c4)'."""
    spaces = position.liberties(space)
    where = f" ({listed(spaces)})" if 0 < len(spaces) <= 4 else ""
    return f"{bloom_at(position, space)} has {counted(len(spaces), 'liberty', 'liberties')}{where}"
