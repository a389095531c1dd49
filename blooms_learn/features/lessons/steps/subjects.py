"""The things on a board that a lesson has the learner pick out, count or make, and why a space is not one of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import Any, ClassVar, NamedTuple

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.errors import BloomsError
from blooms_learn.language import Plural, Text, tr
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import BLOOMS, LIBERTIES, STONES, listed

Group = tuple[str, ...]  # the spaces of one thing: a stone, a bloom, an eye

_COLOUR_NAMED = {name: colour for colour, name in COLOUR_NAMES.items()}


class Reason(NamedTuple):
    """The `headline` names no space, since a mark on the board shows which is meant."""

    headline: str = ""
    rest: str = ""


class Subject(ABC):
    """Things of one kind: those `of` the bloom on a space, of a colour, or of the whole board."""

    noun: ClassVar[str]  # as a notebook names it, in any language
    plural: ClassVar[str]
    amount: ClassVar[Plural]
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
            return Reason(tr("that space is empty, and a bloom is made of stones"))
        colour, wanted = stones[space], self.colour or stones[self.space]
        name, wanted_name = COLOUR_NAMES[colour], COLOUR_NAMES[wanted]
        if colour == wanted:
            return Reason(
                tr("that stone is {colour} too, but it is not joined to the marked one", colour=name),
                tr("a bloom needs a chain of {colour} stones, each touching the next", colour=name),
            )
        if owner(colour) == owner(wanted):
            return Reason(
                tr("that stone is {colour}, so it is a different bloom", colour=name),
                tr("the same player has {colours}, but a bloom is all one colour", colours=listed([wanted_name, name])),
            )
        return Reason(
            tr("that stone is {colour}, not {wanted}", colour=name, wanted=wanted_name),
            tr("it is the other player's stone"),
        )

    def why(self, position: Position, group: Group) -> Reason:
        """What to say when `group` is found."""
        return Reason()

    def slip(self, position: Position, number: int) -> Reason:
        """The well-known mistake that would lead to the wrong count `number`, if there is one."""
        return Reason()

    def tally(self, position: Position, is_news: bool = False) -> str:
        """'the marked bloom has two liberties'."""
        if self.space and self.space not in position.stones:
            return tr("now the marked stone is gone")
        if self.space:
            words = tr("now the marked bloom has {things}") if is_news else tr("the marked bloom has {things}")
        elif self.colour:
            words = tr("now {colour} has {things}") if is_news else tr("{colour} has {things}")
        else:
            words = tr("now the board has {things}") if is_news else tr("the board has {things}")
        return words.format(
            colour=COLOUR_NAMES.get(self.colour or "", ""), things=self.amount(len(self.groups(position)))
        )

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
    amount = STONES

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
    amount = BLOOMS

    def slip(self, position: Position, number: int) -> Reason:
        stones, colours = self._chosen_stones(position), position.stones
        if number == len(stones):
            return Reason(tr("that is the number of stones"), tr("stones of one colour that touch are just one bloom"))
        by_player = (self.board.mask(space for space in stones if owner(colours[space]) == side) for side in (1, 2))
        if number == sum(len(list(self.board.groups(mask))) for mask in by_player):
            return Reason(tr("two colours side by side are two blooms"), tr("that is so even when one player has both"))
        if number == sum(len(bloom) > 1 for bloom in self.groups(position)):
            return Reason(tr("a stone on its own is a bloom too"))
        return Reason()

    def _counts(self, position: Position, bloom: Group) -> bool:
        return True

    def why(self, position: Position, bloom: Group) -> Reason:
        return Reason(tr("that bloom has {stones}", stones=STONES(len(bloom))))


class FencedBlooms(SomeBlooms):
    noun, plural = "fenced bloom", "fenced blooms"
    amount = Plural("one fenced bloom", "{count} fenced blooms")

    def _counts(self, position: Position, bloom: Group) -> bool:
        return not position.liberties(bloom[0])

    def why(self, position: Position, bloom: Group) -> Reason:
        if self._counts(position, bloom):
            return Reason(tr("that bloom has no liberties, so it is fenced"))
        return _by_its_liberties(position, bloom, tr("that bloom has {liberties}, so it is not fenced"))


class BloomsInDanger(SomeBlooms):
    noun, plural = "bloom in danger", "blooms in danger"
    amount = Plural("one bloom in danger", "{count} blooms in danger")

    def _counts(self, position: Position, bloom: Group) -> bool:
        return bloom[0] in stones_in_danger(position, owner(position.stones[bloom[0]]))

    def why(self, position: Position, bloom: Group) -> Reason:
        if self._counts(position, bloom):
            return _by_its_liberties(position, bloom, tr("that bloom has {liberties}, and one turn can capture it"))
        return _by_its_liberties(position, bloom, tr("that bloom has {liberties}, and one turn cannot fill so many"))


class Liberties(Subject):
    noun, plural, sign, needs_space = "liberty", "liberties", "liberties", True
    amount = LIBERTIES

    def groups(self, position: Position) -> list[Group]:
        return [(space,) for space in position.liberties(self.space)]

    def why_not(self, position: Position, space: str) -> Reason:
        stones = position.stones
        if space in stones:
            return Reason(
                tr("that is a {colour} stone, and a liberty is an empty space", colour=COLOUR_NAMES[stones[space]])
            )
        other = next((other for other in self.beside([space]) if other in stones), None)
        apart = tr("the {colour} stone at {space} is in a different bloom")
        rest = apart.format(colour=COLOUR_NAMES[stones[other]], space=other) if other else ""
        return Reason(tr("that space is empty, but it does not touch the marked bloom"), rest)

    def slip(self, position: Position, number: int) -> Reason:
        bloom, stones = position.bloom(self.space), position.stones
        if number == len(self.beside(bloom)):
            return Reason(tr("a space with a stone on it is no liberty"), tr("that is every space beside the bloom"))
        if number == sum(space not in stones for stone in bloom for space in self.beside([stone])):
            return Reason(tr("a space counts only once, even if it touches two stones"))
        if number == sum(space not in stones for space in self.beside([self.space])):
            return Reason(
                tr("count round the whole bloom"),
                tr("that is the number for the stone at {space} alone", space=self.space),
            )
        return Reason()


PLAIN_SUBJECTS = Stones, Blooms, Liberties, FencedBlooms, BloomsInDanger  # those that need no word of eyes


def _by_its_liberties(position: Position, bloom: Group, headline: Text) -> Reason:
    spaces = position.liberties(bloom[0])
    where = tr("it has room on {spaces}", spaces=listed(spaces)) if 0 < len(spaces) <= 4 else ""
    return Reason(headline.format(liberties=LIBERTIES(len(spaces))), where)
