"""The end of a lesson: what is left to do, and where to go next."""

from collections.abc import Sequence

from blooms_learn.course import course
from blooms_learn.features.lessons.slot import Slot
from blooms_learn.host import on_binder
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.arrange import column
from blooms_learn.ui.form import Link, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.pupil_panel import BINDER_WARNING


class Ending:
    def __init__(self, name: str, themes: Sequence[Theme]) -> None:
        self.note = Note()
        puzzles = [Link(f"Puzzles: {theme.name}", f"puzzles.ipynb?theme={theme.id}") for theme in themes]
        self.links = Toolbar(self.note, *_onward(name), *puzzles)
        self.slot = Slot("The end of the lesson.", lambda: column(self.note, self.links))
        self.slot.wake()

    def show(self, left: Sequence[str], steps: int, notice: str) -> None:
        """`left` holds the questions that are still to be answered; `notice` is any trouble with saving."""
        self.note.problem = notice
        if left:
            self.note.say(f"You have done {steps - len(left)} of {steps} steps. Next to do: “{left[0]}”")
        else:
            warning = f"\n{BINDER_WARNING} Both are done on the front page." if on_binder() else ""
            self.note.say(f"You have done every step. Lesson complete!{warning}", "right")


def _onward(name: str) -> list[Link]:
    names = [lesson.name for lesson in course()]
    if name not in names:
        return []
    following = course()[names.index(name) + 1 :]
    if following:
        first = Link(f"Next lesson: {following[0].title}", following[0].address, primary=True)
    else:
        first = Link("Play a game", "play.ipynb", primary=True)
    return [first, Link("All lessons", "index.ipynb")]
