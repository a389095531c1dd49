"""Charts of a learner's progress. Each is narrow enough to read on a phone."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from blooms_learn.drawing.palette import ALIVE, DANGER, FAINT_INK, INK, LIBERTY, PLATE, TRACK
from blooms_learn.features.trainer.skill import ThemeRecord, on_the_scale
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, EASIEST, HARDEST

_INCHES_WIDE = 4.8
_INCHES_A_THEME = 0.42
_BAR_COLOURS = {"strong": ALIVE, "fair": LIBERTY, "weak": DANGER, "too few": FAINT_INK}


def theme_chart(records: Sequence[ThemeRecord]) -> Figure:
    """A bar for each theme. Words say which are strong and weak, so that nothing rests on colour."""
    figure, ax = _chart("Solved first time, by theme", 0.5 + _INCHES_A_THEME * len(records))
    rows = range(len(records))
    shares = [record.share for record in records]
    ax.barh(rows, 1, height=0.26, color=TRACK)
    colours = [_BAR_COLOURS[record.standing] for record in records]
    ax.barh(rows, shares, height=0.26, color=colours)
    ax.barh(rows, [record.helped / record.tried for record in records], 0.26, shares, color=colours, alpha=0.35)
    for row, record in enumerate(records):
        colour = DANGER if record.standing == "weak" else INK
        ax.text(0, row - 0.16, record.theme.name, va="bottom", color=INK, size=11)
        ax.text(1, row - 0.16, record.summary, va="bottom", ha="right", color=colour, size=11)
    ax.set(xlim=(0, 1), ylim=(len(records) - 0.7, -0.7))
    ax.set_axis_off()
    return figure


def level_chart(levels: Sequence[float]) -> Figure:
    figure, ax = _chart("Your estimated level", 2.8)
    ax.plot([on_the_scale(level) for level in levels], color=ALIVE, linewidth=2, marker="o", markevery=[-1])
    ax.set_yticks(list(DIFFICULTY_NAMES), DIFFICULTY_NAMES.values())
    ax.set(ylim=(EASIEST - 0.3, HARDEST + 0.3), facecolor=PLATE)
    ax.set_xlabel("Puzzles tried", color=INK, size=11)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.tick_params(colors=INK, length=0, labelsize=11)
    ax.grid(axis="y", color=TRACK)
    ax.spines[:].set_visible(False)
    return figure


def _chart(title: str, inches_high: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(_INCHES_WIDE, inches_high), facecolor=PLATE, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", color=INK, weight="bold", size=12)
    return figure, figure.add_subplot()
