"""Why a try is right or wrong, beyond what its headline says. The solver has already settled which it is."""

from blooms_learn.engine.coach.details import About, Detail, Details
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, haul, liberties, space_of
from blooms_learn.engine.coach.observing import capture, change_in, eye_count, name_of, why_alive, with_liberties
from blooms_learn.engine.life.living import eye_masks
from blooms_learn.engine.solver.goals import Capture, Live, Save
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn

_COUNTING_LIBERTIES = (Ending.JOINS_UP, Ending.GROWS, Ending.TOO_MANY_LIBERTIES)  # in their headlines

Reason = tuple[Details, int]  # with the spaces that show them: captured stones, eyes or liberties


def why_met(start: Fight, after: Position) -> Reason:
    """For a try that meets the goal on the spot."""
    captured = captured_mask(start.position, after)
    if after.winner:
        return [Detail(About.OWN_WIN, count=after.target)], captured
    if isinstance(start.goal, Live):
        return why_alive(start, after), start.board.mask(start.eyes_if_alive(after))
    return fenced_by_the_try(start, after), captured


def fenced_by_the_try(start: Fight, after: Position) -> Details:
    fallen = (bloom for bloom, _, _ in start.stakes if bloom & start.marks & empty_mask(after))
    return [Detail(About.FENCED_BY_THE_TRY, bloom=name_of(start, bloom)) for bloom in fallen]


def why_missed(start: Fight, after: Position) -> Reason:
    """For a last turn that leaves the goal unmet."""
    if isinstance(start.goal, Live):
        return _too_few_eyes(start, after)
    if not start.goal.marked:
        by_count = isinstance(start.goal, Capture) and start.need == start.goal.stones
        needed = Detail(About.NEEDED if by_count else About.NEEDED_TO_WIN, count=start.need)
        return [needed], captured_mask(start.position, after)
    if eyes := start.eyes_if_alive(after):
        return why_alive(start, after), start.board.mask(eyes)
    bloom = start.weakest(after)
    return [with_liberties(About.UNFILLED, start, bloom, after)], liberties(after, bloom)


def why_right(start: Fight, fight: Fight, reply: Turn, race: bool, zugzwang: bool) -> Details:
    """For a right try that led from `start` to `fight`, where `reply` is the best that the opponent has.

    In a `race` the marked stones alone might not settle it; in `zugzwang` the opponent would be safe if he could pass.
    """
    position, after = fight.position, fight.position.play(reply)
    tries = [Detail(About.DEFENCE, turn=reply), *capture(About.THEIR_CAPTURE, position, after)]
    if isinstance(fight.goal, Save):
        change = change_in(start, start.helped(position) or start.weakest(position), position)
        outlook = Detail(About.NOT_ENOUGH if fight.goal.turns == 1 else About.CAN_HOLD_ON)
        return [*capture(About.OWN_CAPTURE, start.position, position), change, *tries, outlook]
    if isinstance(fight.goal, Live):
        return [eye_count(fight, fight.poorest_in_eyes(position), position), *tries]
    claim = [Detail(About.ZUGZWANG)] if zugzwang else _trap(start, fight, race)
    if bloom := fight.helped(after):
        short = fight.liberties_left(bloom, after).bit_count() <= 2
        still = [] if short else [_still_caught(fight, after)]
        return [*claim, *tries, change_in(fight, bloom, after, short), *still]
    return [*claim, *_dead_end(fight), *tries]


def why_wrong(fight: Fight, reply: Turn, ending: Ending | None, race: bool, threat: Turn | None) -> Reason:
    """For a try that led to `fight`, where `reply` refutes it, with that `ending` unless it wins the game.

    `threat` would make life if the opponent could pass.
    """
    position, after = fight.position, fight.position.play(reply)
    answers, captured = [Detail(About.REFUTATION, turn=reply)], captured_mask(position, after)
    if after.winner:
        return [*answers, Detail(About.THEIR_WIN, count=after.target)], captured
    if ending is Ending.TAKEN:
        fallen = next(bloom for bloom in fight.stakes if bloom[0] & captured)
        state = About.HAS_ONLY if liberties(position, fallen) else About.FENCED
        return [with_liberties(state, fight, fallen, position), *answers], fallen[0]
    answers += [] if ending is Ending.BREAKS_OUT else capture(About.THEIR_CAPTURE, position, after)
    if ending in (Ending.HAS_EYES, Ending.MAKES_EYES):
        outcome, spaces = why_alive(fight, after), fight.board.mask(fight.eyes_if_alive(after))
    elif isinstance(fight.goal, Save):
        outcome, spaces = _lost(fight, after, ending, race)
    elif isinstance(fight.goal, Live):
        answers = [Detail(About.THREAT, turn=threat), *answers] if threat else answers
        bloom = fight.poorest_in_eyes(after)
        outcome, spaces = [eye_count(fight, bloom, after)], _in_eyes(fight, after, bloom)
    else:
        outcome, spaces = _escape(fight, after, ending) if fight.goal.marked else _short_of_stones(fight, after)
    return [*answers, *outcome], spaces


