"""Opening a demonstration, and taking a position from a lesson, a puzzle, a game or pasted text."""

from collections.abc import Sequence
from enum import Enum
from functools import partial

from blooms_learn.course import course
from blooms_learn.features.demonstration.address import SlideAddress, number_below
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.modes.reading import Reading
from blooms_learn.features.demonstration.shelf import READY
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import course_step, game_slide, lesson_slides, puzzle_slide
from blooms_learn.features.demonstration.words import puzzle_words
from blooms_learn.language import tr, tr_in, translated
from blooms_learn.puzzles.loader import load_puzzles, without_replaced
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu, Upload
from blooms_learn.ui.visit import Visit


class _Source(Enum):
    DEMONSTRATIONS = tr_in("to open from", "Demonstrations")
    LESSONS = tr_in("to open from", "Lessons")
    PUZZLES = tr_in("to open from", "Puzzles")
    GAMES = tr_in("to open from", "Games")
    PASTE = tr_in("to open from", "Paste")
    REMOVED = tr_in("to open from", "Removed")


QUESTIONS = "questions"  # a source in an address: the lessons, with only what a class can be asked
_SHELVES = (_Source.DEMONSTRATIONS, _Source.REMOVED)
_HOW = {
    _Source.DEMONSTRATIONS: tr("Whatever you have open now stays saved, in this list."),
    _Source.GAMES: tr("These are from the play page. Upload or paste any other game."),
    _Source.PASTE: tr("Paste a diagram, a game, puzzles or a demonstration."),
    _Source.REMOVED: tr("These were removed, and can be brought back."),
}

Offer = tuple[str, Slide]  # with its words in the list


