"""The coach's facts in words. Each sentence is here whole, with slots only for amounts, colours and turns.

A headline has at most 16 words and names no space, so that a child can read it and then look at the board.
What it leaves out is kept for whoever asks why.
"""

from collections.abc import Iterator, Sequence

from blooms_learn.engine.coach.facts import Act, Approval, Change, Deed, Ending, Fact, Fate, Loss, Reply, Result, Stake
from blooms_learn.engine.coach.remarks import percentage
from blooms_learn.language import Plural, joined, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import LIBERTIES, POINTS, STONES

_RESULTS = {
    Ending.WON: tr("You capture {stones} and win the game."),
    Ending.CAPTURED: tr("You capture {stones}."),
    Ending.ALIVE: tr("The marked stones have three eyes now, so they can never be captured."),
    Ending.TRAPPED: tr("The marked bloom cannot get away now."),
    Ending.ONE_MUST_FALL: tr("Now your opponent cannot save all of the marked stones."),
    Ending.TRAPPED_OR_WON: tr("Now you are sure to capture marked stones or win the game."),
    Ending.SURE_OF_COUNT: tr("Now you are sure to capture enough stones."),
    Ending.SURE_OF_WIN: tr("Now you are sure to win the game."),
    Ending.SURE_OF_LIFE: tr("Now you are sure to make three eyes."),
    Ending.SURE_OF_LIFE_OR_WIN: tr("Now you are sure to make three eyes or win the game."),
    Ending.HELD: tr("Your marked stones are safe for now."),
    Ending.KILLED: tr("Now you are sure to capture marked stones in the end."),
    Ending.STILL_DEAD: tr("The marked bloom is still dead, with {liberties} left."),
    Ending.NO_ROOM: tr("The marked stones have no room left for three eyes."),
    Ending.AWAY: tr("The marked bloom is still dead, but that turn was away from the fight."),
    Ending.STOPPED: tr("We stop here: the marked bloom is dead, and you could still capture it."),
    Ending.GOES_ROUND: tr("The fight is just as it was before, so look for a new way in."),
    Ending.STANDS: tr("Now you can keep your marked stones safe for ever."),
    Ending.REPEATS: tr("The fight repeats, and you have an answer each time, so your marked stones are safe."),
    Ending.NOT_FENCED: tr("The marked bloom still has {liberties}, so it is not captured."),
    Ending.TOO_FEW_STONES: tr("That captures {stones}, which is not enough."),
    Ending.TOO_FEW_EYES: tr("The marked stones do not have three eyes yet."),
    Ending.TAKEN: tr("Your opponent captures your marked stones."),
    Ending.HAS_EYES: tr("The marked stones have three eyes, so you can never capture them."),
    Ending.MAKES_EYES: tr("Your opponent makes three eyes, so the marked stones are safe."),
    Ending.BREAKS_OUT: tr("Your opponent captures {stones}, so the marked bloom has more room."),
    Ending.JOINS_UP: tr("The marked bloom joins up, and now it has {liberties}."),
    Ending.GROWS: tr("The marked bloom grows, and now it has {liberties}."),
    Ending.TOO_MANY_LIBERTIES: tr("The marked bloom has {liberties}, too many to fill in time."),
    Ending.HEMMED_IN: tr("Your marked bloom has {liberties} left, and you cannot save it."),
    Ending.EYE_SPOILT: tr("Your opponent takes a space that you need for three eyes."),
    Ending.CANNOT_HOLD: tr("Now you cannot keep all your marked stones safe."),
    Ending.CANNOT_CATCH: tr("Now you cannot capture the marked stones in time."),
    Ending.CANNOT_COUNT: tr("Now you cannot capture enough stones in time."),
    Ending.CANNOT_LIVE: tr("Now you cannot make three eyes in time."),
    Ending.NOT_KILLED: tr("Now your opponent can keep the marked stones safe for ever."),
    Ending.FALLS: tr("Now your opponent can capture marked stones in the end."),
    Ending.MISSED_WIN_IN_ONE: tr("You could have won the game at once."),
    Ending.MISSED_WIN_IN_TWO: tr("You had a sure way to win in two turns."),
    Ending.LOSES_IN_TWO: tr("Now your opponent is sure to win in two turns."),
    Ending.OUT_OF_TIME: tr("I could not settle this in the time allowed."),
    Ending.NOT_SHUT_IN: tr("The marked stones are not shut in, so I cannot settle this."),
}
_RESULTS_FOR_ONE_STONE = {
    Ending.TRAPPED: tr("The marked stone cannot get away now."),
    Ending.TRAPPED_OR_WON: tr("Now you are sure to capture the marked stone or win the game."),
    Ending.HELD: tr("Your marked stone is safe for now."),
    Ending.TAKEN: tr("Your opponent captures your marked stone."),
    Ending.CANNOT_HOLD: tr("Now you cannot keep your marked stone safe."),
    Ending.CANNOT_CATCH: tr("Now you cannot capture the marked stone in time."),
}
_RESULTS_FOR_ONE_OF_SEVERAL = {
    Ending.NOT_FENCED: tr("No marked bloom is fenced: the one with least room still has {liberties}."),
    Ending.STILL_DEAD: tr("One marked bloom must still fall, and the weakest has {liberties}."),
    Ending.BREAKS_OUT: tr("Your opponent captures {stones}, so a marked bloom has more room."),
    Ending.JOINS_UP: tr("A marked bloom joins up, and now it has {liberties}."),
    Ending.GROWS: tr("A marked bloom grows, and now it has {liberties}."),
}
_DEEDS = {
    Act.GROWS: tr("Before that, you added to the marked {colour} bloom, and left it {liberties}."),
    Act.FREES: tr("Before that, you captured beside the marked {colour} bloom, and left it {liberties}."),
    Act.CROWDS: tr("Before that, your other colour took room from the marked {colour} bloom, and left it {liberties}."),
    Act.LEAVES: tr("Before that, you left the marked {colour} bloom alone."),
    Act.CAPTURES: tr("Before that, you captured the marked {colour} bloom."),
    Act.PRESSES: tr("Before that, you took room from the marked {colour} bloom, and left it {liberties}."),
    Act.SPARES: tr("Before that, you left the marked {colour} bloom alone."),
}
_PRAISE = {
    Act.GROWS: tr("You were right to add to the marked bloom."),
    Act.FREES: tr("You were right to make room for the marked bloom by capturing."),
    Act.LEAVES: tr("You were right to leave the marked bloom and play elsewhere."),
    Act.CAPTURES: tr("You were right to capture the marked bloom now."),
    Act.SPARES: tr("You were right to leave the marked bloom for later."),
}
_CAPTURED = Plural("You capture the {colour} stone.", "You capture the {count} {colour} stones.")
_SETTLED = {
    True: Plural("You keep your {colour} stone safe for now.", "You keep your {count} {colour} stones safe for now."),
    False: Plural(
        "You make sure of capturing the {colour} stone.", "You make sure of capturing the {count} {colour} stones."
    ),
}
_STAKE_HINTS = {
    True: Plural(
        "Count the liberties of your {colour} stone. Is that bloom safe?",
        "Count the liberties of your {count} {colour} stones. Is that bloom safe?",
    ),
    False: Plural(
        "Count the liberties of the {colour} stone. Can you trap that bloom?",
        "Count the liberties of the {count} {colour} stones. Can you trap that bloom?",
    ),
}
_STAKE_IDEAS = {
    True: Plural("Keep the {colour} stone safe.", "Keep the {count} {colour} stones safe."),
    False: Plural("Make sure of capturing the {colour} stone.", "Make sure of capturing the {count} {colour} stones."),
}
_FATES = {  # by the change and what the turn got for it: if the capture is likely, and if it is forced
    (Change.LOST, ""): (
        Plural(
            "Now you are likely to lose your {colour} stone.",
            "Now you are likely to lose your {count} {colour} stones.",
        ),
        Plural("Now your {colour} stone can be captured.", "Now your {count} {colour} stones can be captured."),
    ),
    (Change.LOST, "saved"): (
        Plural(
            "This saves {gain}, but your {colour} stone may well be lost.",
            "This saves {gain}, but your {count} {colour} stones may well be lost.",
        ),
        Plural(
            "This saves {gain}, but now your {colour} stone can be captured.",
            "This saves {gain}, but now your {count} {colour} stones can be captured.",
        ),
    ),
    (Change.LOST, "captured"): (
        Plural(
            "This captures {gain}, but your {colour} stone may well be lost.",
            "This captures {gain}, but your {count} {colour} stones may well be lost.",
        ),
        Plural(
            "This captures {gain}, but now your {colour} stone can be captured.",
            "This captures {gain}, but now your {count} {colour} stones can be captured.",
        ),
    ),
    (Change.LET_OFF, ""): (
        Plural("The {colour} stone may now get away.", "The {count} {colour} stones may now get away."),
        Plural(
            "You had a chance to capture the {colour} stone.",
            "You had a chance to capture the {count} {colour} stones.",
        ),
    ),
    (Change.LET_OFF, "saved"): (
        Plural(
            "This saves {gain}, but the {colour} stone may now get away.",
            "This saves {gain}, but the {count} {colour} stones may now get away.",
        ),
        Plural(
            "This saves {gain}, but you had a chance to capture the {colour} stone.",
            "This saves {gain}, but you had a chance to capture the {count} {colour} stones.",
        ),
    ),
    (Change.LET_OFF, "captured"): (
        Plural(
            "This captures {gain}, but the {colour} stone may now get away.",
            "This captures {gain}, but the {count} {colour} stones may now get away.",
        ),
        Plural(
            "This captures {gain}, but you had a chance at the {colour} stone.",
            "This captures {gain}, but you had a chance at the {count} {colour} stones.",
        ),
    ),
    (Change.WASTED, ""): (
        Plural(
            "You add to your bloom, but that {colour} stone may well still be lost.",
            "You add to your bloom, but those {count} {colour} stones may well still be lost.",
        ),
        Plural(
            "You add to your bloom, but that {colour} stone can still be captured.",
            "You add to your bloom, but those {count} {colour} stones can still be captured.",
        ),
    ),
    (Change.HURRIED, ""): (
        Plural(
            "There was no rush: the {colour} stone had no good way out.",
            "There was no rush: the {count} {colour} stones had no good way out.",
        ),
        Plural(
            "There was no rush: the {colour} stone could not get away.",
            "There was no rush: the {count} {colour} stones could not get away.",
        ),
    ),
}
_NEXT_TIME = {
    Change.LOST: tr("Next time, count the liberties of each of your blooms, the biggest first."),
    Change.LET_OFF: tr("Next time, look for a big enemy bloom that is short of liberties."),
    Change.WASTED: tr("Next time, ask whether a weak bloom can really get away."),
    Change.HURRIED: tr("Next time, ask whether the stones could get away if you waited."),
}
_FALL = tr("Estimate: your chance of winning falls from {before} to {after}.")
_OTHER_OUTCOMES = {  # if it is an estimate, and if it is proven
    Change.LOST: (
        tr("The engine thinks that a better turn keeps the {colour} bloom at stake."),
        tr("A better turn keeps the {colour} bloom at stake safe for two turns or more. That is proven."),
    ),
    Change.LET_OFF: (
        tr("The engine thinks that a better turn wins the {colour} bloom at stake."),
        tr(
            "A better turn is sure to capture the {colour} bloom at stake in two turns, and yours is not. "
            "That is proven."
        ),
    ),
}


