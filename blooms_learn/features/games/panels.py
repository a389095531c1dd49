"""A reviewed game: the board, the chart, the moments that mattered, and their puzzles."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from itertools import count

from blooms_learn import host
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.review import Review, review_game
from blooms_learn.features.games.playing import game_download
from blooms_learn.features.games.walk import Walk, missed_puzzles, summary
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.arrange import beside, column, picture, prose, swap
from blooms_learn.ui.board import Board
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Download, Prompt
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Thinker

_KEY = "Stones in squares show the better turn. Crosses mark where stones were played instead."


class ReviewPanel:
    """Put `widget` on a page and call `open`. `leave` is the page's own button for going back.

    `on_step` gets the parameters of an address with which `open` comes back to the turn on show.
    """

    def __init__(self, leave: Button, on_step: Callable[[dict[str, object]], object]) -> None:
        self._leave, self._on_step = leave, on_step
        self.title, self.note, self._key = Note(tone="question"), Note().add_class("blooms-steady"), Note(tone="quiet")
        self.thinker, self.board = Thinker(self.note), Board(self.note)
        self.moments, self.steps, self.retry, self.actions = (Form(self.note) for _ in range(4))
        self._chart, self._cursor = prose(), prose()
        chart = column(self._chart, self._cursor, kind="blooms-chart")
        side = (self.steps, self.note, self._key, self.retry, chart)
        self._overview = column(self.title, self.moments, beside(self.board, *side), self.actions)
        self.widget = column(self._overview)

    def open(self, game: Game, seats: Seats, query: Mapping[str, str]) -> None:
        """Review the turns of the people in `seats`, in the background."""
        number = typed_number(query.get("turn", ""))
        place = {key: query.get(key) for key in ("before", "miss", "tried")}
        self._on_step({"turn": str(len(game.turns) if number is None else number), **place})
        self.title.text = self._key.text = self._chart.value = self._cursor.value = ""
        self.note.say()
        for form in (self.moments, self.steps, self.retry):
            form.show()
        self.actions.show(leave=self._leave)
        self.board.show(scene_of(game.position, names=seats.names))

        def work(advance: Callable[[float], None]) -> tuple[Walk, str]:
            done = count(1)
            review = review_game(game, seats.people, lambda: advance(next(done) / len(game.turns)))
            walk = Walk(review, len(game.turns), seats)
            if number is not None:
                walk = walk.at(number) if query.get("before") else walk.after(number)
            return walk, _chart_html(review, seats)

        def present(made: tuple[Walk, str]) -> None:
            self._present(*made)
            if (miss := typed_number(query.get("miss", ""))) and miss in self._misses:
                self._try(miss, query.get("tried", ""))

        self.thinker.start_long(work, present, "Going over the game\N{HORIZONTAL ELLIPSIS}")

    def _present(self, walk: Walk, chart: str) -> None:
        self.title.text, self._chart.value = summary(walk.review, walk.seats), chart
        self._misses = misses = missed_puzzles(walk.review)
        puzzles = Download(
            "Download the puzzles",
            lambda: ("puzzles-from-a-game.toml", puzzles_text(misses.values(), "Misses from a game")),
        )
        self.actions.show(
            puzzles=puzzles if misses else None, game=game_download(walk.review.game, walk.seats), leave=self._leave
        )
        self._go(walk)

    def _go(self, walk: Walk) -> None:
        self.walk = walk
        self._on_step({"turn": str(walk.number), "before": int(walk.before)})
        self.board.show(_scene(walk))
        self.note.say(walk.text(), "unsettled" if walk.moment else "plain")
        self._key.text = _KEY if walk.moment else ""
        self._cursor.value = _cursor_html(walk)

        def moment(number: int) -> Button:
            return Button(f"Turn {number}", partial(self._go, walk.at(number)), pressed=walk == walk.at(number))

        def jump(label: str, there: Walk) -> Button:
            return Button(label, partial(self._go, there), there != walk)

        self.moments.show(**{str(number): moment(number) for number in walk.review.moments})
        self.steps.show(
            start=jump("Start", walk.at(0)),
            back=jump("Back", walk.back()),
            next=jump("Next", walk.next()),
            end=jump("End", walk.after(walk.last_step)),
            typed=Prompt("Go to turn", lambda text: self._go(walk.at_typed(text))),
        )
        self.retry.show(retry=self._retry_button(walk))

    def _retry_button(self, walk: Walk) -> Button | None:
        misses = list(self._misses)
        if walk.moment and walk.number in misses:
            return Button("Try it yourself", partial(self._try, walk.number), primary=True)
        if misses and not walk.moment:
            return Button("Try the misses as puzzles", partial(self._try, misses[0]), primary=True)
        return None

    @cached_property
    def puzzle_panel(self) -> BoardPanel[Solving]:
        def follow(*_attempt: object) -> None:
            self._show_place(host.as_parameter(panel.activity.attempt.half_way))

        panel = BoardPanel(partial(Solving, on_verdict=follow, on_restart=follow, more_actions=self._puzzle_controls))
        self.widget.children += (panel.widget,)
        return panel

    def _show_place(self, tried: str) -> None:
        self._on_step({"turn": str(self._tried), "miss": self._tried, "tried": tried})

    def _try(self, number: int, tried: str = "") -> None:
        puzzle, self._tried = self._misses[number], number
        self.puzzle_panel.activity.pose(puzzle.position, puzzle.goal)
        played = self.walk.review.moments[number].played
        self.puzzle_panel.note.say(f"At turn {number} of the game, {played} was played. Find something better.")
        self._show_place(tried)
        swap(self._overview, self.puzzle_panel.widget)
        self.puzzle_panel.activity.carry_on([Turn.parse(turn) for turn in host.parameter_items(tried)])

    def _puzzle_controls(self) -> Controls:
        later = [number for number in self._misses if number > self._tried]
        return {
            "next": Button("Next miss", lambda: self._try(later[0])) if later else None,
            "leave": Button("Back to the review", self._back_from_puzzle),
        }

    def _back_from_puzzle(self) -> None:
        self._go(self.walk.at(self._tried))
        swap(self.puzzle_panel.widget, self._overview)


def _scene(walk: Walk) -> Scene:
    scene = scene_of(walk.position, walk.after(walk.step - 1).position if walk.step else None, walk.seats.names)
    if not (moment := walk.moment):
        return scene
    return scene.but(
        captured={},  # these are drawn with crosses too
        marked=moment.stones,
        suggested=stones_by_space(moment.better.stones),
        marks=dict.fromkeys(set(moment.played.spaces) - set(moment.better.spaces), "cross"),
    )


def _chart_html(review: Review, seats: Seats) -> str:
    from blooms_learn.drawing.figure import figure_bytes  # matplotlib is slow to load
    from blooms_learn.features.games.chart import game_chart

    words = "A chart of the winning chances and the score after each turn. Step through the game to hear them."
    return picture(figure_bytes(game_chart(review, seats), "png", dpi=200), words)


def _cursor_html(walk: Walk) -> str:
    """A line over the chart, so that a step does not have to draw the chart again."""
    from blooms_learn.features.games.chart import BOTTOM, TOP, across

    left = across(walk.step, walk.last_step)
    return f'<div class="blooms-cursor" style="left: {left:.2%}; top: {1 - TOP:.2%}; bottom: {BOTTOM:.2%}"></div>'
