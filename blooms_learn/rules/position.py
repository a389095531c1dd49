"""A position, and how a turn changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.language import tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, COLOURS, PLAYER_COLOURS, checked_player, colours_in_words, opponent
from blooms_learn.rules.diagram import StoneMasks, colours_by_space, read_diagram, write_diagram
from blooms_learn.rules.grid import checked_size, grid
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.turn import Turn, trusted_turn

DEFAULT_TARGETS = {3: 10, 4: 15, 5: 20, 6: 25, 7: 30, 8: 40, 9: 45, 10: 50}
_OUT_OF_REACH = 1000  # points: more than any board has stones
SIDE_NAMES = {4: tr_in("board", "beginner"), 5: tr_in("board", "standard"), 6: tr_in("board", "advanced")}
_TO_MOVE, _THE_TARGET, _EACH_SCORE = tr("the player to move"), tr("the target"), tr("each score")


@dataclass(frozen=True, slots=True, repr=False)
class Position(DrawsItself):
    """The stones, whose turn it is, the score and the target. Immutable and hashable.

    Make one with `Position.start` or `Position.parse`.
    """

    size: int
    _stones: StoneMasks
    to_move: int
    score: tuple[int, int]
    target: int

    @staticmethod
    def start(size: int = 5, target: int | None = None) -> "Position":
        """The empty board with `size` spaces a side."""
        return set_up(checked_size(size), (0, 0, 0, 0), target=target)

    @staticmethod
    def parse(diagram: str, to_move: int = 1, score: Sequence[int] = (0, 0), target: int | None = None) -> "Position":
        """Read a diagram: rows from the top, one to a line or joined by `/`."""
        return set_up(*read_diagram(diagram), to_move, score, target)

    @property
    def winner(self) -> int | None:
        """The player who has reached the target, if either has."""
        first, second = self.score
        return 1 if first >= self.target else 2 if second >= self.target else None

    @property
    def stones(self) -> dict[str, str]:
        """The colour letter on each space that holds a stone."""
        return colours_by_space(self.size, self._stones)

    @property
    def spaces(self) -> tuple[str, ...]:
        """The name of every space, from a1."""
        return tuple(grid(self.size).bit_of)

    @property
    def empty(self) -> tuple[str, ...]:
        """The spaces that hold no stone."""
        return grid(self.size).names(empty_mask(self))

    @property
    def blooms(self) -> tuple[tuple[str, ...], ...]:
        """The spaces of each bloom, of any colour."""
        board = grid(self.size)
        found = (bloom for stones in self._stones for bloom in board.groups(stones))
        return tuple(map(board.names, sorted(found, key=lambda bloom: bloom & -bloom)))

    def neighbours(self, space: str) -> tuple[str, ...]:
        """The spaces beside `space`, empty or not."""
        board = grid(self.size)
        return board.names(board.around(board.mask([space])))

    def bloom(self, space: str) -> tuple[str, ...]:
        """The spaces of the bloom that has a stone on `space`; none if it is empty."""
        return grid(self.size).names(self._bloom_mask(space))

    def liberties(self, space: str) -> tuple[str, ...]:
        """The empty spaces beside the bloom that has a stone on `space`."""
        board = grid(self.size)
        return board.names(board.spread(self._bloom_mask(space)) & empty_mask(self))

    def turns(self) -> list[Turn]:
        """Every legal turn; none once the game is won."""
        if self.winner:
            return []
        first, second = PLAYER_COLOURS[self.to_move]
        spaces = self.empty
        turns = [trusted_turn((colour, space)) for colour in (first, second) for space in spaces]
        if any(self._stones):
            turns += [trusted_turn((first, here), (second, there)) for here, there in permutations(spaces, 2)]
        return turns

    def play(self, turn: Turn | str) -> "Position":
        """The position after `turn`, with every fenced enemy bloom captured."""
        mover = self.to_move
        if not isinstance(turn, Turn):
            turn = Turn.parse(turn, mover)
        first_score, second_score = self.score
        if first_score >= self.target or second_score >= self.target:
            raise _game_over(self)
        board = grid(self.size)
        if mover == 1:
            first, second, third, fourth = self._stones
        else:
            third, fourth, first, second = self._stones
        taken = first | second | third | fourth
        if not taken and len(turn.stones) > 1:
            raise BloomsError(tr("the first turn, on the empty board, is one stone"))
        first_colour, second_colour = PLAYER_COLOURS[mover]
        for colour, space in turn.stones:
            bit = board.bit_of.get(space) or board.mask([space])
            if colour == first_colour:
                first |= bit
            elif colour == second_colour:
                second |= bit
            else:
                raise BloomsError(
                    tr(
                        "it is player {player}'s turn, with {colours}, not {colour}",
                        player=mover,
                        colours=colours_in_words(mover),
                        colour=COLOUR_NAMES[colour],
                    )
                )
            if bit & taken:
                raise BloomsError(tr("{space} is taken", space=space))
            taken |= bit
        breathing = board.spread(board.everywhere ^ taken)
        third_left, fourth_left = board.flood(third & breathing, third), board.flood(fourth & breathing, fourth)
        points = (third ^ third_left | fourth ^ fourth_left).bit_count()
        if mover == 1:
            stones, score = (first, second, third_left, fourth_left), (first_score + points, second_score)
        else:
            stones, score = (third_left, fourth_left, first, second), (first_score, second_score + points)
        return Position(self.size, stones, 3 - mover, score, self.target)

    def diagram(self, compact: bool = False) -> str:
        """The board as text that `parse` reads; with `compact`, on one line."""
        return write_diagram(self.size, self._stones, compact)

    def _bloom_mask(self, space: str) -> int:
        board = grid(self.size)
        bit = board.mask([space])
        return next((board.flood(bit, mask) for mask in self._stones if bit & mask), 0)

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return (
            f"Position.parse({self.diagram(compact=True)!r}, "
            f"to_move={self.to_move}, score={self.score}, target={self.target})"
        )


def set_up(
    size: int, stones: StoneMasks, to_move: int = 1, score: Sequence[int] = (0, 0), target: int | None = None
) -> Position:
    """A position from its parts, refused with the reason if no game could go on from it."""
    checked_player(to_move, _TO_MOVE)
    target = DEFAULT_TARGETS[size] if target is None else whole_number(target, _THE_TARGET, 1)
    first, second = checked_score(score)
    if min(first, second) >= target:
        raise BloomsError(tr("both players cannot have reached the target of {target}", target=target))
    position = Position(size, stones, to_move, (first, second), target)
    board, empty = grid(size), empty_mask(position)
    if not empty:
        raise BloomsError(tr("the board has no empty space left"))
    for colour in PLAYER_COLOURS[to_move]:
        if fenced := board.fenced(stones[COLOURS.index(colour)], empty):
            raise BloomsError(
                tr(
                    "the {colour} bloom at {space} is fenced, "
                    "so it would have been captured before player {player}'s turn",
                    colour=COLOUR_NAMES[colour],
                    space=board.names(fenced)[0],
                    player=to_move,
                )
            )
    if empty.bit_count() <= 2 and not any(player_masks(position, opponent(to_move))):
        raise BloomsError(
            tr(
                "player {player} could fill the board while player {opponent} has no stone, "
                "which would leave nowhere to play",
                player=to_move,
                opponent=opponent(to_move),
            )
        )
    return position


def checked_score(score: Sequence[int]) -> tuple[int, int]:
    if not isinstance(score, Sequence) or len(score) != 2:
        raise BloomsError(tr("the score is two numbers, one for each player, not {score}", score=quoted(score)))
    return whole_number(score[0], _EACH_SCORE, 0), whole_number(score[1], _EACH_SCORE, 0)


def checked_position(position: object) -> Position:
    if not isinstance(position, Position):
        how = "use its .position" if hasattr(position, "position") else "make one with Position.start or Position.parse"
        raise BloomsError(f"{quoted(position)} is not a position: {how}")
    return position


def legal_turn(position: Position, turn: Turn | str) -> Turn:
    """`turn`, which may be text, refused with the reason if it cannot be played in `position`."""
    checked_position(position).play(turn)
    return turn if isinstance(turn, Turn) else Turn.parse(turn, position.to_move)


def playable(position: Position) -> Position:
    """`position`, refused if it is not one or if its game is over."""
    if checked_position(position).winner:
        raise _game_over(position)
    return position


def _game_over(position: Position) -> BloomsError:
    return BloomsError(
        tr("the game is over: player {winner} has reached {target}", winner=position.winner, target=position.target)
    )


def stone_masks(position: Position) -> StoneMasks:
    """The mask of each colour, in the order Y R T K."""
    return position._stones


def player_masks(position: Position, player: int) -> tuple[int, int]:
    return position._stones[:2] if player == 1 else position._stones[2:]


def empty_mask(position: Position) -> int:
    return grid(position.size).everywhere ^ sum(position._stones)


def without_race(position: Position) -> Position:
    """With the target out of reach, for a question that is only about stones."""
    return replace(position, target=max(position.target, *position.score) + _OUT_OF_REACH)


def stones_to_win(position: Position, player: int) -> int:
    return position.target - position.score[player - 1]


def lead_of(position: Position, player: int) -> int:
    return position.score[player - 1] - position.score[opponent(player) - 1]


def head_start_of(start: Position, player: int) -> int:
    """The lead before the first stone is placed. Negative if the other player has it."""
    return 0 if any(start._stones) else lead_of(start, player)


def captured_stones(before: Position, after: Position) -> dict[str, str]:
    """The colour on each space that one turn emptied."""
    colours = before.stones
    return {space: colours[space] for space in grid(before.size).names(captured_mask(before, after))}


def captured_mask(before: Position, after: Position) -> int:
    """The stones that one turn captured."""
    return empty_mask(after) & ~empty_mask(before)
