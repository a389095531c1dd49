"""A reviewed game: the board, the chart, the moments that mattered, and trying them again. And a pupil's habits."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from itertools import islice

from markupsafe import Markup

from blooms_learn import host
from blooms_learn.drawing.chart import CHART_WORDS, game_chart
from blooms_learn.drawing.svg import svg_of
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.remarks import cost_in_words
from blooms_learn.engine.coach.review import Review, reviewing, summary
from blooms_learn.features.games.playing import PLAY_ON, game_exports
from blooms_learn.features.games.walk import Walk, missed_puzzles
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.habits import GAMES_COUNTED, habits_in, needs_review, review_event
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted, typed_number
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.arrange import Stage, beside, column, prose, swap
from blooms_learn.ui.board import Board
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Download, Link, rarely, turn_list
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Thinker

_KEY = "Squares: the better turn. Crosses: what was played."
_PLACE = ("turn", "before", "aside", "miss", "tried")


class ReviewPanel:
    """Put `widget` on a page and call `open`. `leave` is the page's own button for going back.

    `on_step` gets the parameters of an address with which `open` comes back to the turn on show.
    `play_from` gives the address, if there is one, at which to play on after so many turns.
    """

    walk: Walk

    def __init__(
        self, leave: Button, on_step: Callable[[dict[str, object]], object], play_from: Callable[[int], str]
    ) -> None:
        self._leave, self._on_step, self._play_from = leave, on_step, play_from
        self.title, self.note, self._key = Note(tone="question"), Note(), Note(tone="quiet")
        self.work = Note()
        self.thinker, self.board, self.habits = Thinker(self.work), Board(self.note), HabitsPanel()
        self.moments, self.turns, self.actions = (Form(self.note) for _ in range(3))
        self._chart = prose().add_class("blooms-chart")
        words, turns = (self.note, self._key, self.work), self.turns.add_class("blooms-turns")
        stage = Stage([self.title], self.board, words, self.actions, turns).add_class("blooms-whole")
        below = beside(self._chart, self.moments.add_class("blooms-leads-up"), self.habits.widget)
        self._overview = column(stage, below, kind="blooms-review")
        self.widget = column(self._overview)
        self._awaited: Mapping[str, str] | None = None  # the place to go to once the review is done
        self._tried: Moment | None = None

    def open(self, game: Game, seats: Seats, query: Mapping[str, str], played: PlayedGame | None = None) -> None:
        """Review the turns of the people in `seats`, in the background. One `played` here counts for their habits."""
        stages, number = reviewing(game, seats.people), typed_number(query.get("turn", ""))
        self._tried, self._awaited = None, {key: query[key] for key in _PLACE if query.get(key)}
        self.walk = Walk(next(stages), 0, seats).after(len(game.turns) if number is None else number)
        self._show()
        self.habits.form.show()

        def work(advance: Callable[[float], None]) -> Review:
            shown = self.walk.review
            for review in stages:
                with host.ONE_EVENT_AT_A_TIME:
                    advance(review.share_done)
                    if review.share_done < 1 and (
                        review.slips != shown.slips or review.share_done > shown.share_done + 0.1
                    ):
                        self.walk = self.walk.of(shown := review)
                        self._show()
            return review

        def finish(review: Review) -> None:
            self._arrive(self.walk.of(review))
            self.habits.show((played, review) if played else None)

        self.thinker.start_long(work, finish, "Going over the game\N{HORIZONTAL ELLIPSIS}")

    def _arrive(self, walk: Walk) -> None:
        """At the place in the address, or else at the costliest moment, unless the user has moved meanwhile."""
        place, moments = self._awaited, walk.review.moments
        if place and place.get("before"):
            walk = walk.at(walk.number).along(typed_number(place.get("aside", "")) or 0)
        elif place == {} and moments:
            walk = walk.at(moments[0].number)
        self.walk, self._awaited = walk, None
        self._show()
        for moment in moments:
            if place and str(moment.number) == place.get("miss"):
                self._try(moment, place.get("tried", ""))

    def _go(self, walk: Walk) -> None:
        self.walk, self._awaited = walk.of(self.walk.review), None
        self._show()

    def _show(self) -> None:
        walk, review = self.walk, self.walk.review
        if self._awaited is not None:
            self._on_step({"turn": "last", **self._awaited})
        elif not self._tried:
            self._on_step({"turn": str(walk.number), "before": int(walk.before), "aside": walk.aside})
        self.title.text = summary(review, walk.seats)
        self.board.show(walk.scene())
        self.note.say(walk.text(), "unsettled" if walk.moment and not walk.aside else "plain")
        self._key.text = _KEY if walk.moment and not walk.aside else ""
        self._chart.value = svg_of(game_chart(review, walk.seats, walk.step), CHART_WORDS)
        self.moments.show(**{str(each.number): self._moment_button(each) for each in review.moments})
        places = walk.back(), walk.next(), walk.after(walk.last_step)
        steps = [None if there == walk else partial(self._go, there) for there in places]
        slips = [moment.number for moment in review.moments]
        self.turns.show(**turn_list(review.game.turns, self._go_to_turn, walk.number, steps, slips))
        self.actions.show(**self._main_controls(walk) | self._rare_controls(walk) | self.board.settings(self._show))

    def _go_to_turn(self, number: int) -> None:
        self._go(self.walk.at(number))

    def _rare_controls(self, walk: Walk) -> Controls:
        review, misses = walk.review, missed_puzzles(walk.review)
        puzzles = Download(
            "Download the puzzles", lambda: ("puzzles-from-a-game.toml", puzzles_text(misses, "Misses from a game"))
        )
        return rarely(
            leave=self._leave,
            again=Button("Try these turns again", lambda: self._try(review.moments[0]), bool(review.moments)),
            analyse=analysis_link(review.game, walk.step),
            puzzles=puzzles if misses else None,
            **game_exports(review.game, walk.seats),
        )

    def _moment_button(self, moment: Moment) -> Button:
        walk, rank = self.walk, self.walk.review.moments.index(moment) + 1
        who = "" if walk.seats.you else f"{walk.seats.subject(moment.player)}: "
        detail, go = f"{who}{moment.idea}, {cost_in_words(moment.cost)}", partial(self._go, walk.at(moment.number))
        return Button(f"{rank}. Turn {moment.number}", go, pressed=walk.moment == moment, detail=detail)

    def _main_controls(self, walk: Walk) -> Controls:
        address = "" if walk.review.game.positions[walk.step].winner else self._play_from(walk.step)
        play = Link(PLAY_ON, address, is_rare=bool(walk.moment)) if address else None
        if not (moment := walk.moment):
            numbers = sorted((each.number for each in walk.review.moments), key=lambda it: (it <= walk.number, it))
            onward = Button("Next moment", lambda: self._go_to_turn(numbers[0]), bool(numbers), primary=True)
            return {"moment": onward, "play": play}
        lesson, line = moment.remark.idea.lesson, partial(self._go, walk.along(0 if walk.aside else 1))
        link = Link(f"Lesson {lesson.number}: {lesson.title}", lesson.address, opens_tab=True, is_rare=True)
        return {
            "retry": Button("Try it yourself", partial(self._try, moment), primary=True),
            "line": Button("Leave the better line" if walk.aside else "Play the better line", line),
            "lesson": link if host.can_link_to(lesson.address) else None,
            "play": play,
        }

    @cached_property
    def puzzle_panel(self) -> BoardPanel[Solving]:
        def follow(*_attempt: object) -> None:
            self._show_place(host.as_parameter(panel.activity.attempt.half_way))

        panel = BoardPanel(partial(Solving, on_verdict=follow, on_restart=follow, more_actions=self._puzzle_controls))
        self.widget.children += (panel.widget.add_class("blooms-whole"),)
        return panel

    def _show_place(self, tried: str) -> None:
        if self._tried:
            self._on_step({"turn": str(self._tried.number), "miss": self._tried.number, "tried": tried})

    def _try(self, moment: Moment, tried: str = "") -> None:
        self._tried, self._awaited = moment, None
        self.puzzle_panel.activity.pose(moment.position, moment.goal)
        self.puzzle_panel.note.say(
            f"At turn {moment.number} of the game, {moment.turn} was played. Find something better."
        )
        self._show_place(tried)
        swap(self._overview, self.puzzle_panel.widget)
        self.puzzle_panel.activity.carry_on([Turn.parse(turn) for turn in host.parameter_items(tried)])

    def _puzzle_controls(self) -> Controls:
        moments = self.walk.review.moments
        later = moments[moments.index(self._tried) + 1 :] if self._tried in moments else ()
        is_solved, is_open = (self.puzzle_panel.activity.shown_state == state for state in ("solved", "open"))
        return {
            "next": Button("Next moment", lambda: self._try(later[0]), bool(later), is_solved, is_rare=not is_solved),
            "leave": Button("Back to the review", self._back_from_puzzle, primary=is_solved, is_rare=is_open),
        }

    def _back_from_puzzle(self) -> None:
        tried, self._tried = self._tried, None
        self._go(self.walk.at(tried.number) if tried else self.walk)
        swap(self.puzzle_panel.widget, self._overview)


class HabitsPanel:
    """What the pupil's reviews have in common, and a button to review their games that have had none."""

    def __init__(self) -> None:
        self.words, self.note = prose(), Note(tone="quiet")
        self.thinker, self.form, self._register = Thinker(self.note), Form(self.note), Register(host.data_folder())
        self.widget = column(self.words, self.note, self.form)

    def show(self, latest: tuple[PlayedGame, Review] | None = None) -> None:
        store = self._register.store
        if latest and needs_review(latest[0], store.load()):
            store.record(review_event(*latest))
        progress = store.load()
        item = Markup('<li>{0} <a href="{1.address}">Lesson {1.number}: {1.title}</a></li>')
        habits = [item.format(habit, habit.idea.lesson) for habit in habits_in(progress)]
        self.words.value = Markup("<h2>Your habits</h2><ul>{}</ul>").format(Markup().join(habits)) if habits else ""
        self.note.say(store.notice)
        games = (saved.played for saved in islice(self._register.games, GAMES_COUNTED))
        waiting = [played for played in games if needs_review(played, progress)][::-1]
        label = f"Look for habits in {counted(len(waiting), 'unreviewed game')}"
        self.form.show(review=Button(label, partial(self._review, waiting)) if waiting else None)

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
            elif not self.words.value:
                self.note.say("No mistake has come up twice yet. Play some more games, and look again.")

        self.form.show()
        self.thinker.start_long(work, finish, f"Going over your games: {len(waiting)} to go")
