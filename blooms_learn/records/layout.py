"""Which stones make a turn, from the way that a list is laid out, and whether its numbers agree."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from blooms_learn.errors import BloomsError
from blooms_learn.language import tr
from blooms_learn.records.scanning import VARIATION, Number, Scanned, Stone, StrayWords
from blooms_learn.rules.colours import owner
from blooms_learn.rules.turn import COLOUR_WORDS, STONE

_Turn = list[Stone]
_DIVIDER = re.compile(r"[/|\\]")
_TIGHT = re.compile(r"[^\s;/|\\]*")
_LONE_STONE = re.compile(rf"\W++{STONE}\W++", re.IGNORECASE)


class WrittenGame(NamedTuple):
    """Its turns are not yet known to be legal. The rest is for reading its variations."""

    turns: list[tuple[int, str]]  # the line and the text of each
    remarks: list[tuple[StrayWords, int]]  # those with a bracket, and how many turns come before each
    countings: list["Counting"]  # all that its numbers agree with
    has_tight_pairs: bool


def written_game(found: Scanned, from_empty_board: bool) -> WrittenGame:
    if found.unreadable:
        found.unreadable[0].refuse()
    layout = _Layout.of(found.stones, from_empty_board)
    turns: list[_Turn] = []
    for stone in found.stones:
        if turns and layout.continues(turns[-1], stone):
            turns[-1].append(stone)
        else:
            turns.append([stone])
    starts = list(accumulate(map(len, turns), initial=0))
    _check_remarks(turns, starts, found.remarks, from_empty_board)
    countings = _checked_countings(turns)
    if not layout.numbered:
        _check_paragraphs(turns)
    return WrittenGame(
        [(turn[0].line, " ".join(stone.text for stone in turn)) for turn in turns],
        [(each, bisect_left(starts, each.stones)) for each in found.remarks if re.search(r"[(\[{]", each.text)],
        countings,
        any(_TIGHT.fullmatch(stone.gap) for turn in turns for stone in turn[1:]),
    )


@dataclass(frozen=True)
class _Layout:
    numbered: bool
    flowing: bool  # a line may hold several turns
    divided: bool  # slashes or bars stand between turns, and so not inside one
    opening: Stone | None  # the second stone of a game, whose gap is surely one between turns
    spaced: bool  # blanks stand between Abstract Play's turns, and so not inside one

    @staticmethod
    def of(stones: list[Stone], from_empty_board: bool) -> "_Layout":
        opening = stones[1] if from_empty_board and len(stones) > 1 else None
        pairs = [(one, other) for one, other in pairwise(stones) if other.colour and "\n" not in other.gap]
        opens_beside = bool(opening and "\n" not in opening.gap)
        between_turns = [
            other.gap
            for one, other in pairs
            if not other.number and (other is opening or {_player(one), _player(other)} == {1, 2})
        ]
        ends_a_line = opening and not opening.number and len(_DIVIDER.findall(opening.gap)) == 1  # a table has two
        divided = bool(ends_a_line) or any(map(_DIVIDER.search, between_turns))
        flowing = (
            opens_beside
            or divided
            or any(other.number for _, other in pairs)
            or any(count > 2 for count in Counter(stone.line for stone in stones if stone.colour).values())
        )
        has_tight_pair = any(other.gap and _TIGHT.fullmatch(other.gap) for _, other in pairs)
        spaced = opens_beside and not (stones[1].number or divided) and (has_tight_pair or bool(_player(stones[0])))
        return _Layout(any(stone.number for stone in stones), flowing, divided, opening, spaced)

    def continues(self, turn: _Turn, stone: Stone) -> bool:
        last = turn[-1]
        if stone.number or not (stone.colour and last.colour) or (self.divided and _DIVIDER.search(stone.gap)):
            return False
        shows_players = _player(last) and _player(stone)
        if "\n" in stone.gap:
            if len(turn) > 1 or last.colour == stone.colour or stone is self.opening:
                return False
            if shows_players:
                return _player(last) == _player(stone) and (self.numbered or self.flowing or self._dangles(stone))
            return self._wraps(stone)
        if shows_players:
            return _player(last) == _player(stone) or not self.flowing
        if not self.spaced or _TIGHT.fullmatch(stone.gap):
            return True
        if len(turn) == 1 and last.colour != stone.colour and self._dangles(stone):
            raise _one_turn_or_two(stone)
        return False

    def _wraps(self, stone: Stone) -> bool:
        """Whether a turn of Abstract Play's, whose colours do not show whose they are, runs on to this line."""
        if self.divided or (self.spaced and self._dangles(stone)):
            raise _one_turn_or_two(stone)
        return not self.spaced and (self._dangles(stone) or (self.numbered and self.flowing))

    def _dangles(self, stone: Stone) -> bool:
        """Whether a comma comes before it, in a list that does not put one between turns."""
        return self.opening is not None and "," in stone.gap and "," not in self.opening.gap


def _player(stone: Stone) -> int | None:
    return player_of(stone.colour)


def player_of(colour: str) -> int | None:
    """None for Abstract Play's 1 and 2, which either player may have."""
    return owner(COLOUR_WORDS[colour.lower()]) if colour.lower() in COLOUR_WORDS else None


