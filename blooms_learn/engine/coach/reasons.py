"""Why a try is right or wrong, beyond what its headline says. The solver has already settled which it is."""

from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, haul, liberties, space_of
from blooms_learn.engine.coach.phrases import (
    bloom_name,
    change_in,
    eyes_in_words,
    liberties_in_words,
    stones_in_words,
    why_alive,
)
from blooms_learn.engine.life.living import eye_masks
from blooms_learn.engine.solver.goals import Capture, Live, Save
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, listed, sentence

_COUNTING_LIBERTIES = (Ending.JOINS_UP, Ending.GROWS, Ending.TOO_MANY_LIBERTIES)  # in their headlines

Reason = tuple[str, int]  # the words, and the spaces that show them: captured stones, eyes or liberties


def why_met(start: Fight, after: Position) -> Reason:
    """For a try that meets the goal on the spot."""
    captured = captured_mask(start.position, after)
    if after.winner:
        return f"You reach the target of {after.target}.", captured
    if isinstance(start.goal, Live):
        return why_alive(start, after), start.board.mask(start.eyes_if_alive(after))
    fallen = [bloom_name(start, bloom) for bloom, _, _ in start.stakes if start.goal.marked and bloom & captured]
    return f"You fence {listed(fallen)}: no liberty is left." if fallen else "", captured


def why_missed(start: Fight, after: Position) -> Reason:
    """For a last turn that leaves the goal unmet."""
    if isinstance(start.goal, Live):
        return _too_few_eyes(start, after)
    if not start.goal.marked:
        by_count = isinstance(start.goal, Capture) and start.need == start.goal.stones
        to_win = "" if by_count else f" to reach {after.target}"
        return f"You needed {counted(start.need, 'stone')}{to_win}.", captured_mask(start.position, after)
    if eyes := start.eyes_if_alive(after):
        return why_alive(start, after), start.board.mask(eyes)
    bloom = start.weakest(after)
    spaces = liberties(after, bloom)
    places = listed(start.board.names(spaces)) if spaces.bit_count() <= 3 else "every liberty"
    return _sentences(f"{bloom_name(start, bloom[0])} is not fenced until you fill {places}"), spaces


def why_right(start: Fight, fight: Fight, reply: Turn, race: bool, zugzwang: bool) -> str:
    """For a right try that led from `start` to `fight`, where `reply` is the best that the opponent has.

    In a `race` the marked stones alone might not settle it; in `zugzwang` the opponent would be safe if he could pass.
    """
    after = fight.position.play(reply)
    tries = f"your opponent tries {turn_in_words(reply)}{_capturing(fight, after)}"
    if isinstance(fight.goal, Save):
        return _saved(start, fight, tries)
    if isinstance(fight.goal, Live):
        return _sentences(eyes_in_words(fight, fight.poorest_in_eyes(fight.position), fight.position), tries)
    claim = "your opponent would be safe by passing, but nobody may pass" if zugzwang else _trap(start, fight, race)
    if bloom := fight.helped(after):
        short = fight.liberties_left(bloom, after).bit_count() <= 2
        still = "" if short else f", but {_still_caught(fight, after)}"
        return _sentences(claim, f"{tries}: {change_in(fight, bloom, after, only=short)}{still}")
    if space := _dead_end(fight):
        return _sentences(claim, f"extending at {space} would leave the bloom fenced, so {tries}")
    return _sentences(claim, tries)


def why_wrong(fight: Fight, reply: Turn, ending: Ending | None, race: bool, threat: Turn | None) -> Reason:
    """For a try that led to `fight`, where `reply` refutes it, with that `ending` unless it wins the game.

    `threat` would make life if the opponent could pass.
    """
    after = fight.position.play(reply)
    answers, captured = f"your opponent answers {turn_in_words(reply)}", captured_mask(fight.position, after)
    if after.winner:
        return _sentences(f"{answers}, and reaches {after.target} first"), captured
    if ending is Ending.TAKEN:
        fallen = next(bloom for bloom in fight.stakes if bloom[0] & captured)
        is_fenced = not liberties(fight.position, fallen)
        state = "is fenced" if is_fenced else f"has only {liberties_in_words(fight.position, fallen)}"
        return _sentences(f"{bloom_name(fight, fallen[0])} {state}", answers), fallen[0]
    answers += "" if ending is Ending.BREAKS_OUT else _capturing(fight, after)
    if ending in (Ending.HAS_EYES, Ending.MAKES_EYES):
        outcome, spaces = why_alive(fight, after), fight.board.mask(fight.eyes_if_alive(after))
    elif isinstance(fight.goal, Save):
        outcome, spaces = _lost(fight, after, ending, race)
    elif isinstance(fight.goal, Live):
        answers = f"you threaten {turn_in_words(threat)}, but {answers}" if threat else answers
        bloom = fight.poorest_in_eyes(after)
        outcome, spaces = eyes_in_words(fight, bloom, after), _in_eyes(fight, after, bloom)
    else:
        outcome, spaces = _escape(fight, after, ending) if fight.goal.marked else _short_of_stones(fight, after)
    return _sentences(answers, outcome), spaces


