"""The coach's facts in English. Each sentence is here whole, with slots only for amounts, colours and turns.

A headline has at most 16 words and names no space, so that a child can read it and then look at the board.
"""

from collections.abc import Iterable, Iterator

from blooms_learn.engine.coach.facts import Act, Approval, Change, Deed, Ending, Fact, Fate, Loss, Reply, Result
from blooms_learn.engine.coach.remarks import percentage
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import counted

_RESULTS = {
    Ending.WON: "You capture {stones} and win the game.",
    Ending.CAPTURED: "You capture {stones}, and that meets the goal.",
    Ending.ALIVE: "The marked stones have three eyes now, so they can never be captured.",
    Ending.TRAPPED: "The marked bloom cannot get away now.",
    Ending.ONE_MUST_FALL: "Your opponent cannot save all the marked stones now.",
    Ending.TRAPPED_OR_WON: "Your opponent cannot both save the marked stones and stop you from winning.",
    Ending.SURE_OF_COUNT: "Now your opponent cannot stop you from capturing enough stones.",
    Ending.SURE_OF_WIN: "Now your opponent cannot stop you from winning.",
    Ending.SURE_OF_LIFE: "Now your opponent cannot stop you from making three eyes.",
    Ending.SURE_OF_LIFE_OR_WIN: "Now your opponent cannot stop you from making three eyes or winning.",
    Ending.HELD: "Your marked stones are safe for now.",
    Ending.KILLED: "Now you can capture marked stones in the end, whatever your opponent does.",
    Ending.STANDS: "Now you can keep your marked stones safe for ever.",
    Ending.NOT_FENCED: "The marked bloom still has {liberties}, so it is not captured.",
    Ending.TOO_FEW_STONES: "That captures {stones}, which is not enough.",
    Ending.TOO_FEW_EYES: "The marked stones need three eyes, and they do not have them yet.",
    Ending.TAKEN: "Your opponent captures your marked stones.",
    Ending.CANNOT_HOLD: "After your opponent's answer, you cannot keep your marked stones safe.",
    Ending.CANNOT_CATCH: "After your opponent's answer, you cannot catch the marked stones in time.",
    Ending.CANNOT_COUNT: "After your opponent's answer, you cannot capture enough stones in time.",
    Ending.CANNOT_LIVE: "After your opponent's answer, you cannot make three eyes in time.",
    Ending.NOT_KILLED: "Now your opponent can keep the marked stones safe for ever.",
    Ending.FALLS: "Now your opponent can capture marked stones in the end, whatever you do.",
    Ending.MISSED_WIN_IN_ONE: "You could have won the game at once.",
    Ending.MISSED_WIN_IN_TWO: "You had a sure way to win in two turns.",
    Ending.LOSES_IN_TWO: "Now your opponent can win in two turns, whatever you do.",
    Ending.OUT_OF_TIME: "I could not settle this in the time allowed.",
    Ending.NOT_SHUT_IN: "The marked stones are not shut in, so I cannot settle this.",
}
_RESULTS_FOR_ONE_STONE = {
    Ending.TRAPPED: "The marked stone cannot get away now.",
    Ending.TRAPPED_OR_WON: "Your opponent cannot both save the marked stone and stop you from winning.",
    Ending.HELD: "Your marked stone is safe for now.",
    Ending.TAKEN: "Your opponent captures your marked stone.",
    Ending.CANNOT_HOLD: "After your opponent's answer, you cannot keep your marked stone safe.",
    Ending.CANNOT_CATCH: "After your opponent's answer, you cannot catch the marked stone in time.",
}
_DEEDS = {
    Act.GROWS: "Your turn added to the marked {colour} bloom, and left it {liberties}.",
    Act.FREES: "Your turn captured beside the marked {colour} bloom, and left it {liberties}.",
    Act.CROWDS: "Your other colour took room from the marked {colour} bloom, and left it {liberties}.",
    Act.LEAVES: "Your turn left the marked {colour} bloom alone.",
    Act.CAPTURES: "Your turn captured the marked {colour} bloom.",
    Act.PRESSES: "Your turn took room from the marked {colour} bloom, and left it {liberties}.",
    Act.SPARES: "Your turn left the marked {colour} bloom alone.",
}
_PRAISE = {
    Act.GROWS: "You were right to add to the marked bloom.",
    Act.FREES: "You were right to make room for the marked bloom by capturing.",
    Act.LEAVES: "You were right to leave the marked bloom and play elsewhere.",
    Act.CAPTURES: "You were right to capture the marked bloom now.",
    Act.SPARES: "You were right to leave the marked bloom for later.",
}
_FATES = {  # by the change and what the turn got for it: if the capture is likely, and if it is forced
    (Change.LOST, ""): (
        "After this you will probably lose your {stones}.",
        "Now your opponent can capture your {stones}.",
    ),
    (Change.LOST, "saved"): (
        "This saves {gain}, but you will probably lose your {stones}.",
        "This saves {gain}, but now your opponent can capture your {stones}.",
    ),
    (Change.LOST, "captured"): (
        "This captures {gain}, but you will probably lose your {stones}.",
        "This captures {gain}, but now your opponent can capture your {stones}.",
    ),
    (Change.LET_OFF, ""): (
        "This will probably let your opponent's {stones} get away.",
        "This misses a chance to capture your opponent's {stones}.",
    ),
    (Change.LET_OFF, "saved"): (
        "This saves {gain}, but your opponent's {stones} will probably get away.",
        "This saves {gain}, but misses a chance to capture {stones}.",
    ),
    (Change.LET_OFF, "captured"): (
        "This captures {gain}, but your opponent's {stones} will probably get away.",
        "This captures {gain}, but misses a chance to capture {stones}.",
    ),
    (Change.WASTED, ""): (
        "You add to your bloom, but will probably lose those {stones} anyway.",
        "You add to your bloom, but your opponent can still capture those {stones}.",
    ),
    (Change.HURRIED, ""): (
        "There was no hurry: you could probably have captured the {stones} later.",
        "There was no hurry: you could still have captured the {stones} later.",
    ),
}
_OTHER_OUTCOMES = {  # if it is an estimate, and if it is proven
    Change.LOST: (
        "The engine expects a better turn to keep that bloom.",
        "That is proven, and another turn is sure to keep that bloom safe for longer.",
    ),
    Change.LET_OFF: (
        "The engine expects a better turn to win that bloom.",
        "That is proven: another turn is sure to capture that bloom, and after yours it can hold out longer.",
    ),
}