def _one_turn_or_two(stone: Stone) -> BloomsError:
    return BloomsError(
        tr("{stone} may end a turn or start one: write a turn with no blank in it, as in 1e3,2c4", stone=stone.text),
        at=tr("line {line}", line=stone.line),
    )


def _check_remarks(turns: list[_Turn], starts: list[int], remarks: list[StrayWords], from_empty_board: bool) -> None:
    """A remark surely hides no stone if the turn before it is full and the next has a number, which is checked."""
    ending_at = dict(zip(starts, [[], *turns], strict=True))
    vouched_for = {
        starts[index]
        for index, turn in enumerate(turns)
        if turn[0].number and (index == 0 or len(turns[index - 1]) == 2 or (index == 1 and from_empty_board))
    }
    # With Abstract Play's colours, the loss of a line would give every later turn to the wrong player.
    unguarded = {starts[index] for index, turn in enumerate(turns) if index and not turn[0].number}
    lines = {stone.line for turn in turns for stone in turn}
    colours_alternate = any(_player(turn[0]) for turn in turns)
    for remark in remarks:
        is_stray_line = remark.line not in lines and remark.text[0] not in "([{#/;"
        may_shift = is_stray_line and remark.stones in unguarded and not colours_alternate
        before = ending_at.get(remark.stones)
        is_plain = remark.stones in vouched_for or (before is not None and _is_plainly_a_variation(remark.text, before))
        if may_shift or (remark.doubtful and not is_plain):
            remark.refuse()


def _is_plainly_a_variation(text: str, before: _Turn) -> bool:
    """In `Tc3 (Ke4)` the bracket may as well be the turn's second stone, and a brace may have been closed too late."""
    start = VARIATION.match(text)
    if not start or (text[0] == "{" and "\n" in start[0]):
        return False
    lone = _LONE_STONE.fullmatch(text)
    if not lone or len(before) != 1:
        return True
    one, other = before[0].colour, lone[1].lower()
    return player_of(one) != player_of(other) or COLOUR_WORDS.get(one, one) == COLOUR_WORDS.get(other, other)


class Counting(NamedTuple):
    """Each number stands for `length` turns, but the first may be `short` of that."""

    length: int
    short: int = 0

    def value(self, index: int) -> int:
        return (index + self.short) // self.length + 1

    def places(self, value: int) -> range:
        return range((value - 1) * self.length - self.short, value * self.length - self.short)

    def fits(self, number: Number, index: int) -> bool:
        starts = index == 0 or self.value(index) > self.value(index - 1)
        return number.value == self.value(index) and (starts or number.is_reply)


def _checked_countings(turns: list[_Turn]) -> list[Counting]:
    """They count turns, or rounds of two, or rows as long as the first."""
    numbers = {index: turn[0].number for index, turn in enumerate(turns) if turn[0].number}
    ways = [Counting(1), Counting(2), Counting(2, short=1), Counting(min(numbers.keys() - {0}, default=1))]
    # The first turn that each way of counting fails at. The way that lasts longest is the one that was meant.
    failures = {
        way: next((index for index, number in numbers.items() if not way.fits(number, index)), len(turns))
        for way in ways
    }
    way = max(failures, key=failures.__getitem__)
    if number := numbers.get(index := failures[way]):
        if number.value == 1 and index > 1:
            raise BloomsError(
                tr("the numbers start again, as if for a second game; a file holds one game"),
                at=tr("line {line}", line=number.line),
            )
        if way.length == 1:
            wrong = tr(
                "line {line} is numbered {number}, but it is turn {right}: "
                "a turn is missing or repeated, or the number is wrong"
            )
        else:
            wrong = tr(
                "line {line} is numbered {number}, but it is in round {right}: "
                "a turn is missing or repeated, or the number is wrong"
            )
        raise BloomsError(
            wrong.format(
                line=number.line, number=number.value, right=index + 1 if way.length == 1 else way.value(index)
            )
        )
    # No later number would show up a stone of the wrong player's colour in the last turn.
    if way.length == 1 and len(turns) > 2 and 1 in numbers and len(turns) - 1 not in numbers:
        stone = turns[-1][0]
        if stone.colour and "\n" not in stone.gap:
            raise BloomsError(
                tr("{stone} has the wrong colour, or its turn has no number", stone=stone.text),
                at=tr("line {line}", line=stone.line),
            )
    return [way for way, failure in failures.items() if failure == len(turns)]


def _check_paragraphs(turns: list[_Turn]) -> None:
    """With no numbers, only blank lines and titles can show where a second game starts."""
    starts = [index for index, turn in enumerate(turns) if index == 0 or turn[0].gap.count("\n") > 1]
    if len(starts) > 1 and all(
        end - start > 1 and len(turns[start]) == 1 and _player(turns[start][0]) != 2
        for start, end in pairwise([*starts, len(turns)])
    ):
        raise BloomsError(
            tr(
                "line {line} seems to start a second game; a file holds one game. "
                "If it is all one game, take out the gap above that line",
                line=turns[starts[1]][0].line,
            )
        )
