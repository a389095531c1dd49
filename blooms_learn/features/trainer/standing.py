"""A pupil's progress as they see it: where they are, what to do next, and what they are weak at."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from blooms_learn.course import Page, course, next_to_do
from blooms_learn.drawing.svg import svg_of
from blooms_learn.features.trainer.modes import OnThePath, Placement, Practice, TrainingMode
from blooms_learn.features.trainer.picker import is_finished, next_unsolved, solved_ids
from blooms_learn.features.trainer.rating_chart import rating_chart
from blooms_learn.features.trainer.skill import (
    TRIES_TO_JUDGE,
    first_tries,
    puzzle_contests,
    theme_records,
    weak_themes,
)
from blooms_learn.pupils.games import SavedGame
from blooms_learn.pupils.ladder import game_contests
from blooms_learn.pupils.progress import Progress, Result
from blooms_learn.pupils.rating import Contest, ratings_through
from blooms_learn.puzzles.ratings import Skill
from blooms_learn.puzzles.topics import TOPICS
from blooms_learn.rules.words import counted, listed
from blooms_learn.ui.templates import rendered

_RESULTS: dict[Result, str] = {"solved": "solved {} alone", "helped": "solved {} with help", "failed": "missed {}"}
_MOST_THEMES_OFFERED = 3
# Each skill's name, what rates it, and the topic with which to begin.
_SKILLS = {
    Skill.CAPTURES: ("Captures", "puzzle", "capture-in-two"),
    Skill.LIFE: ("Life and death", "puzzle", "kill"),
    Skill.JUDGEMENT: ("Judgement", "puzzle", "best"),
    Skill.PLAY: ("Play", "game", ""),
}


class Advice(NamedTuple):
    """`offers` are labels and their ways to train, the best first."""

    reason: str
    offers: dict[str, TrainingMode]


def advice(progress: Progress) -> Advice:
    if not progress.tries:
        reason = "Try a few puzzles, and your strong and weak themes will show here."
        return Advice(reason, {"Start the path": OnThePath()})
    if progress.is_being_placed:
        reason = f"You have {counted(progress.placing_left, 'problem')} left to find your level."
        return Advice(reason, {"Go on finding my level": Placement()})
    if progress.tries[-1].placing and (chapter := _chapter_in_hand(progress)):
        reason = f"You have your first ratings. Your place on the path is “{chapter}”."
        return Advice(reason, {"Go to my place on the path": OnThePath()})
    if weak := weak_themes(progress.tries)[:_MOST_THEMES_OFFERED]:
        reason = f"Your weakest theme is “{weak[0].name}”."
        return Advice(reason, {f"Practise: {theme.name}": Practice(TOPICS[theme.id]) for theme in weak})
    if _chapter_in_hand(progress):
        if _path_in_hand(progress).second:
            return Advice(
                "You have finished the path, and have no weak theme.", {"Next on the second path": OnThePath()}
            )
        return Advice("You have no weak theme so far.", {"Next on the path": OnThePath()})
    return Advice("You have finished both paths, and have no weak theme.", {"A puzzle at your level": Practice()})


def standing_html(progress: Progress, games: Iterable[SavedGame] = ()) -> str:
    solved, path = solved_ids(progress.tries), _path_in_hand(progress)
    contests = puzzle_contests(progress.tries) | {Skill.PLAY: game_contests(games)}
    records, chapter = theme_records(progress.tries), _chapter_in_hand(progress)
    return rendered(
        "trainer/progress.html",
        progress=progress,
        skills=[_skill_card(*each) for each in contests.items()],
        path="The second path" if path.second else "The path",
        on_path=sum(puzzle.id in solved for puzzle in path.puzzles),
        path_length=len(path.puzzles),
        chapter=chapter and f"Next: {chapter}",
        lessons_done=sum(lesson.name in progress.lessons for lesson in course()),
        lessons=len(course()),
        lesson=next_to_do(progress.lessons, progress.lessons_begun),
        records=sorted(records, key=lambda record: (record.standing == "too few", record.share)),
        summary=_summary(progress) if records else "",
    )


def _path_in_hand(progress: Progress) -> OnThePath:
    return OnThePath(second=is_finished(OnThePath().puzzles, progress.tries))


def _chapter_in_hand(progress: Progress) -> str:
    path = _path_in_hand(progress)
    upcoming = next_unsolved(path.puzzles, progress.tries)
    return next((chapter.title for chapter in path.chapters if upcoming in chapter.puzzles), "")


def _summary(progress: Progress) -> str:
    results = Counter(tried.result for tried in first_tries(progress.tries))
    how = listed(words.format(results[result]) for result, words in _RESULTS.items() if results[result])
    judging = f"It takes {counted(TRIES_TO_JUDGE, 'puzzle')} to judge a theme."
    return f"You have tried {counted(results.total(), 'puzzle')}. At first sight you {how}. {judging}"


def _skill_card(skill: Skill, contests: Sequence[Contest]) -> Markup:
    name, unit, topic = _SKILLS[skill]
    if not contests:
        address = Page.PUZZLES.address(theme=topic) if topic else Page.PLAY.address()
        way_in = TOPICS[topic].name if topic else "Play the computer"
        return Markup(rendered("trainer/rating.html", name=name, rating=None, address=address, way_in=way_in))
    ratings, since = ratings_through(contests), contests[0].time.astimezone()
    now = ratings[-1]
    chart = svg_of(rating_chart(ratings), f"{name} over time, from {ratings[0].value:.0f} to {now.value:.0f}")
    basis = f"From {counted(len(contests), unit)} since {since.day} {since:%b %Y}."
    return Markup(rendered("trainer/rating.html", name=name, rating=now, chart=chart, basis=basis))
