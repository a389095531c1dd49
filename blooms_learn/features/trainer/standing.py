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
from blooms_learn.language import Plural, day, joined, listed, tr, tr_in, tr_plural
from blooms_learn.pupils.games import SavedGame
from blooms_learn.pupils.ladder import game_contests
from blooms_learn.pupils.progress import Progress, Result
from blooms_learn.pupils.rating import Contest, ratings_through
from blooms_learn.puzzles.ratings import Skill
from blooms_learn.puzzles.topics import TOPICS
from blooms_learn.rules.words import PUZZLES
from blooms_learn.ui.templates import rendered

_RESULTS: dict[Result, Plural] = {
    "solved": Plural("1 solved alone", "{count:figures} solved alone"),
    "helped": Plural("1 solved with help", "{count:figures} solved with help"),
    "failed": Plural("1 missed", "{count:figures} missed"),
}
_FROM_PUZZLES = Plural("From one puzzle since {day}.", "From {count} puzzles since {day}.")
_FROM_GAMES = Plural("From one game since {day}.", "From {count} games since {day}.")
_MOST_THEMES_OFFERED = 3
# Each skill's name, what rates it, and the topic with which to begin.
_SKILLS = {
    Skill.CAPTURES: (tr_in("skill", "Captures"), _FROM_PUZZLES, "capture-in-two"),
    Skill.LIFE: (tr_in("skill", "Life and death"), _FROM_PUZZLES, "kill"),
    Skill.JUDGEMENT: (tr_in("skill", "Judgement"), _FROM_PUZZLES, "best"),
    Skill.PLAY: (tr_in("skill", "Play"), _FROM_GAMES, ""),
}


class Advice(NamedTuple):
    """`offers` are labels and their ways to train, the best first."""

    reason: str
    offers: dict[str, TrainingMode]


def advice(progress: Progress) -> Advice:
    if not progress.tries:
        reason = tr("Try a few puzzles, and your strong and weak themes will show here.")
        return Advice(reason, {tr("Start the path"): OnThePath()})
    if progress.is_being_placed:
        reason = tr_plural(
            "You have one problem left to find your level.",
            "You have {count} problems left to find your level.",
            progress.placing_left,
        )
        return Advice(reason, {tr("Go on finding my level"): Placement()})
    if progress.tries[-1].placing and (chapter := _chapter_in_hand(progress)):
        reason = tr("You have your first ratings. Your place on the path is “{chapter}”.", chapter=chapter)
        return Advice(reason, {tr("Go to my place on the path"): OnThePath()})
    if weak := weak_themes(progress.tries)[:_MOST_THEMES_OFFERED]:
        reason = tr("Your weakest theme is “{theme}”.", theme=weak[0].name)
        return Advice(reason, {tr("Practise: {theme}", theme=it.name): Practice(TOPICS[it.id]) for it in weak})
    if _chapter_in_hand(progress):
        if _path_in_hand(progress).second:
            return Advice(
                tr("You have finished the path, and have no weak theme."), {tr("Next on the second path"): OnThePath()}
            )
        return Advice(tr("You have no weak theme so far."), {tr("Next on the path"): OnThePath()})
    return Advice(
        tr("You have finished both paths, and have no weak theme."), {tr("A puzzle at your level"): Practice()}
    )


def standing_html(progress: Progress, games: Iterable[SavedGame] = ()) -> str:
    solved, path = solved_ids(progress.tries), _path_in_hand(progress)
    contests = puzzle_contests(progress.tries) | {Skill.PLAY: game_contests(games)}
    records, chapter = theme_records(progress.tries), _chapter_in_hand(progress)
    return rendered(
        "trainer/progress.html",
        progress=progress,
        skills=[_skill_card(*each) for each in contests.items()],
        path=tr("The second path") if path.second else tr("The path"),
        on_path=sum(puzzle.id in solved for puzzle in path.puzzles),
        path_length=len(path.puzzles),
        chapter=chapter and tr("Next: {title}", title=chapter),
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
    how = listed(words(results[result]) for result, words in _RESULTS.items() if results[result])
    sentences = (
        tr_plural("You have tried one puzzle.", "You have tried {count} puzzles.", results.total()),
        tr("At first sight: {results}.", results=how),
        tr("It takes {puzzles} to judge a theme.", puzzles=PUZZLES(TRIES_TO_JUDGE)),
    )
    return joined(" ", sentences)


def _skill_card(skill: Skill, contests: Sequence[Contest]) -> Markup:
    name, rated_from, topic = _SKILLS[skill]
    if not contests:
        address = Page.PUZZLES.address(theme=topic) if topic else Page.PLAY.address()
        way_in = TOPICS[topic].name if topic else tr("Play the computer")
        return Markup(rendered("trainer/rating.html", name=name, rating=None, address=address, way_in=way_in))
    ratings, since = ratings_through(contests), contests[0].time.astimezone()
    now = ratings[-1]
    told = tr(
        "{skill} over time, from {first} to {last}", skill=name, first=round(ratings[0].value), last=round(now.value)
    )
    chart = svg_of(rating_chart(ratings), told)
    basis = rated_from(len(contests), day=day(since.date(), "yMMMd"))
    return Markup(rendered("trainer/rating.html", name=name, rating=now, chart=chart, basis=basis))
