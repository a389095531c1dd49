"""Why a try is right or wrong, in a sentence or two. The solver has already settled which it is."""

from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, haul, liberties, space_of
from blooms_learn.engine.coach.phrases import bloom_name, change_in, eyes_in_words, liberties_in_words, stones_in_words
from blooms_learn.engine.life.living import eye_masks
from blooms_learn.engine.solver.goals import Capture, Live, Save
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, listed, sentence

MAY_BE_RIGHT = " Your turn may well be right."
UNSETTLED = f"I could not settle this in the time allowed.{MAY_BE_RIGHT}"

Reason = tuple[str, int]  # the words, and the spaces that show them: captured stones, eyes or liberties


def why_met(start: Fight, after: Position) -> Reason:
    """For a try that meets the goal on the spot."""
    captured = captured_mask(start.position, after)
    stones = counted(captured.bit_count(), "stone")
    if after.winner:
        return f"You capture {stones} and reach the target of {after.target}: you win the game.", captured
    if isinstance(start.goal, Live):
        eyes = _in_eyes(start, after, *(bloom for bloom, _, _ in start.stakes))
        if len(start.stakes) > 1:
            return "Every marked bloom has at least three eyes now. A turn can close only two, so they are alive.", eyes
        count = eyes_in_words(start, start.stakes[0][0], after)
        return _sentences(count, "a turn can close only two, so it is alive"), eyes
    if fallen := [bloom_name(start, bloom) for bloom, _, _ in start.stakes if start.goal.marked and bloom & captured]:
        return f"You fence {listed(fallen)} and capture {stones}.", captured
    return f"You capture {stones}, which is enough.", captured


def why_missed(start: Fight, after: Position) -> Reason:
    """For a last turn that leaves the goal unmet."""
    if isinstance(start.goal, Live):
        return _too_few_eyes(start, after)
    captured = captured_mask(start.position, after)
    if not start.goal.marked:
        got = f"only {counted(captured.bit_count(), 'stone')}" if captured else "nothing"
        by_count = isinstance(start.goal, Capture) and start.need == start.goal.stones
        to_win = "" if by_count else f" to reach {after.target}"
        return f"That captures {got}, and you needed {counted(start.need, 'stone')}{to_win}.", captured
    bloom = start.weakest(after)
    spaces = liberties(after, bloom)
    places = f", at {listed(start.board.names(spaces))}" if spaces.bit_count() <= 3 else ""
    state = f"{bloom_name(start, bloom[0])} is not fenced: it has {liberties_in_words(after, bloom)}{places}"
    return _sentences(state), spaces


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
        still = "" if short else f", but {_still_caught(fight, after)}"
        return _sentences(claim, f"{tries}: {change_in(fight, bloom, after, only=short)}{still}")
    if space := _dead_end(fight):
        return _sentences(claim, f"extending at {space} would leave the bloom fenced, so {tries}")
    return _sentences(claim, tries)


def why_wrong(fight: Fight, reply: Turn, race: bool, threat: Turn | None) -> Reason:
    """For a try that led to `fight`, where `reply` refutes it. `threat` would make life if the opponent could pass."""
    after = fight.position.play(reply)
    answers, captured = f"your opponent answers {turn_in_words(reply)}", captured_mask(fight.position, after)
    if after.winner:
        return _sentences(f"{answers}{_capturing(fight, after)}, and reaches {after.target} first"), captured
    fallen = next((bloom for bloom in fight.stakes if bloom[0] & captured), None)
    if fallen and isinstance(fight.goal, Save | Live):
        is_fenced = not liberties(fight.position, fallen)
        state = "is fenced" if is_fenced else f"has only {liberties_in_words(fight.position, fallen)}"
        return _sentences(f"{bloom_name(fight, fallen[0])} {state}", f"{answers} and captures it"), fallen[0]
    answers += _capturing(fight, after)
    if isinstance(fight.goal, Save):
        outcome, spaces = _lost(fight, after, race)
    elif isinstance(fight.goal, Live):
        answers = f"you threaten {turn_in_words(threat)}, but {answers}" if threat else answers
        outcome, spaces = _spoilt(fight, after)
    else:
        outcome, spaces = _escape(fight, after) if fight.goal.marked else _short_of_stones(fight, after)
        return _sentences(_way_out(fight, reply, after), answers, outcome), spaces
    return _sentences(answers, outcome), spaces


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


