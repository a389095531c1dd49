"""Hints in four steps, each giving away a little more of one answer."""

from dataclasses import dataclass

from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.best_play import is_race, is_zugzwang, succeeds
from blooms_learn.engine.coach.detail_sentences import details_told
from blooms_learn.engine.coach.fight import Fight, grown, haul, liberties
from blooms_learn.engine.coach.observing import eye_count
from blooms_learn.engine.coach.sentences import hint_for
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.coach.verdict import plainest_turn
from blooms_learn.engine.solver.goals import Best, Goal, Kill, Live, Save, Unlimited, check_goal
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError
from blooms_learn.language import joined, listed, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import Position, captured_mask, empty_mask, stones_to_win
from blooms_learn.rules.turn import Turn, turn_in_words

_AREA = 6  # spaces: enough to hide two stones in, and few enough to read out
_COUNT_LIBERTIES = tr("Count the liberties. A turn is two stones, so it can fill two.")


@dataclass(frozen=True)
class Hint:
    """Words, `spaces` to highlight, and (colour, space) `stones` to show."""

    text: str
    spaces: tuple[str, ...] = ()
    stones: tuple[tuple[str, str], ...] = ()


def hints(position: Position, goal: Goal, seconds: float = USUAL_SECONDS) -> tuple[Hint, Hint, Hint, Hint]:
    """The idea, the area, one stone and the answer. Raises `Undecided` if no answer is found in time."""
    check_goal(position, goal)
    fight, budget = Fight(position, goal, position.to_move), Budget(seconds)
    answer = plainest_turn(fight, budget)
    if answer is None:
        raise BloomsError(tr("no turn meets this goal, so there is no hint to give"))
    area = _area(fight, answer)
    # The stone that is harder to find: one away from the stones at stake, if there is one.
    colour, space = min(answer.stones, key=lambda stone: bool(fight.board.bit_of[stone[1]] & fight.halo))
    one_stone = tr(
        "Put {colour} on {space}. Does the turn need anything more?", colour=COLOUR_NAMES[colour], space=space
    )
    alone = tr("One stone is enough.") if len(answer.stones) == 1 else ""
    return (
        _first_hint(fight, answer, budget),
        Hint(tr("Look at {spaces}.", spaces=listed(area)), area),
        Hint(one_stone, (space,), ((colour, space),)),
        Hint(joined(" ", [tr("Play {turn}.", turn=turn_in_words(answer)), alone]), answer.spaces, answer.stones),
    )


def _first_hint(fight: Fight, answer: Turn, budget: Budget) -> Hint:
    if not isinstance(fight.goal, Best):
        return Hint(_idea(fight, answer, budget))
    if stake := stake_of(fight.position, [answer]):
        return Hint(hint_for(stake), stake.stones)
    return Hint(
        tr("Ask of each bloom whether it can be captured, and what it is worth. Then find the most urgent place.")
    )


def _idea(fight: Fight, answer: Turn, budget: Budget) -> str:
    after = fight.position.play(answer)
    if isinstance(fight.goal, Unlimited):
        return _idea_for_a_siege(fight, after, budget)
    if after.winner and fight.marks and not fight.marks & captured_mask(fight.position, after):
        return tr("Look at the score: winning the game meets any goal.")
    if isinstance(fight.goal, Live):
        return _idea_for_life(fight, answer, after)
    if isinstance(fight.goal, Save):
        return _idea_for_saving(fight, after)
    following = fight.after(answer)
    if isinstance(following, bool):
        if fight.goal.marked:
            return _COUNT_LIBERTIES
        if len(grown(fight.position, fight.prey, captured_mask(fight.position, after))) > 1:
            return tr("One turn can fence more than one bloom. Find those with one or two liberties.")
        return tr("Find the blooms with one or two liberties, and count their stones.")
    return _idea_for_a_hunt(fight, answer, following, budget)


