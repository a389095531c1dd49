"""Finding one's way about the atlas: a name for each shape, the choices of what to list, and the words for it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from blooms_learn.engine.life.atlas import STATUS_NAMES, EyeSet, Standing, atlas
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
    status: Standing | None = None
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
            return "There is no such shape. Try another choice."
        counts = Counter(shapes()[name].standing for name in names)
        kinds = {status: name.lower() for status, name in STATUS_NAMES.items()}
        kinds["alive"] = "that lives if defended" if counts["alive"] == 1 else "that live if defended"
        tally = listed(f"{counts[status]} {kind}" for status, kind in kinds.items() if counts[status])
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
    if entry.standing == "three-eyes":
        return "Alive: a turn can close only two eyes, so the wall stands even if its owner never answers."
    if entry.status == "alive":
        return "Lives if defended: the wall stands even if the attacker starts, but falls if its owner never answers."
    points = sorted(spaces[index] for index in entry.vital_points)
    attack, defence = (entry.vital_stones(spaces, "Y", attacking) for attacking in (True, False))
    joining = listed(sorted(spaces[index] for index in entry.joining_points), "or")
    vital = f"The vital point is {points[0]}" if len(points) == 1 else f"The vital points are {listed(points)}"
    warning = f" Red alone on {joining} loses, as it does not join the wall." if joining else ""
    return (
        f"Unsettled: whoever starts succeeds. {vital}. "
        f"The attacker succeeds with {attack}. The defender succeeds with {defence}.{warning}"
    )
