"""One slide on screen, and the widget that hears a presenter's keys."""

from collections.abc import Callable
from typing import Any

from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import goal_words
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import FrontEnd, column, static_text
from blooms_learn.ui.board import TurnBoard
from blooms_learn.ui.note import Note

_PIXELS = 1600  # the board is 980 wide on a 1920 by 1080 projector


class Pane(TurnBoard):
    """Every touch goes to `on_touch`, which may pass it on to `place` to put a turn together."""

    def __init__(self, note: Note, on_touch: Callable[[str], object], on_turn: Callable[[Turn], object]) -> None:
        self._on_touch = on_touch
        self._presented: object = None
        super().__init__(note, on_turn, pixels=_PIXELS)
        words = [Note().add_class(f"blooms-{part}") for part in ("title", "goal", "comment")]
        self.title, self.goal, self.comment = words
        self.widget = column(self.board, column(*words, kind="blooms-words"), kind="blooms-pane")

    def touch(self, space: str) -> None:
        self._on_touch(space)

    def place(self, space: str) -> None:
        super().touch(space)

    def present(self, slide: Slide, can_play: bool, **extras: Any) -> None:
        """`extras` are fields of the scene."""
        scene = slide.scene().but(**extras)
        if (scene, can_play) != self._presented:  # or each keystroke of a comment would repaint both boards
            self._presented = scene, can_play
            if slide.step.position:
                self.show(slide.position, slide.previous, can_play, **slide.scene_fields() | extras)
            else:
                self.board.show(scene)
        self.title.text, self.goal.text, self.comment.text = slide.title, goal_words(slide), slide.step.comment


class Presenter(FrontEnd):
    """`on_step` gets "next", "back", "up" or "down"."""

    _esm = static_text("features/demonstration/presenter.js")
    _css = static_text("features/demonstration/page.css")

    def __init__(self, on_step: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _widget, message, _buffers: on_step(message["step"]))
