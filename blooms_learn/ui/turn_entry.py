"""What touching the board means while a turn is being put together. Nothing is played until it is confirmed."""

from blooms_learn.language import listed, tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, empty_mask
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import LIBERTIES, STONES


class TurnEntry:
    """`pending` holds the stones placed so far, oldest first, and `colour` is the next one's."""

    def __init__(self, position: Position, can_play: bool = True) -> None:
        self.position = position
        self.can_play = can_play and not position.winner
        self.colours = PLAYER_COLOURS[position.to_move]
        self.colour = self.colours[0]
        self.pending: dict[str, str] = {}
        self._inspected: str | None = None
        self._recoloured: str | None = None  # by the last touch

    @property
    def turn(self) -> Turn | None:
        return Turn((colour, space) for space, colour in self.pending.items()) if self.pending else None

    def touch(self, space: str) -> None:
        """Look at a stone's bloom, or place the chosen colour. A pending stone changes colour, and next time goes."""
        recoloured, self._recoloured = self._recoloured, None
        if space in self.position.stones:
            self._inspected = None if space in self.inspected()[0] else space
        elif space in self.pending:
            self.pending = {at: self._other(colour) for at, colour in self.pending.items()}
            self.colour, self._recoloured = self._other(self.colour), space
            if space == recoloured:  # so the other stone is as it was
                self.move(space, None)
        elif self.can_play:
            self._place(space)
        else:
            self._inspected = None

    def choose(self, colour: str) -> None:
        self.colour = colour

    def put(self, turn: Turn) -> None:
        """Place those of its stones that can be placed."""
        for colour, space in turn.stones:
            if colour in self.colours and space in self.position.spaces:
                self.choose(colour)
                self.touch(space)

    def move(self, space: str, to: str | None) -> None:
        """Move a pending stone to an empty space or, with None, take it back."""
        if space not in self.pending or to in self.position.stones or to in self.pending:
            return
        colour, self._recoloured = self.pending.pop(space), None
        if to:
            self.pending[to] = colour
        else:
            self.colour = colour

    def inspected(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The bloom being looked at and its liberties, with the pending stones in place."""
        if self._inspected is None:
            return (), ()
        board, stones = grid(self.position.size), self.position.stones | self.pending
        alike = board.mask(space for space, colour in stones.items() if colour == stones[self._inspected])
        bloom = board.flood(board.bit_of[self._inspected], alike)
        return board.names(bloom), board.names(board.spread(bloom) & ~board.mask(stones))

    def caption(self) -> tuple[str, str]:
        """What is being looked at, or what to do next. Then the spaces, for those who cannot see the board."""
        if self._inspected:
            return self._inspection_told(self._inspected)
        if not self.can_play:
            return "", ""
        colour = COLOUR_NAMES[self.colour]
        if not self.pending:
            return tr("Touch an empty space to place a {colour} stone.", colour=colour), ""
        stones = listed(tr("{colour} {space}", colour=COLOUR_NAMES[it], space=at) for at, it in self.pending.items())
        placed = tr("{stones:cap} placed.", stones=stones)
        if self._recoloured:
            return tr("Touch it again to take it back."), placed
        if self.colour in self.pending.values() or not self.position.stones:
            return tr("Confirm the turn, or touch a new stone to change it."), placed
        return tr("Add a {colour} stone, or confirm the turn.", colour=colour), placed

    def _inspection_told(self, space: str) -> tuple[str, str]:
        bloom, liberties = self.inspected()
        seen = (
            tr("This {colour} bloom has {stones} and {liberties}.", liberties=LIBERTIES(len(liberties)))
            if liberties
            else tr("This {colour} bloom has {stones} and no liberties: it is fenced.")
        ).format(colour=COLOUR_NAMES[self.position.stones[space]], stones=STONES(len(bloom)))
        if 0 < len(liberties) <= 6:
            return seen, tr("It is at {space}, beside {liberties}.", space=space, liberties=listed(liberties))
        return seen, tr_in("bloom", "It is at {space}.", space=space)

    def example(self) -> Turn | None:
        """A legal turn to show the notation by. It keeps away from every stone, so as to hint at nothing."""
        board = grid(self.position.size)
        near = board.everywhere ^ empty_mask(self.position)
        if not near:
            return Turn([(self.colours[0], "c3")])
        quiet: tuple[str, ...] = ()
        while (far := board.everywhere ^ (near := board.spread(near))).bit_count() >= 2:
            quiet = board.names(far)
        return Turn(zip(self.colours, quiet, strict=False)) if quiet else None

    def _place(self, space: str) -> None:
        """A colour that is already placed moves; so does the single stone of the opening turn."""
        opening = not self.position.stones
        self.pending = {at: colour for at, colour in self.pending.items() if colour != self.colour and not opening}
        self.pending[space] = self.colour
        self._inspected = None
        if len(self.pending) == 1 and not opening:
            self.colour = self._other(self.colour)

    def _other(self, colour: str) -> str:
        return self.colours[1 - self.colours.index(colour)]
