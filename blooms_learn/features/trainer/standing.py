"""A pupil's progress as they see it: where they are, what to do next, and what they are weak at."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from blooms_learn.course import course, next_to_do
from blooms_learn.drawing.palette import LEAD
from blooms_learn.drawing.shapes import WIDTH, Discs, Drawing, Lines
from blooms_learn.drawing.svg import svg_of
from blooms_learn.features.trainer.modes import OnThePath, Practice, TrainingMode
from blooms_learn.features.trainer.picker import solved_ids
from blooms_learn.features.trainer.skill import TRIES_TO_JUDGE, first_tries, levels, on_the_scale, theme_records
from blooms_learn.pupils.progress import Progress, Result
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, EASIEST, HARDEST
from blooms_learn.puzzles.loader import path_chapters
from blooms_learn.puzzles.themes import Theme
from blooms_learn.puzzles.topics import TOPICS
from blooms_learn.rules.words import counted, listed
from blooms_learn.ui.templates import rendered

_RESULTS: dict[Result, str] = {"solved": "solved {} alone", "helped": "solved {} with help", "failed": "missed {}"}
_MOST_THEMES_OFFERED = 3
_HISTORY_HEIGHT, _HISTORY_MARGIN = 220, 24


class Advice(NamedTuple):
    """`offers` are labels and their ways to train, the best first."""

    reason: str
    offers: dict[str, TrainingMode]


def advice(progress: Progress) -> Advice:
    if not progress.tries:
        reason = "Try a few puzzles, and your strong and weak themes will show here."
        return Advice(reason, {"Start the path": OnThePath()})
    if weak := _weak_themes(progress)[:_MOST_THEMES_OFFERED]:
        reason = f"Your weakest theme is “{weak[0].name}”."
        return Advice(reason, {f"Practise: {theme.name}": Practice(TOPICS[theme.id]) for theme in weak})
    if _chapter_in_hand(progress):
        return Advice("You have no weak theme so far.", {"Next on the path": OnThePath()})
    return Advice("You have finished the path, and have no weak theme.", {"A puzzle at your level": Practice()})


def standing_html(progress: Progress) -> str:
    solved, path = solved_ids(progress.tries), OnThePath().puzzles
    history = [on_the_scale(level) for level in levels(progress.tries)]
    records, chapter = theme_records(progress.tries), _chapter_in_hand(progress)
    return rendered(
        "trainer/progress.html",
        progress=progress,
        level=f"{history[-1]:.1f}",
        level_name=DIFFICULTY_NAMES[int(round(history[-1], 1) + 0.5)],
        hardest=HARDEST,
        history=_history_picture(history) if history[1:] else "",
        on_path=sum(puzzle.id in solved for puzzle in path),
        path_length=len(path),
        chapter=chapter and f"Next: {chapter}",
        lessons_done=sum(lesson.name in progress.lessons for lesson in course()),
        lessons=len(course()),
        lesson=next_to_do(progress.lessons, progress.lessons_begun),
        records=sorted(records, key=lambda record: (record.standing == "too few", record.share)),
        summary=_summary(progress) if records else "",
    )


def _weak_themes(progress: Progress) -> list[Theme]:
    return [record.theme for record in theme_records(progress.tries)[::-1] if record.standing == "weak"]


def _chapter_in_hand(progress: Progress) -> str:
    solved = solved_ids(progress.tries)
    return next((each.title for each in path_chapters() if any(it.id not in solved for it in each.puzzles)), "")


def _summary(progress: Progress) -> str:
    results = Counter(tried.result for tried in first_tries(progress.tries))
    how = listed(words.format(results[result]) for result, words in _RESULTS.items() if results[result])
    judging = f"It takes {counted(TRIES_TO_JUDGE, 'puzzle')} to judge a theme."
    return f"You have tried {counted(results.total(), 'puzzle')}. At first sight you {how}. {judging}"


def _history_picture(history: list[float]) -> Markup:
    across, up = WIDTH - 2 * _HISTORY_MARGIN, _HISTORY_HEIGHT - 2 * _HISTORY_MARGIN
    span = max(max(history) - EASIEST, 1)
    points = [
        (_HISTORY_MARGIN + across * place / (len(history) - 1), _HISTORY_MARGIN + up * (1 - (level - EASIEST) / span))
        for place, level in enumerate(history)
    ]
    drawing = Drawing([Lines([points], LEAD, 14), Discs(points[-1:], 22, LEAD)], _HISTORY_HEIGHT)
    return svg_of(drawing, f"Your level over time, from {history[0]:.1f} to {history[-1]:.1f}")