def _trap(start: Fight, fight: Fight, race: bool) -> str:
    """How the prey stands."""
    if race:
        return f"your opponent cannot both keep the marked stones and stop you from reaching {fight.position.target}"
    if fight.goal.marked:
        bloom = fight.weakest(fight.position)
        return f"{bloom_name(fight, bloom[0])} has {liberties_in_words(fight.position, bloom)}"
    count, rest = captured_mask(start.position, fight.position).bit_count(), counted(fight.need, "stone")
    return f"you capture {counted(count, 'stone')}, and you still need {rest}" if count else f"you still need {rest}"


def _still_caught(fight: Fight, after: Position) -> str:
    """Why it does not matter that one bloom has got out of danger."""
    weakest = fight.weakest(after)
    if fight.goal.marked and fight.liberties_left(weakest, after).bit_count() <= 2:
        return f"that leaves {bloom_name(fight, weakest[0])} to be captured"
    if fight.goal.turns > 1:
        return "you have the turns to catch it all the same" if fight.goal.marked else "you have time for the rest"
    return "you can capture enough elsewhere"


def _dead_end(fight: Fight) -> str:
    """The last liberty of the one marked bloom, if extending there would leave it none."""
    position, stakes = fight.position, fight.stakes
    if fight.goal.marked and len(stakes) == 1 and liberties(position, stakes[0]).bit_count() == 1:
        space = space_of(position, liberties(position, stakes[0]))
        if not position.play(Turn([(position.stones[fight.goal.marked[0]], space)])).liberties(space):
            return space
    return ""


def _saved(start: Fight, fight: Fight, tries: str) -> str:
    position = fight.position
    bloom = start.helped(position) or start.weakest(position)
    deed = change_in(start, bloom, position)
    if captured := captured_mask(start.position, position):
        deed = f"you capture {stones_in_words(start.position, captured, 'the')}, and {deed}"
    outlook = "that is not enough" if fight.goal.turns == 1 else "you can still hold on"
    return _sentences(deed, f"{tries}, but {outlook}")


def _lost(fight: Fight, after: Position, ending: Ending | None, race: bool) -> Reason:
    """Why the owner of the marked stones, who is to move in `after`, can no longer save them."""
    bloom = fight.weakest(after)
    spaces = fight.liberties_left(bloom, after)
    if ending is Ending.HEMMED_IN:
        return "each turn can fill two liberties, and you cannot gain them fast enough", spaces
    busy = f", and you must also stop your opponent reaching {after.target}" if race else ""
    return change_in(fight, bloom, after) + busy, spaces


def _escape(fight: Fight, after: Position, ending: Ending | None) -> Reason:
    if fight.goal.turns == 1 and len(fight.stakes) > 1:
        outlook = "every marked bloom has more liberties than the two that a turn can fill"
    elif fight.goal.turns == 1:
        outlook = "your last turn can fill only two liberties"
    elif haul(after, fight.hunter).bit_count() >= stones_to_win(after, fight.prey):
        outlook = f"your opponent threatens to reach {after.target} first"
    else:
        outlook = f"you have only {counted(fight.goal.turns, 'turn')} left, and your opponent plays too"
    bloom = fight.helped(after) or fight.weakest(after)
    change = "" if ending in _COUNTING_LIBERTIES else change_in(fight, bloom, after)
    return _sentences(change, outlook), fight.liberties_left(bloom, after)


def _short_of_stones(fight: Fight, after: Position) -> Reason:
    needed, most = counted(fight.need, "stone"), 0
    if fight.goal.turns > 1:
        shortfall = f"you still need {needed}, with only {counted(fight.goal.turns, 'turn')} left"
    else:
        most = haul(after, fight.prey)
        best = f"at most {counted(most.bit_count(), 'stone')}" if most else "nothing"
        shortfall = f"you still need {needed}, but your last turn can capture {best}"
    if bloom := fight.helped(after):
        return _sentences(change_in(fight, bloom, after), shortfall), fight.liberties_left(bloom, after)
    return shortfall, most


def _too_few_eyes(start: Fight, after: Position) -> Reason:
    bloom = start.poorest_in_eyes(after)
    parts = [eyes_in_words(start, bloom, after)]
    own, ((_, halo, _),) = sum(player_masks(after, start.player)), grown(after, start.player, bloom)
    in_eyes = _in_eyes(start, after, bloom)
    # These spaces would be in eyes, if all the stones round them were alive.
    if false := sum(eye_masks(start.board, halo, own)) & ~in_eyes:
        space = f"the space at {space_of(after, false)}"
        parts.append(f"{space} is in no eye: it is shut in by stones that are not proven alive")
    elif inside := in_eyes & empty_mask(start.position) & own:
        stone = stones_in_words(after, inside & -inside, "your")
        parts.append(f"{stone} lies inside an eye and does not divide it: only a living bloom can do that")
    return _sentences(*parts), in_eyes


def _in_eyes(fight: Fight, position: Position, bloom: int) -> int:
    return fight.board.mask(space for eye in eyes_round(position, bloom) for space in eye)


def _capturing(fight: Fight, after: Position) -> str:
    """', capturing your teal stone at e3', or nothing if the turn captured nothing."""
    captured = captured_mask(fight.position, after)
    whose = "your" if opponent(fight.position.to_move) == fight.player else "the"
    return f", capturing {stones_in_words(fight.position, captured, whose)}" if captured else ""


def _sentences(*parts: str) -> str:
    return " ".join(map(sentence, filter(None, parts)))
