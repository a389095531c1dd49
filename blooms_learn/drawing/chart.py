"""The chart of a reviewed game: the winning chances, the points that each turn lost, and the score."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import ceil

from blooms_learn.drawing import palette
from blooms_learn.drawing.shapes import WIDTH, Discs, Drawing, Lines, Point, Polygons, Shape, Texts, box
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.coach.review import Review
from blooms_learn.language import percent, tr, tr_in, translated

CHART_WORDS = tr("A chart of the winning chances, the points that each turn lost, and the score.")

_HEIGHT, _LEFT, _RIGHT, _TYPE = 770, 115, 965, 29
_COLOURS = (palette.STONES["R"].body, palette.STONES["T"].rim)
_LONGEST_NAME = 13


@dataclass(frozen=True)
class _Plot:
    top: float
    bottom: float
    most: float  # the value at the top
    turns: int

    def at(self, step: float, value: float) -> Point:
        across = _LEFT + (_RIGHT - _LEFT) * step / max(1, self.turns)
        return across, self.bottom - (self.bottom - self.top) * (value / self.most)

    def frame(self, title: str, labels: dict[float, str]) -> Iterator[Shape]:
        yield Polygons([box(_LEFT, self.top, _RIGHT, self.bottom)], palette.WHITE)
        yield Lines([[self.at(0, value), self.at(self.turns or 1, value)] for value in labels], palette.SPACE_EDGE, 2)
        yield Texts([((_LEFT, self.top - 36), title)], _TYPE + 2, palette.INK, True, "left")
        places = [((_LEFT - 14, self.at(0, value)[1]), label) for value, label in labels.items()]
        yield Texts(places, _TYPE, palette.INK, align="right")


def game_chart(review: Review, seats: Seats = TWO_PLAYERS, step: int | None = None) -> Drawing:
    """With a line at the position after `step` turns."""
    turns, last = len(review.game.turns), review.game.position
    chances = _Plot(72, 330, 1, turns)
    costs = _Plot(
        412, 510, ceil(max([4, *(review.points_lost[index] for index in _shown_turns(review, seats))])), turns
    )
    score = _Plot(592, 705, max(last.target, *last.score), turns)
    cursor = [] if step is None else [[chances.at(step, 1), score.at(step, 0)]]
    shapes = chain(
        [Polygons([box(0, 0, WIDTH, _HEIGHT)], palette.PLATE)],
        _chances(chances, review, seats),
        _costs(costs, review, seats),
        _score(score, review, seats),
        [Lines(cursor, palette.ANNOTATION + "99", 4)],
        _moments(chances, review, seats),
    )
    return Drawing(tuple(shapes), _HEIGHT)


def _own_chances(review: Review, seats: Seats) -> list[float]:
    return [1 - chance if seats.you == 2 else chance for chance in review.chances]


def _shown_turns(review: Review, seats: Seats) -> list[int]:
    return [index for index, turn in enumerate(review.game.turns) if turn.player in seats.people]


def _chances(plot: _Plot, review: Review, seats: Seats) -> Iterator[Shape]:
    if seats.you:
        title = tr("Your winning chances (an estimate)")
    else:
        title = tr("{name}'s winning chances (an estimate)", name=_shortened(seats.names[0]))
    yield from plot.frame(title, {share: percent(share) for share in (0, 0.5, 1)})
    chances, side = _own_chances(review, seats), (seats.you or 1) - 1
    for limit, colour in ((max, _COLOURS[side]), (min, _COLOURS[1 - side])):
        edge = (plot.at(step, limit(chance, 0.5)) for step, chance in enumerate(chances))
        yield Polygons([[plot.at(0, 0.5), *edge, plot.at(plot.turns, 0.5)]], colour + "33")
    yield Lines([[plot.at(step, chance) for step, chance in enumerate(chances)]], palette.INK, 4)


def _moments(plot: _Plot, review: Review, seats: Seats) -> Iterator[Shape]:
    chances = _own_chances(review, seats)
    for rank, moment in reversed(list(enumerate(review.moments, start=1))):
        place = plot.at(moment.number - 1, chances[moment.number - 1])
        yield Discs([place], 19, palette.MARKED, palette.WHITE, 3)
        yield Texts([(place, str(rank))], 26, palette.WHITE, bold=True)


def _costs(plot: _Plot, review: Review, seats: Seats) -> Iterator[Shape]:
    title = tr("Points lost by each of your turns") if seats.you else tr("Points lost by each turn")
    yield from plot.frame(title, {0: "0", plot.most: str(plot.most)[:6]})
    for player in seats.people:
        own = (index for index in _shown_turns(review, seats) if review.game.turns[index].player == player)
        bars = [box(*plot.at(index + 0.1, review.points_lost[index]), *plot.at(index + 0.9, 0)) for index in own]
        yield Polygons(bars, _COLOURS[player - 1])


def _score(plot: _Plot, review: Review, seats: Seats) -> Iterator[Shape]:
    target = review.game.start.target
    yield from plot.frame(tr_in("chart", "Score"), {0: "0", target: str(target)[:6]})
    for side, (name, left) in enumerate(zip(seats.names, (330, 660), strict=True)):
        scores = [position.score[side] for position in review.game.positions]
        stairs = [plot.at(min(step + end, plot.turns), score) for step, score in enumerate(scores) for end in (0, 1)]
        key = [(left, plot.top - 36), (left + 40, plot.top - 36)]
        yield Lines([stairs, key], _COLOURS[side], (8, 3)[side])  # unlike widths, for those who see no colour
        yield Texts([((left + 54, plot.top - 36), _shortened(name))], _TYPE, palette.INK, align="left")
    gap = next((gap for gap in (1, 2, 5, 10, 20, 50, 100) if plot.turns <= 8 * gap), plot.turns)
    axis = tr_in("chart", "Turn")
    ticks = [((plot.at(step, 0)[0], plot.bottom + 32), str(step or axis)) for step in range(0, plot.turns + 1, gap)]
    yield Texts(ticks, _TYPE, palette.INK)


def _shortened(name: str) -> str:
    name = translated(name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"
