"""How a position, a game, an analysis, a review and a match draw themselves in a notebook."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from blooms_learn.drawing import palette
from blooms_learn.drawing.chart import game_chart
from blooms_learn.drawing.picture import scene_drawing
from blooms_learn.drawing.scene import analysis_signs, scene_of
from blooms_learn.drawing.shapes import WIDTH, Drawing, Lines, Polygons, Texts, box
from blooms_learn.engine.coach.grading import chance_told, rating_told
from blooms_learn.engine.coach.review import Review, moment_heading, summary
from blooms_learn.engine.player.analysis import Analysis
from blooms_learn.engine.player.matches import MatchResult
from blooms_learn.errors import list_of
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, checked_position

if TYPE_CHECKING:  # matplotlib is imported late, since a browser has none
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TYPE, _ROW, _MARGIN = 29, 46, 20
_LETTERS_IN_A_ROW = 62


def draw(position: Position, marked: Iterable[str] = (), ax: "Axes | None" = None) -> "Figure":
    """Draw `position`, with a ring round each `marked` stone, on `ax` or on a new matplotlib figure."""
    from blooms_learn.drawing.figure import scene_figure, scene_on

    board = grid(checked_position(position).size)
    spaces = marked.replace(",", " ").split() if isinstance(marked, str) else list_of(marked, "spaces to mark")
    scene = scene_of(position, marked=board.names(board.mask(spaces)))
    return scene_figure(scene) if ax is None else scene_on(ax, scene)


def portrait(subject: object) -> bytes:
    from blooms_learn.drawing.figure import drawing_bytes

    return drawing_bytes(portrait_drawing(subject), "png")


def portrait_drawing(subject: object) -> Drawing:
    return next(drawer for kind, drawer in _DRAWERS.items() if isinstance(subject, kind))(subject)


def _position(position: Position) -> Drawing:
    return scene_drawing(scene_of(position))


def _game(game: Game) -> Drawing:
    return scene_drawing(scene_of(game.position, game.positions[-2] if game.turns else None))


def _analysis(analysis: Analysis) -> Drawing:
    board = scene_drawing(scene_of(analysis.position, **analysis_signs(analysis)))
    turns = (f"{each.turn}: {rating_told(each)}. {', '.join(map(str, each.line[:4]))}" for each in analysis.turns)
    return _captioned(board, chance_told(analysis), [*turns, "Squares show the best turn, and crosses doomed stones."])


def _review(review: Review) -> Drawing:
    moments = (f"{rank}. {moment_heading(moment)}" for rank, moment in enumerate(review.moments, start=1))
    return _captioned(game_chart(review), summary(review), moments)


def _match(match: MatchResult) -> Drawing:
    def across(share: float) -> float:
        return _MARGIN + (WIDTH - 2 * _MARGIN) * share

    middle, (low, high) = across(match.wins[0] / len(match.games)), map(across, match.interval)
    whisker = [[(low, 110), (high, 110)], *([(end, 94), (end, 126)] for end in (low, high))]
    first, second = (f"{name[:22]}: {wins}" for name, wins in zip(match.names, match.wins, strict=True))
    shapes = (
        Polygons([box(0, 0, WIDTH, 160)], palette.PLATE),
        Texts([((across(0), 40), first)], 34, palette.INK, True, "left"),
        Texts([((across(1), 40), second)], 34, palette.INK, True, "right"),
        Polygons([box(across(0), 80, across(1), 140)], palette.TRACK),
        Polygons([box(across(0), 80, middle, 140)], palette.LEAD),
        Lines([[(across(0.5), 70), (across(0.5), 150)]], palette.FAINT_INK, 2),
        Lines(whisker, palette.INK, 5),
    )
    return _captioned(Drawing(shapes, 160), match.sentences[0], match.sentences[1:])


def _captioned(drawing: Drawing, heading: str, rows: Iterable[str]) -> Drawing:
    lines = [heading, *rows]
    height = drawing.height + _ROW * len(lines) + _MARGIN
    words = (
        Texts(
            [((_MARGIN, drawing.height + _ROW * (place + 0.7)), line)],
            _TYPE * min(1, _LETTERS_IN_A_ROW * (1 if place else 0.9) / len(line)),
            palette.INK,
            bold=not place,
            align="left",
        )
        for place, line in enumerate(lines)
    )
    return Drawing((Polygons([box(0, 0, WIDTH, height)], palette.PLATE), *drawing.shapes, *words), height)


_DRAWERS: dict[type, Callable[[Any], Drawing]] = {
    Position: _position,
    Game: _game,
    Analysis: _analysis,
    Review: _review,
    MatchResult: _match,
}
