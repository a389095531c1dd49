"""Pictures of a lesson's steps and charts. Import this late, so that no lesson waits for matplotlib while it opens."""

from functools import lru_cache
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from blooms_learn.drawing.figure import figure_bytes, scene_picture
from blooms_learn.drawing.palette import FAINT_INK, INK, LEAD, MARKED, PLATE, SPACE_EDGE, TRACK
from blooms_learn.drawing.scene import scene_of
from blooms_learn.features.lessons.measurements import Bar, BarChart
from blooms_learn.features.lessons.steps.step import Step

_INCHES_WIDE, _INCHES_A_BAR, _INCHES_OF_MARGIN = 4.8, 0.62, 1.0
_LONGEST_LABEL = 28
_HEIGHT = 0.36  # of a bar, in rows
_BOARD_INCHES, _NOTEBOOK_DPI = 3.2, 90


def estimate_chart(chart: BarChart) -> Figure:
    rows = len(chart.bars)
    figure = Figure((_INCHES_WIDE, _INCHES_OF_MARGIN + _INCHES_A_BAR * rows), facecolor=PLATE, layout="constrained")
    figure.suptitle(chart.title, x=0.015, ha="left", color=INK, weight="bold", size=12)
    key = "The black line shows how far off each bar may be."
    if any(bar.rulebook for bar in chart.bars):
        key += "\nA diamond is the number in the rulebook."
    figure.supxlabel(key, x=0.015, ha="left", color=FAINT_INK, size=10.5)
    ax = figure.add_subplot(facecolor=PLATE, xlim=(0, chart.limit), ylim=(rows - 0.65, -0.65), yticks=[])
    for row, bar in enumerate(chart.bars):
        _plot(ax, row, bar, chart.limit)
    ax.xaxis.set_major_formatter("{x:.0f}%" if chart.unit == "%" else "{x:.0f}")
    ax.tick_params(colors=FAINT_INK, length=0, labelsize=10.5)
    ax.spines[:].set_visible(False)
    return figure


def _plot(ax: Axes, row: int, bar: Bar, limit: float) -> None:
    ax.barh(row, limit, _HEIGHT, color=TRACK, alpha=0.45)
    ax.barh(row, bar.value, _HEIGHT, color=LEAD if bar.stands_out else SPACE_EDGE)
    ax.plot(bar.interval, (row, row), color=INK, marker="|", markersize=9, markeredgewidth=1.5, clip_on=False)
    if bar.rulebook is not None:
        ax.plot(bar.rulebook, row, "D", color=MARKED, markersize=7)
    size = 11 * min(1, _LONGEST_LABEL / len(bar.label))
    above, weight = row - _HEIGHT * 0.6, "bold" if bar.stands_out else "normal"
    ax.text(0, above, bar.label, va="bottom", color=INK, size=size, weight=weight, parse_math=False)
    ax.text(limit, above, bar.in_words, va="bottom", ha="right", color=INK, size=11)


@lru_cache(maxsize=16)
def chart_png(chart: BarChart, dpi: int) -> bytes:
    return figure_bytes(estimate_chart(chart), "png", dpi)


def board_and_chart(step: Step) -> bytes:
    scene = scene_of(step.position, step.previous, **step.signs)
    pngs = [scene_picture(scene if step.shows_score else scene.but(standing=None), _BOARD_INCHES)]
    if step.is_measured and (chart := step.chart()):
        pngs.append(chart_png(chart, _NOTEBOOK_DPI))
    parts = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    whole = Image.new("RGB", (sum(part.width for part in parts), max(part.height for part in parts)), "white")
    for place, part in enumerate(parts):
        whole.paste(part, (place * parts[0].width, (whole.height - part.height) // 2))
    small = BytesIO()  # with a palette it takes a third of the room in a notebook
    whole.quantize(96 if len(parts) == 1 else 128, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
