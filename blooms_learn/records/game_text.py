"""Our own game format: `key: value` header lines, then turns as people type them. A bare list has no header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from blooms_learn.errors import BloomsError, Faults, quoted
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.old_formats import in_newest_format
from blooms_learn.files.tables import Versioned, Via, read_table
from blooms_learn.language import figure, joined, tr
from blooms_learn.records.layout import written_game
from blooms_learn.records.replay import (
    CONCESSIONS,
    LONGEST_GAME,
    LOSES_ON_TIME,
    STOPS,
    TIMEOUT,
    GameRecord,
    GivenSetUp,
    check_length,
    player_names,
    replay,
    split_ending,
)
from blooms_learn.records.scanning import QUOTES, RESULT, scan
from blooms_learn.records.tree import TreeTurn, book_order
from blooms_learn.records.variations import with_variations
from blooms_learn.rules.colours import owner
from blooms_learn.rules.diagram import StoneMasks, read_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import checked_size
from blooms_learn.rules.position import Position, set_up
from blooms_learn.rules.turn import COLOUR_WORDS
from blooms_learn.rules.words import TURNS

_RESULT = re.compile(rf"{RESULT}\.?", re.IGNORECASE)
_UNFINISHED = "unfinished"
_IF_ON_PURPOSE = tr("If you shortened it on purpose, take out its 'turns' line too")


def _score(written: str) -> tuple[int, int]:
    match = re.fullmatch(r"[\[(]?([0-9]{1,9})\s*(?:to|[\s,;:\u2013-])\s*([0-9]{1,9})[\])]?", written)
    if not match:
        raise BloomsError(tr("the score is two numbers, as in 'score: 3, 0', not {text}", text=quoted(written)))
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
    player_1: str = ""
    player_2: str = ""
    # For people: nothing reads them.
    title: str = ""
    date: str = ""
    event: str = ""

    def start(self, given: GivenSetUp) -> Position:
        size, stones = self.board or (self.side, (0, 0, 0, 0))
        if self.side not in (None, size):
            raise BloomsError(
                tr("the side is given as {stated}, but the board has side {side}", stated=self.side, side=size)
            )
        size, target = given.settle(size, self.target)
        if any(self.score) and not self.board:
            raise BloomsError(
                tr("'score' is the score before the first turn, and needs a 'board'; take it out, or add one")
            )
        return set_up(checked_size(size), stones, self.to_move, self.score, target)


def game_to_text(game: Game, players: tuple[str, str] | None = None, tree: Sequence[TreeTurn] = ()) -> str:
    """`tree` is the game's turns with their variations, if it has any."""
    check_length(len(game.turns))
    if len(tree) - len(game.turns) > LONGEST_GAME:
        raise BloomsError(tr("a game's variations may have at most {most} turns in all", most=figure(LONGEST_GAME)))
    start = game.start
    # The count of turns comes early and the result last, so that a file cut anywhere is seen to be.
    lines = ["game: Blooms", f"format: {FileKind.GAME.newest_format}", f"turns: {len(game.turns)}"]
    lines += [f"side: {start.size}", f"target: {start.target}"]
    for player, name in enumerate((players and player_names(*players)) or (), start=1):
        needs_quotes = "#" in name or name != name.strip(QUOTES)
        lines.append(f'player {player}: "{name}"' if needs_quotes else f"player {player}: {name}")
    if start != Position.start(start.size, start.target):
        lines += [f"to move: {start.to_move}", f"score: {start.score[0]}, {start.score[1]}", "board:", start.diagram()]
    plain = (f"{number}. {turn}" for number, turn in enumerate(game.turns, start=1))
    turns = _tree_lines(tree, len(game.turns)) if tree else plain
    return "\n".join([*lines, "", *turns, f"result: {_result(game)}", ""])


def _tree_lines(tree: Sequence[TreeTurn], main_turns: int) -> list[str]:
    """A line for each of the game's turns, and an indented one for each variation with all that is inside it."""
    lines: list[list[str]] = []
    for each in book_order([turn.number for turn in tree], main_turns):
        if not each.depth or (each.depth == 1 and each.opens):
            lines.append(["  "] if each.depth else [])
        number, turn, _ = tree[each.place - 1]
        lines[-1].append(f"{'(' * each.opens}{number}. {turn}{')' * each.closes}")
    return [" ".join(words) for words in lines]


def record_from_text(text: str, given: GivenSetUp) -> GameRecord:
    found = scan(text)
    table = found.header
    if (name := table.get("game", "Blooms")).lower() != "blooms":
        if "blooms".startswith(name.lower()):
            raise BloomsError(tr("the file is cut off in its first line"))
        raise BloomsError(tr("this is a record of {name}, not of Blooms", name=quoted(name)))
    table, faults = in_newest_format(table, FileKind.GAME), Faults()
    with faults.caught():
        header = read_table(table, _Header)
    if "turns" in table and "result" not in table:
        faults.append(joined(" ", [tr("the file is cut off: its last line, the result, is missing."), _IF_ON_PURPOSE]))
    faults.refuse_if_any()
    if not found.stones and header.side is None and not header.board:
        raise BloomsError(tr("this is not a game of Blooms: there is no side and no turn in it"))
    written = written_game(found, not (header.board and any(header.board[1])))
    turns, ending = split_ending([turn for _, turn in written.turns])
    if header.turns and len(turns) < header.turns:
        promised = TURNS(header.turns)
        cut = tr("the file is cut off: it should have {turns}, but has {number}.", turns=promised, number=len(turns))
        raise BloomsError(joined(" ", [cut, _IF_ON_PURPOSE]))
    game = replay(header.start(given), turns, [line for line, _ in written.turns])
    record = GameRecord(_ended(game, header.result, ending), player_names(header.player_1, header.player_2))
    return with_variations(record, written)


def _result(game: Game) -> str:
    if game.conceded:
        return f"player {game.conceded} {LOSES_ON_TIME if game.out_of_time else 'concedes'}"
    return f"player {game.winner} wins" if game.winner else _UNFINISHED


def _ended(game: Game, written: str, ending: str | None) -> Game:
    stated = _RESULT.fullmatch(written)
    if not stated and written.lower() != _UNFINISHED:
        raise BloomsError(
            tr(
                "the result {text} is cut off or mistyped: write 'unfinished', 'player 1 wins' or 'player 2 concedes'",
                text=quoted(written),
            )
        )
    if stated and stated[2].lower() in (*CONCESSIONS, LOSES_ON_TIME):
        return game.concede(_player(stated[1]), out_of_time=stated[2].lower() == LOSES_ON_TIME)
    if ending and ending not in STOPS:  # it names no player, so it belongs to the one whose turn it stands in place of
        game = game.concede(out_of_time=ending == TIMEOUT)
    # A saved game that somebody has played on may well still say "unfinished".
    if stated and game.winner != (named := _player(stated[1])):
        if game.winner:
            raise BloomsError(
                tr(
                    "the result says that player {named} wins, but player {winner} does",
                    named=named,
                    winner=game.winner,
                )
            )
        raise BloomsError(
            tr(
                "the result says that player {named} wins, but the turns stop before that: the file may be cut off",
                named=named,
            )
        )
    return game


def _player(written: str) -> int:
    """From `player 2`, or from one of that player's colours."""
    return int(written[-1]) if written[-1].isdigit() else owner(COLOUR_WORDS[written.lower()])
