"""Holds each detail of a proven verdict against the board, by the rules alone."""

from dataclasses import dataclass, replace

from blooms_learn import Capture, Position, Turn, living_stones, solve
from blooms_learn.engine.coach.details import About
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.verdict import Verdict
from blooms_learn.engine.life.living import eyes_of
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.position import captured_stones
from tests.engine.known import goal_after

# What is said of the rules, or of the search's result, which other tests hold against the referee.
GENERAL = {About.TWO_EYES_A_TURN, About.THREE_EYES_NEEDED, About.TOO_SLOW, About.NOT_ENOUGH, About.CAN_HOLD_ON}
GENERAL |= {About.TIME_TO_CATCH, About.TIME_FOR_THE_REST, About.ENOUGH_ELSEWHERE, About.LADDER, About.ROOM_FOR_EYES}
GENERAL |= {About.YOU_HAVE_ANSWERS, About.THEY_HAVE_ANSWERS, About.NEVER_THREE_EYES}
CLAIMS = {}


@dataclass
class Story:
    start: Position
    goal: Goal
    verdict: Verdict

    def __post_init__(self):
        self.tried = self.start.play(self.verdict.turn)
        self.end = self.tried.play(self.verdict.reply) if self.verdict.reply else self.tried
        self.player = self.start.to_move

    def is_named_truly(self, name, position):
        marked = {position.bloom(space) for space in self.goal.marked}
        is_marked = position.bloom(name.space) in marked
        is_clear = not name.is_the_only_marked or len(marked) == 1
        return position.stones.get(name.space) == name.colour and name.is_marked == is_marked and is_clear

    def still_needed(self, position):
        gained = position.score[self.player - 1] - self.start.score[self.player - 1]
        to_win = self.start.target - self.start.score[self.player - 1]
        return min(to_win, getattr(self.goal, "stones", None) or to_win) - gained


def check(start, goal, verdict):
    """What the details were about. Each is of the board as it stands at that point of the telling."""
    story = Story(start, goal, verdict)
    before, now = start, story.tried
    for detail in verdict.details:
        if detail.about in (About.DEFENCE, About.REFUTATION):
            before, now = story.tried, story.end
        is_named = not detail.bloom or any(story.is_named_truly(detail.bloom, each) for each in (before, now))
        is_true = detail.about in GENERAL or CLAIMS[detail.about](story, before, now, detail)
        assert is_named and is_true, (detail, start, goal, verdict)
    return {detail.about for detail in verdict.details}


def claim(*abouts):
    return lambda is_true: CLAIMS.update(dict.fromkeys(abouts, is_true)) or is_true


def gain(position, turn):
    return len(captured_stones(position, position.play(turn)))


@claim(About.DEFENCE, About.REFUTATION)
def the_reply(story, before, now, detail):
    return detail.turn == story.verdict.reply and (detail.about is About.DEFENCE) == story.verdict.correct


@claim(About.THREAT)
def a_threat(story, before, now, detail):
    after = replace(story.tried, to_move=story.player).play(detail.turn)
    return after.winner == story.player or living_stones(after, story.player) >= set(story.goal.marked)


@claim(About.THEIR_CAPTURE, About.OWN_CAPTURE)
def stones_captured(story, before, now, detail):
    is_own = before.to_move == story.player
    return captured_stones(before, now).keys() == set(detail.spaces) and is_own == (detail.about is About.OWN_CAPTURE)


@claim(About.FENCED_BY_THE_TRY)
def a_bloom_fenced(story, before, now, detail):
    return detail.bloom.space not in now.stones


@claim(About.OWN_WIN, About.THEIR_WIN)
def a_win(story, before, now, detail):
    winner = story.player if detail.about is About.OWN_WIN else 3 - story.player
    return (now.winner, now.target) == (winner, detail.count)


@claim(About.THEIR_THREAT_TO_WIN)
def the_opponent_threatens_to_win(story, before, now, detail):
    again = replace(now, to_move=3 - story.player)
    return now.target == detail.count and any(again.play(turn).winner for turn in again.turns())


@claim(About.THEY_MUST_STOP_A_WIN, About.YOU_MUST_STOP_A_WIN)
def the_target(story, before, now, detail):
    return now.target == detail.count