def headline_for(fact: Result | Reply | Fate | Loss | Approval) -> str:
    """A `Reply` makes the headline only if it wins the game."""
    match fact:
        case Result(Ending.TOO_FEW_STONES, ()):
            return tr("That turn captures no stones.")
        case Result(Ending.LOSES_IN_TWO, spaces) if spaces:
            stones = STONES(len(spaces))
            return tr("Now your opponent is sure to win in two turns, with {stones} at stake.", stones=stones)
        case Result(ending, spaces):
            special = _RESULTS_FOR_ONE_OF_SEVERAL if fact.is_one_of_several else _RESULTS_FOR_ONE_STONE
            words = ((fact.is_one_of_several or len(spaces) == 1) and special.get(ending)) or _RESULTS[ending]
            return words.format(stones=STONES(len(spaces)), liberties=LIBERTIES(len(spaces)))
        case Reply(_, captured):
            return tr("Your opponent captures {stones} and wins the game.", stones=STONES(len(captured)))
        case Fate():
            gain = "saved" if fact.saved else "captured" if fact.captured else ""
            fate = _FATES[fact.change, gain][fact.is_forced]
            return _said_of(fact, fate, gain=STONES(len(fact.saved or fact.captured)))
        case Loss(points) if round(points):
            return tr("The engine thinks that you lose about {points} with this turn.", points=_points(points))
        case Loss():
            return tr("The engine thinks that this turn makes you less likely to win.")
        case Approval(chance=0):
            return tr("The game is lost, and the engine finds no turn that holds out longer.")
        case Approval(stake=Stake() as stake):
            return _said_of(stake, _CAPTURED if stake.is_captured else _SETTLED[stake.is_own])
        case Approval(act=Act() as act) if act in _PRAISE:
            return _PRAISE[act]
        case Approval(another=None):
            return tr("That is the best turn that the engine can find.")
    return tr("That is about as good as the best turn.")


