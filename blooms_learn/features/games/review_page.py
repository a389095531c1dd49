"""The page on which to go over a game: one played here, a file, or pasted text."""

from functools import cached_property

from ipywidgets import Dropdown, Text, Textarea, Widget

from blooms_learn.errors import BloomsError
from blooms_learn.features.games.panels import ReviewPanel
from blooms_learn.features.games.saved_games import SavedGame, saved_games
from blooms_learn.files.disk import File
from blooms_learn.records.games import read_game
from blooms_learn.records.replay import SetUpNeeded
from blooms_learn.rules.game import Game
from blooms_learn.ui.arrange import column, form, prose, set_visible, stylesheet
from blooms_learn.ui.form import Button, Link, Toolbar, Upload
from blooms_learn.ui.note import Note
from blooms_learn.words import quoted

_ABOUT = (
    "<p>The coach picks out the few turns that mattered, and says what is proven and what is only an estimate. "
    "It opens games played here, game files, and exports from Abstract Play.</p>"
)
_PASTED = "The pasted game"


def review_page(game: Game | None = None) -> Widget:
    """Go over `game`, or one that the user opens, pastes or has played."""
    if not isinstance(game, Game | None):
        raise BloomsError(f"this needs a game, such as load_game('game.txt'), not {quoted(game)}")
    page = ReviewPage()
    if game:
        page.panel.open(game)
        page.reveal(review=True)
    return page.widget


class ReviewPage:
    def __init__(self) -> None:
        self.note = Note()
        self.played = Dropdown(description="A game played here")
        self.pasted = Textarea(description="Or paste a game", rows=5, placeholder="side: 5\ntarget: 20\nYe5\nTe3 Kc4")
        self.size, self.target = Text(description="Side"), Text(description="Target")
        self.sources = Toolbar(self.note, Upload("Open a game file", self._upload, primary=True))
        self.actions = Toolbar(self.note)
        self._asking = form(self.size, self.target)
        parts = (
            prose(_ABOUT),
            form(self.played),
            self.sources,
            form(self.pasted),
            self.note,
            self._asking,
            self.actions,
        )
        self._choosing = column(*parts)
        self.widget = column(stylesheet("features/games/page.css"), self._choosing)
        self.note.watch(self.played, self._open_played)
        self.note.watch(self.pasted, lambda _text: self._stop_asking())
        with self.note.guard():
            self._offer_games()

    @cached_property
    def panel(self) -> ReviewPanel:
        panel = ReviewPanel(Button("Review another game", self._choose_another))
        self.widget.children += (panel.widget,)
        return panel

    def reveal(self, review: bool) -> None:
        set_visible(self.panel.widget, review)
        set_visible(self._choosing, not review)

    def _choose_another(self) -> None:
        self._offer_games()
        self.reveal(review=False)

    def _offer_games(self) -> None:
        games, messages = saved_games()
        options = [(saved.label(), saved) for saved in games if saved.match.game.turns]
        self.played.options = [("Choose a game", None), *options]
        self.played.index = 0
        set_visible(self.played, bool(options))
        self._stop_asking()
        self.note.say("\n".join(messages))

    def _open_played(self, saved: SavedGame | None) -> None:
        if saved:
            self.panel.open(saved.match.game, saved.match.seats)
            self.reveal(review=True)

    def _upload(self, file: File) -> None:
        self._stop_asking()
        self._read(file)

    def _read(self, file: File, size: int | None = None, target: int | None = None) -> None:
        try:
            game = read_game(file, size, target)
        except SetUpNeeded as refusal:
            self._ask(file, f"{refusal}.")
            return
        if not game.turns:
            raise BloomsError(f"{file.name}: this game has no turns to review")
        self.panel.open(game)
        self.reveal(review=True)

    def _ask(self, file: File, question: str) -> None:
        def answered() -> None:
            self._read(file, _number(self.size), _number(self.target))

        self.note.say(question, "unsettled")
        set_visible(self._asking, True)
        self.actions.show(Button("Review with this side and target", answered, primary=True))

    def _stop_asking(self) -> None:
        self.note.say()
        set_visible(self._asking, False)
        self.actions.show(
            Button("Review the pasted game", lambda: self._read(File(_PASTED, self.pasted.value))),
            Link("Play a game", "play.ipynb"),
        )


def _number(box: Text) -> int | None:
    typed = box.value.strip()
    if typed and not (typed.isdecimal() and len(typed) < 9):
        raise BloomsError(f"the {box.description.lower()} is a whole number, not {quoted(typed)}")
    return int(typed) if typed else None
