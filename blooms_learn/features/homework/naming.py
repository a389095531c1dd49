"""Whose tries are whose, on a computer that several pupils share."""

from dataclasses import replace
from difflib import SequenceMatcher

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.kept import kept_tries
from blooms_learn.language import tr
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register

_LEAST_LIKENESS = 0.6  # of a name and its misspelling, as difflib has it


def namesakes(register: Register, pupil: Pupil) -> list[Pupil]:
    """Who else may have typed this name: Sam (2) for Sam, or Zoë for Zoe."""
    return [other for other in register.everyone()[1:] if other != pupil and _family(other) == _family(pupil)]


def _family(pupil: Pupil) -> tuple[int, ...]:
    return pupil.numbered(lambda _: False).likeness


def has_begun(register: Register, homework: Homework, pupil: Pupil) -> bool:
    return bool((here := kept_tries(register.folder, homework, pupil)) and here.turns)


def is_in_doubt(register: Register, homework: Homework, hand_in: HandIn) -> bool:
    """Whether to ask who this is. Turns in common with what is kept here settle it."""
    if (here := kept_tries(register.folder, homework, hand_in.pupil)) and here.turns:
        return here.id != hand_in.id and set(here.turns).isdisjoint(hand_in.turns)
    return bool(namesakes(register, hand_in.pupil))


def as_namesake(register: Register, homework: Homework, pupil: Pupil) -> Pupil:
    known = set(register.everyone())
    return pupil.numbered(lambda other: other in known or has_begun(register, homework, other))


def respelt(register: Register, homework: Homework, hand_in: HandIn, pupil: Pupil) -> HandIn:
    """The same tries under a corrected name. It is no way to take another pupil's, or to add to them."""
    if SequenceMatcher(None, hand_in.pupil.folded, pupil.folded).ratio() < _LEAST_LIKENESS:
        raise BloomsError(
            tr(
                "that is another name, and these tries are by {pupil}. Change the name to begin yours",
                pupil=hand_in.pupil,
            )
        )
    corrected = replace(hand_in, pupil=pupil, was=hand_in.was or hand_in.pupil.name * bool(hand_in.turns))
    if has_begun(register, homework, pupil) and is_in_doubt(register, homework, corrected):
        raise BloomsError(
            tr(
                "somebody called {pupil} has begun this homework here, so these tries cannot take that name",
                pupil=pupil,
            )
        )
    return hand_in if pupil == hand_in.pupil else corrected
