"""Our own game format: `key: value` header lines, then turns as people type them. A bare list has no header."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from blooms_learn.errors import BloomsError, Faults, quoted
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.tables import Table, Versioned, Via, checked_format, read_table
from blooms_learn.records.replay import CONCESSIONS, STOPS, Given, check_length, replay, split_ending
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.diagram import StoneMasks, read_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import checked_size
from blooms_learn.rules.position import Position, set_up
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

_HEADER = re.compile(r"([a-z][a-z\s_-]{2,30}[12]?)\s*[:=](.*)", re.IGNORECASE)
_HEADER_WITHOUT_COLON = re.compile(r"(format|side|size|target)\s+([0-9]+)", re.IGNORECASE)
_BOARD_ROW = re.compile(r"[yrtkb./\s\u2026\u00b7\u2022]+", re.IGNORECASE)
_RESULT = re.compile(rf"player\s*([12])\s+(wins|won|{'|'.join(CONCESSIONS)})\.?", re.IGNORECASE)
_UNFINISHED = "unfinished"
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_MOST_LINES = 50_000
_IF_ON_PURPOSE = "If you shortened it on purpose, take out its 'turns' line too"
# A bare 1 or 2 before the name of a space is Abstract Play's colour, and not a number.
_NUMBERED = re.compile(r"([0-9]{1,6})(?:\s*[.)]\s*|:?\s+(?![a-z][0-9]))(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"^[0-9]{1,6}(?:[.):]|$)")
_ONE_STONE = re.compile(r"[12yrtkb][a-z][0-9]+", re.IGNORECASE)
_JOINED_PAIR = re.compile(r"[0-9],[12][a-z]", re.IGNORECASE)


def _score(written: str) -> tuple[int, int]:
    match = re.fullmatch(r"[\[(]?([0-9]{1,9})\s*(?:to|[\s,;:\u2013-])\s*([0-9]{1,9})[\])]?", written)
    if not match:
        raise BloomsError(f"the score is two numbers, as in 'score: 3, 0', not {quoted(written)}")
    return int(match[1]), int(match[2])


@dataclass
class _Header(Versioned):
    game: str = ""
    turns: int | None = None
    side: int | None = None
    target: int | None = None
    board: Annotated[tuple[int, StoneMasks], Via(str, read_diagram)] | None = None
    to_move: int = 1
    score: Annotated[tuple[int, int], Via(str, _score)] = (0, 0)
    result: str = _UNFINISHED
    # For people: nothing reads them.
    title: str = ""
    date: str = ""
    event: str = ""
    player_1: str = ""
    player_2: str = ""

    def start(self, given: Given) -> Position:
        size, stones = self.board or (self.side, (0, 0, 0, 0))
        if self.side not in (None, size):
            raise BloomsError(f"the side is given as {self.side}, but the board has side {size}")
        size, target = given.settle(size, self.target)
        if any(self.score) and not self.board:
            raise BloomsError(
                "'score' is the score before the first turn, and needs a 'board'; take it out, or add one"
            )
        return set_up(checked_size(size), stones, self.to_move, self.score, target)


def game_to_text(game: Game) -> str:
    check_length(len(game.turns))
    start = game.start
    # The count of turns comes early and the result last, so that a file cut anywhere is seen to be.
    lines = ["game: Blooms", f"format: {FileKind.GAME.newest_format}", f"turns: {len(game.turns)}"]
    lines += [f"side: {start.size}", f"target: {start.target}"]
    if start != Position.start(start.size, start.target):
        lines += [f"to move: {start.to_move}", f"score: {start.score[0]}, {start.score[1]}", "board:", start.diagram()]
    lines += ["", *(f"{number}. {turn}" for number, turn in enumerate(game.turns, start=1))]
    return "\n".join([*lines, f"result: {_result(game)}", ""])


def game_from_text(text: str, given: Given) -> Game:
    table, turn_lines = _sorted_lines(text)
    if (name := table.get("game", "Blooms")).lower() != "blooms":
        if "blooms".startswith(name.lower()):
            raise BloomsError("the file is cut off in its first line")
        raise BloomsError(f"this is a record of {quoted(name)}, not of Blooms")
    faults = Faults()
    checked_format(table, FileKind.GAME)
    with faults.caught():
        header = read_table(table, _Header)
    if "turns" in table and "result" not in table:
        faults.append(f"the file is cut off: its last line, the result, is missing. {_IF_ON_PURPOSE}")
    faults.refuse_if_any()
    turns, ending = split_ending(_turns_on_lines(turn_lines, not (header.board and any(header.board[1]))))
    if header.turns and len(turns) < header.turns:
        promised = counted(header.turns, "turn")
        raise BloomsError(f"the file is cut off: it should have {promised}, but has {len(turns)}. {_IF_ON_PURPOSE}")
    if not turns and header.side is None and not header.board:
        raise BloomsError("this holds no game: there is no side and no turn in it")
    if turns and not any(re.search(r"[a-z][0-9]", turn, re.IGNORECASE) for turn in turns):
        raise BloomsError(f"this is not a game of Blooms: {quoted(turns[0])} is neither a header line nor a turn")
    return _ended(replay(header.start(given), turns), header.result, ending)


def _result(game: Game) -> str:
    if game.conceded:
        return f"player {game.conceded} concedes"
    return f"player {game.winner} wins" if game.winner else _UNFINISHED


def _sorted_lines(text: str) -> tuple[Table, list[tuple[int, str]]]:
    """The header's values, and the lines of turns with their numbers in the file."""
    if text.count("\n") > _MOST_LINES:
        raise BloomsError(f"the file is longer than the limit of {_MOST_LINES:,} lines")
    values: dict[str, list[str]] = {}
    turn_lines = []
    latest = ""
    for number, written in enumerate(text.split("\n"), start=1):
        line = written.partition("#")[0].strip().strip(_QUOTES)
        if not line:
            continue
        if latest == "board" and _BOARD_ROW.fullmatch(line):
            values[latest].append(line)
        elif entry := _header_entry(line):
            latest, value = entry
            if latest in values:
                raise BloomsError(f"line {number}: {latest!r} is given twice; a file holds one game")
            values[latest] = [value]
        else:
            latest = ""
            turn_lines.append((number, line))
    return {key: "\n".join(parts) for key, parts in values.items()}, turn_lines


