"""What a learner has done at a step, as words for their progress to keep."""

from contextlib import suppress

from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import Action, GoTo, Press, Step, Touch
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.rules.grid import grid
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import typed_number

Trail = tuple[str, ...]

_PRESS, _GO_TO = "press", "go"


def extended(trail: Trail, step: Step, action: Action) -> Trail:
    match action:
        case GoTo(shown):  # only the last of a run matters
            return (*(trail[:-1] if trail and trail[-1].startswith(_GO_TO) else trail), f"{_GO_TO}{shown}")
        case Press(choice):
            return (*trail, f"{_PRESS}{list(step.choices).index(choice)}")
        case Touch(space):
            return (*trail, space)
    return (*trail, str(action))


def turns_in(trail: Trail) -> list[Turn]:
    with suppress(BloomsError):
        return list(map(Turn.parse, trail))
    return []


def followed(step: Step, trail: Trail) -> tuple[Step, Trail]:
    """As far as the trail fits the step, which may have been edited. May be slow."""
    for count, word in enumerate(trail):
        following = None
        with suppress(BloomsError):
            following = step.after(action) if (action := _action(step, word)) else None
        if not following:
            return step, trail[:count]
        step = following
    return step, trail


def _action(step: Step, word: str) -> Action | None:
    """None if the page would not have offered it."""
    if word.startswith(_PRESS):
        presses = dict(enumerate(map(Press, step.choices)))
        return presses.get(number) if (number := typed_number(word.removeprefix(_PRESS))) is not None else None
    if word.startswith(_GO_TO) and (shown := typed_number(word.removeprefix(_GO_TO))) is not None:
        return GoTo(shown) if isinstance(step, Replay) and shown <= len(step.line.turns) else None
    if step.is_open and step.takes_touches:
        return Touch(grid(step.position.size).space(word))
    return Turn.parse(word) if step.is_open and step.takes_turns else None
