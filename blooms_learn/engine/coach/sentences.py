"""The coach's facts in English. Each sentence is here whole, with slots only for amounts, colours and turns.

A headline has at most 16 words and names no space, so that a child can read it and then look at the board.
What it leaves out is kept for whoever asks why.
"""

from collections.abc import Iterator, Sequence

from blooms_learn.engine.coach.facts import Act, Approval, Change, Deed, Ending, Fact, Fate, Loss, Reply, Result, Stake
from blooms_learn.engine.coach.remarks import percentage
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import counted

_RESULTS = {
    Ending.WON: "You capture {stones} and win the game.",
    Ending.CAPTURED: "You capture {stones}.",
    Ending.ALIVE: "The marked stones have three eyes now, so they can never be captured.",
    Ending.TRAPPED: "The marked bloom cannot get away now.",
    Ending.ONE_MUST_FALL: "Now your opponent cannot save all of the marked stones.",
    Ending.TRAPPED_OR_WON: "Now you are sure to capture marked stones or win the game.",
    Ending.SURE_OF_COUNT: "Now you are sure to capture enough stones.",
    Ending.SURE_OF_WIN: "Now you are sure to win the game.",
    Ending.SURE_OF_LIFE: "Now you are sure to make three eyes.",
    Ending.SURE_OF_LIFE_OR_WIN: "Now you are sure to make three eyes or win the game.",
    Ending.HELD: "Your marked stones are safe for now.",
    Ending.KILLED: "Now you are sure to capture marked stones in the end.",
    Ending.STILL_DEAD: "The marked bloom is still dead, with {liberties} left.",
    Ending.NO_ROOM: "The marked stones have no room left for three eyes.",
    Ending.GOES_ROUND: "The fight is just as it was before, so look for a new way in.",
    Ending.STANDS: "Now you can keep your marked stones safe for ever.",
    Ending.REPEATS: "The fight repeats, and you have an answer each time, so your marked stones are safe.",
    Ending.NOT_FENCED: "The marked bloom still has {liberties}, so it is not captured.",
    Ending.TOO_FEW_STONES: "That captures {stones}, which is not enough.",
    Ending.TOO_FEW_EYES: "The marked stones do not have three eyes yet.",
    Ending.TAKEN: "Your opponent captures your marked stones.",
    Ending.HAS_EYES: "The marked stones have three eyes, so you can never capture them.",
    Ending.MAKES_EYES: "Your opponent makes three eyes, so the marked stones are safe.",
    Ending.BREAKS_OUT: "Your opponent captures {stones}, so the marked bloom has more room.",
    Ending.JOINS_UP: "The marked bloom joins up, and now it has {liberties}.",
    Ending.GROWS: "The marked bloom grows, and now it has {liberties}.",
    Ending.TOO_MANY_LIBERTIES: "The marked bloom has {liberties}, too many to fill in time.",
    Ending.HEMMED_IN: "Your marked bloom has {liberties} left, and you cannot save it.",
    Ending.EYE_SPOILT: "Your opponent takes a space that you need for three eyes.",
    Ending.CANNOT_HOLD: "Now you cannot keep all your marked stones safe.",
    Ending.CANNOT_CATCH: "Now you cannot capture the marked stones in time.",
    Ending.CANNOT_COUNT: "Now you cannot capture enough stones in time.",
    Ending.CANNOT_LIVE: "Now you cannot make three eyes in time.",
    Ending.NOT_KILLED: "Now your opponent can keep the marked stones safe for ever.",
    Ending.FALLS: "Now your opponent can capture marked stones in the end.",
    Ending.MISSED_WIN_IN_ONE: "You could have won the game at once.",
    Ending.MISSED_WIN_IN_TWO: "You had a sure way to win in two turns.",
    Ending.LOSES_IN_TWO: "Now your opponent is sure to win in two turns.",
    Ending.OUT_OF_TIME: "I could not settle this in the time allowed.",
    Ending.NOT_SHUT_IN: "The marked stones are not shut in, so I cannot settle this.",
}
_RESULTS_FOR_ONE_STONE = {
    Ending.TRAPPED: "The marked stone cannot get away now.",
    Ending.TRAPPED_OR_WON: "Now you are sure to capture the marked stone or win the game.",
    Ending.HELD: "Your marked stone is safe for now.",
    Ending.TAKEN: "Your opponent captures your marked stone.",
    Ending.CANNOT_HOLD: "Now you cannot keep your marked stone safe.",
    Ending.CANNOT_CATCH: "Now you cannot capture the marked stone in time.",
}
_RESULTS_FOR_ONE_OF_SEVERAL = {
    Ending.NOT_FENCED: "No marked bloom is fenced: the one with least room still has {liberties}.",
    Ending.STILL_DEAD: "One marked bloom must still fall, and the weakest has {liberties}.",
    Ending.BREAKS_OUT: "Your opponent captures {stones}, so a marked bloom has more room.",
    Ending.JOINS_UP: "A marked bloom joins up, and now it has {liberties}.",
    Ending.GROWS: "A marked bloom grows, and now it has {liberties}.",
}
_DEEDS = {
    Act.GROWS: "Before that, you added to the marked {colour} bloom, and left it {liberties}.",
    Act.FREES: "Before that, you captured beside the marked {colour} bloom, and left it {liberties}.",
    Act.CROWDS: "Before that, your other colour took room from the marked {colour} bloom, and left it {liberties}.",
    Act.LEAVES: "Before that, you left the marked {colour} bloom alone.",
    Act.CAPTURES: "Before that, you captured the marked {colour} bloom.",
    Act.PRESSES: "Before that, you took room from the marked {colour} bloom, and left it {liberties}.",
    Act.SPARES: "Before that, you left the marked {colour} bloom alone.",
}
_PRAISE = {
    Act.GROWS: "You were right to add to the marked bloom.",
    Act.FREES: "You were right to make room for the marked bloom by capturing.",
    Act.LEAVES: "You were right to leave the marked bloom and play elsewhere.",
    Act.CAPTURES: "You were right to capture the marked bloom now.",
    Act.SPARES: "You were right to leave the marked bloom for later.",
}
_SETTLED = {True: "You keep your {stones} safe for now.", False: "You make sure of capturing the {stones}."}
_STAKE_HINTS = {
    True: "Count the liberties of your {stones}. Is that bloom safe?",
    False: "Count the liberties of the {stones}. Can you trap that bloom?",
}
_STAKE_IDEAS = {True: "Keep the {stones} safe.", False: "Make sure of capturing the {stones}."}
_FATES = {  # by the change and what the turn got for it: if the capture is likely, and if it is forced
    (Change.LOST, ""): (
        "Now you are likely to lose your {stones}.",
        "Now your {stones} can be captured.",
    ),
    (Change.LOST, "saved"): (
        "This saves {gain}, but your {stones} may well be lost.",
        "This saves {gain}, but now your {stones} can be captured.",
    ),
    (Change.LOST, "captured"): (
        "This captures {gain}, but your {stones} may well be lost.",
        "This captures {gain}, but now your {stones} can be captured.",
    ),
    (Change.LET_OFF, ""): (
        "The {stones} may now get away.",
        "You had a chance to capture the {stones}.",
    ),
    (Change.LET_OFF, "saved"): (
        "This saves {gain}, but the {stones} may now get away.",
        "This saves {gain}, but you had a chance to capture the {stones}.",
    ),
    (Change.LET_OFF, "captured"): (
        "This captures {gain}, but the {stones} may now get away.",
        "This captures {gain}, but you had a chance at the {stones}.",
    ),
    (Change.WASTED, ""): (
        "You add to your bloom, but those {stones} may well still be lost.",
        "You add to your bloom, but those {stones} can still be captured.",
    ),
    (Change.HURRIED, ""): (
        "There was no rush: the {stones} had no good way out.",
        "There was no rush: the {stones} could not get away.",
    ),
}
_NEXT_TIME = {
    Change.LOST: "Next time, count the liberties of each of your blooms, the biggest first.",
    Change.LET_OFF: "Next time, look for a big enemy bloom that is short of liberties.",
    Change.WASTED: "Next time, ask whether a weak bloom can really get away.",
    Change.HURRIED: "Next time, ask whether the stones could get away if you waited.",
}
_OTHER_OUTCOMES = {  # if it is an estimate, and if it is proven
    Change.LOST: (
        "The engine thinks that a better turn keeps the {colour} bloom at stake.",
        "A better turn keeps the {colour} bloom at stake safe for two turns or more. That is proven.",
    ),
    Change.LET_OFF: (
        "The engine thinks that a better turn wins the {colour} bloom at stake.",
        "A better turn is sure to capture the {colour} bloom at stake in two turns, and yours is not. That is proven.",
    ),
}


