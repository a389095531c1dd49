"""The choices that start a game."""

import secrets
from collections.abc import Callable

from ipywidgets import Checkbox, Dropdown, Text

from blooms_learn.errors import BloomsError
from blooms_learn.features.games.match import Match
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import LARGEST_SIDE
from blooms_learn.rules.position import DEFAULT_TARGETS, Position
from blooms_learn.ui.arrange import column, form, set_visible
from blooms_learn.ui.note import Note

_TWO_PEOPLE = 0
_LEVELS = {1: "a first opponent", 2: "easy", 3: "steady", 4: "strong", 5: "strongest"}
_BOARDS = {4: "beginner", 5: "standard", 6: "advanced"}
_LARGEST_TARGET = 999


class MatchForm:
    """`on_change` is called when the board or the players change."""

    def __init__(self, note: Note, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        levels = [(f"Computer, level {level}: {name}", level) for level, name in _LEVELS.items()]
        sides = [(f"{order}: {colours_in_words(player)}", player) for player, order in ((1, "First"), (2, "Second"))]
        boards = [(_board_name(size), size) for size in range(min(_BOARDS), LARGEST_SIDE + 1)]
        self.opponent = Dropdown(description="Opponent", options=[*levels, ("A person at this screen", _TWO_PEOPLE)])
        self.player = Dropdown(description="You play", options=sides)
        self.size = Dropdown(description="Board", options=boards, value=5)
        self.target = Text(description="Target")
        self.teaching = Checkbox(True, description="Teaching mode: warn of blunders", indent=False)
        self._about_target = Note(tone="quiet")
        self.widget = column(
            form(self.opponent),
            form(self.player),
            form(self.size, self.target),
            self._about_target,
            form(self.teaching),
        )
        self._use_usual_target()
        note.watch(self.opponent, self._opponent_changed)
        note.watch(self.player, lambda _player: on_change())
        note.watch(self.size, self._size_changed)

    def match(self, game: Game | None = None) -> Match:
        """The chosen players, at the start of the chosen board or in `game`."""
        game = game or Game(Position.start(self.size.value, self._typed_target()))
        level = self.opponent.value or None
        return Match(game, level, self.player.value, self.teaching.value, secrets.randbits(32))

    def fill_from(self, match: Match) -> None:
        """Offer the same again."""
        start = match.game.start
        self.opponent.value, self.player.value = match.level or _TWO_PEOPLE, match.player
        self.teaching.value = match.teaching
        if start.size >= min(_BOARDS):
            self.size.value = start.size
            self.target.value = str(start.target)

    def _typed_target(self) -> int:
        typed = self.target.value.strip()
        if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= _LARGEST_TARGET):
            raise BloomsError(f"the target is how many stones win the game: type a number from 1 to {_LARGEST_TARGET}")
        return int(typed)

    def _opponent_changed(self, level: int) -> None:
        set_visible(self.player, level != _TWO_PEOPLE)
        self._on_change()

    def _size_changed(self, _size: int) -> None:
        self._use_usual_target()
        self._on_change()

    def _use_usual_target(self) -> None:
        usual = DEFAULT_TARGETS[self.size.value]
        self.target.value = str(usual)
        self._about_target.text = f"Whoever first captures that many stones wins. On this board, {usual} is usual."


def _board_name(size: int) -> str:
    return f"Side {size}: {_BOARDS[size]}" if size in _BOARDS else f"Side {size}"
