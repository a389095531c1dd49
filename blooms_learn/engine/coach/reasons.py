"""Why a try is right or wrong, in a sentence or two. The solver has already settled which it is."""

from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, haul, liberties, space_of
from blooms_learn.engine.coach.phrases import bloom_name, change_in, eyes_in_words, liberties_in_words, stones_in_words
from blooms_learn.engine.life.living import eye_masks
from blooms_learn.engine.solver.goals import Capture, Live, Save
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, listed, sentence

UNSETTLED = "I could not settle this in the time allowed. Your turn may well be right."


def why_met(start: Fight, after: Position) -> str:
    """For a try that meets the goal on the spot."""
    captured = captured_mask(start.position, after)
    stones = counted(captured.bit_count(), "stone")
    if after.winner:
        return f"You capture {stones} and reach the target of {after.target}: you win the game."
    if isinstance(start.goal, Live):
        if len(start.stakes) > 1:
            return "Every marked bloom has at least three eyes now. A turn can close only two, so they are alive."
        eyes = eyes_in_words(start, start.stakes[0][0], after)
        return _sentences(eyes, "a turn can close only two, so it is alive")
    if fallen := [bloom_name(start, bloom) for bloom, _, _ in start.stakes if start.goal.marked and bloom & captured]:
        return f"You fence {listed(fallen)} and capture {stones}."
    return f"You capture {stones}, which is enough."


def why_missed(start: Fight, after: Position) -> str:
    """For a last turn that leaves the goal unmet."""
    if isinstance(start.goal, Live):
        return _too_few_eyes(start, after)
    count = captured_mask(start.position, after).bit_count()
    if not start.goal.marked:
        got = f"only {counted(count, 'stone')}" if count else "nothing"
        by_count = isinstance(start.goal, Capture) and start.need == start.goal.stones
        to_win = "" if by_count else f" to reach {after.target}"
        return f"That captures {got}, and you needed {counted(start.need, 'stone')}{to_win}."
    bloom = start.weakest(after)
    spaces = start.board.names(liberties(after, bloom))
    places = f", at {listed(spaces)}" if len(spaces) <= 3 else ""
    return _sentences(f"{bloom_name(start, bloom[0])} is not fenced: it has {liberties_in_words(after, bloom)}{places}")


def why_right(start: Fight, fight: Fight, reply: Turn, race: bool, zugzwang: bool) -> str:
    """For a right try that led from `start` to `fight`, where `reply` is the best that the opponent has.

    In a `race` the marked stones alone might not settle it; in `zugzwang` the opponent would be safe if he could pass.
    """
    after = fight.position.play(reply)
    tries = f"your opponent tries {turn_in_words(reply)}{_capturing(fight, after)}"
    if isinstance(fight.goal, Save):
        return _saved(start, fight, tries)
    if isinstance(fight.goal, Live):
        return _sentences(_sure_of_life(fight, race), tries)
    claim = "your opponent would be safe by passing, but nobody may pass" if zugzwang else _trap(start, fight, race)
    if bloom := fight.helped(after):
        short = fight.liberties_left(bloom, after).bit_count() <= 2
        return _sentences(claim, f"{tries}: {change_in(fight, bloom, after, only=short)}")
    if space := _dead_end(fight):
        return _sentences(claim, f"extending at {space} would leave the bloom fenced, so {tries}")
    return _sentences(claim, tries)


def why_wrong(fight: Fight, reply: Turn, race: bool, threat: Turn | None) -> str:
    """For a try that led to `fight`, where `reply` refutes it. `threat` would make life if the opponent could pass."""
    after = fight.position.play(reply)
    answers = f"your opponent answers {turn_in_words(reply)}"
    if after.winner:
        return _sentences(f"{answers}{_capturing(fight, after)}, and reaches {after.target} first")
    if isinstance(fight.goal, Save | Live):
        captured = captured_mask(fight.position, after)
        if fallen := next((bloom for bloom in fight.stakes if bloom[0] & captured), None):
            spaces = liberties(fight.position, fallen)
            state = f"has only {liberties_in_words(fight.position, fallen)}" if spaces else "is fenced"
            return _sentences(f"{bloom_name(fight, fallen[0])} {state}", f"{answers} and captures it")
    answers += _capturing(fight, after)
    if isinstance(fight.goal, Save):
        return _sentences(answers, _lost(fight, after, race))
    if isinstance(fight.goal, Live):
        but = f"you threaten {turn_in_words(threat)}, but " if threat else ""
        return _sentences(but + answers, _spoilt(fight, after))
    return _sentences(answers, _escape(fight, after) if fight.goal.marked else _short_of_stones(fight, after))


def _trap(start: Fight, fight: Fight, race: bool) -> str:
    """Why the prey is lost."""
    if race:
        return f"your opponent cannot both keep the marked stones and stop you from reaching {fight.position.target}"
    if len(fight.stakes) == 1 and fight.goal.marked:
        bloom = fight.stakes[0]
        return f"{bloom_name(fight, bloom[0])} has {liberties_in_words(fight.position, bloom)} and cannot get away"
    if fight.goal.marked:
        return f"your opponent cannot save {'both' if len(fight.stakes) == 2 else 'all the'} marked blooms"
    count = captured_mask(start.position, fight.position).bit_count()
    rest = f"your opponent cannot stop you from capturing {counted(fight.need, 'more stone' if count else 'stone')}"
    return f"you capture {counted(count, 'stone')}, and {rest}" if count else rest