def _header_entry(line: str) -> tuple[str, str] | None:
    if _RESULT.fullmatch(line):
        return "result", line
    match = _HEADER.fullmatch(line) or _HEADER_WITHOUT_COLON.fullmatch(line)
    if not match:
        return None
    key = "_".join(re.findall(r"[a-z]+|[12]", match[1].lower()))
    if key in COLOUR_NAMES.values():  # "teal: e3" is a turn
        return None
    return "side" if key == "size" else key, match[2].strip().strip(_QUOTES)


def _ended(game: Game, written: str, ending: str | None) -> Game:
    stated = _RESULT.fullmatch(written)
    if not stated and written.lower() != _UNFINISHED:
        raise BloomsError(
            f"the result {quoted(written)} is cut off or mistyped: "
            f"write '{_UNFINISHED}', 'player 1 wins' or 'player 2 concedes'"
        )
    if stated and stated[2].lower() in CONCESSIONS:
        return game.concede(int(stated[1]))
    if ending and ending not in STOPS:  # it names no player, so it belongs to the one whose turn it stands in place of
        game = game.concede()
    # A saved game that somebody has played on may well still say "unfinished".
    if stated and game.winner != int(stated[1]):
        found = f"player {game.winner} does" if game.winner else "the turns stop before that: the file may be cut off"
        raise BloomsError(f"the result says that player {stated[1]} wins, but {found}")
    return game


def _turns_on_lines(lines: list[tuple[int, str]], from_empty_board: bool) -> list[str]:
    """The text of each turn, from lines that come with their numbers in the file."""
    check_length(len(lines) - 1)  # the last may be a concession
    if from_empty_board and _several_to_a_line([line for _, line in lines]):
        return [turn for _, line in lines for turn in _split(line)]
    turns: list[str] = []
    for line_number, line in lines:
        numbered = _NUMBERED.fullmatch(line)
        if numbered and int(numbered[1]) != len(turns) + 1:
            raise BloomsError(
                f"line {line_number} is numbered {numbered[1]}, but it is turn {len(turns) + 1}: "
                "a turn is missing or repeated, or the number is wrong"
            )
        turns.append(numbered[2] if numbered else line)
    return turns


def _several_to_a_line(lines: list[str]) -> bool:
    """The first turn is one stone, so a first line with more shows how the list is laid out."""
    first = _split(lines[0]) if lines else []
    if len(first) < 2 or not _ONE_STONE.fullmatch(first[0]):
        return False
    # Abstract Play's colours do not show whose they are: only its commas keep the turns apart.
    return not first[0][0].isdigit() or any(_JOINED_PAIR.search(line) for line in lines)


def _split(line: str) -> list[str]:
    words = line.replace(";", " ").split()
    check_length(len(words) // 3)
    pieces = [piece for word in words if (piece := _NUMBER.sub("", word).strip(',"'))]
    turns = []
    for player, group in groupby(pieces, _player):
        stones = list(group)
        turns += [" ".join(stones)] if player else stones
    return turns


def _player(piece: str) -> int | None:
    """Whose stones these are, if their colours show it."""
    try:
        return Turn.parse(piece).player
    except BloomsError:
        return None
