"""A reviewed game: the board, the chart, the moments that mattered, and trying them again. And a pupil's habits."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from markupsafe import Markup

from blooms_learn.drawing.chart import CHART_WORDS, game_chart
from blooms_learn.drawing.svg import svg_of
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.review import Review, reviewing
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.reviewing import Reviewing
from blooms_learn.language import tr, tr_plural
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.habits import (
    FEWEST_GAMES,
    GAMES_COUNTED,
    Habit,
    game_key,
    habits_in,
    needs_review,
    review_event,
    reviews_in,
)
from blooms_learn.pupils.register import Register
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.ui.address import as_parameter, parameter_items
from blooms_learn.ui.arrange import Prose, beside, column
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Thinker

_KEY = tr("Squares: the better turn. Crosses: what was played.")
_NO_HABITS = tr("No mistake has come up in two of your latest games, so there is no habit to name.")


class ReviewPanel(BoardPanel[Reviewing]):
    """Put `whole` on a page, and call `open`."""

    def __init__(self, register: Register, leave: Button, play_from: Callable[[int], str]) -> None:
        super().__init__(lambda note: Reviewing(note, leave, play_from, self._try))
        self.puzzle_panel = BoardPanel(partial(Solving, more_actions=self._puzzle_controls))
        self.habits, self.moments = HabitsPanel(register), Form(self.note).add_class("blooms-leads-up")
        self._key, self._chart = Note(tone="quiet"), Prose().add_class("blooms-chart")
        self._variations = Note(tone="quiet")
        self.widget.head.children += (self._variations,)
        self.widget.words.children += (self._key,)
        below = beside(self._chart, self.moments, self.habits.widget)
        self._overview = column(self.widget.add_class("blooms-whole"), below, kind="blooms-review")
        self.whole = column(self._overview, self.puzzle_panel.widget.add_class("blooms-whole")).drawn_by(self._switch)
        self._tried: Moment | None = None

    def open(self, game: Game, seats: Seats, address: GameAddress, played: PlayedGame | None = None) -> None:
        """A game that was `played` here counts for the pupil's habits."""
        self._tried = None
        self.habits.form.show()
        self.activity.open(game, seats, address, lambda review: self.habits.show((played, review) if played else None))

    @property
    def place(self) -> GameAddress:
        if not self._tried:
            return self.activity.place
        turns = self.puzzle_panel.activity.half_way
        return GameAddress(turn=str(self._tried.number), miss=self._tried.number, tried=as_parameter(turns))

    def _switch(self) -> None:
        self._overview.set_visible(not self._tried)
        self.puzzle_panel.widget.set_visible(bool(self._tried))

    def draw(self) -> None:
        super().draw()
        walk = self.activity.walk
        told = self.activity.record.main_line_told
        self._variations.set_visible(bool(told)).text = told
        self._key.text = _KEY if self.activity.shows_a_moment else ""
        self._chart.value = svg_of(game_chart(walk.review, walk.seats, walk.step), CHART_WORDS)
        self.moments.show(**self.activity.moments())

    def _try(self, moment: Moment, tried: str = "") -> None:
        self._tried = moment
        self.activity.go_to_turn(moment.number)
        solving = self.puzzle_panel.activity
        solving.pose(moment.position, moment.goal)
        task = tr("Turn {number} of the game was {turn}. Find something better.")
        solving.note.say(task.format(number=moment.number, turn=turn_in_words(moment.turn)))
        solving.carry_on([Turn.parse(turn) for turn in parameter_items(tried)])

    def _puzzle_controls(self) -> Controls:
        moments = self.activity.walk.review.moments
        later = moments[moments.index(self._tried) + 1 :] if self._tried in moments else ()
        is_solved, is_open = (self.puzzle_panel.activity.shown_state == state for state in ("solved", "open"))
        back = partial(setattr, self, "_tried", None)
        return {
            "next": Button(
                tr("Next moment"), lambda: self._try(later[0]), bool(later), is_solved, is_rare=not is_solved
            ),
            "leave": Button(tr("Back to the review"), back, primary=is_solved, is_rare=is_open),
        }


class HabitsPanel:
    """What the pupil's reviews have in common, and a button to review their games that have had none."""

    def __init__(self, register: Register) -> None:
        self.words, self.note = Prose(), Note(tone="quiet")
        self.thinker, self.form, self._register = Thinker(self.note), Form(self.note), register
        self.widget = column(self.words, self.note, self.form)

    def show(self, latest: tuple[PlayedGame, Review] | None = None) -> None:
        store = self._register.store
        if latest and needs_review(latest[0], store.load()):
            store.record(review_event(*latest))
        progress = store.load()
        habits = Markup().join(map(_habit_item, habits_in(progress)))
        self.words.value = Markup("<h2>{}</h2><ul>{}</ul>").format(tr("Your habits"), habits) if habits else ""
        games = (saved.played for saved in islice(self._register.games, GAMES_COUNTED))
        waiting = [played for played in games if needs_review(played, progress)][::-1]
        to_play = max(0, FEWEST_GAMES - len({*reviews_in(progress), *map(game_key, waiting)}))
        if 0 < to_play < FEWEST_GAMES:
            news: str = tr_plural(
                "To look for your habits, finish one more game against the computer.",
                "To look for your habits, finish {count} more games against the computer.",
                to_play,
            )
        else:
            news = "" if to_play or waiting or habits else _NO_HABITS
        self.note.say(store.notice or news)
        label = tr_plural(
            "Look for habits in one unreviewed game", "Look for habits in {count} unreviewed games", len(waiting)
        )
        self.form.show(review=Button(label, partial(self._review, waiting)) if waiting and not to_play else None)

    def _review(self, waiting: list[PlayedGame]) -> None:
        played, *rest = waiting

        def work(advance: Callable[[float], None]) -> Review:
            for review in reviewing(played.game, [played.player]):
                advance(review.share_done)
            return review

        def finish(review: Review) -> None:
            self.show((played, review))
            if rest:
                self._review(rest)

        self.form.show()
        self.thinker.start_long(work, finish, tr("Going over your games: {number} to go", number=len(waiting)))


def _habit_item(habit: Habit) -> Markup:
    lesson = habit.idea.lesson
    label = tr("Lesson {number}: {title}", number=lesson.number, title=lesson.title)
    return Markup('<li>{} <a href="{}">{}</a></li>').format(str(habit), lesson.address, label)