def _dead_end(fight: Fight) -> str:
    """The last liberty of the one marked bloom, if extending there would leave it none."""
    position, stakes = fight.position, fight.stakes
    if fight.goal.marked and len(stakes) == 1 and liberties(position, stakes[0]).bit_count() == 1:
        space = space_of(position, liberties(position, stakes[0]))
        if not position.play(Turn([(position.stones[fight.goal.marked[0]], space)])).liberties(space):
            return space
    return ""


def _sure_of_life(fight: Fight, race: bool) -> str:
    count = eyes_in_words(fight, fight.poorest_in_eyes(fight.position), fight.position)
    whom = "it" if len(fight.stakes) == 1 else "every marked bloom"
    or_win = f" or reaching {fight.position.target}" if race else ""
    return f"{count}, and your opponent cannot stop you from giving {whom} three{or_win}"


def _saved(start: Fight, fight: Fight, tries: str) -> str:
    position = fight.position
    bloom = start.helped(position) or start.weakest(position)
    deed = change_in(start, bloom, position)
    if captured := captured_mask(start.position, position):
        deed = f"you capture {stones_in_words(start.position, captured, 'the')}, and {deed}"
    outlook = "that is not enough" if fight.goal.turns == 1 else "you can still hold on"
    return _sentences(deed, f"{tries}, but {outlook}")


def _lost(fight: Fight, after: Position, race: bool) -> str:
    """Why the owner of the marked stones, who is to move in `after`, can no longer save them."""
    state = change_in(fight, fight.weakest(after), after)
    if race:
        return f"{state}, and you cannot both keep your marked stones and stop your opponent reaching {after.target}"
    if len(fight.stakes) > 1:
        return f"{state}, and no turn of yours saves {'both' if len(fight.stakes) == 2 else 'all the'} marked blooms"
    return f"{state}, and no turn of yours can save it"


def _escape(fight: Fight, after: Position) -> str:
    bloom = fight.helped(after) or fight.weakest(after)
    state = change_in(fight, bloom, after)
    if fight.goal.turns == 1:
        if len(fight.stakes) > 1:
            return f"{state}, so every marked bloom has more than the two that a turn can fill"
        return f"{state}, and your last turn can fill only two"
    if haul(after, fight.hunter).bit_count() >= stones_to_win(after, fight.prey):
        return f"{state}, and your opponent threatens to reach {after.target} first"
    whom = "it" if len(fight.stakes) == 1 else "any marked bloom"
    return f"{state}, and {counted(fight.goal.turns, 'more turn')} are not enough to catch {whom}"


def _short_of_stones(fight: Fight, after: Position) -> str:
    needed = counted(fight.need, "stone")
    if fight.goal.turns > 1:
        shortfall = f"you cannot force the capture of {needed} in the {counted(fight.goal.turns, 'turn')} left"
    elif most := haul(after, fight.prey).bit_count():
        shortfall = f"you still need {needed}, but your last turn can capture at most {counted(most, 'stone')}"
    else:
        shortfall = f"you still need {needed}, but your last turn can capture nothing"
    bloom = fight.helped(after)
    return f"{change_in(fight, bloom, after)}; {shortfall}" if bloom else shortfall


def _spoilt(fight: Fight, after: Position) -> str:
    whom = "it" if len(fight.stakes) == 1 else "every marked bloom"
    hope = "no turn of yours gives" if fight.goal.turns == 1 else "two more turns are not enough to give"
    return f"{eyes_in_words(fight, fight.poorest_in_eyes(after), after)}, and {hope} {whom} three"


def _too_few_eyes(start: Fight, after: Position) -> str:
    bloom = start.poorest_in_eyes(after)
    count = f"{eyes_in_words(start, bloom, after)}, and it takes three to be proven alive"
    own, ((_, halo, _),) = sum(player_masks(after, start.player)), grown(after, start.player, bloom)
    in_eyes = start.board.mask(space for eye in eyes_round(after, bloom) for space in eye)
    # These spaces would be in eyes, if all the stones round them were alive.
    if false := sum(eye_masks(start.board, halo, own)) & ~in_eyes:
        space = f"the space at {space_of(after, false)}"
        return _sentences(count, f"{space} is in no eye: it is shut in by stones that are not proven alive")
    if inside := in_eyes & empty_mask(start.position) & own:
        stone = stones_in_words(after, inside & -inside, "your")
        return _sentences(count, f"{stone} lies inside an eye and does not divide it: only a living bloom can do that")
    return _sentences(count)


def _capturing(fight: Fight, after: Position) -> str:
    """', capturing your teal stone at e3', or nothing if the turn captured nothing."""
    captured = captured_mask(fight.position, after)
    whose = "your" if opponent(fight.position.to_move) == fight.player else "the"
    return f", capturing {stones_in_words(fight.position, captured, whose)}" if captured else ""


def _sentences(*parts: str) -> str:
    return " ".join(map(sentence, parts))
