"""Reads an explanation as a learner would, and holds each thing that it says against the board."""

import re
from dataclasses import dataclass, replace

from blooms_learn import Capture, Live, Position, Turn, living_stones, solve
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.verdict import Verdict
from blooms_learn.engine.life.living import eyes_of
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.position import captured_stones
from tests.engine.known import goal_after

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PARTS = {
    "N": rf"(\d+|{'|'.join(WORDS)})",
    "SPACE": r"([a-z]\d+)",
    "SPACES": r"([a-z]\d+(?:(?:, | and )[a-z]\d+)*)",
    "TURN": r"((?:yellow|red|teal|black) [a-z]\d+(?: and (?:red|black) [a-z]\d+)?)",
    "BLOOM": r"(the (?:marked )?\w+ bloom(?: at [a-z]\d+)?)",
    "LIBERTIES": r"libert(?:y|ies)",
}
# What is said of the rules, or of the search's result, which other tests hold against the referee.
GENERAL = r"can fill (only )?two|so one is always|two turns left"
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

    def stone_of(self, name, position):
        """A stone of the bloom that `name` means in `position`. There must be exactly one such bloom."""
        marked, colour, space = re.fullmatch(r"the (marked )?(\w+) bloom(?: at (\w+))?", name).groups()
        spaces = [space] if space else self.goal.marked
        assert len({position.bloom(space) for space in spaces}) == 1
        assert COLOUR_NAMES[position.stones[spaces[0]]] == colour
        assert bool(marked) == (spaces[0] in self.goal.marked)
        return spaces[0]

    def still_needed(self, position):
        gained = position.score[self.player - 1] - self.start.score[self.player - 1]
        to_win = self.start.target - self.start.score[self.player - 1]
        return min(to_win, getattr(self.goal, "stones", None) or to_win) - gained


def check(start, goal, verdict):
    """The patterns of the claims that were made. Fails on a false one, and on a number or space that is in none."""
    story, text, made = Story(start, goal, verdict), verdict.why.lower(), set()
    reply_at = re.search("your opponent (answers|tries)|$", text).start()
    unread = text
    for pattern, is_true in CLAIMS.items():
        for match in re.finditer(pattern, text):
            # Each claim is about the board as it stands at that point of the telling.
            before, now = (story.tried, story.end) if match.end() > reply_at else (start, story.tried)
            assert is_true(story, before, now, *match.groups()), (match[0], start, goal, verdict)
            unread = unread[: match.start()] + " " * len(match[0]) + unread[match.end() :]
            made.add(pattern)
    unread = re.sub(GENERAL, "", unread)
    assert not re.search(rf"\d|\b({'|'.join(WORDS[1:])})\b", unread), (unread, verdict.why)
    return made


def claim(pattern):
    return lambda is_true: CLAIMS.setdefault(pattern.format(**PARTS), is_true)


def number(word):
    return WORDS.index(word) if word in WORDS else int(word)


def spaces(text):
    return set(re.findall(r"[a-z]\d+", text or ""))


def gain(position, turn):
    return len(captured_stones(position, position.play(turn)))


@claim("your opponent (?:answers|tries) {TURN}")
def the_reply(story, before, now, turn):
    return Turn.parse(turn) == story.verdict.reply


@claim("you threaten {TURN}")
def a_threat(story, before, now, turn):
    after = replace(story.tried, to_move=story.player).play(turn)
    return after.winner == story.player or living_stones(after, story.player) >= set(story.goal.marked)


@claim(r"(?:capturing|you capture) (your|the) (?:(\w+) stone|stones) at {SPACES}")
def stones_captured(story, before, now, whose, colour, where):
    captured = captured_stones(before, now)
    right_owner = all((owner(stone) == story.player) == (whose == "your") for stone in captured.values())
    return captured.keys() == spaces(where) and right_owner and colour in (None, COLOUR_NAMES[min(captured.values())])


@claim(r"(?:capturing|you capture) (?:your|the) \w+ bloom of {N} stones at {SPACE}")
def a_bloom_captured(story, before, now, count, space):
    return captured_stones(before, now).keys() == set(before.bloom(space)) and len(before.bloom(space)) == number(count)


@claim(r"(?:, capturing|you capture) {N} (?:of your )?stones?")
def a_number_captured(story, before, now, count):
    return len(captured_stones(before, now)) == number(count)


@claim("(?:you fence|and) {BLOOM}(?= and| *,| the marked|:)(?=.*: no liberty is left)")
def a_bloom_fenced(story, before, now, name):
    return story.stone_of(name, before) not in now.stones


