"""The details of a proven verdict in words. Each sentence is here whole, with slots for names and amounts."""

from collections.abc import Iterable

from blooms_learn.engine.coach.details import About, BloomName, Detail
from blooms_learn.language import joined, listed, sentence, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import EYES, LIBERTIES, STONES, TURNS

_MOST_LISTED = 3  # spaces; a longer list is harder to read than the board
_SENTENCES = {
    About.DEFENCE: tr("Your opponent tries {turn}."),
    About.REFUTATION: tr("Your opponent answers {turn}."),
    About.THREAT: tr("You threaten {turn}."),
    About.THEIR_CAPTURE: tr("That captures your stones at {spaces}."),
    About.OWN_CAPTURE: tr("You capture the stones at {spaces}."),
    About.FENCED_BY_THE_TRY: tr("You fence {bloom}: no liberty is left."),
    About.FENCED: tr("{bloom} is fenced."),
    About.UNFILLED: tr("{bloom} is not fenced until you fill {spaces}."),
    About.HAS: tr("{bloom} has {liberties}."),
    About.HAS_ONLY: tr("{bloom} has only {liberties}."),
    About.STILL_HAS: tr("{bloom} still has {liberties}."),
    About.NOW_HAS: tr("{bloom} now has {liberties}."),
    About.DOWN_TO: tr("{bloom} is down to {liberties}."),
    About.EXTENDS: tr("{bloom} extends, and has {liberties}."),
    About.EXTENDS_IN_VAIN: tr("{bloom} extends, but has only {liberties}."),
    About.JOINS: tr("{bloom} joins up, and has {liberties}."),
    About.JOINS_IN_VAIN: tr("{bloom} joins up, but has only {liberties}."),
    About.LEFT_BEHIND: tr("But that leaves {bloom} to be captured."),
    About.EYE_COUNT: tr("{bloom} has {eyes}, at {spaces}."),
    About.THREE_EYES: tr("The eyes are at {spaces}."),
    About.FALSE_EYE: tr("The space at {spaces} is in no eye: it is shut in by stones that are not proven alive."),
    About.STONE_IN_AN_EYE: tr(
        "Your stone at {spaces} lies inside an eye and does not divide it: only a living bloom can."
    ),
    About.NEVER_THREE_EYES: tr("{bloom} can never make three eyes."),
    About.NEEDED: tr("You needed {stones}."),
    About.NEEDED_TO_WIN: tr("You needed {stones} to win."),
    About.STILL_NEEDED: tr("You still need {stones}."),
    About.BIGGEST_HAUL: tr("Your last turn can capture at most {stones}."),
    About.TURNS_LEFT: tr("You have only {turns} left, and your opponent plays too."),
    About.OWN_WIN: tr("You reach the target of {count}."),
    About.THEIR_WIN: tr("Your opponent reaches {count} first."),
    About.THEIR_THREAT_TO_WIN: tr("Your opponent threatens to reach {count} first."),
    About.THEY_MUST_STOP_A_WIN: tr(
        "Your opponent cannot both keep the marked stones and stop you from reaching {count}."
    ),
    About.YOU_MUST_STOP_A_WIN: tr("You must also stop your opponent from reaching {count}."),
    About.TWO_EYES_A_TURN: tr("A turn can fill only two eyes, so one is always left."),
    About.THREE_EYES_NEEDED: tr("It takes three eyes to be safe."),
    About.ZUGZWANG: tr("Your opponent would be safe by passing, but nobody may pass."),
    About.DEAD_END_AT: tr("Extending at {spaces} would leave the bloom fenced."),
    About.OUT_OF_REACH: tr("Your last turn can fill only two liberties."),
    About.ALL_OUT_OF_REACH: tr("Every marked bloom has more liberties than the two that a turn can fill."),
    About.TOO_SLOW: tr("Each turn can fill two liberties, and you cannot gain them fast enough."),
    About.TIME_TO_CATCH: tr("But you have the turns to catch it all the same."),
    About.TIME_FOR_THE_REST: tr("But you have time for the rest."),
    About.ENOUGH_ELSEWHERE: tr("But you can capture enough elsewhere."),
    About.NOT_ENOUGH: tr("That is not enough."),
    About.CAN_HOLD_ON: tr("You can still hold on."),
    About.YOU_HAVE_ANSWERS: tr("Whatever your opponent plays inside, you have an answer."),
    About.THEY_HAVE_ANSWERS: tr("Whatever you play inside, your opponent has an answer."),
    About.SAME_AGAIN: tr("If your opponent plays {turn}, the fight is back where it was, and you answer as before."),
    About.REPEATING_IS_SAFE: tr("Going round never captures the marked stones, and the score does not count here."),
    About.SNAPBACK: tr("A snapback: if the bloom captures your stone at {space}, you play there again."),
    About.THROW_IN: tr("A throw-in: your stone at {space} is fenced, but it holds that space for a turn."),
    About.NET: tr("A net: your stone at {space} stands where the bloom would run."),
    About.SPOIL_THE_RESCUE: tr("Your stone at {space} spoils the rescue, by crowding the bloom that it could join."),
    About.MEND: tr("Your stone at {space} mends the fence, which was in danger."),
    About.DOUBLE_ATTACK: tr("A double attack: the blooms at {spaces} are in danger together."),
    About.CAPTURE_FIRST: tr("A capture comes first, at {space}."),
    About.CAPTURING_RACE: tr("A capturing race: your bloom at {space} was trapped too, but you were first."),
    About.LADDER: tr("A ladder: the bloom can extend, but you will threaten it again."),
    About.CUT: tr("A cut: your stone at {space} keeps the bloom from joining another."),
    About.DEAD_END: tr("A dead end: with {spaces} taken, what is left leads nowhere."),
    About.ROOM_FOR_EYES: tr("The gap at {space} decides how much room there is for eyes."),
    About.VITAL_POINT: tr("The vital points are {spaces}."),
    About.WRONG_COLOURS: tr("Right spaces, wrong colours."),
    About.HAD_TO_JOIN: tr("{turn} was needed, to join up."),
    About.RIGHT_ALONE: tr("{turn} is right alone, and the other stone spoils it."),
    About.RIGHT_STONE: tr("{turn} is part of the answer."),
    About.RIGHT_SPACE: tr("The space {spaces} is part of the answer, but in your other colour."),
}
_FOR_NONE = {
    About.EXTENDS_IN_VAIN: tr("{bloom} extends, but is fenced."),
    About.JOINS_IN_VAIN: tr("{bloom} joins up, but is fenced."),
    About.EYE_COUNT: tr("{bloom} has no eyes."),
    About.BIGGEST_HAUL: tr("Your last turn can capture nothing."),
}
_FOR_ONE = {
    About.THEIR_CAPTURE: tr("That captures your stone at {spaces}."),
    About.OWN_CAPTURE: tr("You capture the stone at {spaces}."),
    About.VITAL_POINT: tr("The vital point is {spaces}."),
    About.WRONG_COLOURS: tr("Right space, wrong colour."),
}
_FOR_MANY = {
    About.THEIR_CAPTURE: tr("That captures {stones} of yours."),
    About.OWN_CAPTURE: tr("You capture {stones}."),
    About.UNFILLED: tr("{bloom} is not fenced until you fill every liberty."),
    About.EYE_COUNT: tr("{bloom} has {eyes}."),
}


def details_told(details: Iterable[Detail]) -> str:
    return joined(" ", map(_told, details))


def _told(detail: Detail) -> str:
    spaces, count = detail.spaces, detail.count or len(detail.spaces)
    special = _FOR_NONE if count == 0 else _FOR_ONE if count == 1 else _FOR_MANY if count > _MOST_LISTED else {}
    words = special.get(detail.about, _SENTENCES[detail.about]).format(
        bloom=_name(detail.bloom),
        turn=detail.turn and turn_in_words(detail.turn),
        space=spaces and spaces[0],
        spaces=listed(spaces),
        count=count,
        stones=STONES(count),
        liberties=LIBERTIES(count),
        eyes=EYES(count),
        turns=TURNS(count),
    )
    return sentence(words)


def _name(bloom: BloomName | None) -> str:
    if not bloom:
        return tr("one of the marked blooms")
    colour = COLOUR_NAMES[bloom.colour]
    if bloom.is_the_only_marked:
        return tr("the marked {colour} bloom", colour=colour)
    if bloom.is_marked:
        return tr("the marked {colour} bloom at {space}", colour=colour, space=bloom.space)
    return tr("the {colour} bloom at {space}", colour=colour, space=bloom.space)