def headline_for(fact: Result | Reply | Fate | Loss | Approval) -> str:
    """A `Reply` makes the headline only if it wins the game."""
    match fact:
        case Result(ending, spaces):
            words = (len(spaces) == 1 and _RESULTS_FOR_ONE_STONE.get(ending)) or _RESULTS[ending]
            return words.format(stones=counted(len(spaces), "stone"), liberties=_liberties(len(spaces)))
        case Reply(_, captured):
            return f"Your opponent captures {counted(len(captured), 'stone')} and wins the game."
        case Fate():
            gain = "saved" if fact.saved else "captured" if fact.captured else ""
            noun = f"{COLOUR_NAMES[fact.colour]} stone"
            stones = counted(len(fact.stones), noun) if len(fact.stones) > 1 else noun
            words = _FATES[fact.change, gain][fact.is_forced]
            return words.format(stones=stones, gain=counted(len(fact.saved or fact.captured), "stone"))
        case Loss(points) if round(points):
            return f"The engine thinks that this turn loses about {_points(points)}."
        case Loss():
            return "The engine thinks that this turn makes you less likely to win."
        case Approval(chance=0):
            return "The game is lost, and the engine finds no turn that holds out longer."
        case Approval(act=Act() as act) if act in _PRAISE:
            return _PRAISE[act]
        case Approval(another=None):
            return "That is the best turn that the engine can find."
    return "That is about as good as the engine's best turn."


def reason_for(facts: Iterable[Fact]) -> str:
    return " ".join(words for fact in facts for words in _sentences(fact))


def _sentences(fact: Fact) -> Iterator[str]:
    match fact:
        case Result():
            yield headline_for(fact)
            if fact.ending is not Ending.WON:
                yield "That is proven."
        case Reply():
            yield _reply(fact)
        case Deed(act, _, colour, liberties):
            yield _DEEDS[act].format(colour=COLOUR_NAMES[colour], liberties=_liberties(len(liberties)))
        case Fate():
            yield headline_for(fact)
            if fact.change in _OTHER_OUTCOMES:
                yield _OTHER_OUTCOMES[fact.change][fact.is_proven]
        case Loss():
            yield _loss(fact)
        case Approval():
            yield headline_for(fact)
            yield from _approval(fact) if fact.chance else ()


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
    if not round(approval.lead):
        yield f"Estimate: you end about level, and your chance of winning is {chance}."
    elif approval.lead > 0:
        yield f"Estimate: you end about {points} ahead, and your chance of winning is {chance}."
    else:
        yield f"Estimate: you end about {points} behind, and your chance of winning is {chance}."
    if approval.another and approval.is_close_call:
        yield f"It is too close to call against the engine's own choice, {turn_in_words(approval.another)}."
    elif approval.another:
        yield f"The engine's own choice is {turn_in_words(approval.another)}."


def _points(points: float) -> str:
    return counted(abs(round(points)), "point")


def _liberties(count: int) -> str:
    return counted(count, "liberty", "liberties")