@claim(r"and reaches (\d+) first")
def the_opponent_wins(story, before, now, target):
    return now.winner == 3 - story.player and now.target == int(target)


@claim(r"reach the target of (\d+)")
def the_player_wins(story, before, now, target):
    return now.winner == story.player and now.target == int(target)


@claim(r"threatens to reach (\d+) first")
def the_opponent_threatens_to_win(story, before, now, target):
    again = replace(now, to_move=3 - story.player)
    return any(again.play(turn).winner for turn in again.turns())


@claim(r"(?:reaching|stones? to reach) (\d+)")
def the_target(story, before, now, target):
    return now.target == int(target)


@claim(r"{BLOOM} (still has|now has|has|is down to) (?:only )?{N} {LIBERTIES}")
def a_count_of_liberties(story, before, now, name, verb, count):
    stone = story.stone_of(name, now if verb == "has" and story.verdict.reply else before)
    had, has = len(before.liberties(stone)), len(now.liberties(stone))
    trend = {"still has": has == had, "now has": has > had, "is down to": has < had, "has": True}[verb]
    return has == number(count) and trend


@claim("{BLOOM} is not fenced until you fill (?:{SPACES}|every liberty)")
def the_liberties_left(story, before, now, name, where):
    left = set(now.liberties(story.stone_of(name, before)))
    return spaces(where) == left if where else len(left) > 3


@claim("{BLOOM} is fenced")
def no_liberties(story, before, now, name):
    return not now.liberties(story.stone_of(name, now))


@claim("{BLOOM} extends (to|and has|but has) (?:only )?{N} {LIBERTIES}")
def an_extension(story, before, now, name, verb, count):
    stone = story.stone_of(name, before)
    has = len(now.liberties(stone))
    gained = verb != "to" or has > len(before.liberties(stone))
    return len(now.bloom(stone)) == len(before.bloom(stone)) + 1 and has == number(count) and gained


@claim("{BLOOM} joins the blooms? at {SPACES} (?:and|but) has (?:only )?{N} {LIBERTIES}")
def a_join(story, before, now, name, where, count):
    stone = story.stone_of(name, before)
    joined = all(space in before.stones and space not in before.bloom(stone) for space in spaces(where))
    return joined and spaces(where) <= set(now.bloom(stone)) and len(now.liberties(stone)) == number(count)


@claim("extending at {SPACE} would leave the bloom fenced")
def a_dead_end(story, before, now, space):
    mark = story.goal.marked[0]
    after = now.play(now.stones[mark] + space)
    return space in after.bloom(mark) and not after.liberties(mark)


@claim("can fill only two liberties|more liberties than the two that a turn can fill")
def out_of_reach(story, before, now):
    return all(len(now.liberties(mark)) > 2 for mark in story.goal.marked)


@claim("(?:you needed|you still need) {N} stones?")
def stones_needed(story, before, now, count):
    return number(count) == story.still_needed(now if story.verdict.reply else before)


@claim("your last turn can capture (?:nothing|at most {N} stones?)")
def the_biggest_haul(story, before, now, count):
    return max(gain(now, turn) for turn in now.turns()) == number(count or "no")


@claim("{BLOOM} has {N} eyes?(?:, at {SPACES})?")
def a_count_of_eyes(story, before, now, name, count, where):
    assert isinstance(story.goal, Live)
    stone = story.stone_of(name, before if now is not story.tried or not story.verdict.reply else now)
    eyes = eyes_of(now, stone)
    named = not where or all(len(spaces(where) & set(eye)) == 1 for eye in eyes)
    return len(eyes) == number(count) and named and (len(eyes) >= 3) == (stone in living_stones(now, story.player))


@claim("the eyes are at {SPACES}")
def the_eyes(story, before, now, where):
    eyes = eyes_of(now, story.goal.marked[0])
    return len(eyes) == len(spaces(where)) >= 3 and all(len(spaces(where) & set(eye)) == 1 for eye in eyes)


@claim("the space at {SPACE} is in no eye")
def a_false_eye(story, before, now, space):
    return any(all(space not in eye for eye in eyes_of(now, mark)) for mark in story.goal.marked)


@claim(r"your \w+ stone at {SPACE} lies inside an eye")
def a_stone_in_an_eye(story, before, now, space):
    in_an_eye = any(space in eye for mark in story.goal.marked for eye in eyes_of(now, mark))
    return in_an_eye and space in story.verdict.turn.spaces


@claim("would be safe by passing")
def a_zugzwang(story, before, now):
    return not solve(replace(now, to_move=story.player), goal_after(story.start, story.goal, [story.verdict.turn]))


