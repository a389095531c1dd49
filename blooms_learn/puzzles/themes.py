"""The ideas that puzzles teach. Each is a predicate that must hold for every answer, and a sentence."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.engine.solver.goals import Capture, Live, Save, Win
from blooms_learn.errors import BloomsError, nearest, quoted
from blooms_learn.puzzles.solved import Answer, Solved
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import stone_masks, stones_to_win
from blooms_learn.rules.turn import Turn

_BIG_EYE = range(3, 8)


@dataclass(frozen=True)
class Theme:
    """The `id` stands in files, links and saved progress, so it never changes."""

    id: str
    name: str
    sentence: str
    holds: Callable[[Solved, Answer], bool]

    def fits(self, solved: Solved) -> bool:
        return all(self.holds(solved, answer) for answer in solved.answers)


def _last_liberties(solved: Solved, answer: Answer) -> bool:
    return isinstance(solved.goal, Capture) and solved.goal.turns == 1


def _two_eyes(solved: Solved, answer: Answer) -> bool:
    walls = [solved.board.neighbours[space] for space in bits(answer.placed)]
    if len(walls) == 1 or any(wall & ~solved.enemy for wall in walls):
        return False
    blooms = (bloom for bloom in solved.blooms if bloom & answer.captured)
    return any(all(_is_mostly(wall, bloom) for wall in walls) for bloom in blooms)


def _escape(solved: Solved, answer: Answer) -> bool:
    extends = _marked_after(solved, answer) & answer.placed
    return isinstance(solved.goal, Save) and bool(extends) and not _join(solved, answer)


def _join(solved: Solved, answer: Answer) -> bool:
    joined = _marked_after(solved, answer) & ~(solved.marked | answer.placed)
    return isinstance(solved.goal, Save | Live) and bool(joined)


def _counter_attack(solved: Solved, answer: Answer) -> bool:
    return isinstance(solved.goal, Save) and bool(answer.captured)


def _dead_end(solved: Solved, answer: Answer) -> bool:
    on_liberties = (answer.placed & solved.liberties).bit_count() == 2
    plain = not (answer.captured or _throw_in(solved, answer) or _zugzwang(solved, answer))
    return solved.is_chase and len(solved.marked_blooms) == 1 and on_liberties and plain


def _net(solved: Solved, answer: Answer) -> bool:
    in_the_path = solved.board.spread(solved.liberties & ~answer.placed) & answer.placed & ~solved.liberties
    return solved.is_chase and bool(in_the_path) and not answer.captured


def _cut(solved: Solved, answer: Answer) -> bool:
    same_colour = sum(stones for stones in stone_masks(solved.position) if stones & solved.marked)
    links = solved.liberties & solved.board.spread(same_colour & ~solved.marked)
    return solved.is_chase and bool(answer.placed & links)


def _throw_in(solved: Solved, answer: Answer) -> bool:
    return solved.goal.turns > 1 and bool(answer.weak(liberties=0))


def _sacrifice(solved: Solved, answer: Answer) -> bool:
    return solved.is_chase and bool(solved.board.mask(answer.weak(liberties=1)) & solved.liberties)


def _double_attack(solved: Solved, answer: Answer) -> bool:
    defender = answer.after.to_move
    threatened = stones_in_danger(answer.after, defender) - stones_in_danger(solved.position, defender)
    if solved.marked:
        threatened &= set(solved.board.names(solved.marked))
    return solved.goal.turns > 1 and len({answer.after.bloom(space) for space in threatened}) > 1


def _capture_first(solved: Solved, answer: Answer) -> bool:
    return solved.is_chase and bool(answer.captured) and not answer.captured & solved.marked


def _right_colour(solved: Solved, answer: Answer) -> bool:
    if not solved.is_chase or len(answer.turn.stones) == 1:
        return False
    (first, here), (second, there) = answer.turn.stones
    joins = any(len(answer.after.bloom(space)) > 1 for space in (here, there))
    return joins and Turn([(first, there), (second, here)]) not in solved.solutions


def _one_stone(solved: Solved, answer: Answer) -> bool:
    return all(len(turn.stones) == 1 for turn in solved.solutions)


def _zugzwang(solved: Solved, answer: Answer) -> bool:
    """The answer threatens nothing, so the capture can only come from the defender's own turn."""
    prey = solved.board.mask(stones_in_danger(answer.after, answer.after.to_move)) | answer.captured
    enough = stones_to_win(solved.position, solved.position.to_move)
    if isinstance(solved.goal, Capture) and solved.goal.stones:
        enough = min(enough, solved.goal.stones)
    threatens = prey & solved.marked or prey.bit_count() >= enough
    return isinstance(solved.goal, Capture | Win) and solved.goal.turns == 2 and not threatens


