"""A pupil's level and their strong and weak themes, in words and in charts; and their map of the path."""

from collections.abc import Callable
from functools import partial
from itertools import count

from blooms_learn.features.trainer.modes import OnThePath, Practice, TrainingMode
from blooms_learn.features.trainer.picker import solved_ids
from blooms_learn.features.trainer.skill import levels, theme_records
from blooms_learn.features.trainer.words import level_in_words, progress_summary
from blooms_learn.pupils.progress import Progress
from blooms_learn.puzzles.loader import path_chapters
from blooms_learn.puzzles.topics import TOPICS
from blooms_learn.ui.arrange import column, picture, prose
from blooms_learn.ui.controls import Aside, Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.voice import Thinker

_MOST_THEMES_OFFERED = 3
_DOTS_AN_INCH = 200  # twice the size on screen, for dense screens


class ProgressView:
    def __init__(self, on_back: Callable[[], object], on_practise: Callable[[TrainingMode], object]) -> None:
        self._on_back, self._on_practise = on_back, on_practise
        self.note, self.charts = Note(), prose()
        self.actions, self.thinker = Form(self.note), Thinker(self.note)
        self.widget = column(self.note, self.actions, self.charts)

    def show(self, progress: Progress) -> None:
        self.note.say(progress_summary(progress))
        weakest = [record.theme for record in theme_records(progress.tries)[::-1] if record.standing == "weak"]
        buttons = {"back": Button("Back to the puzzle", self._on_back, primary=True)}
        for theme in weakest[:_MOST_THEMES_OFFERED]:
            practise = partial(self._on_practise, Practice(TOPICS[theme.id]))
            buttons[theme.id] = Button(f"Practise: {theme.name}", practise)
        self.actions.show(**buttons)
        self.charts.value = ""
        self.thinker.abandon()
        if progress.tries:
            self.thinker.start(partial(_charts_html, progress), partial(setattr, self.charts, "value"), "Drawing")


def path_map(path: OnThePath, progress: Progress, go: Callable[[TrainingMode], object]) -> Controls:
    """A button for each problem, by chapter."""
    solved, tried, places = solved_ids(progress.tries), {it.puzzle for it in progress.tries}, count()
    total = sum(puzzle.id in solved for puzzle in path.puzzles)
    controls: Controls = {"total": Aside(f"You have solved {total} of the {len(path.puzzles)} problems on the path.")}
    for number, chapter in enumerate(path_chapters(), start=1):
        done = sum(puzzle.id in solved for puzzle in chapter.puzzles)
        controls[f"chapter-{number}"] = Aside(f"{chapter.title}: {done} of {len(chapter.puzzles)}")
        for puzzle, place in zip(chapter.puzzles, places, strict=False):
            sign = " \N{CHECK MARK}" if puzzle.id in solved else " \N{BALLOT X}" if puzzle.id in tried else ""
            controls[str(place + 1)] = Button(
                f"{place + 1}{sign}",
                partial(go, OnThePath(place)),
                primary=puzzle.id in solved,
                pressed=place == path.place,
            )
    return controls


def _charts_html(progress: Progress) -> str:
    # Imported here, so that only those who look at their progress wait for matplotlib.
    from blooms_learn.drawing.figure import figure_bytes
    from blooms_learn.features.trainer.charts import level_chart, theme_chart

    charts = {f"Your estimated level over time, now {level_in_words(progress)}": level_chart(levels(progress.tries))}
    if records := theme_records(progress.tries):
        themes = "; ".join(f"{record.theme.name}: {record.summary}" for record in records)
        charts = {f"Solved first time, by theme. {themes}": theme_chart(records), **charts}
    pictures = (picture(figure_bytes(chart, "png", _DOTS_AN_INCH), words) for words, chart in charts.items())
    return f'<div class="blooms-charts">{"".join(pictures)}</div>'
