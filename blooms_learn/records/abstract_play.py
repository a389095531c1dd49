"""Abstract Play's JSON: the record of a finished game, the state of any game, and a bare list of moves."""

import re
from dataclasses import dataclass, field
from typing import Any

from blooms_learn.errors import BloomsError, at_place, quoted
from blooms_learn.files.syntax import parse_json
from blooms_learn.files.tables import Table, read_part, tidy_table
from blooms_learn.language import tr
from blooms_learn.records.replay import STOPS, TIMEOUT, GameRecord, GivenSetUp, player_names, replay, split_ending
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position

_TARGETS = {4: 20, 5: 25, 6: 30, 8: 40, 10: 50}
_USUAL_SIDE = 6


@dataclass
class _Title:
    name: str
    variants: list[str] = field(default_factory=list)


@dataclass
class _Seat:
    name: Any = None
    score: int | None = None
    result: float | None = None


@dataclass
class _Header:
    game: _Title
    players: list[_Seat] = field(default_factory=list)


@dataclass
class _Record:
    header: _Header
    moves: list[Any]


@dataclass
class _Ply:
    lastmove: str | None = None
    scores: list[int] = field(default_factory=list)


@dataclass
class _Snapshot:
    game: str
    stack: list[_Ply]
    variants: list[str] = field(default_factory=list)
    winner: list[int] = field(default_factory=list)


def record_from_json(document: Any, given: GivenSetUp) -> GameRecord:
    if isinstance(document, list):
        if any(isinstance(item, dict) and item.keys() & {"header", "stack", "state"} for item in document):
            if len(document) > 1:
                raise BloomsError(
                    tr("this is a collection of {number} games, but a file holds one game", number=len(document))
                )
            return record_from_json(document[0], given)
        return GameRecord(_played(Position.start(*given.settle(None, None)), _moves(document), [], None))
    table = tidy_table(document)
    if "header" in table:
        return _from_record(read_part(table, _Record), given)
    if "stack" not in table and "state" in table:  # the playground wraps a state, as text or as a table
        with at_place(tr("its state")):
            table = read_part(parse_json(state) if isinstance(state := table["state"], str) else state, Table)
    if "stack" in table:
        return GameRecord(_from_state(read_part(table, _Snapshot), given))
    raise BloomsError(tr("this is not a game: it is JSON, but neither of Abstract Play's exports"))


def _from_record(record: _Record, given: GivenSetUp) -> GameRecord:
    title, players = record.header.game, record.header.players
    scores = [player.score for player in players if player.score is not None]
    results = [player.result for player in players if player.result is not None]
    winner = results.index(max(results)) + 1 if len(players) == len(set(results)) == 2 else None
    game = _played(_start(title.name, title.variants, given), _moves(record.moves), scores, winner)
    first, second, *_ = *(player.name if isinstance(player.name, str) else "" for player in players), "", ""
    return GameRecord(game, player_names(first, second))


def _from_state(state: _Snapshot, given: GivenSetUp) -> Game:
    start = _start(state.game, state.variants, given)
    if not state.stack or state.stack[0].lastmove is not None:
        raise BloomsError(tr("the export is cut off: the start of the game is missing"))
    moves = [ply.lastmove for ply in state.stack[1:] if ply.lastmove is not None]
    if len(moves) < len(state.stack) - 1:
        raise BloomsError(tr("'lastmove' is missing"))
    if not set(state.winner) <= {1, 2}:
        raise BloomsError(tr("the winner must be player 1 or 2, not {winner}", winner=quoted(state.winner)))
    return _played(start, moves, state.stack[-1].scores, state.winner[0] if len(state.winner) == 1 else None)


def _start(game_name: str, variants: list[str], given: GivenSetUp) -> Position:
    if game_name.strip().lower() != "blooms":
        raise BloomsError(tr("this is a record of {name}, not of Blooms", name=quoted(game_name)))
    sides = {_side(variant) for variant in variants} or {_USUAL_SIDE}
    if len(sides) > 1:
        raise BloomsError(tr("the variants {variants} name more than one board", variants=quoted(variants)))
    size = sides.pop()
    return Position.start(*given.settle(size, _TARGETS[size]))


def _side(variant: str) -> int:
    """From a state's `size-5`, or a record's name for it in any language, such as `Smaller board (base 5)`."""
    numbers = {int(number) for number in re.findall(r"\d{1,9}", variant)}
    sizes = [size for size in _TARGETS if numbers & {size, len(grid(size).bit_of)}]
    is_another_id = re.fullmatch(r"(?!size|board|base)[a-z]+-[0-9]+", variant)
    if len(sizes) == 1 and not is_another_id:
        return sizes[0]
    raise BloomsError(tr("Abstract Play's variant {variant} is not one that is known here", variant=quoted(variant)))


def _moves(rounds: list[Any]) -> list[str]:
    """Moves may be grouped in rounds, which may have an empty seat, and may be tables that carry their results."""
    moves = []
    for group in rounds:
        for move in group if isinstance(group, list) else [group]:
            text = move.get("move", move) if isinstance(move, dict) else move
            if isinstance(text, str):
                moves.append(text)
            elif text is not None:
                raise BloomsError(
                    tr("turn {number} is {text}, which is not a turn", number=len(moves) + 1, text=quoted(text))
                )
    return [move for move in moves if move.strip()]


def _played(start: Position, moves: list[str], scores: list[int], winner: int | None) -> Game:
    """The game, if it comes to the `scores` and the `winner` that the export states."""
    turns, ending = split_ending(moves)
    game = replay(start, turns)
    first, second = game.position.score
    if len(scores) == 2 and scores != [first, second]:
        raise BloomsError(
            tr(
                "the export gives the score as {stated_first} to {stated_second}, "
                "but its turns lead to {first} to {second}: it is cut off, or has been changed",
                stated_first=scores[0],
                stated_second=scores[1],
                first=first,
                second=second,
            )
        )
    if ending and ending not in STOPS:
        # Either player may resign at any time, so the stated winner says who did.
        return game.concede(opponent(winner) if winner else None, out_of_time=ending == TIMEOUT)
    if winner and not game.winner:
        raise BloomsError(
            tr("the export is cut off: it says that player {named} won, but its turns stop before that", named=winner)
        )
    if winner and winner != game.winner:
        raise BloomsError(
            tr(
                "the export says that player {named} won, but by its turns player {winner} did",
                named=winner,
                winner=game.winner,
            )
        )
    return game
