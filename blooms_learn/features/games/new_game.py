"""The choices for a new game: on the page, in an address, and after another game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.match import Match
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.ladder import Offer, head_starts
from blooms_learn.rules.colours import checked_player, colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES, Position, set_up
from blooms_learn.rules.words import POINTS, typed_number
from blooms_learn.ui.controls import Controls, Menu, TextBox, Tick

_OPPONENTS = {
    1: tr_in("opponent", "a first opponent"),
    2: tr_in("opponent", "easy"),
    3: tr_in("opponent", "steady"),
    4: tr_in("opponent", "strong"),
    5: tr_in("opponent", "very strong"),
    6: tr_in("opponent", "master"),
}
_LARGEST_TARGET = 999
_SIZES = [size for size in DEFAULT_TARGETS if size >= min(SIDE_NAMES)]
_NO_LEVEL = "none"


@dataclass(frozen=True)
class NewGame:
    """With no `level`, two people play. The `head_start` is as a `PlayedGame` has it."""

    level: int | None = 1
    player: int = 1
    size: int = 5
    target: str = str(DEFAULT_TARGETS[5])
    teaching: bool = True
    head_start: int = 0

    @staticmethod
    def like(match: PlayedGame) -> "NewGame":
        again, start = NewGame(match.level, match.player, teaching=match.teaching), match.game.start
        if start.size not in _SIZES:
            return again
        return replace(again, size=start.size, target=str(start.target), head_start=match.head_start)

    @staticmethod
    def offered(offer: Offer) -> "NewGame":
        return replace(NewGame.like(offer.after), level=offer.step.level, head_start=offer.step.head_start)

    def as_asked(self, address: GameAddress) -> "NewGame":
        """With the choices that an address makes. One that names a level and no head start means none."""
        level, size, points = address.level, address.size, address.ahead - address.behind
        if level and level not in (*map(str, LEVELS), _NO_LEVEL):
            fault = tr("the link asks for level {level}, but the levels are 1 to {most}")
            raise BloomsError(fault.format(level=quoted(level), most=LEVELS[-1]))
        if address.ahead and address.behind:
            raise BloomsError(tr("the link gives both players a head start: keep either 'ahead' or 'behind'"))
        if size is None and level:
            return replace(self, level=typed_number(level), head_start=points)
        if size is None:
            return replace(self, head_start=points or self.head_start)
        size, player = whole_number(size, tr("the side"), _SIZES[0], _SIZES[-1]), checked_player(address.player or 1)
        return NewGame(typed_number(level), player, size, address.target[:20], address.teaching, points)

    @property
    def address(self) -> GameAddress:
        choices: dict[str, Any] = vars(self) | {"level": str(self.level or _NO_LEVEL)}
        points = choices.pop("head_start")
        return GameAddress(**choices, ahead=max(points, 0), behind=max(-points, 0))

    @property
    def _typed_target(self) -> int | None:
        target = typed_number(self.target)
        return target if target and target <= _LARGEST_TARGET else None

    def match(self, game: Game | None = None) -> Match:
        """The chosen players, at the start of the chosen board or in `game`."""
        game = game or Game(self._start())
        return Match(game, self.level, self.player, self.teaching, secrets.randbits(32), taken_up=bool(game.turns))

    def _start(self) -> Position:
        if not (target := self._typed_target):
            raise BloomsError(
                tr("the target is how many stones win the game: type a number from 1 to {most}", most=_LARGEST_TARGET)
            )
        if (points := abs(self.head_start)) >= target:
            raise BloomsError(
                tr("a head start of {points} would win at once: lower it, or raise the target", points=POINTS(points))
            )
        is_first_ahead = (self.head_start > 0) == (self.player == 1 or not self.level)
        return set_up(self.size, (0, 0, 0, 0), score=(points, 0) if is_first_ahead else (0, points), target=target)

    def controls(self, change: Callable[["NewGame"], object]) -> Controls:
        def setting(name: str) -> Callable[[Any], object]:
            return lambda value: change(replace(self, **{name: value}))

        def oppose(level: int | None) -> None:
            change(replace(self, level=level, head_start=self.head_start if level and self.level else 0))

        def resize(size: int) -> None:
            points = int(self.head_start * DEFAULT_TARGETS[size] / target)
            change(replace(self, size=size, target=str(DEFAULT_TARGETS[size]), head_start=points))

        target = self._typed_target or DEFAULT_TARGETS[self.size]
        levels = {it: tr("Computer, level {level}: {name}", level=it, name=name) for it, name in _OPPONENTS.items()}
        players = {
            1: tr("First: {colours}", colours=colours_in_words(1)),
            2: tr("Second: {colours}", colours=colours_in_words(2)),
        }
        sizes = {size: joined(": ", (tr("Side {size}", size=size), SIDE_NAMES.get(size, ""))) for size in _SIZES}
        starts = {each: self._in_words(each) for each in sorted({*head_starts(target), self.head_start}, reverse=True)}
        return {
            "level": Menu(tr("Opponent"), oppose, levels | {None: tr("A person at this screen")}, self.level),
            "player": Menu(tr("You play"), setting("player"), players, self.player) if self.level else None,
            "head_start": Menu(tr("Head start"), setting("head_start"), starts, self.head_start),
            "size": Menu(tr("Board"), resize, sizes, self.size),
            "target": TextBox(tr("Target"), setting("target"), self.target),
            "teaching": Tick(tr("Teaching mode: warn of blunders"), setting("teaching"), self.teaching),
        }

    def _in_words(self, head_start: int) -> str:
        if not head_start:
            return tr_in("head start", "None")
        ahead, behind = (tr("You"), tr("Computer")) if self.level else (tr("Player 1"), tr("Player 2"))
        return (ahead if head_start > 0 else behind) + f": {abs(head_start)}"