@claim("your stone at {SPACE} (is fenced|stands where|spoils the rescue|mends the fence|keeps the bloom from)")
def what_a_stone_does(story, before, now, space, deed):
    liberties = {at for mark in story.goal.marked for at in before.liberties(mark)}
    marked = {at for mark in story.goal.marked for at in before.bloom(mark)}
    colours = {before.stones[at] for at in marked}
    beside = set(before.neighbours(space))
    kin = [at for at in beside - marked if before.stones.get(at) in colours]
    joined = [at for at in now.bloom(space) if at in before.stones]
    does = {
        "is fenced": not now.liberties(space),
        "stands where": space not in liberties and beside & liberties & set(now.empty),
        "spoils the rescue": any(liberties & set(now.liberties(at)) for at in kin),
        "mends the fence": any(len(before.liberties(at)) <= 2 < len(now.liberties(at)) for at in joined),
        "keeps the bloom from": space in liberties and kin,
    }
    return space in story.verdict.turn.spaces and does[deed]


@claim("if the bloom captures your stone at {SPACE}, you play there again")
def a_snapback(story, before, now, space):
    mark = story.goal.marked[0]
    after = now.play(now.stones[mark] + now.liberties(space)[0])
    return space in after.liberties(mark) and len(after.liberties(mark)) <= 2


@claim("the blooms at {SPACES} are in danger together")
def a_double_attack(story, before, now, where):
    weak = {now.bloom(space) for space in spaces(where) if len(now.liberties(space)) <= 2}
    return len(weak) == len(spaces(where)) > 1


@claim("a capture comes first, at {SPACE}")
def a_capture_first(story, before, now, space):
    return space in captured_stones(before, now)


@claim("your bloom at {SPACE} was trapped too")
def a_race(story, before, now, space):
    return solve(replace(before, to_move=3 - story.player, target=1000), Capture(space, 2))


@claim("(?:with|the vital point is|the vital points are) {SPACES}")
def the_stones_placed(story, before, now, where):
    return spaces(where) <= set(story.verdict.turn.spaces)


@claim("that leaves {BLOOM} to be captured")
def a_bloom_left(story, before, now, name):
    return len(now.liberties(story.stone_of(name, before))) <= 2


@claim(r"right spaces?, wrong colours?(?:: (\w+) had to join up at {SPACE})?")
def the_colours_swapped(story, before, now, colour, space):
    swapped = Turn.parse(str(story.verdict.turn).translate(str.maketrans("YRTK", "RYKT")))
    after = story.start.play(swapped)
    connects = not space or (len(after.bloom(space)) > 1 and COLOUR_NAMES[after.stones[space]] == colour)
    return swapped in solve(story.start, story.goal) and connects


@claim("{TURN} is (right alone|part of the answer)")
def a_right_stone(story, before, now, stone, how):
    answers, [stone] = solve(story.start, story.goal), Turn.parse(stone).stones
    is_right = Turn([stone]) in answers if how == "right alone" else any(stone in turn.stones for turn in answers)
    return stone in story.verdict.turn.stones and is_right


@claim("the space {SPACE} is part of the answer, but in your other colour")
def a_right_space(story, before, now, space):
    stones = {stone for turn in solve(story.start, story.goal) for stone in turn.stones if stone[1] == space}
    return space in story.verdict.turn.spaces and stones and stones.isdisjoint(story.verdict.turn.stones)


def spaces_named(start, goal, verdict):
    """What the reason for a wrong or a last try is about, going by its words alone; None if they leave a choice."""
    story, text = Story(start, goal, verdict), verdict.why.lower()
    before = story.tried if verdict.reply else start

    def bloom_that(does):
        found = re.search(f"{PARTS['BLOOM']} (?:{does})", text)
        return found and story.stone_of(found[1], before)

    ending = getattr(verdict.facts[0], "ending", None)
    if ending is Ending.TAKEN:
        return set(before.bloom(bloom_that("is fenced|has only")))
    if stone := bloom_that(r"has \w+ eye"):
        return {space for eye in eyes_of(story.end, stone) for space in eye}
    if "can fill only two eyes" in text:
        return {space for mark in goal.marked for eye in eyes_of(story.end, mark) for space in eye}
    if ending in (Ending.JOINS_UP, Ending.GROWS, Ending.TOO_MANY_LIBERTIES, Ending.HEMMED_IN):
        return set(verdict.facts[0].spaces)  # the liberties that the headline counts
    if stone := bloom_that("is |still has|now has|extends|joins"):
        return set(story.end.liberties(stone))
    if "can capture at most" in text:
        return None
    return set(captured_stones(before, story.end)) if story.end.winner or not verdict.reply else set()
