"""The analysis board's desk: one slide, which is kept in the address."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from blooms_learn.errors import BloomsError, whole_number
from blooms_learn.features.demonstration.address import SlideAddress, looks_text, place_query, with_looks
from blooms_learn.features.demonstration.address import at_place as at_step
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.slide import GameEnding, Slide
from blooms_learn.features.demonstration.sources import game_slide, record_slide
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.language import tr, tr_in
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_record
from blooms_learn.records.replay import GameRecord
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.diagram import read_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import checked_size
from blooms_learn.rules.position import DEFAULT_TARGETS
from blooms_learn.rules.words import checked_number, typed_number
from blooms_learn.ui.address import parameter_items, reading_a_link
from blooms_learn.ui.analysis_link import line_query

_LONGEST_IN_AN_ADDRESS = 6_000  # characters; a web host may take only 8 kB
_FILE_NAME = "blooms-game.txt"


class ScratchDesk(Desk):
    """`notice` says what could not be read of a game, until the next change."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.folder, self.notice = folder, ""

    def change(self, changed: Demonstration | Slide | None, run: object = None, is_look: bool = False) -> None:
        if isinstance(changed, Slide) and changed.steps is not self.slide.steps and changed.step.position:
            _file(changed)  # refuses now what no address could bring back
        self.notice = ""
        super().change(changed, run, is_look)

    def undo(self) -> None:
        self.notice = ""
        super().undo()

    def take_up(self, slide: Slide) -> None:
        """At the end of its main line. Undo brings back what was there."""
        self.change(replace(slide.with_step(comment=""), overlays=self.slide.overlays).showing(slide.main_turns))
        self.notice = slide.step.comment

    def lay_out(self, board: SetUp) -> None:
        self.change(replace(Slide.of(board), overlays=self.slide.overlays))

    def step(self, direction: str) -> None:
        if direction in ("up", "down"):
            super().step(direction)
        else:
            self.change(self.stepped(direction))

    def stepped(self, direction: str) -> Slide | None:
        """At the "start" or "end" of the line on show, or a turn "back" or "next". None if that is where it is."""
        slide = self.slide
        if direction in ("start", "back"):
            return slide.showing(slide.parent(slide.at) if direction == "back" else 0) if slide.at else None
        # A line of the engine's is followed to its end, although it may begin as another does.
        route = slide.path(slide.heading_for)
        ahead = route[slide.step.number :] if slide.at in route else [slide.at]
        ahead += range(ahead[-1] + 1, slide.end_of_line(ahead[-1]) + 1)
        return replace(slide, at=ahead[1 if direction == "next" else -1]) if ahead[1:] else None

    def return_to_the_main_line(self) -> None:
        """At the turn after which it was left."""
        slide, end = self.slide, self.slide.main_turns
        self.change(slide.showing(max(index for index in slide.path(slide.at) if index <= end)))

    def file(self) -> File:
        return _file(self.slide)

    @property
    def query(self) -> dict[str, str]:
        """One line of turns is written out. Anything more travels as a game's file, which is kept here if long."""
        slide, set_up = self.slide, self.slide.set_up
        if slide.players or len(slide.steps) > slide.main_turns + 1 or slide.steps[-1].ending:
            game = {"file": _parameter(self.file(), self.folder)}
        else:
            turns = (step.turn for step in slide.steps if step.turn)
            game = line_query(set_up.size, set_up.masks, set_up.to_move, set_up.score, set_up.target, turns)
        looks = looks_text(self.demonstration, Demonstration(slides=(replace(slide, overlays=frozenset()),)))
        return game | place_query(self.demonstration) | {"slide": "", "looks": looks}

    def resume(self, address: SlideAddress) -> None:
        files = kept_open(self.folder, address.file) if address.file else ()
        with reading_a_link():
            slide = analysis_slide(read_record(files[0])) if files else Slide.of(_set_up(address))
            if not files and (turns := parameter_items(address.turns)):
                slide = game_slide(Game(slide.position, turns))
            whole = with_looks(Demonstration(slides=(slide.with_step(comment=""),)), address.looks)
            step = checked_number(address.step or "0", tr_in("in a link", "step"))
            whole_number(step, tr("the step"), 0, len(whole.slide.steps) - 1)
        self.demonstration, self.notice = at_step(whole, address), slide.step.comment

    def _make_own(self) -> None:
        """Nothing here becomes a demonstration's file."""


def analysis_slide(record: GameRecord) -> Slide:
    """With all that a download must give back: the players' names, and where and how the game ended."""
    game = record.game
    slide = replace(record_slide(record), players=record.players).showing(len(game.turns))
    if game.conceded or slide.children(slide.at):
        slide = slide.with_step(ending=GameEnding(game.conceded, game.out_of_time))
    return slide.showing(0)


def _file(slide: Slide) -> File:
    tree = [TreeTurn(step.number, step.turn, step.position) for step in slide.steps if step.turn and step.position]
    end = slide.main_turns
    game = Game(slide.showing(0).position, (each.turn for each in tree[:end]), *slide.steps[end].ending or GameEnding())
    return File(_FILE_NAME, game_to_text(game, slide.players, tree))


@lru_cache(maxsize=8)
def _parameter(file: File, folder: Path) -> str:
    try:
        return carried(file, _LONGEST_IN_AN_ADDRESS)
    except BloomsError:
        return keep_open(folder, file)


def _set_up(address: SlideAddress) -> SetUp:
    board = address.board or str(SetUp.size)
    size, masks = (
        (checked_size(side), SetUp.masks) if (side := typed_number(board)) else read_diagram(board.replace("-", "/"))
    )
    first, second = (
        checked_number(points, tr_in("in a link", "score")) for points in (address.score or "0.0").partition(".")[::2]
    )
    target = checked_number(address.target or str(DEFAULT_TARGETS[size]), tr_in("in a link", "target"))
    player = checked_player(checked_number(address.player or "1", tr_in("in a link", "player")))
    return SetUp(size, masks, player, (first, second), target or 1)