def _in_the_way(solved: Solved, answer: Answer) -> bool:
    """The defender's other colour makes at least half of the fence."""
    fence = solved.board.around(solved.marked) & ~solved.empty
    own = (fence & solved.enemy).bit_count()
    return isinstance(solved.goal, Capture) and own >= 2 and 2 * own >= fence.bit_count()


def _third_eye(solved: Solved, answer: Answer) -> bool:
    return isinstance(solved.goal, Live)


def _vital_point(solved: Solved, answer: Answer) -> bool:
    """A stone goes into a space of three to seven, walled in by the marked bloom and its owner's other stones."""
    if isinstance(solved.goal, Live):
        walls, stones = solved.own, answer.placed & _marked_after(solved, answer)
    else:
        walls, stones = solved.enemy, answer.placed & solved.liberties
    regions = solved.board.groups(solved.board.everywhere ^ walls)
    return (solved.is_chase or isinstance(solved.goal, Live)) and any(
        region.bit_count() in _BIG_EYE and _is_mostly(solved.board.around(region), solved.marked)
        for region in regions
        if region & stones
    )


def _race(solved: Solved, answer: Answer) -> bool:
    return isinstance(solved.goal, Win)


def _is_mostly(spaces: int, part: int) -> bool:
    return 2 * (spaces & part).bit_count() > spaces.bit_count()


def _marked_after(solved: Solved, answer: Answer) -> int:
    """What the marked blooms have grown into."""
    return solved.board.mask(space for mark in solved.goal.marked for space in answer.after.bloom(mark))


# fmt: off
THEMES = {theme.id: theme for theme in (
    Theme("last-liberties", "Last liberties",
          "A turn is two stones, so a bloom with only two liberties can be captured at once.", _last_liberties),
    Theme("two-eyes", "Two eyes are too few",
          "Put a stone in each eye in the same turn, and the bloom goes before your stones can.", _two_eyes),
    Theme("escape", "Escape",
          "Extend a bloom where there is room: it needs three liberties to last a turn.", _escape),
    Theme("join", "Join up",
          "Two blooms of one colour that join share all their liberties and eyes.", _join),
    Theme("counter-attack", "Counter-attack",
          "Capture an attacker, and the spaces that it leaves become your liberties.", _counter_attack),
    Theme("dead-end", "Dead end",
          "Take the liberties that lead somewhere, and leave the bloom only those that do not.", _dead_end),
    Theme("net", "Net",
          "A stone need not touch a bloom to trap it: put it where the bloom wants to run.", _net),
    Theme("cut", "Cut",
          "Take the space where a bloom could join another of its colour.", _cut),
    Theme("throw-in", "Throw-in",
          "You may fence your own stone. It takes away a space, and stays until your opponent has played.", _throw_in),
    Theme("sacrifice", "Sacrifice",
          "Offer a stone that is easy to capture, when taking it will not save the bloom that you want.", _sacrifice),
    Theme("double-attack", "Double attack",
          "Threaten two blooms at once, so that one turn cannot save both.", _double_attack),
    Theme("capture-first", "Capture first",
          "Sometimes another bloom has to go before the one that you want can be trapped.", _capture_first),
    Theme("right-colour", "The right colour",
          "The two spaces are only half the answer: put each colour where it joins a strong bloom.", _right_colour),
    Theme("in-the-way", "Colours in each other's way",
          "A player's other colour takes away liberties just as an enemy stone does.", _in_the_way),
    Theme("third-eye", "The third eye",
          "One turn can close two eyes but never three, so a bloom with three is safe.", _third_eye),
    Theme("vital-point", "The vital point",
          "In a big eye, one space often decides how many eyes it makes. Get there first.", _vital_point),
    Theme("one-stone", "One stone only",
          "You need not place two stones, and on a crowded board a second can do harm.", _one_stone),
    Theme("zugzwang", "Nobody may pass",
          "When every turn would harm your opponent, just leave them to play. This is called zugzwang.", _zugzwang),
    Theme("race", "Race to the target",
          "Near the target, count first: the only captures that matter are those that get there.", _race),
)}
# fmt: on


def themes_of(solved: Solved) -> tuple[str, ...]:
    return tuple(theme.id for theme in THEMES.values() if theme.fits(solved))


def theme_named(name: str) -> Theme:
    """The theme with this id or name, however it is capitalised or hyphenated."""
    if theme := THEMES.get(name) or _BY_LETTERS.get(_letters(name)):
        return theme
    raise BloomsError(f"unknown theme {quoted(name.strip())}; {nearest(name.strip(), THEMES)}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_BY_LETTERS = {_letters(name): theme for theme in THEMES.values() for name in (theme.id, theme.name)}
