"""Why the engine prefers another turn, where nothing can be proven.

The play after both turns is compared, above all for which blooms are doomed. Any reason called proven is still proven.
"""

from collections.abc import Iterator

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.opening import on_the_edge, opening_faults
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom, Remark, bloom_in_words
from blooms_learn.engine.life.living import eyes_of
from blooms_learn.engine.player.doom import DOOMED, is_free
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Save
from blooms_learn.language import joined, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import TURNS

_LIKELY = 0.6  # to be captured
_CHANGE_OF_FATE = 0.3  # in a bloom's chance of being captured
_FEW_LIBERTIES = 4


def advice(played: PlayedTurn) -> Iterator[Remark | None]:
    """The plainest explanations first. The last always applies."""
    yield _wrong_colours(played)
    yield from (filled_eye(played, bloom) for bloom in played.own_blooms)
    yield from (_wasted_rescue(played, bloom) for bloom in played.own_blooms)
    yield from (_hurried_capture(played, bloom) for bloom in played.enemy_blooms)
    yield _extra_stone(played)
    yield _changed_fate(played)
    yield on_the_edge(played)
    yield _gift(played)
    yield from opening_faults(played)
    more = tr("There was more to gain by {turn}.", turn=turn_in_words(played.best))
    yield Remark(Idea.SLOW, played.best, opinion=joined(" ", [more, effects_told(played.before, played.best)]))


def _wrong_colours(played: PlayedTurn) -> Remark | None:
    better = next((turn for turn in played.better_turns if set(turn.spaces) == set(played.turn.spaces)), None)
    if not better:
        return None
    after = played.before.play(better)
    colour, space = max(better.stones, key=lambda stone: len(after.bloom(stone[1])))
    if len(after.bloom(space)) > 1:
        words = tr("The place was right, but {space} needed {colour}, which joins {space} to the stones beside it.")
    else:
        words = tr("The place was right, but {space} needed {colour}.")
    return Remark(Idea.COLOURS, better, opinion=words.format(space=space, colour=COLOUR_NAMES[colour]))


