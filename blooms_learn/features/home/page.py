"""The front page: what Blooms is, where to continue, the ways in, and the path through the course."""

from collections.abc import Collection
from html import escape

from ipywidgets import Widget

from blooms_learn.course import CourseLesson, course, next_to_do
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.features.lessons.slot import Slot
from blooms_learn.pupils.progress import Progress
from blooms_learn.pupils.register import Register
from blooms_learn.rules.position import Position
from blooms_learn.ui.arrange import column, heading, prose
from blooms_learn.ui.front_end import static_text
from blooms_learn.ui.pupil_panel import PupilPanel
from blooms_learn.words import counted

_EMBLEM = ".R.R/RRRR./.K..RR/.KKY.T./K.YYTT/KKY.T/..YT"
_WAYS = {
    "Learn": (
        "Short lessons that you do on the board, from the first stone to a whole game.",
        {"#lessons": "The lessons", "atlas.ipynb": "Atlas of eye shapes"},
    ),
    "Solve": (
        "Puzzles that accept every right answer, and show why a wrong one fails.",
        {
            "puzzles.ipynb": "Puzzles",
            "puzzles.ipynb?mode=daily": "Puzzle of the day",
            "homework.ipynb": "Do your homework",
        },
    ),
    "Play": (
        "Take on the computer or a friend, then see where the game turned.",
        {"play.ipynb": "Play a game", "review.ipynb": "Review a game"},
    ),
    "Teach": (
        "A board for the projector, sheets for the printer, and homework that marks itself.",
        {
            "demonstration.ipynb": "Demonstration board",
            "paper.ipynb": "Boards and worksheets",
            "marking.ipynb": "Set and mark homework",
        },
    ),
}


def front_page() -> Widget:
    """The course's first page."""
    slot = Slot("The front page: the lessons, your progress, and links to every other page.", _page)
    slot.wake()
    return slot


def _page() -> Widget:
    pupils, body = Register(), prose()

    def refresh() -> None:
        progress = pupils.store.load()
        body.value = (
            f'<style>{static_text("features/home/page.css")}</style><div class="blooms-front">'
            f"{_welcome(progress)}{_ways()}{_path(progress.lessons)}</div>"
        )

    refresh()
    return column(body, heading("Your progress"), PupilPanel(pupils, refresh).widget)


def _welcome(progress: Progress) -> str:
    lesson, done = next_to_do(progress.lessons), sum(each.name in progress.lessons for each in course())
    if lesson is None:
        address, label = "play.ipynb", "Course complete: play a game"
    else:
        address, label = lesson.address, f"{'Continue with' if done else 'Start with'} lesson {lesson.number}"
    so_far = f"{done} of {len(course())} lessons done, and {counted(progress.puzzles_solved, 'puzzle')} solved."
    emblem = Position.parse(_EMBLEM)
    picture = scene_svg(
        Scene(emblem.size, emblem.stones, coordinates=False), "A Blooms board with stones of four colours"
    )
    return (
        '<div class="blooms-welcome"><div><h1>Blooms Learn</h1>'
        '<p class="blooms-pitch">Two colours each. Two stones a turn. Surround to capture.</p>'
        "<p>Blooms is a board game by <b>Nick Bentley</b>. Its rules take minutes to learn. Here you learn them "
        "by playing, with an engine that checks every turn and tells you why.</p>"
        f'<p><a class="blooms-go" href="{address}">{label}</a></p>'
        f'<p class="blooms-aside">{so_far if progress.events else "You need not know Go, or any other game."}</p>'
        f"</div>{picture}</div>"
    )


def _ways() -> str:
    cards = []
    for title, (sentence, links) in _WAYS.items():
        items = "".join(f'<li><a href="{address}">{label}</a></li>' for address, label in links.items())
        cards.append(f"<section><h2>{title}</h2><p>{sentence}</p><ul>{items}</ul></section>")
    return f'<div class="blooms-ways">{"".join(cards)}</div>'


def _path(done: Collection[str]) -> str:
    upcoming = next_to_do(done)
    stops = (_stop(each, "done" if each.name in done else "next" if each == upcoming else "") for each in course())
    return f'<h2 id="lessons">The lessons</h2><ol class="blooms-path">{"".join(stops)}</ol>'


def _stop(lesson: CourseLesson, state: str) -> str:
    return (
        f'<li><a href="{lesson.address}" data-state="{state}"><span class="blooms-number">{lesson.number}</span>'
        f'<span><b>{escape(lesson.title)}</b> <span class="blooms-aside">{escape(lesson.question)}</span></span>'
        f"{state and f'<em>{state.capitalize()}</em>'}</a></li>"
    )
