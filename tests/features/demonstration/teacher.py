"""Uses the demonstration board without a browser, through its own controls."""

from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.files.disk import File
from tests.support.user import Refused, labelled, on_page, query_of, settle, use

NET = "..../TYY../.Y.R../..RYK../.K..../.R.../..KT"  # teal and black capture d4 in two, by Te3 Kc4 or Tc4 Ke3


class Teacher:
    def __init__(self, **query):
        self.page = on_page(DemonstrationPage, query)
        settle()
        self.downloads = []
        self.page.tools.send = lambda message, buffers: self.downloads.append((message["download"], buffers[0]))

    @property
    def demonstration(self):
        return self.page.desk.demonstration

    @property
    def pane(self):
        return self.page.panes[self.demonstration.on_screen.index(self.demonstration.current)]

    @property
    def scene(self):
        return self.pane.board.scene

    @property
    def screen(self):
        """All the words that the class can read."""
        page, pane = self.page, self.pane
        notes = (page.note, page.warning, page.place, pane.title, pane.goal, pane.comment)
        return " ".join([*(note.text for note in notes), str(page.form.described), *labelled(page.tools)])

    def toolbar(self, label):
        page = self.page
        return next(bar for bar in (page.tabs, page.choices, page.tools, page.steps) if label in labelled(bar))

    def press(self, *labels):
        for label in labels:
            assert labelled(self.toolbar(label))[label].enabled, label
            use(self.toolbar(label), label)
            self._settle()
        return self

    def fill(self, label, value):
        assert label in labelled(self.page.form)
        use(self.page.form, label, value)
        return self._settle()

    def touch(self, *spaces):
        for space in spaces:
            self.pane.board.touch(space)
            self._settle()
        return self

    def play(self, *turns):
        for turn in turns:
            use(self.pane.form, "Type a turn", turn)
            self._settle()
        return self

    def step(self, *directions):
        for direction in directions:
            self.page.step(direction)
            self._settle()
        return self

    def paste(self, text):
        return self.press("Open", "Paste").fill("Text", text).press("Use this text")

    def upload(self, name, content):
        use(self.press("Open").page.choices, "Upload a file", [File(name, content)])
        return self._settle()

    def download(self, label):
        self.press("Save", label)
        name, content = self.downloads.pop()
        return name, content if name.endswith((".png", ".svg")) else content.decode()

    def reloaded(self):
        return Teacher(**query_of(self.page))

    def _settle(self):
        settle()
        if self.page.note.problem:
            raise Refused(self.page.note.problem)
        return self


def at_the_net():
    return Teacher().paste(NET).press("Set up").fill("To play", 2).press("Show")