def _trap(start: Fight, fight: Fight, race: bool) -> Details:
    """How the prey stands."""
    position = fight.position
    if race:
        return [Detail(About.THEY_MUST_STOP_A_WIN, count=position.target)]
    if fight.goal.marked:
        return [with_liberties(About.HAS, fight, fight.weakest(position), position)]
    return [*capture(About.OWN_CAPTURE, start.position, position), Detail(About.STILL_NEEDED, count=fight.need)]


def _still_caught(fight: Fight, after: Position) -> Detail:
    """Why it does not matter that one bloom has got out of danger."""
    weakest = fight.weakest(after)
    if fight.goal.marked and fight.liberties_left(weakest, after).bit_count() <= 2:
        return with_liberties(About.LEFT_BEHIND, fight, weakest, after)
    if fight.goal.turns > 1:
        return Detail(About.TIME_TO_CATCH if fight.goal.marked else About.TIME_FOR_THE_REST)
    return Detail(About.ENOUGH_ELSEWHERE)


def _dead_end(fight: Fight) -> Details:
    """The last liberty of the one marked bloom, if extending there would leave it none."""
    position, stakes = fight.position, fight.stakes
    if fight.goal.marked and len(stakes) == 1 and liberties(position, stakes[0]).bit_count() == 1:
        space = space_of(position, liberties(position, stakes[0]))
        if not position.play(Turn([(position.stones[fight.goal.marked[0]], space)])).liberties(space):
            return [Detail(About.DEAD_END_AT, (space,))]
    return []


def _lost(fight: Fight, after: Position, ending: Ending | None, race: bool) -> Reason:
    """Why the owner of the marked stones, who is to move in `after`, can no longer save them."""
    bloom = fight.weakest(after)
    spaces = fight.liberties_left(bloom, after)
    if ending is Ending.HEMMED_IN:
        return [Detail(About.TOO_SLOW)], spaces
    return [change_in(fight, bloom, after), *[Detail(About.YOU_MUST_STOP_A_WIN, count=after.target)] * race], spaces


def _escape(fight: Fight, after: Position, ending: Ending | None) -> Reason:
    if fight.goal.turns == 1:
        outlook = Detail(About.ALL_OUT_OF_REACH if len(fight.stakes) > 1 else About.OUT_OF_REACH)
    elif haul(after, fight.hunter).bit_count() >= stones_to_win(after, fight.prey):
        outlook = Detail(About.THEIR_THREAT_TO_WIN, count=after.target)
    else:
        outlook = Detail(About.TURNS_LEFT, count=fight.goal.turns)
    bloom = fight.helped(after) or fight.weakest(after)
    change = [] if ending in _COUNTING_LIBERTIES else [change_in(fight, bloom, after)]
    return [*change, outlook], fight.liberties_left(bloom, after)


def _short_of_stones(fight: Fight, after: Position) -> Reason:
    turns = fight.goal.turns
    most = haul(after, fight.prey) if turns == 1 else 0
    limit = Detail(About.BIGGEST_HAUL, count=most.bit_count()) if turns == 1 else Detail(About.TURNS_LEFT, count=turns)
    shortfall = [Detail(About.STILL_NEEDED, count=fight.need), limit]
    if bloom := fight.helped(after):
        return [change_in(fight, bloom, after), *shortfall], fight.liberties_left(bloom, after)
    return shortfall, most


def _too_few_eyes(start: Fight, after: Position) -> Reason:
    bloom = start.poorest_in_eyes(after)
    details = [eye_count(start, bloom, after)]
    own, ((_, halo, _),) = sum(player_masks(after, start.player)), grown(after, start.player, bloom)
    in_eyes = _in_eyes(start, after, bloom)
    # These spaces would be in eyes, if all the stones round them were alive.
    if false := sum(eye_masks(start.board, halo, own)) & ~in_eyes:
        details.append(Detail(About.FALSE_EYE, (space_of(after, false),)))
    elif inside := in_eyes & empty_mask(start.position) & own:
        details.append(Detail(About.STONE_IN_AN_EYE, (space_of(after, inside),)))
    return details, in_eyes


def _in_eyes(fight: Fight, position: Position, bloom: int) -> int:
    return fight.board.mask(space for eye in eyes_round(position, bloom) for space in eye)