def _still_caught(fight: Fight, after: Position) -> str:
    """Why it does not matter that one bloom has got out of danger."""
    weakest = fight.weakest(after)
    if fight.goal.marked and fight.liberties_left(weakest, after).bit_count() <= 2:
        return f"that leaves {bloom_name(fight, weakest[0])} to be captured"
    if fight.goal.turns > 1:
        return "you have the turns to catch it all the same" if fight.goal.marked else "you have time for the rest"
    return "you can capture enough elsewhere"


def _way_out(fight: Fight, reply: Turn, after: Position) -> str:
    """The space at which a marked bloom got away, if it did so by growing."""
    if not (fight.goal.marked and (bloom := fight.helped(after))):
        return ""
    now = after.bloom(space_of(after, bloom[0]))
    way = "link" if len(now) > bloom[2] + 1 else "way out"
    return next((f"that leaves the {way} at {space}" for space in reply.spaces if space in now), "")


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


def _lost(fight: Fight, after: Position, race: bool) -> Reason:
    """Why the owner of the marked stones, who is to move in `after`, can no longer save them."""
    if race:
        outlook = f"you cannot both keep your marked stones and stop your opponent reaching {after.target}"
    elif len(fight.stakes) > 1:
        outlook = f"no turn of yours saves {'both' if len(fight.stakes) == 2 else 'all the'} marked blooms"
    else:
        outlook = "no turn of yours can save it"
    bloom = fight.weakest(after)
    return f"{change_in(fight, bloom, after)}, and {outlook}", fight.liberties_left(bloom, after)


def _escape(fight: Fight, after: Position) -> Reason:
    if fight.goal.turns == 1 and len(fight.stakes) > 1:
        outlook = "so every marked bloom has more than the two that a turn can fill"
    elif fight.goal.turns == 1:
        outlook = "and your last turn can fill only two"
    elif haul(after, fight.hunter).bit_count() >= stones_to_win(after, fight.prey):
        outlook = f"and your opponent threatens to reach {after.target} first"
    else:
        whom = "it" if len(fight.stakes) == 1 else "any marked bloom"
        outlook = f"and {counted(fight.goal.turns, 'more turn')} are not enough to catch {whom}"
    bloom = fight.helped(after) or fight.weakest(after)
    return f"{change_in(fight, bloom, after)}, {outlook}", fight.liberties_left(bloom, after)


def _short_of_stones(fight: Fight, after: Position) -> Reason:
    needed, most = counted(fight.need, "stone"), 0
    if fight.goal.turns > 1:
        shortfall = f"you cannot force the capture of {needed} in the {counted(fight.goal.turns, 'turn')} left"
    else:
        most = haul(after, fight.prey)
        best = f"at most {counted(most.bit_count(), 'stone')}" if most else "nothing"
        shortfall = f"you still need {needed}, but your last turn can capture {best}"
    if bloom := fight.helped(after):
        return f"{change_in(fight, bloom, after)}; {shortfall}", fight.liberties_left(bloom, after)
    return shortfall, most


def _spoilt(fight: Fight, after: Position) -> Reason:
    whom = "it" if len(fight.stakes) == 1 else "every marked bloom"
    hope = "no turn of yours gives" if fight.goal.turns == 1 else "two more turns are not enough to give"
    bloom = fight.poorest_in_eyes(after)
    return f"{eyes_in_words(fight, bloom, after)}, and {hope} {whom} three", _in_eyes(fight, after, bloom)


def _too_few_eyes(start: Fight, after: Position) -> Reason:
    bloom = start.poorest_in_eyes(after)
    parts = [f"{eyes_in_words(start, bloom, after)}, and it takes three to be proven alive"]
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


def _in_eyes(fight: Fight, position: Position, *blooms: int) -> int:
    return fight.board.mask(space for bloom in blooms for eye in eyes_round(position, bloom) for space in eye)


def _capturing(fight: Fight, after: Position) -> str:
    """', capturing your teal stone at e3', or nothing if the turn captured nothing."""
    captured = captured_mask(fight.position, after)
    whose = "your" if opponent(fight.position.to_move) == fight.player else "the"
    return f", capturing {stones_in_words(fight.position, captured, whose)}" if captured else ""


def _sentences(*parts: str) -> str:
    return " ".join(map(sentence, filter(None, parts)))