def headline_for(fact: Result | Reply | Fate | Loss | Approval) -> str:
    """A `Reply` makes the headline only if it wins the game."""
    match fact:
        case Result(Ending.TOO_FEW_STONES, ()):
            return "That turn captures no stones."
        case Result(Ending.LOSES_IN_TWO, spaces) if spaces:
            return f"Now your opponent is sure to win in two turns, with {counted(len(spaces), 'stone')} at stake."
        case Result(ending, spaces):
            special = _RESULTS_FOR_ONE_OF_SEVERAL if fact.is_one_of_several else _RESULTS_FOR_ONE_STONE
            words = ((fact.is_one_of_several or len(spaces) == 1) and special.get(ending)) or _RESULTS[ending]
            return words.format(stones=counted(len(spaces), "stone"), liberties=_liberties(len(spaces)))
        case Reply(_, captured):
            return f"Your opponent captures {counted(len(captured), 'stone')} and wins the game."
        case Fate():
            gain = "saved" if fact.saved else "captured" if fact.captured else ""
            words = _FATES[fact.change, gain][fact.is_forced]
            return words.format(stones=_stones(fact), gain=counted(len(fact.saved or fact.captured), "stone"))
        case Loss(points) if round(points):
            return f"The engine thinks that you lose about {_points(points)} with this turn."
        case Loss():
            return "The engine thinks that this turn makes you less likely to win."
        case Approval(chance=0):
            return "The game is lost, and the engine finds no turn that holds out longer."
        case Approval(stake=Stake(is_captured=True) as stake):
            return f"You capture the {_stones(stake)}."
        case Approval(stake=Stake() as stake):
            return _SETTLED[stake.is_own].format(stones=_stones(stake))
        case Approval(act=Act() as act) if act in _PRAISE:
            return _PRAISE[act]
        case Approval(another=None):
            return "That is the best turn that the engine can find."
    return "That is about as good as the best turn."