def hint_for(stake: Stake) -> str:
    return _said_of(stake, _STAKE_HINTS[stake.is_own])


def idea_for(stake: Stake) -> str:
    """For a teacher's key."""
    return _said_of(stake, _STAKE_IDEAS[stake.is_own])


def reason_for(facts: Sequence[Fact]) -> str:
    return joined(" ", [*(words for fact in facts for words in _sentences(fact)), *_next_time(facts)])


def why_for(facts: Sequence[Fact], main: Fact) -> str:
    """The reason, less what the headline of its `main` fact says."""
    told = (words for fact in facts for words in (_after_headline if fact is main else _sentences)(fact))
    return joined(" ", [*told, *_next_time(facts)])


def _next_time(facts: Sequence[Fact]) -> list[str]:
    """What to look for, after a wrong turn."""
    for fact in () if any(isinstance(each, Approval) for each in facts) else facts:
        match fact:
            case Fate(change):
                return [_NEXT_TIME[change]]
            case Reply(wins=True) | Result(Ending.LOSES_IN_TWO):
                return [tr("Next time, count what your opponent needs to win, and look for stones that would give it.")]
    return []


def _sentences(fact: Fact) -> Iterator[str]:
    match fact:
        case Reply():
            yield _reply(fact)
        case Deed(act, _, colour, liberties):
            yield _DEEDS[act].format(colour=COLOUR_NAMES[colour], liberties=LIBERTIES(len(liberties)))
            if fact.is_lost:
                yield tr("In the play that follows you lose that bloom, and a better turn keeps it.")
        case Loss():
            yield _loss(fact)
        case _:
            yield headline_for(fact)
            yield from _after_headline(fact)