def _idea_for_a_hunt(fight: Fight, answer: Turn, following: Fight, budget: Budget) -> str:
    before, after = fight.position, following.position
    if is_zugzwang(following, budget):
        return tr("Nobody may pass. Leave your opponent only turns that do harm.")
    if any(not after.liberties(space) for space in answer.spaces):
        return tr("A sacrifice: you may place a stone where its own bloom is fenced.")
    if haul(before, fight.player).bit_count() >= stones_to_win(before, fight.prey):
        return tr(
            "Your opponent threatens to reach {target} first. Attack in a way that also stops that.",
            target=before.target,
        )
    if is_race(following, budget):
        return tr("Look at the score: a threat to reach {target} has to be answered too.", target=before.target)
    # Stones that are fenced already do not count: any turn at all would capture them.
    if any(liberties(before, bloom) for bloom in grown(before, fight.prey, captured_mask(before, after))):
        if fight.goal.marked:
            return tr("Capture something else first.")
        return tr("Capture some stones now, and the rest later.")
    if len(answer.stones) == 1 and not _takes_a_second_stone(fight, answer, budget):
        return tr("A turn need not be two stones. Here a second one would do harm.")
    in_danger = [bloom for bloom in following.stakes if liberties(after, bloom).bit_count() <= 2]
    if len(in_danger) > 1:
        return tr("Threaten more than one bloom at once.")
    if not fight.goal.marked:
        return tr("Make a threat that is big enough, against stones that cannot get away.")
    if fight.board.mask(answer.spaces) & ~fight.halo:
        return tr("Not every stone of the answer touches the marked stones. Think about what they would do to escape.")
    return tr("Take liberties away, and ask where the marked stones would gain most by extending or joining.")


def _idea_for_a_siege(fight: Fight, after: Position, budget: Budget) -> str:
    position, goal = fight.position, fight.goal
    if fight.marks & empty_mask(after):
        return _COUNT_LIBERTIES
    if isinstance(goal, Kill) and LifeAndDeath(position, goal, budget).can_play_elsewhere(position):
        return tr("There is no threat to answer, so fill liberties. You may have to give up stones inside.")
    if captured_mask(position, after):
        return tr("Look for stones that are short of liberties. A capture changes the eyes.")
    if fight.prey != fight.player:
        return tr("Where would their owner play, to divide the room into eyes? Get there first.")
    if any(len(grown(fight.position, fight.player, bloom[0])) > 1 for bloom in grown(after, fight.player, fight.marks)):
        return tr("Blooms of one colour share their eyes once they are joined.")
    return tr("Where would your opponent play, to leave you one big eye? Get there first.")


def _idea_for_saving(fight: Fight, after: Position) -> str:
    before = fight.position
    if captured := captured_mask(before, after):
        if captured & fight.halo:
            return tr("One of the attackers is short of liberties too. Capturing it makes room.")
        return tr("Your opponent has weak stones too. Capture some.")
    now = [bloom for bloom in grown(after, fight.prey, fight.marks) if bloom not in fight.stakes]
    if any(len(grown(before, fight.prey, bloom[0])) > 1 for bloom in now):
        return tr("Blooms of one colour share their liberties once they are joined.")
    if now:
        return tr("Extend towards open space, to gain as many liberties as you can.")
    return tr("The marked stones need not grow. Think about what your opponent wants to play next.")


def _idea_for_life(fight: Fight, answer: Turn, after: Position) -> str:
    count = details_told([eye_count(fight, fight.poorest_in_eyes(fight.position), fight.position)])
    now = grown(after, fight.player, fight.marks)
    if any(len(grown(fight.position, fight.player, stones)) > 1 for stones, _, _ in now):
        idea = tr("Blooms of one colour share their eyes once they are joined.")
    elif fight.board.mask(answer.spaces) & ~sum(stones for stones, _, _ in now):
        idea = tr("Your other blooms can wall in an eye too, as long as they are alive themselves.")
    else:
        idea = tr("Look for the space that shuts in another, or divides a big one.")
    return joined(" ", [count, idea])


def _takes_a_second_stone(fight: Fight, answer: Turn, budget: Budget) -> bool:
    """Whether the lone stone of `answer` also works as part of some turn of two."""
    pairs = (turn for turn in fight.position.turns() if len(turn.stones) == 2 and answer.stones[0] in turn.stones)
    return any(succeeds(fight, turn, budget) for turn in pairs)


def _area(fight: Fight, answer: Turn) -> tuple[str, ...]:
    """The answer's spaces, hidden among the plausible ones nearest to them."""
    board, empty = fight.board, empty_mask(fight.position)
    near = board.mask(answer.spaces)
    rings = [near]
    for _ in range(3):
        near = board.spread(near)
        rings += [near & fight.area, near & empty]
    rings.append(empty)
    return board.names(sum(list(dict.fromkeys(space for ring in rings for space in bits(ring)))[:_AREA]))