def hint_for(stake: Stake) -> str:
    return _STAKE_HINTS[stake.is_own].format(stones=_stones(stake))


def idea_for(stake: Stake) -> str:
    """For a teacher's key."""
    return _STAKE_IDEAS[stake.is_own].format(stones=_stones(stake))


def reason_for(facts: Sequence[Fact]) -> str:
    return " ".join([*(words for fact in facts for words in _sentences(fact)), *_next_time(facts)])


def why_for(facts: Sequence[Fact], main: Fact) -> str:
    """The reason, less what the headline of its `main` fact says."""
    told = (words for fact in facts for words in (_after_headline if fact is main else _sentences)(fact))
    return " ".join([*told, *_next_time(facts)])


def _next_time(facts: Sequence[Fact]) -> list[str]:
    """What to look for, after a wrong turn."""
    for fact in () if any(isinstance(each, Approval) for each in facts) else facts:
        match fact:
            case Fate(change):
                return [_NEXT_TIME[change]]
            case Reply(wins=True) | Result(Ending.LOSES_IN_TWO):
                return ["Next time, count what your opponent needs to win, and look for stones that would give it."]
    return []


def _sentences(fact: Fact) -> Iterator[str]:
    match fact:
        case Reply():
            yield _reply(fact)
        case Deed(act, _, colour, liberties):
            yield _DEEDS[act].format(colour=COLOUR_NAMES[colour], liberties=_liberties(len(liberties)))
            yield from ["In the play that follows you lose that bloom, and a better turn keeps it."] * fact.is_lost
        case Loss():
            yield _loss(fact)
        case _:
            yield headline_for(fact)
            yield from _after_headline(fact)


def _after_headline(fact: Fact) -> Iterator[str]:
    match fact:
        case Result(ending) if ending is not Ending.WON:
            yield "That is proven."
        case Reply(turn):
            yield f"Your opponent answers {turn_in_words(turn)}."
        case Fate(change) if change in _OTHER_OUTCOMES:
            yield _OTHER_OUTCOMES[change][fact.is_proven].format(colour=COLOUR_NAMES[fact.colour])
        case Loss(_, before, after) if after < before and percentage(after) != percentage(before):
            yield f"Estimate: your chance of winning falls from {percentage(before)} to {percentage(after)}."
        case Approval() if fact.chance:
            yield from _approval(fact)


def _reply(reply: Reply) -> str:
    turn, stones = turn_in_words(reply.turn), counted(len(reply.captured), "stone")
    if reply.wins:
        return f"Your opponent answers {turn}, captures {stones}, and wins the game."
    return (
        f"Your opponent answers {turn}, and captures {stones}." if reply.captured else f"Your opponent answers {turn}."
    )


def _loss(loss: Loss) -> str:
    points, before, after = _points(loss.points), percentage(loss.before), percentage(loss.after)
    if not round(loss.points):
        return f"Estimate: your chance of winning falls from {before} to {after}."
    if before == after or loss.after > loss.before:
        return f"Estimate: your turn loses about {points}."
    return f"Estimate: your turn loses about {points}, and your chance of winning falls from {before} to {after}."


def _approval(approval: Approval) -> Iterator[str]:
    points, chance = _points(approval.lead), percentage(approval.chance)
    if approval.stake and approval.act in _PRAISE:
        yield _PRAISE[approval.act]
    if not round(approval.lead):
        yield f"Estimate: you end about level, and your chance of winning is {chance}."
    elif approval.lead > 0:
        yield f"Estimate: you end about {points} ahead, and your chance of winning is {chance}."
    else:
        yield f"Estimate: you end about {points} behind, and your chance of winning is {chance}."
    if approval.another and approval.is_close_call:
        yield f"The engine's own choice is {turn_in_words(approval.another)}, but it is a close call."
    elif approval.another:
        yield f"The engine's own choice is {turn_in_words(approval.another)}."


def _stones(bloom: Fate | Stake) -> str:
    noun = f"{COLOUR_NAMES[bloom.colour]} stone"
    return counted(len(bloom.stones), noun) if len(bloom.stones) > 1 else noun


def _points(points: float) -> str:
    return counted(abs(round(points)), "point")


def _liberties(count: int) -> str:
    return counted(count, "liberty", "liberties")
