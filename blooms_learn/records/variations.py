"""Variations in brackets, as people type them. One that cannot be played is reported, and never spoils the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import Text, tr
from blooms_learn.records.layout import WrittenGame, player_of
from blooms_learn.records.replay import LONGEST_GAME, GameRecord
from blooms_learn.records.scanning import CLOSERS, VARIATION, StrayWords, pattern
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, stone_masks
from blooms_learn.rules.turn import COLOUR_WORDS, STONE, Turn

_MOST_TOKENS = 200_000
_SPACE = r"[^\W\d]{1,3}[0-9]{1,2}\b"  # with no colour, or a mistyped one
_SHORT_WORDS = "bad|be|big|but|by|the|to|too|try|two|yes|yet|you"  # which begin as a stone does
_TOKENS = {
    "stone": STONE,
    "comment": r"(?:#(?![0-9])|//)[^\n()\[\]{}]*+",
    "mark": r"(?:[+x]|[0-9]++[-\u2013/.])[0-9]++(?![\w.])|(?:and|with|x|turn|move)\b",
    "number": rf"(?:\([0-9]{{1,6}}\)|[0-9]{{1,6}}+)(?=\)?[^\w()\[\]{{}}]*+(?:{STONE}|{_SPACE})|\.[. ]*+\w)",
    "opener": r"[(\[{]",
    "closer": r"[)\]}]",
    "choice": r"or\b|;",
    "space": _SPACE,
    "word": r"[^\W_]++",
}
_TOKEN = pattern("|".join(f"(?P<{kind}>{source})" for kind, source in _TOKENS.items()))
_STONE = pattern(STONE)
_LIKE_A_STONE = pattern(
    rf"[^\W\d]++[0-9]\w*|(?!(?:{_SHORT_WORDS})\Z)(?:{'|'.join(COLOUR_WORDS)})\w{{0,2}}|[12][^\W\d]{{1,2}}"
)
_SPACE_NEXT = pattern(rf"[ \t]++{_SPACE}")


class _TooMany(Exception):
    pass


@dataclass
class _Node:
    position: Position
    after: dict[Turn, "_Node"] = field(default_factory=dict)


@dataclass
class _Typed:
    """One turn. It `may_branch` if it comes first in its bracket, or after an "or"."""

    stones: list[re.Match[str]]
    number: int | None
    may_branch: bool

    @property
    def text(self) -> str:
        return " ".join(stone[0] for stone in self.stones)


@dataclass
class _Bracket:
    """`line` leads from the start of the game, and the text has come as far as its turn `reached`."""

    closer: str
    start: int  # in its remark's text
    line: list[_Node]
    reached: int
    is_variation: bool = False
    is_reported: bool = False  # whether nothing more in it is worth a word
    is_broken: bool = False  # if so, what it holds has nothing to follow from
    typed: _Typed | None = None
    number: int | None = None
    may_branch: bool = True


def with_variations(record: GameRecord, written: WrittenGame) -> GameRecord:
    if not written.remarks:
        return record
    reader = _Reader(record.game, written)
    try:
        for remark, turns_before in written.remarks:
            reader.read(remark, turns_before)
    except _TooMany:
        reader.left_out.insert(
            0, tr("Line {line}: there are too many variations, so the rest are left out.", line=remark.line)
        )
    tree = tuple(_flat(reader.main[0]))
    has_variations = len(tree) > len(record.game.turns)
    return GameRecord(record.game, record.players, tree if has_variations else (), tuple(reader.left_out))


class _Reader:
    def __init__(self, game: Game, written: WrittenGame) -> None:
        self.main = [_Node(position) for position in game.positions]
        for number, turn in enumerate(game.turns):
            self.main[number].after[turn] = self.main[number + 1]
        self.countings, self.left_out = written.countings, list[str]()
        self.has_tight_pairs = written.has_tight_pairs
        self.tokens = self.turns = 0

    def read(self, remark: StrayWords, turns_before: int) -> None:
        self.remark, at = remark, 0
        brackets = [_Bracket("", 0, self.main, min(turns_before, len(self.main) - 1), is_reported=True)]
        while token := _TOKEN.search(remark.text, at):
            self.tokens, at = self.tokens + 1, token.end()
            if self.tokens > _MOST_TOKENS:
                raise _TooMany
            if token.lastgroup == "comment" and len(brackets) == 1:
                return
            if token.lastgroup == "opener":
                at = self._open(brackets, token)
            elif token[0] == brackets[-1].closer:
                self._end_turn(brackets.pop())
            elif brackets[-1].is_variation:
                self._take(brackets[-1], token)
            elif not brackets[-1].is_reported:
                self._pass_over(brackets[-1], token)
        self._end_turn(brackets[-1])

    def _open(self, brackets: list[_Bracket], opener: re.Match[str]) -> int:
        """Says where to read on, which is after any words that lead up to a variation."""
        outer = brackets[-1]
        self._end_turn(outer)
        start = None if outer.is_broken else VARIATION.match(self.remark.text, opener.start())
        closer, is_lost = CLOSERS[opener[0]], outer.is_broken
        brackets.append(_Bracket(closer, opener.start(), outer.line, outer.reached, bool(start), is_lost, is_lost))
        return (start or opener).end()

    def _pass_over(self, bracket: _Bracket, token: re.Match[str]) -> None:
        """A remark may have been meant as a variation. As in chess, one in braces is free to name stones."""
        kind, is_first, bracket.may_branch = token.lastgroup, bracket.may_branch, False
        if kind == "number" or (bracket.closer != "}" and (kind == "stone" or (kind == "space" and is_first))):
            bracket.is_reported = True
            text, closer, _ = token.string[bracket.start : bracket.start + 100].partition(bracket.closer)
            told = tr(
                "Line {line}: {text} is read as a remark, since it does not start with a turn.",
                text=quoted(text + closer),
            )
            self._report(bracket.start, told)

    def _take(self, bracket: _Bracket, token: re.Match[str]) -> None:
        kind, typed = token.lastgroup, bracket.typed
        if kind == "stone" and (stone := _STONE.match(token.string, token.start())):
            if typed and self._is_second_stone(bracket, typed, stone):
                typed.stones.append(stone)
            else:
                self._end_turn(bracket)
                bracket.typed = _Typed([stone], bracket.number, bracket.may_branch) if bracket.is_variation else None
                bracket.number, bracket.may_branch = None, False
        elif _is_mistyped(bracket, token):
            if typed and len(typed.stones) > 1:
                self._end_turn(bracket)
            if not bracket.is_broken:
                self._break(bracket, token.start(), token[0], tr("it is not a stone, such as Te3"))
        elif kind not in ("mark", "comment", "closer"):
            self._end_turn(bracket)
            bracket.may_branch |= kind == "choice"
            bracket.number = int(token[0].strip("()")) if kind == "number" else None

    def _is_second_stone(self, bracket: _Bracket, typed: _Typed, stone: re.Match[str]) -> bool:
        first = typed.stones[0]
        if len(typed.stones) > 1:
            return False
        if (player := player_of(first[1])) and player_of(stone[1]):
            return player == player_of(stone[1])
        # Abstract Play's colours do not show whose they are.
        is_apart = self.has_tight_pairs and typed.number is None and stone.string[first.end() : stone.start()].isspace()
        is_opening = not any(stone_masks(bracket.line[self._fork(bracket, typed) or 0].position))
        return first[1] != stone[1] and not (is_apart or is_opening)

    def _end_turn(self, bracket: _Bracket) -> None:
        typed, bracket.typed = bracket.typed, None
        if not typed:
            return
        self._count()
        try:
            if (fork := self._fork(bracket, typed)) is None:
                raise BloomsError(
                    tr("it is the other player's turn")
                    if typed.number is None
                    else tr("it cannot be turn {number}", number=typed.number)
                )
            before = bracket.line[fork]
            turn = Turn.parse(typed.text, before.position.to_move)
            node = before.after.setdefault(turn, _Node(before.position.play(turn)))
        except BloomsError as refusal:
            self._break(bracket, typed.stones[0].start(), typed.text, str(refusal))
        else:
            bracket.line, bracket.reached = [*bracket.line[: fork + 1], node], fork + 1

    def _fork(self, bracket: _Bracket, typed: _Typed) -> int | None:
        """How many of the line's turns come before this one. Its number and its colour must both agree."""
        last = bracket.reached
        places = [last - 1, last] if typed.may_branch else [last]
        if typed.number is not None:
            named = [place for way in self.countings for place in way.places(typed.number)]
            places = [place for place in places if place in named] + named
        player = player_of(typed.stones[0][1])
        line = bracket.line
        return next((at for at in places if 0 <= at < len(line) and player in (None, line[at].position.to_move)), None)

    def _break(self, bracket: _Bracket, at: int, text: str, cause: str) -> None:
        bracket.is_variation, bracket.is_broken, bracket.is_reported, bracket.typed = False, True, True, None
        self._report(
            at, tr("Line {line}: a variation is left out from {text} on: {cause}.", text=quoted(text), cause=cause)
        )

    def _count(self) -> None:
        self.turns += 1
        if self.turns > LONGEST_GAME:
            raise _TooMany

    def _report(self, at: int, told: Text) -> None:
        self._count()
        line = self.remark.line + self.remark.text.count("\n", 0, at)
        self.left_out.append(told.format(line=line))


def _is_mistyped(bracket: _Bracket, token: re.Match[str]) -> bool:
    """Whether a stone was meant here. Words about the variation may name a space too, as in "Tc2 saves e4"."""
    word = token[0].lower()
    if token.lastgroup not in ("space", "word"):
        return False
    if bracket.number is not None or (bracket.typed and _LIKE_A_STONE.fullmatch(word)):
        return True
    if token.lastgroup == "space":
        return word[1].isalpha()
    one_slip = (len(word) - 1) / len(word)
    is_before_a_space = _SPACE_NEXT.match(token.string, token.end())
    return bool(is_before_a_space and get_close_matches(word, COLOUR_NAMES.values(), cutoff=one_slip))


def _flat(start: _Node) -> Iterator[TreeTurn]:
    waiting = [(1, *each) for each in reversed(start.after.items())]
    while waiting:
        number, turn, node = waiting.pop()
        yield TreeTurn(number, turn, node.position)
        waiting += [(number + 1, *each) for each in reversed(node.after.items())]