def filled_eye(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    eyes, before = eyes_of(played.before, bloom[0]), played.before
    filled = [space for eye in eyes for space in eye if space in played.turn.spaces and space not in played.best.spaces]
    if not filled or len(eyes_of(played.after, bloom[0])) >= len(eyes):
        return None
    opinion = tr("The stone on {space} filled an eye of {bloom}.", space=filled[0], bloom=bloom_in_words(before, bloom))
    return Remark(Idea.OWN_EYE, played.best, bloom, opinion=opinion)


def _wasted_rescue(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    before, best = played.before, played.best
    if not _extends(before, played.turn, bloom) or _extends(before, best, bloom) or len(bloom) >= played.stones_to_lose:
        return None
    if is_free(before, bloom[0]):
        return None
    is_lost_anyway = min(played.doom(played.turn, bloom), played.doom(best, bloom)) >= _LIKELY
    is_let_go = len(before.liberties(bloom[0])) <= _FEW_LIBERTIES and played.doom(best, bloom) >= DOOMED
    if not (is_lost_anyway or is_let_go):
        return None
    if is_lost_anyway:
        words = tr("It was better to let {bloom} go, and play elsewhere: it was likely to be captured all the same.")
    else:
        words = tr("It was better to let {bloom} go, and play elsewhere: running with it gave away more.")
    goals = (Save(bloom, turns) for turns in range(1, MOST_TURNS + 1))
    doom = next((goal.turns for goal in goals if played.prover.can_meet(played.without_race, goal) is False), None)
    proven = tr("Whatever was played, it could be captured within {turns}.", turns=TURNS(doom)) if doom else ""
    return Remark(Idea.RESCUE, best, bloom, proven, words.format(bloom=bloom_in_words(before, bloom)))


def _hurried_capture(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    liberties, best = set(played.before.liberties(bloom[0])), played.best
    filled = liberties.intersection(played.turn.spaces)
    if not filled or len(liberties - filled) > 1 or liberties.intersection(best.spaces):
        return None
    is_proven = played.succeeds(Capture(bloom, turns=2), best)
    if not is_proven and played.doom(best, bloom) < DOOMED:
        return None
    named, better = bloom_in_words(played.before, bloom), turn_in_words(best)
    opinion = tr("There was no hurry to capture {bloom}, and more to gain elsewhere.", bloom=named)
    proven = tr("After {turn} it could still have been captured on the next turn, against any defence.", turn=better)
    return Remark(Idea.HASTE, best, bloom, proven if is_proven else "", opinion)


def _extra_stone(played: PlayedTurn) -> Remark | None:
    if not set(played.best.stones) < set(played.turn.stones):
        return None
    [(colour, space)] = set(played.turn.stones) - set(played.best.stones)
    words = tr("One stone was enough. The {colour} stone on {space} only did harm.")
    return Remark(Idea.EXTRA_STONE, played.best, opinion=words.format(colour=COLOUR_NAMES[colour], space=space))


def _changed_fate(played: PlayedTurn) -> Remark | None:
    """About the bloom that lost or gained most, counted in stones, by the turn played."""

    def harm(bloom: Bloom) -> float:
        change = played.doom(played.turn, bloom) - played.doom(played.best, bloom)
        return change if bloom in played.own_blooms else -change

    board = grid(played.before.size)
    differing = board.mask(space for _, space in set(played.turn.stones) ^ set(played.best.stones))
    # A fate that changes far from both turns is likelier to be chance in the lines than the reason.
    near = [bloom for bloom in played.blooms if board.spread(board.spread(board.mask(bloom))) & differing]
    changed = [bloom for bloom in near if harm(bloom) >= max(_CHANGE_OF_FATE, 0.8 / len(bloom))]
    if not changed:
        return None
    bloom, before, best = max(changed, key=lambda bloom: harm(bloom) * len(bloom)), played.before, played.best
    named, liberties = bloom_in_words(before, bloom), before.liberties(bloom[0])
    better = turn_in_words(best)
    if bloom[0] not in before.play(best).stones:
        opinion = tr("It was time to capture {bloom}, with {turn}.", bloom=named, turn=better)
        return Remark(Idea.CAPTURE, best, bloom, opinion=opinion)
    if bloom in played.enemy_blooms:
        inside = [space for eye in eyes_of(before, bloom[0]) for space in eye if len(eye) > 1 and space in best.spaces]
        if inside:
            opinion = tr(
                "A stone on {space}, inside {bloom}, would have spoilt its eyes.", space=inside[0], bloom=named
            )
            return Remark(Idea.VITAL_POINT, best, bloom, opinion=opinion)
        words = tr("Playing {turn} would have put {bloom} in real trouble. Instead, it could look after itself.")
        return Remark(Idea.ESCAPE, best, bloom, opinion=words.format(turn=better, bloom=named))
    for colour, space in played.turn.stones:
        if space in liberties and colour != before.stones[bloom[0]] and (colour, space) not in best.stones:
            words = tr("The {colour} stone on {space} took a liberty that {bloom} needed.")
            opinion = words.format(colour=COLOUR_NAMES[colour], space=space, bloom=named)
            return Remark(Idea.CROWDING, best, bloom, opinion=opinion)
    eyes, eyes_made = (len(eyes_of(before.play(turn), bloom[0])) for turn in (played.turn, best))
    if eyes_made > eyes:
        words = tr("The turn left {bloom} in trouble. Playing {turn} would have given it another eye.")
    else:
        words = tr("The turn left {bloom} in trouble. Playing {turn} would have given it a much better chance.")
    opinion = words.format(bloom=named, turn=better)
    return Remark(Idea.LIFE if eyes_made > eyes else Idea.NEGLECT, best, bloom, opinion=opinion)


def _gift(played: PlayedTurn) -> Remark | None:
    if any(played.doom(played.best, (space,)) >= _LIKELY for space in played.best.spaces):
        return None
    for colour, space in played.turn.stones:
        if len(played.after.liberties(space)) <= _FEW_LIBERTIES and played.doom(played.turn, (space,)) >= DOOMED:
            words = tr("The {colour} stone on {space} had little room, and was likely to be captured.")
            return Remark(Idea.GIFT, played.best, opinion=words.format(colour=COLOUR_NAMES[colour], space=space))
    return None


def _extends(position: Position, turn: Turn, bloom: Bloom) -> bool:
    return len(position.play(turn).bloom(bloom[0])) > len(bloom)
