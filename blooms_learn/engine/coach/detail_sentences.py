"""The details of a proven verdict in English. Each sentence is here whole, with slots for names and amounts."""

from collections.abc import Iterable

from blooms_learn.engine.coach.details import About, BloomName, Detail
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import counted, listed, sentence

_MOST_LISTED = 3  # spaces; a longer list is harder to read than the board
_SENTENCES = {
    About.DEFENCE: "Your opponent tries {turn}.",
    About.REFUTATION: "Your opponent answers {turn}.",
    About.THREAT: "You threaten {turn}.",
    About.THEIR_CAPTURE: "That captures your stones at {spaces}.",
    About.OWN_CAPTURE: "You capture the stones at {spaces}.",
    About.FENCED_BY_THE_TRY: "You fence {bloom}: no liberty is left.",
    About.FENCED: "{bloom} is fenced.",
    About.UNFILLED: "{bloom} is not fenced until you fill {spaces}.",
    About.HAS: "{bloom} has {liberties}.",
    About.HAS_ONLY: "{bloom} has only {liberties}.",
    About.STILL_HAS: "{bloom} still has {liberties}.",
    About.NOW_HAS: "{bloom} now has {liberties}.",
    About.DOWN_TO: "{bloom} is down to {liberties}.",
    About.EXTENDS: "{bloom} extends, and has {liberties}.",
    About.EXTENDS_IN_VAIN: "{bloom} extends, but has only {liberties}.",
    About.JOINS: "{bloom} joins up, and has {liberties}.",
    About.JOINS_IN_VAIN: "{bloom} joins up, but has only {liberties}.",
    About.LEFT_BEHIND: "But that leaves {bloom} to be captured.",
    About.EYE_COUNT: "{bloom} has {eyes}, at {spaces}.",
    About.THREE_EYES: "The eyes are at {spaces}.",
    About.FALSE_EYE: "The space at {spaces} is in no eye: it is shut in by stones that are not proven alive.",
    About.STONE_IN_AN_EYE: "Your stone at {spaces} lies inside an eye and does not divide it: only a living bloom can.",
    About.NEVER_THREE_EYES: "{bloom} can never make three eyes.",
    About.NEEDED: "You needed {stones}.",
    About.NEEDED_TO_WIN: "You needed {stones} to win.",
    About.STILL_NEEDED: "You still need {stones}.",
    About.BIGGEST_HAUL: "Your last turn can capture at most {stones}.",
    About.TURNS_LEFT: "You have only {turns} left, and your opponent plays too.",
    About.OWN_WIN: "You reach the target of {count}.",
    About.THEIR_WIN: "Your opponent reaches {count} first.",
    About.THEIR_THREAT_TO_WIN: "Your opponent threatens to reach {count} first.",
    About.THEY_MUST_STOP_A_WIN: "Your opponent cannot both keep the marked stones and stop you from reaching {count}.",
    About.YOU_MUST_STOP_A_WIN: "You must also stop your opponent from reaching {count}.",
    About.TWO_EYES_A_TURN: "A turn can fill only two eyes, so one is always left.",
    About.THREE_EYES_NEEDED: "It takes three eyes to be safe.",
    About.ZUGZWANG: "Your opponent would be safe by passing, but nobody may pass.",
    About.DEAD_END_AT: "Extending at {spaces} would leave the bloom fenced.",
    About.OUT_OF_REACH: "Your last turn can fill only two liberties.",
    About.ALL_OUT_OF_REACH: "Every marked bloom has more liberties than the two that a turn can fill.",
    About.TOO_SLOW: "Each turn can fill two liberties, and you cannot gain them fast enough.",
    About.TIME_TO_CATCH: "But you have the turns to catch it all the same.",
    About.TIME_FOR_THE_REST: "But you have time for the rest.",
    About.ENOUGH_ELSEWHERE: "But you can capture enough elsewhere.",
    About.NOT_ENOUGH: "That is not enough.",
    About.CAN_HOLD_ON: "You can still hold on.",
    About.YOU_HAVE_ANSWERS: "Whatever your opponent plays inside, you have an answer.",
    About.THEY_HAVE_ANSWERS: "Whatever you play inside, your opponent has an answer.",
    About.SAME_AGAIN: "If your opponent plays {turn}, the fight is back where it was, and you answer as before.",
    About.REPEATING_IS_SAFE: "Going round never captures the marked stones, and the score does not count here.",
    About.SNAPBACK: "A snapback: if the bloom captures your stone at {space}, you play there again.",
    About.THROW_IN: "A throw-in: your stone at {space} is fenced, but it holds that space for a turn.",
    About.NET: "A net: your stone at {space} stands where the bloom would run.",
    About.SPOIL_THE_RESCUE: "Your stone at {space} spoils the rescue, by crowding the bloom that it could join.",
    About.MEND: "Your stone at {space} mends the fence, which was in danger.",
    About.DOUBLE_ATTACK: "A double attack: the blooms at {spaces} are in danger together.",
    About.CAPTURE_FIRST: "A capture comes first, at {space}.",
    About.CAPTURING_RACE: "A capturing race: your bloom at {space} was trapped too, but you were first.",
    About.LADDER: "A ladder: the bloom can extend, but you will threaten it again.",
    About.CUT: "A cut: your stone at {space} keeps the bloom from joining another.",
    About.DEAD_END: "A dead end: with {spaces} taken, what is left leads nowhere.",
    About.ROOM_FOR_EYES: "The gap at {space} decides how much room there is for eyes.",
    About.VITAL_POINT: "The vital points are {spaces}.",
    About.WRONG_COLOURS: "Right spaces, wrong colours.",
    About.HAD_TO_JOIN: "{turn} was needed, to join up.",
    About.RIGHT_ALONE: "{turn} is right alone, and the other stone spoils it.",
    About.RIGHT_STONE: "{turn} is part of the answer.",
    About.RIGHT_SPACE: "The space {spaces} is part of the answer, but in your other colour.",
}
_FOR_NONE = {
    About.EXTENDS_IN_VAIN: "{bloom} extends, but is fenced.",
    About.JOINS_IN_VAIN: "{bloom} joins up, but is fenced.",
    About.EYE_COUNT: "{bloom} has no eyes.",
    About.BIGGEST_HAUL: "Your last turn can capture nothing.",
}
_FOR_ONE = {
    About.THEIR_CAPTURE: "That captures your stone at {spaces}.",
    About.OWN_CAPTURE: "You capture the stone at {spaces}.",
    About.VITAL_POINT: "The vital point is {spaces}.",
    About.WRONG_COLOURS: "Right space, wrong colour.",
}
_FOR_MANY = {
    About.THEIR_CAPTURE: "That captures {stones} of yours.",
    About.OWN_CAPTURE: "You capture {stones}.",
    About.UNFILLED: "{bloom} is not fenced until you fill every liberty.",
    About.EYE_COUNT: "{bloom} has {eyes}.",
}


def details_told(details: Iterable[Detail]) -> str:
    return " ".join(map(_told, details))


def _told(detail: Detail) -> str:
    spaces, count = detail.spaces, detail.count or len(detail.spaces)
    special = _FOR_NONE if count == 0 else _FOR_ONE if count == 1 else _FOR_MANY if count > _MOST_LISTED else {}
    words = special.get(detail.about, _SENTENCES[detail.about]).format(
        bloom=_name(detail.bloom),
        turn=detail.turn and turn_in_words(detail.turn),
        space=spaces and spaces[0],
        spaces=listed(spaces),
        count=count,
        stones=counted(count, "stone"),
        liberties=counted(count, "liberty", "liberties"),
        eyes=counted(count, "eye"),
        turns=counted(count, "turn"),
    )
    return sentence(words)


def _name(bloom: BloomName | None) -> str:
    if not bloom:
        return "one of the marked blooms"
    colour = COLOUR_NAMES[bloom.colour]
    if bloom.is_the_only_marked:
        return f"the marked {colour} bloom"
    return f"the marked {colour} bloom at {bloom.space}" if bloom.is_marked else f"the {colour} bloom at {bloom.space}"