_CHANGES = {  # whether it is true, given the liberties before and after, the stones gained, and the old ones among them
    About.FENCED: lambda had, has, gained, joined: not has,
    About.UNFILLED: lambda had, has, gained, joined: has,
    About.HAS: lambda had, has, gained, joined: True,
    About.HAS_ONLY: lambda had, has, gained, joined: 0 < has <= 2,
    About.LEFT_BEHIND: lambda had, has, gained, joined: has <= 2,
    About.STILL_HAS: lambda had, has, gained, joined: has == had,
    About.NOW_HAS: lambda had, has, gained, joined: has > had,
    About.DOWN_TO: lambda had, has, gained, joined: 0 < has < had,
    About.EXTENDS: lambda had, has, gained, joined: gained == 1,
    About.EXTENDS_IN_VAIN: lambda had, has, gained, joined: gained == 1 and has <= 2,
    About.JOINS: lambda had, has, gained, joined: joined,
    About.JOINS_IN_VAIN: lambda had, has, gained, joined: joined and has <= 2,
}


@claim(*_CHANGES)
def what_became_of_a_bloom(story, before, now, detail):
    stone = detail.bloom.space
    gained = set(now.bloom(stone)) - set(before.bloom(stone))
    figures = len(before.liberties(stone)), len(now.liberties(stone)), len(gained), len(gained & before.stones.keys())
    return set(detail.spaces) == set(now.liberties(stone)) and _CHANGES[detail.about](*figures)


@claim(About.DEAD_END_AT)
def a_dead_end(story, before, now, detail):
    mark, [space] = story.goal.marked[0], detail.spaces
    after = now.play(now.stones[mark] + space)
    return space in after.bloom(mark) and not after.liberties(mark)


@claim(About.OUT_OF_REACH, About.ALL_OUT_OF_REACH)
def out_of_reach(story, before, now, detail):
    return all(len(now.liberties(mark)) > 2 for mark in story.goal.marked)


@claim(About.NEEDED, About.NEEDED_TO_WIN, About.STILL_NEEDED)
def stones_needed(story, before, now, detail):
    return detail.count == story.still_needed(now if story.verdict.reply else before)


@claim(About.TURNS_LEFT)
def the_turns_left(story, before, now, detail):
    return detail.count == story.goal.turns - 1


@claim(About.BIGGEST_HAUL)
def the_biggest_haul(story, before, now, detail):
    return max(gain(now, turn) for turn in now.turns()) == detail.count


@claim(About.EYE_COUNT, About.THREE_EYES)
def the_eyes(story, before, now, detail):
    stone = detail.bloom.space if detail.bloom else story.goal.marked[0]
    eyes, is_alive = eyes_of(now, stone), stone in living_stones(now, 1) | living_stones(now, 2)
    is_each_named = len(eyes) == len(detail.spaces) and all(len(set(detail.spaces) & set(eye)) == 1 for eye in eyes)
    return is_each_named and (len(eyes) >= 3) == is_alive and (is_alive or detail.about is About.EYE_COUNT)


@claim(About.FALSE_EYE)
def a_false_eye(story, before, now, detail):
    return any(all(detail.spaces[0] not in eye for eye in eyes_of(now, mark)) for mark in story.goal.marked)


@claim(About.STONE_IN_AN_EYE)
def a_stone_in_an_eye(story, before, now, detail):
    [space] = detail.spaces
    in_an_eye = any(space in eye for mark in story.goal.marked for eye in eyes_of(now, mark))
    return in_an_eye and space in story.verdict.turn.spaces


@claim(About.ZUGZWANG)
def a_zugzwang(story, before, now, detail):
    return not solve(replace(now, to_move=story.player), goal_after(story.start, story.goal, [story.verdict.turn]))


