"""What an address carries of a demonstration: the place in it, and the looks at one that is not saved."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from blooms_learn.engine.solver.goals import Goal, check_marks
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.slide import OVERLAYS, Slide
from blooms_learn.language import tr
from blooms_learn.puzzles.table import GoalTable, goal_table
from blooms_learn.rules.position import legal_turn
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.address import AS_TYPED, WITH_DOTS


@dataclass(frozen=True)
class SlideAddress:
    # What is open: a demonstration that is kept here or carried, or the analysis board's position and turns.
    open: str = ""
    file: str = ""
    board: str = field(default="", metadata=WITH_DOTS)
    player: str = ""
    score: str = ""
    target: str = ""
    turns: str = ""
    # The place in it.
    slide: str = ""
    step: str = ""
    passed: str = ""
    towards: str = ""
    looks: str = ""
    # The mode, and what each mode keeps.
    mode: str = ""
    tools: str = ""
    list: str = ""
    told: str = ""
    engine: str = ""
    aiming: str = ""
    asked: str = ""
    why: str = ""
    goal: str = ""
    tool: str = ""
    label: str = field(default="", metadata=AS_TYPED)
    colour: str = ""
    source: str = ""
    picked: str = ""


def place_query(whole: Demonstration) -> dict[str, str]:
    """`passed` has the steps at which the earlier slides were left, since going back returns to those."""
    shown, slide = whole.on_screen, whole.slide
    steps = [str(each.at) for each in whole.slides]
    return {
        "slide": str(whole.current + 1),
        "step": "-".join(steps[shown.start : shown.stop]),
        "passed": "-".join(steps[: shown.start]) if any(each.at for each in whole.slides[: shown.start]) else "",
        "towards": str(slide.heading_for) if slide.heading_for > slide.at else "",
    }


def at_place(whole: Demonstration, address: SlideAddress) -> Demonstration:
    """Numbers that are out of date are passed over: another tab may have changed the demonstration."""
    whole = replace(whole, current=max(0, number_below(len(whole.slides) + 1, address.slide) - 1))
    slides = list(whole.slides)
    for steps, indices in (address.passed, range(whole.on_screen.start)), (address.step, whole.on_screen):
        for index, at in zip(indices, steps.split("-"), strict=False):
            slides[index] = slides[index].showing(number_below(len(slides[index].steps), at))
    whole = replace(whole, slides=tuple(slides))
    towards = number_below(len(whole.slide.steps), address.towards)
    return whole.with_slide(replace(whole.slide, heading_for=towards or whole.slide.at))


def number_below(limit: int, written: str) -> int:
    """0 if it is anything else."""
    number = typed_number(written) or 0
    return number if number < limit else 0


def looks_text(whole: Demonstration, original: Demonstration) -> str:
    """Such as `1.0.show.eyes_1.2.turn.Ta1.Ka3_1.3.goal.save.2.0.d4`: a slide, a step, and what was done there."""
    pairs = enumerate(zip(whole.slides, original.slides, strict=True), start=1)
    return "_".join(".".join(map(str, (number, *look))) for number, pair in pairs for look in _looks(*pair))


def with_looks(whole: Demonstration, text: str) -> Demonstration:
    for look in filter(None, text.split("_")):
        try:
            number, at, kind, *words = look.split(".")
            index = range(len(whole.slides)).index(int(number) - 1)
            slide = whole.slides[index].showing(range(len(whole.slides[index].steps)).index(int(at)))
            whole = whole.with_slide(_after_look(slide, kind, words).showing(0), index)
        except (ValueError, IndexError):
            raise BloomsError(tr("the link's {part} does not fit the board", part=quoted(look))) from None
    return whole


def _looks(slide: Slide, original: Slide) -> Iterator[tuple[object, ...]]:
    """Looking only adds steps, so those of `original` come in their own order."""
    if slide.overlays != original.overlays:
        yield 0, "show", *sorted(slide.overlays)
    to_come = list(reversed(original.steps))
    for at, step in enumerate(slide.steps):
        is_original = bool(to_come) and (to_come[-1].number, to_come[-1].turn) == (step.number, step.turn)
        if not is_original:
            yield slide.parent(at), "turn", *str(step.turn).split()
        if step.goal != (to_come.pop().goal if is_original else None):
            yield at, "goal", *_goal_words(step.goal)


def _after_look(slide: Slide, kind: str, words: list[str]) -> Slide:
    if kind == "show":
        return replace(slide, overlays=frozenset(words).intersection(OVERLAYS))
    if kind == "turn":
        return slide.played(legal_turn(slide.position, " ".join(words)))
    if not words:
        return slide.with_step(goal=None)
    goal = GoalTable(goal=words[0], turns=int(words[1]) or None, stones=int(words[2]) or None, marked=words[3:]).made()
    check_marks(slide.position, goal)
    return slide.with_step(goal=goal)


def _goal_words(goal: Goal | None) -> tuple[object, ...]:
    if not goal:
        return ()
    table = goal_table(goal)
    return table["goal"], table["turns"] or 0, table["stones"] or 0, *goal.marked
