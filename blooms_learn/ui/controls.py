"""The controls that a form can hold, as plain data. Each has a key of its own, and its label is only for people."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import TOPICS


@dataclass(frozen=True)
class Button:
    label: str
    action: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    pressed: bool | None = None  # None for a button that is not a switch
    swatch: str = ""  # a CSS colour, shown as a stone
    once: bool = False  # whether a double click counts as one, as it must for whatever removes or skips
    detail: str = ""  # quiet words after the label, on a button that has a row to itself


@dataclass(frozen=True)
class Download(Button):
    action: Callable[..., tuple[str, str | bytes]]  # makes the file's name and content
    is_slow: bool = False  # if so, `action` runs in the background, and must change nothing
    proves: bool = False  # as `is_slow`, and `action` gets an allowance for its searches


@dataclass(frozen=True)
class Upload(Button):
    action: Callable[..., object]  # gets each chosen `File`
    multiple: bool = False
    limit: int = host.LARGEST_UPLOAD


@dataclass(frozen=True)
class Prompt:
    """A line to type, sent with Enter. It is emptied only if `action` does not refuse it."""

    label: str
    action: Callable[[str], object]
    enabled: bool = True
    placeholder: str = ""


@dataclass(frozen=True)
class Menu:
    """`options` maps each value to its words. An open menu shows many of them at once."""

    label: str
    action: Callable[[Any], object]
    options: Mapping[Any, str]
    value: Any
    is_open: bool = False


@dataclass(frozen=True)
class TextBox:
    """Every keystroke is sent at once and in order with the clicks, unless the box `waits` until it is left."""

    label: str
    action: Callable[[str], object]
    value: str
    longest: int = 200
    is_open: bool = False  # whether it takes several lines
    placeholder: str = ""
    waits: bool = False
    is_number: bool = False


@dataclass(frozen=True)
class Tick:
    label: str
    action: Callable[[bool], object]
    value: bool


@dataclass(frozen=True)
class Link:
    label: str
    address: str
    primary: bool = False
    is_copied: bool = False  # instead of being followed
    opens_tab: bool = False


@dataclass(frozen=True)
class Aside:
    """Quiet words among the controls."""

    label: str


Control = Button | Prompt | Menu | TextBox | Tick | Link | Aside
Controls = dict[str, Control | None]  # by key; a None is left out


def step_buttons(go: Callable[[Any], object], here: object, *places: object) -> Controls:
    """`places` are where Start, Back, Next and End `go`."""
    labelled = zip(("Start", "Back", "Next", "End"), places, strict=True)
    return {label.lower(): Button(label, partial(go, there), there != here) for label, there in labelled}


def puzzle_menus(
    library: Sequence[Puzzle], choose: Callable[[str, int], object], theme: str, difficulty: int, no_difficulty: str
) -> Controls:
    """The menus that narrow `library` down, to a topic's id and a difficulty. Either may be "" or 0, for any."""
    topics = {"": "Any theme"} | {topic.id: topic.name for topic in TOPICS.values() if any(map(topic.covers, library))}
    levels = {0: no_difficulty} | DIFFICULTY_NAMES
    return {
        "theme": Menu("Theme", lambda topic: choose(topic, difficulty), topics, theme),
        "difficulty": Menu("Difficulty (estimated)", partial(choose, theme), levels, difficulty),
    }
