"""A step's estimates as a drawing: a bar for each, with how far off it may be."""

from collections.abc import Iterator
from itertools import count

from blooms_learn.drawing.lettering import text_width
from blooms_learn.drawing.palette import FAINT_INK, INK, LEAD, MARKED, PLATE, SPACE_EDGE, TRACK
from blooms_learn.drawing.shapes import WIDTH, Drawing, Lines, Polygons, Shape, Texts, box, regular, stamped
from blooms_learn.features.lessons.measurements import Bar, BarChart
from blooms_learn.language import figure, percent, tr, translated

_LEFT, _RIGHT = 40, WIDTH - 50
_TYPE, _LINE = 32, 42
_HEADING, _ROW, _HALF_A_BAR = 90, 120, 21
_MOST_GAPS = 6  # between the numbers on the scale


def estimate_chart(chart: BarChart) -> Drawing:
    key: list[str] = [tr("The black line shows how far off each bar may be.")]
    if any(bar.rulebook is not None for bar in chart.bars):
        key.append(tr("A diamond is the number in the rulebook."))
    foot = _HEADING + _ROW * len(chart.bars)
    height = foot + _LINE * (len(key) + 1.8)
    numbers = {value: figure(value) if chart.counts_turns else percent(value / 100) for value in _scale(chart)}
    scale = [((_across(value, chart), foot + 12), translated(number)) for value, number in numbers.items()]
    notes = [((_LEFT, foot + _LINE * (place + 1.7)), line) for place, line in enumerate(map(translated, key))]
    widest = max(text_width(line) for _, line in notes)
    shapes = (
        Polygons([box(0, 0, WIDTH, height)], PLATE),
        _fitted(chart.title, _HEADING / 2, _RIGHT - _LEFT, _TYPE + 3, bold=True),
        *(shape for row, bar in enumerate(chart.bars) for shape in _row(bar, _HEADING + _ROW * row, chart)),
        Texts(scale, _TYPE - 2, FAINT_INK),
        Texts(notes, min(_TYPE - 2, (_RIGHT - _LEFT) / widest), FAINT_INK, align="left"),
    )
    return Drawing(shapes, height)


def _row(bar: Bar, top: float, chart: BarChart) -> Iterator[Shape]:
    above, y, in_words = top + 26, top + 76, translated(bar.in_words)
    yield _fitted(bar.label, above, _RIGHT - _LEFT - _TYPE * (text_width(in_words) + 1), _TYPE, bar.stands_out)
    yield Texts([((_RIGHT, above), in_words)], _TYPE, INK, align="right")
    for value, colour in ((chart.limit, TRACK + "73"), (bar.value, LEAD if bar.stands_out else SPACE_EDGE)):
        yield Polygons([box(_LEFT, y - _HALF_A_BAR, _across(value, chart), y + _HALF_A_BAR)], colour)
    low, high = (_across(value, chart) for value in bar.interval)
    yield Lines([[(low, y), (high, y)], *([(end, y - 12), (end, y + 12)] for end in (low, high))], INK, 4)
    if bar.rulebook is not None:
        yield Polygons(stamped(regular(4, 16), [(_across(bar.rulebook, chart), y)]), MARKED)


def _fitted(text: str, y: float, room: float, height: float, bold: bool) -> Texts:
    text = translated(text)
    return Texts([((_LEFT, y), text)], min(height, room / max(1, text_width(text, bold))), INK, bold, "left")


def _across(value: float, chart: BarChart) -> float:
    return _LEFT + (_RIGHT - _LEFT) * value / chart.limit


def _scale(chart: BarChart) -> range:
    round_numbers: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, int(chart.limit) + 1, next(gap for gap in round_numbers if chart.limit <= _MOST_GAPS * gap))