def _after_headline(fact: Fact) -> Iterator[str]:
    match fact:
        case Result(ending) if ending is not Ending.WON:
            yield tr("That is proven.")
        case Reply(turn):
            yield tr("Your opponent answers {turn}.", turn=turn_in_words(turn))
        case Fate(change) if change in _OTHER_OUTCOMES:
            yield _OTHER_OUTCOMES[change][fact.is_proven].format(colour=COLOUR_NAMES[fact.colour])
        case Loss(_, before, after) if after < before and percentage(after) != percentage(before):
            yield _FALL.format(before=percentage(before), after=percentage(after))
        case Approval() if fact.chance:
            yield from _approval(fact)


def _reply(reply: Reply) -> str:
    if reply.wins:
        words = tr("Your opponent answers {turn}, captures {stones}, and wins the game.")
    elif reply.captured:
        words = tr("Your opponent answers {turn}, and captures {stones}.")
    else:
        words = tr("Your opponent answers {turn}.")
    return words.format(turn=turn_in_words(reply.turn), stones=STONES(len(reply.captured)))


def _loss(loss: Loss) -> str:
    before, after = percentage(loss.before), percentage(loss.after)
    if not round(loss.points):
        words = _FALL
    elif before == after or loss.after > loss.before:
        words = tr("Estimate: your turn loses about {points}.")
    else:
        words = tr(
            "Estimate: your turn loses about {points}, and your chance of winning falls from {before} to {after}."
        )
    return words.format(points=_points(loss.points), before=before, after=after)


def _approval(approval: Approval) -> Iterator[str]:
    if approval.stake and approval.act in _PRAISE:
        yield _PRAISE[approval.act]
    if not round(approval.lead):
        estimate = tr("Estimate: you end about level, and your chance of winning is {chance}.")
    elif approval.lead > 0:
        estimate = tr("Estimate: you end about {points} ahead, and your chance of winning is {chance}.")
    else:
        estimate = tr("Estimate: you end about {points} behind, and your chance of winning is {chance}.")
    yield estimate.format(points=_points(approval.lead), chance=percentage(approval.chance))
    if approval.another and approval.is_close_call:
        yield tr("The engine's own choice is {turn}, but it is a close call.", turn=turn_in_words(approval.another))
    elif approval.another:
        yield tr("The engine's own choice is {turn}.", turn=turn_in_words(approval.another))


def _said_of(bloom: Fate | Stake, words: Plural, **fields: str) -> str:
    return words(len(bloom.stones), colour=COLOUR_NAMES[bloom.colour], **fields)


def _points(points: float) -> str:
    return POINTS(abs(round(points)))
