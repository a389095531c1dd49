"""The view of a pupil's progress, and their map of the path."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count

from blooms_learn.features.trainer.modes import OnThePath, TrainingMode
from blooms_learn.features.trainer.picker import is_finished, solved_ids
from blooms_learn.features.trainer.standing import advice, standing_html
from blooms_learn.language import tr
from blooms_learn.pupils.games import SavedGame
from blooms_learn.pupils.progress import Progress
from blooms_learn.ui.arrange import Prose, column
from blooms_learn.ui.controls import Aside, Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part


class ProgressView:
    def __init__(self, on_back: Callable[[], object], on_train: Callable[[TrainingMode], object], foot: Part) -> None:
        self._on_back, self._on_train = on_back, on_train
        self.note, self.standing = Note(), Prose()
        self.actions = Form(self.note)
        self.widget = column(self.note, self.actions, self.standing, foot, kind="blooms-progress")

    def show(self, progress: Progress, games: Iterable[SavedGame]) -> None:
        reason, offers = advice(progress)
        self.note.say(reason, "question")
        buttons = {
            f"offer-{rank}": Button(label, partial(self._on_train, mode), primary=not rank, is_rare=bool(rank))
            for rank, (label, mode) in enumerate(offers.items())
        }
        self.actions.show(**buttons, back=Button(tr("Back to the puzzle"), self._on_back))
        self.standing.value = standing_html(progress, games)


def path_map(path: OnThePath, progress: Progress, go: Callable[[TrainingMode], object]) -> Controls:
    """A button for each problem, by chapter, and one for the other path."""
    solved, tried, places = solved_ids(progress.tries), {it.puzzle for it in progress.tries}, count()
    total, length = sum(puzzle.id in solved for puzzle in path.puzzles), len(path.puzzles)
    if path.second:
        tally = tr("You have solved {done} of the {total} problems on the second path.", done=total, total=length)
    else:
        tally = tr("You have solved {done} of the {total} problems on the path.", done=total, total=length)
    if path.second:
        back = OnThePath(0 if is_finished(OnThePath().puzzles, progress.tries) else None)
        other = Button(tr("Go to the first path"), partial(go, back))
    else:
        other = Button(tr("Go to the second path"), partial(go, OnThePath(second=True)), detail=tr("far harder"))
    controls: Controls = {"total": Aside(tally), "other": other}
    for number, chapter in enumerate(path.chapters, start=1):
        done = sum(puzzle.id in solved for puzzle in chapter.puzzles)
        tally = tr("{chapter} ({done} of {total})", chapter=chapter.title, done=done, total=len(chapter.puzzles))
        controls[f"chapter-{number}"] = Aside(tally)
        for puzzle, place in zip(chapter.puzzles, places, strict=False):
            sign = " \N{CHECK MARK}" if puzzle.id in solved else " \N{BALLOT X}" if puzzle.id in tried else ""
            controls[str(place + 1)] = Button(
                f"{place + 1}{sign}",
                partial(go, OnThePath(place, path.second)),
                tone="right" if puzzle.id in solved else "wrong" if puzzle.id in tried else "",
                pressed=place == path.place,
            )
    return controls
