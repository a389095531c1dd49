"""The controls that a form can hold, as plain data. Each has a key of its own, and its label is only for people."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.drawing.sheet import Sheet
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import TOPICS, topic_named
from blooms_learn.rules.turn import Turn, turn_in_words


@dataclass(frozen=True)
class Control:
    label: str
    is_rare: bool = field(default=False, kw_only=True)  # if so, it is in the form's menu


@dataclass(frozen=True)
class Button(Control):
    action: Callable[[], object]
    enabled: bool = True  # if not, it is not shown
    primary: bool = False
    pressed: bool | None = None  # None for a button that is not a switch
    stone: str = ""  # a colour's letter, to show its stone in place of the label
    icon: str = ""  # "start", "back", "next" or "end", likewise. Such a button keeps its room while it is not shown
    tone: str = ""  # "right" or "wrong", for a counter or a turn in a list
    once: bool = False  # whether a double click counts as one, as it must for whatever removes or skips
    detail: str = ""  # quiet words after the label, on a button that has a row to itself
    drawn: tuple[str, tuple[tuple[str, str], ...], str] | None = None  # words, small stones, words: see `turn_button`


@dataclass(frozen=True)
class Export(Button):
    """Makes something for the user to take away."""

    action: Callable[..., Any]
    is_slow: bool = False  # if so, `action` runs in the background, and must change nothing
    proves: bool = False  # as `is_slow`, and `action` gets an allowance for its searches


@dataclass(frozen=True)
class Download(Export):
    action: Callable[..., tuple[str, str | bytes]]  # makes the file's name and content


@dataclass(frozen=True)
class Print(Export):
    """Opens the browser's print dialog, with one sheet to a page, at true size."""

    action: Callable[..., tuple[str, Iterable[Sheet]]]  # makes a name to save them under, and sheets of one size


@dataclass(frozen=True)
class Share(Button):
    """Copies a link for somebody else. A plain notebook has no page for one to open, and does not show it."""

    action: Callable[[], str]  # makes the address, as a link from another page has it
    is_for_pupils: bool = False  # if so, it is not shown where the link would open only on this computer


@dataclass(frozen=True)
class Upload(Button):
    action: Callable[..., object]  # gets each chosen `File`
    multiple: bool = False
    limit: int = host.LARGEST_UPLOAD


@dataclass(frozen=True)
class Prompt(Control):
    """A line to type, sent with Enter. It is emptied only if `action` does not refuse it."""

    action: Callable[[str], object]
    enabled: bool = True
    placeholder: str = ""


@dataclass(frozen=True)
class Menu(Control):
    """`options` maps each value to its words. An open menu shows many of them at once."""

    action: Callable[[Any], object]
    options: Mapping[Any, str]
    value: Any
    is_open: bool = False


@dataclass(frozen=True)
class TextBox(Control):
    """Every keystroke is sent at once and in order with the clicks, unless the box `waits` until it is left."""

    action: Callable[[str], object]
    value: str
    longest: int = 200
    is_open: bool = False  # whether it takes several lines
    placeholder: str = ""
    waits: bool = False
    is_number: bool = False


@dataclass(frozen=True)
class Tick(Control):
    action: Callable[[bool], object]
    value: bool


@dataclass(frozen=True)
class Link(Control):
    address: str
    primary: bool = False
    opens_tab: bool = False


@dataclass(frozen=True)
class Preference(Control):
    """A tick that the browser remembers, for all pages. While it is on, the page has the class `blooms-prefers-KEY`."""


@dataclass(frozen=True)
class Onward(Control):
    """Scrolls on to a notebook's next cell."""

    primary: bool = True


@dataclass(frozen=True)
class Aside(Control):
    """Quiet words among the controls."""


Controls = dict[str, Control | None]  # by key; a None is left out
NOTATION = Preference(tr("Write turns in notation"), is_rare=True)  # under the key "notation"


def turn_button(before: str, turn: Turn, after: str, action: Callable[[], object], **looks: Any) -> Button:
    """It shows a turn as small stones, each with its space. The label, which a screen reader gets, has it in words."""
    return Button(joined("", (before, turn_in_words(turn), after)), action, drawn=(before, turn.stones, after), **looks)


def rarely(**controls: Control | None) -> Controls:
    """The same controls, for the menu."""
    return {key: control and replace(control, is_rare=True) for key, control in controls.items()}


def turn_list(
    turns: Sequence[Turn],
    go: Callable[[int], object],
    shown: int,
    steps: Sequence[Callable[[], object] | None] = (),
    slips: Collection[int] = (),
) -> Controls:
    """A game to step through, with `shown` turns on the board. `slips` are the numbers of the bad ones.

    `steps` are the actions for Back, Next and End, where those do more than `go` to a turn.
    """
    if not turns:
        return {}
    places = (max(shown - 1, 0), min(shown + 1, len(turns)), len(turns))
    back, on, end = steps or (None if place == shown else partial(go, place) for place in places)
    listed = {
        str(number): turn_button(
            f"{number}. ", turn, "", partial(go, number), pressed=number == shown, tone="wrong" * (number in slips)
        )
        for number, turn in enumerate(turns, start=1)
    }
    return {
        "start": Button(tr_in("turn list", "Start"), partial(go, 0), bool(back), icon="start"),
        "back": Button(tr_in("turn list", "Back"), back or tuple, bool(back), icon="back"),
        "next": Button(tr_in("turn list", "Next"), on or tuple, bool(on), icon="next"),
        "end": Button(tr_in("turn list", "End"), end or tuple, bool(end), icon="end"),
        **listed,
    }


def puzzle_menus(
    library: Sequence[Puzzle], choose: Callable[[str, int], object], theme: str, difficulty: int, no_difficulty: str
) -> Controls:
    """The menus that narrow `library` down, to a topic's id and a difficulty. Either may be "" or 0, for any.

    Only what has puzzles is offered. A new topic keeps the difficulty if it can.
    """

    def levels_in(topic: str) -> set[int | None]:
        return {puzzle.difficulty for puzzle in (filter(topic_named(topic).covers, library) if topic else library)}

    def choose_topic(topic: str) -> None:
        choose(topic, difficulty if difficulty in levels_in(topic) else 0)

    offered = [*TOPICS.values(), *([topic_named(theme)] if theme and theme not in TOPICS else [])]
    topics = {"": tr("Any theme")} | {topic.id: topic.name for topic in offered if any(map(topic.covers, library))}
    found = levels_in(theme) | {difficulty}
    levels = {0: no_difficulty} | {level: name for level, name in DIFFICULTY_NAMES.items() if level in found}
    return {
        "theme": Menu(tr("Theme"), choose_topic, topics, theme),
        "difficulty": Menu(tr("Difficulty (estimated)"), partial(choose, theme), levels, difficulty),
    }
