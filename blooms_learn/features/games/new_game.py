"""The choices that start a game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from blooms_learn.errors import BloomsError
from blooms_learn.features.games.match import Match
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES, Position
from blooms_learn.ui.controls import Aside, Controls, Menu, TextBox, Tick
from blooms_learn.words import typed_number

_OPPONENTS = {1: "a first opponent", 2: "easy", 3: "steady", 4: "strong", 5: "strongest"}
_LARGEST_TARGET = 999


@dataclass(frozen=True)
class NewGame:
    """With no `level`, two people play."""

    level: int | None = 1
    player: int = 1
    size: int = 5
    target: str = str(DEFAULT_TARGETS[5])
    teaching: bool = True

    @staticmethod
    def like(match: Match) -> "NewGame":
        again, start = NewGame(match.level, match.player, teaching=match.teaching), match.game.start
        return replace(again, size=start.size, target=str(start.target)) if start.size >= min(SIDE_NAMES) else again

    def match(self, game: Game | None = None) -> Match:
        """The chosen players, at the start of the chosen board or in `game`."""
        if not game:
            if not 1 <= (target := typed_number(self.target) or 0) <= _LARGEST_TARGET:
                raise BloomsError(
                    f"the target is how many stones win the game: type a number from 1 to {_LARGEST_TARGET}"
                )
            game = Game(Position.start(self.size, target))
        return Match(game, self.level, self.player, self.teaching, secrets.randbits(32))

    def controls(self, change: Callable[["NewGame"], object]) -> Controls:
        def setting(name: str) -> Callable[[Any], object]:
            return lambda value: change(replace(self, **{name: value}))

        levels: dict[int | None, str] = {
            level: f"Computer, level {level}: {name}" for level, name in _OPPONENTS.items()
        }
        players = {1: f"First: {colours_in_words(1)}", 2: f"Second: {colours_in_words(2)}"}
        sizes = {size: f"Side {size}: {SIDE_NAMES.get(size, '')}".rstrip(": ") for size in DEFAULT_TARGETS if size >= 4}
        usual = DEFAULT_TARGETS[self.size]
        return {
            "level": Menu("Opponent", setting("level"), levels | {None: "A person at this screen"}, self.level),
            "player": Menu("You play", setting("player"), players, self.player) if self.level else None,
            "size": Menu(
                "Board",
                lambda size: change(replace(self, size=size, target=str(DEFAULT_TARGETS[size]))),
                sizes,
                self.size,
            ),
            "target": TextBox("Target", setting("target"), self.target),
            "usual": Aside(f"Whoever first captures that many stones wins. On this board, {usual} is usual."),
            "teaching": Tick("Teaching mode: warn of blunders", setting("teaching"), self.teaching),
        }
