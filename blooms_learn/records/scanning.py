"""The text of a game, sorted into header values, stones and remarks. Which stones make a turn is left to `layout`."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.syntax import PLAIN_I
from blooms_learn.language import figure, tr
from blooms_learn.records.replay import CONCESSIONS, ENDINGS, LOSES_ON_TIME, check_length
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.turn import COLOUR_WORDS, DASHES, STONE

QUOTES = "\"'\u201c\u201d\u2018\u2019"
RESULT = (
    rf"(player[ \t]*[12]|{'|'.join(COLOUR_NAMES.values())})[ \t]+(wins|won|{LOSES_ON_TIME}|{'|'.join(CONCESSIONS)})"
)

_MOST_LINES = 50_000
_MOST_TOKENS = 300_000
_SETTINGS = ("format", "turns", "side", "target", "board", "to_move", "score", "result")
_NOTES = ("game", "title", "date", "event", "player_1", "player_2")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


_LETTER = r"[^\W\d_]"
_DIGITS = r"[0-9]{1,6}+"
_LAST = r"(?=[^\w\n#(\[{]*+(?:$|[#(\[{]))"
_ENDING = rf"(?:{'|'.join(ENDINGS)}){_LAST}"
_BEFORE_TURN = rf"(?=[^\w\n]*+(?:$|{STONE}|{_ENDING}))"
_BARE_TURN = rf"(?:{STONE}[ \t,+&{DASHES}]*+)++(?!{_LETTER})"
# The first that fits is taken. So a bare 1 or 2 before the name of a space is Abstract Play's colour, not a number.
_TOKENS = {
    "line_end": r"\n",
    "stone": STONE,
    "ending": _ENDING,
    "result": RESULT + _LAST,
    "comment": r"#.*|^//.*",
    "aside": r"//.*",
    "mark": r"```\w*|(?:[+x]|[0-9]++[-\u2013/.:](?:[0-9]++[-/.:])?)[0-9]++(?![\w.)])|(?:and|then|x)\b"
    rf"|(?:moves|turns|player[ \t]*[12])[ \t]*:(?=[ \t]*+(?:{STONE}|1\b))",
    "number": rf"\({_DIGITS}\)|\[{_DIGITS}\]|{_DIGITS}(?:[ \t]*+[.)]|{_BEFORE_TURN})"
    rf"|(?:(?:turn|move|no|nr|t)\.?[ \t]*+#?|{_LETTER}{{3,12}} (?=[0-9]++:[ \t]*+{STONE})){_DIGITS}{_BEFORE_TURN}",
    "bracket": r"[(\[{]",
    "gap": r"(?!^;[ \t]*[0-9]+\.|^\?++$)(?:[^\w\n#(\[{~+/`]++|[_+/`])",
    "words": r".+",
}
_TOKEN = pattern("|".join(f"(?P<{kind}>{source})" for kind, source in _TOKENS.items()))
_SHORT_HEADER = pattern(
    r"(?:board[ \t]+)?(format|side|size|target)[ \t:=,;]++([0-9]++)"
    r"(?=[ \t,;]*+(?:$|[#({]|//|side|size|target)|[ \t]*;[ \t]*[a-z])"
)
_HEADER = pattern(r"([a-z][a-z \t_-]{2,30}[12]?)[ \t]*+[:=](.*)")
_BOARD_ROWS = pattern(rf"(?:\n(?!//)[yrtkb./ \t\u2026\u00b7\u2022{QUOTES}]*+(?:#.*)?$|\n//.*|\n[ \t]*```\w*$)*+")
_ANY_STONE = pattern(rf"(?<!{_LETTER}){STONE}")
_LIKE_A_SPACE = pattern(rf"{_LETTER}[0-9]")
# It starts with the name of a space, or with a mistyped stone, or it has a concession or a stone anywhere.
_LIKE_A_TURN = pattern(
    rf"\A\w{{1,3}}(?<={_LETTER})[0-9]"
    rf"|\A(?:(?:{'|'.join(COLOUR_WORDS)})\W*+[a-z]?|[12]\W*+[a-z])\W*+(?:[0-9]|[lio]?\W*+\Z)"
    rf"|\b(?:pass|passes|gives up|{'|'.join(CONCESSIONS)})\b|{_ANY_STONE.pattern}"
)
_ONLY_A_TURN = pattern(rf"^[^\w\n]*+(?:{_DIGITS}[.):]++[ \t]*+)?{_BARE_TURN}")
_HASH_NUMBER = pattern(rf"#{_DIGITS}:?[ \t]++{_BARE_TURN}")
_FIRST_HASH_NUMBER = pattern(rf"^[^\w\n#]*+#([ \t]*+){_DIGITS}\W*+{STONE}")
_NUMBERED_STONE = rf"\b{_DIGITS}(?:[.):\u2026][.\u2026\s]*+|\s++){STONE}"
_LEADING_WORDS = (
    "after|also|alt|alternative|alternatively|and|best|better|but|compare|if|instead|is|line|maybe|move|much|not|or|"
    "perhaps|play|possible|probably|stronger|then|try|turn|var|variation|was|why|worse|would be"
)
_MARKS = r"[^\w()\[\]{}]*+"
# As far as its first turn. Other words may lead up to one that has a number, unless they name a space and so may hide a
# turn. "(threatens Yb3)" is only a remark.
VARIATION = pattern(
    rf"[(\[{{]{_MARKS}(?=(?:(?:\({_DIGITS}\)|{_DIGITS}\)?){_MARKS})?{STONE})"
    rf"|[(\[](?:{_MARKS}(?:{_LEADING_WORDS})\b){{1,6}}+{_MARKS}(?={STONE})"
    rf"|[(\[{{](?:(?!{_LETTER}[0-9]|{STONE}|{_DIGITS}\.)[^()\[\]{{}}]){{0,200}}?(?={_NUMBERED_STONE})"
)
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
_BLANK_TO_THE_END = re.compile(r"[ \t]*+\n")
_DEEPEST_IN_WORDS = 10
_PLAYERS_LABEL = pattern(rf"^[ \t]*player[ \t]*[12][ \t]*:(?=[ \t]*+{_BARE_TURN})")


class Number(NamedTuple):
    """`is_reply` if dots follow, as they do in chess before the second half of a round."""

    value: int
    line: int
    is_reply: bool


class Stone(NamedTuple):
    """Or a word such as `resign`, which has no `colour`. `gap` is the punctuation since the stone before."""

    text: str
    colour: str
    line: int
    gap: str
    number: Number | None


class StrayWords(NamedTuple):
    """It comes after the first `stones` stones. If `doubtful`, it may have been meant as a turn."""

    text: str
    line: int
    stones: int
    doubtful: bool

    def refuse(self) -> NoReturn:
        raise BloomsError(
            tr(
                "{text} is not a turn, and not plainly a remark: write a turn like Te3 Kc4, and a remark after '# '",
                text=quoted(self.text.strip()),
            ),
            at=tr("line {line}", line=self.line),
        )


@dataclass
class Scanned:
    header: dict[str, str] = field(default_factory=dict)
    stones: list[Stone] = field(default_factory=list)
    remarks: list[StrayWords] = field(default_factory=list)
    unreadable: list[StrayWords] = field(default_factory=list)  # words where only a stone can stand


def scan(written: str) -> Scanned:
    if written.count("\n") > _MOST_LINES:
        raise BloomsError(tr("the file is longer than the limit of {most} lines", most=figure(_MOST_LINES)))
    # Letter for letter, so that a place in one text is the same place in the other.
    plain = {ord(each): form for each in set(written) if len(form := unicodedata.normalize("NFKC", each)) == 1}
    text = written.translate(plain | PLAIN_I)
    if len(_PLAYERS_LABEL.findall(text)) > 1 and not re.search(r"(?m)^turns: [0-9]", text):
        text = _PLAYERS_LABEL.sub(lambda label: " " * len(label[0]), text)
    found = _Scanner(text, written).run()
    if _hashes_are_numbers(text, found.stones):
        return _Scanner(re.sub(r"(?m)#(?=[0-9])|^#(?=[ \t]*+[0-9])", " ", text), written).run()
    return found


def _hashes_are_numbers(text: str, stones: list[Stone]) -> bool:
    """`#1 Yd4` is a turn if the list starts so and has no other numbers. Elsewhere a hash starts a comment."""
    first = _FIRST_HASH_NUMBER.search(text)
    if not first or any(stone.number for stone in stones):
        return False
    return not stones or (not first[1] and text.count("\n", 0, first.start()) < stones[0].line)


class _Scanner:
    def __init__(self, text: str, written: str) -> None:
        self.text, self.written, self.found = text, written, Scanned()
        self.at, self.line, self.gap = 0, 1, ""
        self.line_of_no_header = 0  # looking again at each word of a long line would take quadratic time
        self.number: Number | None = None

    def run(self) -> Scanned:
        for _ in range(_MOST_TOKENS):
            if not (token := _TOKEN.match(self.text, self.at)):
                return self.found
            end = self._header_entry() or self._take(token)
            self.line += self.text.count("\n", self.at, end)
            self.at = end
        raise BloomsError(tr("the file is longer than the limit of {most} words and marks", most=figure(_MOST_TOKENS)))

    @property
    def _after_stone(self) -> bool:
        return bool(self.found.stones) and self.found.stones[-1].line == self.line

    @property
    def _after_number(self) -> bool:
        return self.number is not None and self.number.line == self.line

    def _take(self, token: re.Match[str]) -> int:
        """Note the token, and say where it ends."""
        text, stones = token[0], self.found.stones
        match token.lastgroup:
            case "stone" | "ending":
                stone = _ANY_STONE.match(text)
                number = self.number if stones or self._after_number else None  # not a year above the turns
                stones.append(Stone(text, stone[1].lower() if stone else "", self.line, self.gap, number))
                self.gap, self.number = "", None
                check_length(len(stones) // 2)
            case "number":
                dots = re.match(
                    r"[. ]*(\.\.|\u2026)", self.text[token.end() - 1 : token.end() + 5].lstrip("0123456789")
                )
                self.number = Number(int(re.sub(r"[^0-9]", "", text)), self.line, bool(dots))
            case "result":
                self._set("result", text)
            case "comment" if _HASH_NUMBER.match(text):
                self._remark(text, doubtful=True)
            case "aside":
                self._remark(text, doubtful=self._after_stone and bool(_ONLY_A_TURN.search(text)))
            case "bracket":
                return self._bracket()
            case "words":
                self._words(text)
            case "gap" | "line_end":
                self.gap = (self.gap + text)[-200:]
        if token.lastgroup in ("comment", "aside") and not self._after_stone:
            self.gap = self.gap.removesuffix("\n")  # a line of comment is not a blank line
        return token.end()

    def _remark(self, text: str, doubtful: bool) -> None:
        self.found.remarks.append(StrayWords(text, self.line, len(self.found.stones), doubtful))

    def _words(self, text: str) -> None:
        """A line of their own, or the rest of one after a dash or a semicolon. `Yb2 was better` is neither."""
        bare = text
        for _ in range(_DEEPEST_IN_WORDS):
            bare = _BRACKETED.sub("", bare)
        bare = re.sub(r"(?:#|//).*", "", bare).strip()
        introduced = self._after_stone and not self._after_number and re.search(f"[;%{DASHES}]", self.gap)
        if self.found.stones and not introduced and (self._after_stone or self._after_number):
            self.found.unreadable.append(StrayWords(text, self.line, len(self.found.stones), doubtful=True))
        self._remark(text, bool(_LIKE_A_TURN.search(bare) or (not introduced and _LIKE_A_SPACE.search(bare))))
        if self._after_number:
            self.number = None

    def _bracket(self) -> int:
        opener, depth = self.text[self.at], 0
        for bracket in re.compile(rf"[\{opener}\{CLOSERS[opener]}]").finditer(self.text, self.at):
            depth += 1 if bracket[0] == opener else -1
            if not depth:
                text = self.text[self.at : bracket.end()]
                if re.match(r'[\[\s]*+\{\s*+"\w+"\s*:', text):
                    raise BloomsError(
                        tr("JSON starts here; a file holds one game, and nothing else"),
                        at=tr("line {line}", line=self.line),
                    )
                self._remark(text, doubtful=bool(_ONLY_A_TURN.search(text)))
                if _BLANK_TO_THE_END.match(self.text, bracket.end()):
                    self.gap = self.gap.rstrip(" \t").removesuffix("\n")  # a line in brackets is not a blank line
                return bracket.end()
        raise BloomsError(
            tr("the bracket {bracket} is never closed", bracket=repr(opener)), at=tr("line {line}", line=self.line)
        )

    def _header_entry(self) -> int | None:
        """Note the entry that starts here, if one does, and say where it ends."""
        if self._after_stone or self._after_number or self.line == self.line_of_no_header:
            return None
        entry = _SHORT_HEADER.match(self.text, self.at) or _HEADER.match(self.text, self.at)
        if not entry:
            return None
        key, end = "_".join(re.findall(r"[a-z]+|[12]", entry[1].lower())), entry.end()
        key = "side" if key == "size" else key
        value = _value((self.written if key in _NOTES else self.text)[entry.start(2) : end])
        if not _is_header(key, value):
            self.line_of_no_header = self.line
            return None
        if key == "board" and (rows := _BOARD_ROWS.match(self.text, end)):
            lines = [row for row in rows[0].split("\n") if not row.lstrip().startswith(("//", "`"))]
            value, end = "\n".join([value, *map(_value, lines)]), rows.end()
        self._set(key, value)
        return end

    def _set(self, key: str, value: str) -> None:
        if key in self.found.header:
            raise BloomsError(
                tr("{key} is given twice, as if for a second game; a file holds one", key=repr(key)),
                at=tr("line {line}", line=self.line),
            )
        self.found.header[key] = value


def _value(written: str) -> str:
    """Without its comment and its quotes, inside which a hash is only a hash."""
    inside = re.fullmatch(r'"([^"]*+|[^#]*)"[ \t]*+(?:#.*)?', written.strip())
    return inside[1].strip() if inside else written.partition("#")[0].strip().strip(QUOTES).strip()


def _is_header(key: str, value: str) -> bool:
    """A key that we do not know is only words, as in `Venue: the library`, unless it looks like a setting."""
    if key in _NOTES:
        return True
    if key in ("site", "round") or _ONLY_A_TURN.match(value) or (key == "turns" and not value):
        return False
    return key in _SETTINGS or value.isdigit() or bool(get_close_matches(key, _SETTINGS, cutoff=0.75))
