"""A reviewed game: the board, the chart, the moments that mattered, and their puzzles."""

from functools import cached_property, partial
from threading import Event

from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.coach.review import Review, review_game
from blooms_learn.errors import BloomsError
from blooms_learn.features.games.walk import Walk, missed_puzzles, summary
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.records.game_text import game_to_text
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import stones_by_space
from blooms_learn.ui.arrange import beside, column, picture, prose, set_visible
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Button, Control, Download, Prompt, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_panel import PuzzlePanel
from blooms_learn.ui.thinker import Thinker

_KEY = "The better turn is shown in blue rings. Crosses mark where the stones were played instead."


def game_download(game: Game) -> Download:
    return Download("Download the game", lambda: ("blooms-game.txt", game_to_text(game)))


class ReviewPanel:
    """Put `widget` on a page and call `open`. `leave` is the page's own button for going back."""

    def __init__(self, leave: Button) -> None:
        self._leave = Button(leave.label, partial(self._close, leave))
        self.walk: Walk | None = None
        self._closed = Event()
        self._tried = 0
        self.title, self.note, self._key = Note(tone="question"), Note(), Note(tone="quiet")
        self.note.add_class("blooms-steady")
        self.thinker, self.board = Thinker(self.note), Board(self.note)
        self.moments, self.steps, self.retry, self.actions = (Toolbar(self.note) for _ in range(4))
        self._chart, self._cursor = prose(), prose()
        chart = column(self._chart, self._cursor, kind="blooms-chart")
        side = (self.steps, self.note, self._key, self.retry, chart)
        self._overview = column(self.title, self.moments, beside(self.board, *side), self.actions)
        self.widget = column(self._overview)

    def open(self, game: Game, seats: Seats = TWO_PLAYERS) -> None:
        """Review the turns of the people in `seats`, in the background."""
        self._stop()
        closed = self._closed = Event()
        self.walk = None
        self.title.text = self._key.text = self._chart.value = self._cursor.value = ""
        self.note.say()
        for toolbar in (self.moments, self.steps, self.retry):
            toolbar.show()
        self.actions.show(self._leave)
        self.board.show(scene_of(game.position, names=seats.names))
        self.note.progress = 0
        done = iter(range(1, len(game.turns) + 1))

        def on_turn() -> None:
            if closed.is_set():
                raise BloomsError("the review was closed")
            self.note.progress = next(done) / len(game.turns)

        def work() -> tuple[Review, str]:
            review = review_game(game, seats.people, on_turn)
            return review, _chart_html(review, seats)

        self.thinker.start(work, lambda made: self._present(*made, seats), "Going over the game\N{HORIZONTAL ELLIPSIS}")

    def _stop(self) -> None:
        self._closed.set()
        self.thinker.abandon()

    def _close(self, leave: Button) -> None:
        self._stop()
        leave.action()

    def _present(self, review: Review, chart: str, seats: Seats) -> None:
        self.title.text, self._chart.value = summary(review, seats), chart
        self.actions.show(
            Download("Download the puzzles", lambda: _puzzle_file(review)) if missed_puzzles(review) else None,
            game_download(review.game),
            self._leave,
        )
        self._go(Walk(review, len(review.game.turns), seats))

    def _go(self, walk: Walk) -> None:
        self.walk = walk
        self.board.show(_scene(walk))
        self.note.say(walk.text(), "unsettled" if walk.moment else "plain")
        self._key.text = _KEY if walk.moment else ""
        self._cursor.value = _cursor_html(walk)
        self.moments.show(*(self._moment_button(walk, number) for number in walk.review.moments))
        jumps = {"Start": 0, "Back": walk.step - 1, "Next": walk.step + 1, "End": walk.last_step}
        self.steps.show(
            *(Button(label, partial(self._go, walk.at(to)), walk.at(to) != walk) for label, to in jumps.items()),
            Prompt("Go to turn", lambda text: self._go(walk.at_typed(text))),
        )
        self.retry.show(self._retry_button(walk))

    def _moment_button(self, walk: Walk, number: int) -> Button:
        return Button(f"Turn {number}", partial(self._go, walk.at(number - 1)), pressed=number == walk.step + 1)

    def _retry_button(self, walk: Walk) -> Button | None:
        misses = list(missed_puzzles(walk.review))
        if walk.step + 1 in misses:
            return Button("Try it yourself", partial(self._try, walk.step + 1), primary=True)
        if misses and not walk.moment:
            return Button("Try the misses as puzzles", partial(self._try, misses[0]), primary=True)
        return None

    @cached_property
    def puzzle_panel(self) -> PuzzlePanel:
        panel = PuzzlePanel(more_controls=self._puzzle_controls)
        self.widget.children += (panel.widget,)
        return panel

    def _try(self, number: int) -> None:
        assert self.walk
        puzzle, self._tried = missed_puzzles(self.walk.review)[number], number
        self.puzzle_panel.pose(puzzle.position, puzzle.goal)
        played = self.walk.review.moments[number].played
        self.puzzle_panel.note.say(f"At turn {number} of the game, {played} was played. Find something better.")
        self._reveal(puzzle=True)

    def _puzzle_controls(self) -> list[Control | None]:
        assert self.walk
        later = [number for number in missed_puzzles(self.walk.review) if number > self._tried]
        return [
            Button("Next miss", lambda: self._try(later[0])) if later else None,
            Button("Back to the review", self._back_from_puzzle),
        ]

    def _back_from_puzzle(self) -> None:
        assert self.walk
        self._go(self.walk.at(self._tried - 1))
        self._reveal(puzzle=False)

    def _reveal(self, puzzle: bool) -> None:
        set_visible(self.puzzle_panel.widget, puzzle)
        set_visible(self._overview, not puzzle)


def _scene(walk: Walk) -> Scene:
    scene, moment = scene_of(walk.position, walk.previous, names=walk.seats.names), walk.moment
    if not moment:
        return scene
    return scene.but(
        captured={},  # these are drawn with crosses too
        marked=moment.stones,
        suggested=stones_by_space(moment.better.stones),
        marks=dict.fromkeys(set(moment.played.spaces) - set(moment.better.spaces), "cross"),
    )


def _puzzle_file(review: Review) -> tuple[str, str]:
    return "puzzles-from-a-game.toml", puzzles_text(missed_puzzles(review).values(), "Misses from a game")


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