@claim(About.THROW_IN, About.NET, About.SPOIL_THE_RESCUE, About.MEND, About.CUT)
def what_a_stone_does(story, before, now, detail):
    space = detail.spaces[0]
    liberties = {at for mark in story.goal.marked for at in before.liberties(mark)}
    marked = {at for mark in story.goal.marked for at in before.bloom(mark)}
    colours = {before.stones[at] for at in marked}
    beside = set(before.neighbours(space))
    kin = [at for at in beside - marked if before.stones.get(at) in colours]
    joined = [at for at in now.bloom(space) if at in before.stones]
    does = {
        About.THROW_IN: not now.liberties(space),
        About.NET: space not in liberties and beside & liberties & set(now.empty),
        About.SPOIL_THE_RESCUE: any(liberties & set(now.liberties(at)) for at in kin),
        About.MEND: any(len(before.liberties(at)) <= 2 < len(now.liberties(at)) for at in joined),
        About.CUT: space in liberties and kin,
    }
    return space in story.verdict.turn.spaces and does[detail.about]


@claim(About.SNAPBACK)
def a_snapback(story, before, now, detail):
    mark, space = story.goal.marked[0], detail.spaces[0]
    after = now.play(now.stones[mark] + now.liberties(space)[0])
    return space in after.liberties(mark) and len(after.liberties(mark)) <= 2


@claim(About.DOUBLE_ATTACK)
def a_double_attack(story, before, now, detail):
    weak = {now.bloom(space) for space in detail.spaces if len(now.liberties(space)) <= 2}
    return len(weak) == len(detail.spaces) > 1


@claim(About.CAPTURE_FIRST)
def a_capture_first(story, before, now, detail):
    return detail.spaces[0] in captured_stones(before, now)


@claim(About.CAPTURING_RACE)
def a_race(story, before, now, detail):
    return solve(replace(before, to_move=3 - story.player, target=1000), Capture(detail.spaces[0], 2))


@claim(About.DEAD_END, About.VITAL_POINT)
def the_stones_placed(story, before, now, detail):
    return set(detail.spaces) <= set(story.verdict.turn.spaces)


@claim(About.WRONG_COLOURS, About.HAD_TO_JOIN)
def the_colours_swapped(story, before, now, detail):
    swapped = Turn.parse(str(story.verdict.turn).translate(str.maketrans("YRTK", "RYKT")))
    joining, after = detail.turn.stones if detail.turn else (), story.start.play(swapped)
    connects = all(stone in swapped.stones and len(after.bloom(stone[1])) > 1 for stone in joining)
    return swapped in solve(story.start, story.goal) and connects


@claim(About.RIGHT_ALONE, About.RIGHT_STONE)
def a_right_stone(story, before, now, detail):
    answers, [stone] = solve(story.start, story.goal), detail.turn.stones
    in_some = any(stone in turn.stones for turn in answers)
    is_right = detail.turn in answers if detail.about is About.RIGHT_ALONE else in_some
    return is_right and stone in story.verdict.turn.stones


@claim(About.RIGHT_SPACE)
def a_right_space(story, before, now, detail):
    [space] = detail.spaces
    stones = {stone for turn in solve(story.start, story.goal) for stone in turn.stones if stone[1] == space}
    return space in story.verdict.turn.spaces and stones and stones.isdisjoint(story.verdict.turn.stones)


def spaces_named(start, goal, verdict):
    """What the reason for a wrong or a last try is about, going by its facts alone; None if they leave a choice."""
    story, details = Story(start, goal, verdict), {detail.about: detail for detail in verdict.details}
    before, ending = story.tried if verdict.reply else start, getattr(verdict.facts[0], "ending", None)
    counted = next((detail for about, detail in details.items() if about in _CHANGES), None)
    if ending is Ending.TAKEN:
        return set(before.bloom(counted.bloom.space))
    if About.EYE_COUNT in details:
        return {space for eye in eyes_of(story.end, details[About.EYE_COUNT].bloom.space) for space in eye}
    if About.TWO_EYES_A_TURN in details:
        return {space for mark in goal.marked for eye in eyes_of(story.end, mark) for space in eye}
    if ending in (Ending.JOINS_UP, Ending.GROWS, Ending.TOO_MANY_LIBERTIES, Ending.HEMMED_IN):
        return set(verdict.facts[0].spaces)  # the liberties that the headline counts
    if counted:
        return set(counted.spaces)
    if About.BIGGEST_HAUL in details:
        return None
    return set(captured_stones(before, story.end)) if story.end.winner or not verdict.reply else set()
