"""Finding one's way about the atlas: a name for each shape, the choices of what to list, and the words for it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from blooms_learn.engine.life.atlas import EyeSet, Standing, atlas
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import Plural, joined, listed, tr, tr_plural
from blooms_learn.rules.words import EYES, SPACES

MANY_EYES = 3  # or more
PAGE_LENGTH = 16

_TALLIES: dict[Standing, Plural] = {  # of shapes
    "dead": Plural("{count:figures} dead", "{count:figures} dead"),
    "unsettled": Plural("{count:figures} unsettled", "{count:figures} unsettled"),
    "alive": Plural("{count:figures} that lives if defended", "{count:figures} that live if defended"),
    "three-eyes": Plural("{count:figures} alive", "{count:figures} alive"),
}


@cache
def shapes() -> dict[str, EyeSet]:
    """Each entry by its name. "5-3" is the third with five spaces in all; those with fewer eyes come first."""
    named, seen = {}, Counter[int]()
    for entry in sorted(atlas().values(), key=lambda each: (sum(each.sizes), len(each.eyes), each.sizes, each.eyes)):
        spaces = sum(entry.sizes)
        seen[spaces] += 1
        named[f"{spaces}-{seen[spaces]}"] = entry
    return named


@dataclass(frozen=True)
class Listing:
    """Which shapes are on show. A choice of None leaves none out."""

    spaces: int | None = None
    eyes: int | None = None
    status: Standing | None = None
    page: int = 0

    @staticmethod
    def showing(name: str) -> "Listing":
        """The page that holds the shape called `name`, among those of its size."""
        if name not in shapes():
            raise BloomsError(tr("the atlas has no shape called {name}; its names look like 5-3", name=quoted(name)))
        listing = Listing(sum(shapes()[name].sizes))
        return replace(listing, page=listing.names.index(name) // PAGE_LENGTH)

    @property
    def names(self) -> list[str]:
        return [
            name
            for name, entry in shapes().items()
            if self.spaces in (None, sum(entry.sizes))
            and self.eyes in (None, min(len(entry.eyes), MANY_EYES))
            and self.status in (None, entry.standing)
        ]

    @property
    def names_on_page(self) -> list[str]:
        return self.names[self.page * PAGE_LENGTH :][:PAGE_LENGTH]

    @property
    def has_more(self) -> bool:
        return len(self.names) > (self.page + 1) * PAGE_LENGTH

    def summary(self) -> str:
        names = self.names
        if not names:
            return tr("There is no such shape. Try another choice.")
        counts = Counter(shapes()[name].standing for name in names)
        tally = listed(words(counts[status]) for status, words in _TALLIES.items() if counts[status])
        whole = tr_plural(
            "{count:figures} shape: {tally}.", "{count:figures} shapes: {tally}.", len(names), tally=tally
        )
        first = self.page * PAGE_LENGTH
        part = tr("Showing {first} to {last}.", first=first + 1, last=first + len(self.names_on_page))
        return joined(" ", [whole, part]) if len(names) > PAGE_LENGTH else whole


def sizes_in_words(entry: EyeSet) -> str:
    """'one eye of five spaces', or 'two eyes, of 1 and 4 spaces'."""
    if len(entry.eyes) == 1:
        return tr("one eye of {spaces}", spaces=SPACES(entry.sizes[0]))
    if len(set(entry.sizes)) == 1:
        return tr("{eyes} of {spaces} each", eyes=EYES(len(entry.eyes)), spaces=SPACES(entry.sizes[0]))
    return tr("{eyes}, of {sizes} spaces", eyes=EYES(len(entry.eyes)), sizes=listed(map(str, entry.sizes)))


def status_in_words(entry: EyeSet, spaces: list[str]) -> str:
    """`spaces` names the entry's spaces as they lie on the board."""
    if entry.status == "dead":
        return tr("Dead: the wall falls even if its owner starts.")
    if entry.standing == "three-eyes":
        return tr("Alive: a turn can close only two eyes, so the wall stands even if its owner never answers.")
    if entry.status == "alive":
        return tr(
            "Lives if defended: the wall stands even if the attacker starts, but falls if its owner never answers."
        )
    points = sorted(spaces[index] for index in entry.vital_points)
    attack, defence = (entry.vital_stones(spaces, "Y", attacking) for attacking in (True, False))
    joining = listed(sorted(spaces[index] for index in entry.joining_points), "or")
    sentences = (
        tr("Unsettled: whoever starts succeeds."),
        tr_plural("The vital point is {spaces}.", "The vital points are {spaces}.", len(points), spaces=listed(points)),
        tr("The attacker succeeds with {stones}.", stones=attack),
        tr("The defender succeeds with {stones}.", stones=defence),
        tr("Red alone on {spaces} loses, as it does not join the wall.", spaces=joining) if joining else "",
    )
    return joined(" ", sentences)
