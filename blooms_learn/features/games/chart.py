"""The chart of a game: the estimated winning chances above, and the score below."""

from collections.abc import Collection, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from blooms_learn.drawing import palette
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.coach.review import Review

BOTTOM, TOP = 0.125, 0.915  # of the plots, as shares of the figure

_LEFT, _RIGHT = 0.125, 0.98
_OVERHANG = 1.03  # room after the last turn, where the score takes its largest step
_COLOURS = (palette.STONES["R"].body, palette.STONES["T"].rim)
_LONGEST_NAME = 13
_LINES = ("solid", "dashed")


def game_chart(review: Review, seats: Seats = TWO_PLAYERS) -> Figure:
    figure = Figure(figsize=(4.6, 3.7), facecolor=palette.PLATE)
    edges = {"left": _LEFT, "right": _RIGHT, "bottom": BOTTOM, "top": TOP}
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(3, 2), gridspec_kw={**edges, "hspace": 0.33})
    _plot_chances(upper, review.chances, review.moments, seats)
    _plot_score(lower, review, seats)
    lower.set(xlim=(0, _OVERHANG * max(1, len(review.game.turns))), xlabel="Turn")
    lower.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    for ax in (upper, lower):
        ax.set_facecolor(palette.WHITE)
        ax.spines[["top", "right"]].set_visible(False)
    return figure


def across(step: int, turns: int) -> float:
    """Where the position after `step` turns lies on the chart, as a share of its width."""
    return _LEFT + (_RIGHT - _LEFT) * step / (_OVERHANG * max(1, turns))


def _plot_chances(ax: Axes, first_players: Sequence[float], moments: Collection[int], seats: Seats) -> None:
    side = (seats.you or 1) - 1
    chances = [abs(side - chance) for chance in first_players]
    turns = range(len(chances))
    for sign, colour in ((1, _COLOURS[side]), (-1, _COLOURS[1 - side])):
        ahead = [sign * (chance - 0.5) > 0 for chance in chances]
        ax.fill_between(turns, chances, 0.5, where=ahead, interpolate=True, color=colour, alpha=0.2, linewidth=0)
    ax.axhline(0.5, color=palette.SPACE_EDGE, linewidth=1)
    ax.plot(turns, chances, color=palette.INK, linewidth=1.4, clip_on=False)
    if steps := [number - 1 for number in moments]:
        heights = [chances[step] for step in steps]
        ax.plot(steps, heights, "o", color=palette.MARKED, markeredgecolor=palette.WHITE, clip_on=False)
    whose = "Your" if seats.you else f"{_shortened(seats.subject(1))}'s"
    ax.set_title(f"{whose} winning chances (an estimate)", loc="left", fontsize=11, parse_math=False)
    ax.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
    ax.set_ylim(0, 1)


def _plot_score(ax: Axes, review: Review, seats: Seats) -> None:
    positions, target = review.game.positions, review.game.start.target
    for side in (0, 1):
        scores = [position.score[side] for position in positions]
        ax.step(range(len(scores)), scores, where="post", color=_COLOURS[side], linestyle=_LINES[side])
    top = max(target, *positions[-1].score)
    ax.axhline(target, color=palette.SPACE_EDGE, linewidth=1)
    ax.set_title("Score", loc="left", fontsize=11)
    ax.set(yticks=[0, target], ylim=(-0.04 * top, 1.06 * top))
    place: dict[str, Any] = {"loc": "lower right", "bbox_to_anchor": (1, 1), "borderaxespad": 0, "borderpad": 0.2}
    legend = ax.legend(ax.lines[:2], map(_shortened, seats.names), ncols=2, frameon=False, **place)
    for text in legend.get_texts():
        text.set_parse_math(False)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"
