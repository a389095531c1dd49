"""Finding one's way about the atlas: a name for each shape, the choices of what to list, and the words for it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from blooms_learn.engine.life.atlas import STATUS_NAMES, EyeSet, Status, atlas
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.rules.words import counted, listed

MANY_EYES = 3  # or more
PAGE_LENGTH = 16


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
    status: Status | None = None
    page: int = 0

    @staticmethod
    def showing(name: str) -> "Listing":
        """The page that holds the shape called `name`, among those of its size."""
        if name not in shapes():
            raise BloomsError(f"the atlas has no shape called {quoted(name)}; its names look like 5-3")
        listing = Listing(sum(shapes()[name].sizes))
        return replace(listing, page=listing.names.index(name) // PAGE_LENGTH)

    @property
    def names(self) -> list[str]:
        return [
            name
            for name, entry in shapes().items()
            if self.spaces in (None, sum(entry.sizes))
            and self.eyes in (None, min(len(entry.eyes), MANY_EYES))
            and self.status in (None, entry.status)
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
            return "There is no such shape. Try another choice."
        counts = Counter(shapes()[name].status for name in names)
        kinds = {"dead": "dead", "unsettled": "unsettled", "alive": "that live if defended"}
        if counts["alive"] == 1:
            kinds["alive"] = "that lives if defended"
        tally = listed(f"{counts[status]} {kinds[status]}" for status in STATUS_NAMES if counts[status])
        first = self.page * PAGE_LENGTH
        part = f" Showing {first + 1} to {first + len(self.names_on_page)}." if len(names) > PAGE_LENGTH else ""
        return f"{len(names)} shape{'s' * (len(names) > 1)}: {tally}.{part}"


def sizes_in_words(entry: EyeSet) -> str:
    """'one eye of five spaces', or 'two eyes, of 1 and 4 spaces'."""
    if len(entry.eyes) == 1:
        return f"one eye of {counted(entry.sizes[0], 'space')}"
    if len(set(entry.sizes)) == 1:
        return f"{counted(len(entry.eyes), 'eye')} of {counted(entry.sizes[0], 'space')} each"
    return f"{counted(len(entry.eyes), 'eye')}, of {listed(map(str, entry.sizes))} spaces"


def status_in_words(entry: EyeSet, spaces: list[str]) -> str:
    """`spaces` names the entry's spaces as they lie on the board."""
    if entry.status == "dead":
        return "Dead: the wall falls even if its owner starts."
    if entry.status == "alive":
        return "Lives if defended: the wall stands even if the attacker starts."
    points = sorted(spaces[index] for index in entry.vital_points)
    if len(points) == 1:
        vital = f"The vital point is {points[0]}: one stone there is enough, for either side."
    else:
        lucky, unlucky = ("attacker", "defender") if entry.stones_to_kill == 1 else ("defender", "attacker")
        needs = f"either is enough for the {lucky}, but the {unlucky} needs both"
        vital = f"The vital points are {listed(points)}: {needs}."
    return f"Unsettled: whoever starts succeeds. {vital}"
