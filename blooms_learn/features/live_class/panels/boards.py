"""The games' boards at a glance, for the teacher and the projector, and their clocks."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt

from markupsafe import Markup

from blooms_learn.drawing.shapes import WIDTH, Drawing
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.drawing.svg import scene_svg, svg_of
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.features.live_class.at_the_board import ending
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import COMPUTER, ClassGame, timestamp
from blooms_learn.features.live_class.roll import HOURS_OF_A_MEETING
from blooms_learn.language import joined, tr
from blooms_learn.rules.colours import PLAYER_COLOURS, colours_in_words
from blooms_learn.ui.activity import View
from blooms_learn.ui.arrange import Prose, column, row
from blooms_learn.ui.controls import Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.voice import Voice

_TILES_ACROSS_A_SQUARE = 2.2  # for each row, on a wide screen


class Clock(Part):
    """The browser counts it down while it `is_running`."""

    kind, fields = "clock", ("whose", "seconds", "is_running")
    whose, seconds, is_running = "", 0.0, False


class Clocks(Part):
    def __init__(self) -> None:
        self._both = Clock(), Clock()
        super().__init__(self._both, "blooms-row blooms-clocks")

    def show(self, classroom: Classroom, game: ClassGame, names: Sequence[str]) -> None:
        self.set_visible(bool(game.seconds))
        for clock, name, player, (left, is_running) in zip(
            self._both, names, game.players, classroom.games.clocks(game), strict=False
        ):
            clock.set_visible(player != COMPUTER)
            clock.whose, clock.seconds, clock.is_running = name, round(left, 1), is_running


def todays_games(classroom: Classroom) -> list[ClassGame]:
    """Those that are on, and those that ended in this meeting, until their players begin others."""

    def is_latest(game: ClassGame) -> bool:
        return all(classroom.games.of(seat)[-1] is game for seat in classroom.games.seats_at(game))

    recent = (it for it in classroom.games.all if it.result and timestamp() - it.begun < 3600 * HOURS_OF_A_MEETING)
    return sorted([*classroom.games.being_played, *filter(is_latest, recent)], key=lambda game: game.begun)


def game_told(classroom: Classroom, game: ClassGame) -> str:
    first, second = map(classroom.name_of, game.players)
    return joined(" ", [tr("{first} v {second}.", first=first, second=second), _state(classroom, game)])


def _names(classroom: Classroom, game: ClassGame) -> tuple[str, str]:
    first, second = (seat.called if (seat := classroom.seat_with(it)) else classroom.name_of(it) for it in game.players)
    return first, second


def _state(classroom: Classroom, game: ClassGame) -> str:
    if game.result:
        return ending(game, Seats(players=_names(classroom, game)))
    stage = tr("Tournament, round {number}.", number=game.stage) * bool(game.tournament)
    away = (tr("{name} is away.", name=it.called) for it in classroom.games.seats_at(game) if it not in classroom.here)
    return joined(" ", [stage, tr("Adjourned.") * game.is_adjourned, *away])


def _stones_of(player: int) -> Markup:
    places = zip(PLAYER_COLOURS[player], (WIDTH / 4, 3 * WIDTH / 4), strict=True)
    stones = (shape for colour, x in places for shape in stone_shapes(colour, [(x, WIDTH / 4)], WIDTH / 4.4))
    return svg_of(Drawing(tuple(stones), WIDTH // 2), colours_in_words(player))


class _Tile:
    def __init__(self, voice: Voice) -> None:
        self.picture, self.players, self.state = Prose().add_class("blooms-tile-board"), Prose(), Note(tone="quiet")
        self.players.add_class("blooms-tile-players")
        self.clocks, self.form = Clocks(), Form(voice)
        self.widget = column(self.players, self.picture, row(self.clocks, self.state, self.form), kind="blooms-tile")
        self.drawn: object = None


class Boards(Part):
    """`controls` gives those that go with each game."""

    def __init__(self, classroom: Classroom, voice: Voice, controls: Callable[[ClassGame], Controls]) -> None:
        super().__init__()
        self._class, self._voice, self._controls, self._tiles = classroom, voice, controls, dict[ClassGame, _Tile]()

    def show(self, games: Sequence[ClassGame]) -> None:
        self._tiles = {game: self._tiles.get(game) or _Tile(self._voice) for game in games}
        for game, tile in self._tiles.items():
            names = _names(self._class, game)
            in_full, is_alone = list(map(self._class.name_of, game.players)), len(games) == 1
            if tile.drawn != (drawn := (game.text, game.is_on, in_full, is_alone)):
                tile.drawn, scene = drawn, View.of(game.game, names=names, in_play=game.is_on).scene()
                tile.picture.value = scene_svg(scene if is_alone else scene.but(coordinates=False, standing=None))
                players = zip(in_full, game.game.position.score, map(_stones_of, (1, 2)), strict=True)
                tile.players.value = rendered("live_class/players.html", players=players)
            tile.state.text = _state(self._class, game)
            tile.clocks.show(self._class, game, names)
            tile.form.show(**self._controls(game))
        rows = max(1, round(sqrt(len(games) / _TILES_ACROSS_A_SQUARE)))
        self.classes = ("blooms-tiles", f"blooms-across-{ceil(len(games) / rows)}")
        self.children = tuple(tile.widget for tile in self._tiles.values())