class Open(Reading):
    _source = _Source.DEMONSTRATIONS
    _listed = ""  # the name of the demonstration that is picked, or has just been removed
    _group = 0  # the lesson or the theme
    _offers: Sequence[Offer] = ()
    _picked = 0
    _wants_a_question = False  # for a class, which cannot be asked every board of a lesson

    @property
    def slide(self) -> Slide:
        return self._offers[self._picked][1] if self._offers else self.desk.slide

    def query(self) -> dict[str, str]:
        picked = self._listed if self._source in _SHELVES else f"{self._group}-{self._picked}"
        return {"source": QUESTIONS if self._wants_a_question else self._source.name.lower(), "picked": picked}

    def resume(self, address: SlideAddress) -> None:
        self._wants_a_question = address.source == QUESTIONS
        source = _Source.LESSONS.name if self._wants_a_question else address.source.upper()
        self._source = _Source.__members__.get(source, self._source)
        if self._source in _SHELVES:
            self._listed = address.picked
        else:
            group, _, picked = address.picked.partition("-")
            self._browse(number_below(len(course() if self._source == _Source.LESSONS else THEMES), group), picked)

    def words(self) -> Words:
        if self._bare_list:
            return super().words()
        if self._source == _Source.DEMONSTRATIONS and (words := self.desk.shelf.removed().get(self._listed)):
            return Words(tr("Removed: {title}.", title=words))
        return Words(_HOW.get(self._source, tr("The board shows the one that you pick.")))

    def fields(self) -> Controls:
        if self._bare_list or self._source == _Source.PASTE:
            return super().fields()
        if self._source in _SHELVES:
            removed = self.desk.shelf.removed()
            listings = removed if self._source == _Source.REMOVED else self.desk.shelf.listings()
            if self._listed not in listings | removed:
                self._listed = next(iter(listings), "")
            menu = Menu(tr("Demonstration"), self.setter("_listed"), listings, self._listed, is_open=True)
            return {"demonstration": menu}
        offers = {place: self._offers[place][0] for place in self._listed_places()}
        positions = Menu(tr("Position"), self.setter("_picked"), offers, self._picked, is_open=True)
        if self._source == _Source.GAMES:
            return {"position": positions}
        if self._source == _Source.LESSONS:
            label, groups = tr("Lesson"), [f"{lesson.number}. " + lesson.title for lesson in course()]
        else:
            label, groups = tr("Theme"), [theme.name for theme in THEMES.values()]
        return {"group": Menu(label, self._browse, dict(enumerate(groups)), self._group), "position": positions}

    def choices(self) -> Controls:
        sources = {
            source.name: Button(source.value, partial(self._switch, source), pressed=source is self._source)
            for source in _Source
            if source is not _Source.REMOVED or source is self._source or self.desk.shelf.removed()
        }
        return {**sources, "upload": Upload(tr("Upload a file"), self.read)}

    def actions(self) -> Controls:
        if self._bare_list or self._source == _Source.PASTE:
            return super().actions()
        if self._source in _SHELVES:
            return self._shelf_controls()
        add = partial(self._take, self.slide.showing(0))
        tell = Button(tr("Show this lesson"), self._open_lesson, bool(self._offers), primary=True, once=True)
        return {
            "tell": tell if self._source == _Source.LESSONS else None,
            "add": Button(tr("Add as a slide"), add, bool(self._offers), primary=True, once=True),
        }

    def _shelf_controls(self) -> Controls:
        """A removed one stays picked, so that a second click finds nothing to remove."""
        shelf = self.desk.shelf
        is_removed = self._listed in shelf.removed()
        if self._source == _Source.REMOVED:
            return {
                "bring_back": Button(
                    tr_in("demonstration", "Bring it back"), self._bring_back, is_removed, primary=True, once=True
                )
            }
        is_removable = not is_removed and self._listed not in (*READY, shelf.name)
        return {
            "open": Button(tr_in("demonstration", "Open it"), self._open_listed, not is_removed, primary=True),
            "new": Button(tr("New demonstration"), lambda: self._take(Demonstration()), once=True),
            "remove": Button(
                tr_in("demonstration", "Remove it"), lambda: shelf.remove(self._listed), is_removable, once=True
            ),
            "bring_back": Button(tr_in("demonstration", "Bring it back"), self._bring_back, once=True)
            if is_removed
            else None,
        }

    def _bring_back(self) -> None:
        self.desk.shelf.bring_back(self._listed)
        self._source = _Source.DEMONSTRATIONS

    def _switch(self, source: _Source) -> None:
        self._source, self._bare_list, self._listed = source, None, ""
        self._wants_a_question &= source is _Source.LESSONS
        self._browse(0)

    def _listed_places(self) -> list[int]:
        steps = (self._wants_a_question and course_step(it.lesson, it.lesson_step) for _, it in self._offers)
        return [place for place, step in enumerate(steps) if not step or step.can_be_asked]

    def _browse(self, group: int, picked: str = "") -> None:
        def done(offers: Sequence[Offer]) -> None:
            self._offers, self._picked = offers, number_below(len(offers), picked)
            self._picked = next((place for place in self._listed_places() if place >= self._picked), 0)

        self._group, self._offers, self._picked = group, (), 0
        self.think(partial(_offers, self.page.visit, self._source, group), done)

    def _open_listed(self) -> None:
        self.desk.open(self._listed)
        self.page.finish()

    def _open_lesson(self) -> None:
        self.desk.open(course()[self._group].name)
        self.desk.change(self.desk.demonstration.opened_at(self._picked))
        self.page.finish()

    def _take(self, found: Demonstration | Slide) -> None:
        if isinstance(found, Slide):
            self.desk.change(self.desk.demonstration.with_taken(found))
        else:
            self.desk.start(found)
            self.desk.shelf.note_download()  # it came from a copy that the teacher has
        self.page.finish()


def _offers(visit: Visit, source: _Source, group: int) -> list[Offer]:
    if source == _Source.LESSONS:
        slides = lesson_slides(course()[group])
        return [
            (f"{number}. {translated(slide.step.comment)[:70]}", slide) for number, slide in enumerate(slides, start=1)
        ]
    if source == _Source.PUZZLES:
        puzzles = [puzzle for puzzle in without_replaced(load_puzzles()) if list(THEMES)[group] in puzzle.themes]
        puzzles.sort(key=lambda puzzle: puzzle.difficulty or 0)
        return [(f"{number}. " + puzzle_words(each), puzzle_slide(each)) for number, each in enumerate(puzzles, 1)]
    if source == _Source.GAMES:
        games = [(saved.label(), game_slide(saved.played.game)) for saved in visit.register.games]
        return [(words, slide.showing(len(slide.steps) - 1)) for words, slide in games]
    return []
