"""The one note: what a panel says to its user, on the page."""

from traitlets import Bool, Float, Unicode

from blooms_learn.ui.arrange import FrontEnd, static_text
from blooms_learn.ui.voice import Tone, Voice


class Note(FrontEnd, Voice):
    """Text that a screen reader speaks when it changes. It is always shown as text, never as HTML."""

    _esm = static_text("ui/static/classes.js", "ui/static/note.js")
    _css = static_text("ui/static/style.css")
    text = Unicode().tag(sync=True)
    tone = Unicode("plain").tag(sync=True)
    problem = Unicode().tag(sync=True)
    busy = Unicode().tag(sync=True)
    progress = Float(None, allow_none=True).tag(sync=True)
    can_stop = Bool().tag(sync=True)

    def __init__(self, **traits: str) -> None:
        super().__init__(**traits)
        self.on_msg(lambda *_message: self.stop())

    def say(self, text: str = "", tone: Tone = "plain") -> None:
        with self.hold_sync():
            super().say(text, tone)
