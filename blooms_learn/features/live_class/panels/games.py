"""Pairing pupils, watching their games, the mistakes that they share, and tournaments."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.features.live_class import tournament as swiss
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.games import SECONDS_FOR_A_TURN
from blooms_learn.features.live_class.kept import COMPUTER, ClassGame, Mistake, Round, Tournament
from blooms_learn.features.live_class.pairing import free_pupils, pair_by_hand, pair_the_free
from blooms_learn.features.live_class.panels.boards import Boards, todays_games
from blooms_learn.features.live_class.printouts import certificate_sheets
from blooms_learn.features.live_class.term import commonest_mistakes
from blooms_learn.language import Plural, tr, tr_in, tr_plural
from blooms_learn.language.text import capitalised
from blooms_learn.rules.words import POINTS, PUPILS
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Button, Controls, Menu, Print, TextBox, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered

_BOARD = tr("Side {size}, to {target}")
_BOARDS = {
    (4, 5): tr("Side {size}, to {target}: short", size=4, target=5),
    **{(size, target): _BOARD.format(size=size, target=target) for size, target in ((4, 10), (4, 15), (5, 20))},
}
_CLOCK = Plural("One minute, and {seconds} s a turn", "{count:figures} minutes, and {seconds} s a turn")
_HEAD_STARTS, _MINUTES, _ROUNDS = range(7), (0, 2, 3, 5, 10, 15), range(2, 11)
_MOST_MISTAKES = 5
_NOBODY = "?"


def standings_html(classroom: Classroom, tournament: Tournament) -> str:
    rows, stage = swiss.standings(classroom, tournament), swiss.stage_of(classroom, tournament)
    values = {"tournament": tournament, "rows": rows, "stage": stage, "figures": swiss.wins_in_figures}
    return rendered("live_class/standings.html", **values)


class GamesPanel:
    def __init__(self, classroom: Classroom) -> None:
        self._class, self._random, self._by_hand = classroom, Random(), [_NOBODY, _NOBODY]
        self.note, self.free = Note(), Note()
        self._games_heading, self._mistakes_heading = (
            heading(tr_in("class's tab", "Games")),
            heading(tr("Their commonest mistakes")),
        )
        self.terms, self.form, self.by_hand, self.all, self.mistakes = (Form(self.note) for _ in range(5))
        self.boards, self.tournament = Boards(classroom, self.note, self._game_controls), TournamentPanel(classroom)
        pairing = heading(tr("Pair pupils")), self.terms, self.free, self.form, self.by_hand, self.note
        games = self._games_heading, self.all, self.boards, self._mistakes_heading, self.mistakes
        parts = *pairing, self.tournament.widget, *games, self.tournament.table
        self.widget = column(*parts).drawn_by(self._show)

    def _show(self) -> None:
        classroom, games, free = self._class, self._class.games, free_pupils(self._class)
        self.terms.show(**self._terms())
        self.free.text = tr("Here and free to play: {number}.", number=len(free))
        self.form.show(
            strength=Button(
                tr("Pair by strength"), partial(pair_the_free, classroom, True, self._random), bool(free), once=True
            ),
            random=Button(
                tr("Pair at random"), partial(pair_the_free, classroom, False, self._random), bool(free), once=True
            ),
        )
        options = (
            {_NOBODY: tr_in("a player", "Choose")}
            | {seat.id: seat.called for seat in free}
            | {COMPUTER: tr_in("as a name", "The computer")}
        )
        self._by_hand = first, second = [each if each in options else _NOBODY for each in self._by_hand]
        self.by_hand.show(
            first=Menu(
                tr("Or by hand: first, with any head start"), partial(self._by_hand.__setitem__, 0), options, first
            )
            if free
            else None,
            second=Menu(tr_in("player", "Second"), partial(self._by_hand.__setitem__, 1), options, second)
            if free
            else None,
            pair=Button(
                tr("Pair these two"),
                partial(pair_by_hand, classroom, first, second),
                _NOBODY not in (first, second),
                once=True,
            ),
        )
        playing, waiting = games.being_played, [game for game in games.all if game.is_adjourned and not game.result]
        resumable = games.resumable(waiting)
        self.all.show(
            resume=Button(
                tr_plural("Resume one adjourned game", "Resume {count} adjourned games", len(resumable)),
                partial(games.resume, resumable),
                bool(resumable),
                True,
            ),
            show=Button(
                tr("All boards on the projector"), partial(classroom.save_record, on_show="games"), bool(playing)
            ),
            adjourn=Button(tr("Adjourn all games"), partial(games.adjourn, playing), bool(playing), once=True),
        )
        self.boards.show(shown := [*todays_games(classroom), *waiting])
        self._games_heading.set_visible(bool(shown))
        mistakes: Controls = {
            idea.id: Button(
                tr("Ask: {idea}", idea=idea.heading), partial(self._ask, case), detail=PUPILS(pupils), once=True
            )
            for idea, pupils, case in commonest_mistakes(classroom)[:_MOST_MISTAKES]
        }
        self._mistakes_heading.set_visible(bool(mistakes))
        self.mistakes.show(**mistakes)

    def _terms(self) -> Controls:
        terms = self._class.record.terms

        def change(**fields: Any) -> None:
            changed = replace(terms, **fields)
            self._class.save_record(terms=replace(changed, head_start=min(changed.head_start, changed.target - 1)))

        head_starts = {
            it: capitalised(POINTS(it)) if it else tr_in("head start", "None")
            for it in _HEAD_STARTS
            if it < terms.target
        }
        clocks = {it: _CLOCK(it, seconds=SECONDS_FOR_A_TURN) if it else tr_in("clock", "None") for it in _MINUTES}
        return {
            "board": Menu(
                tr("Board"), lambda it: change(size=it[0], target=it[1]), _BOARDS, (terms.size, terms.target)
            ),
            "head_start": Menu(
                tr("Head start for the weaker"), lambda it: change(head_start=it), head_starts, terms.head_start
            ),
            "clock": Menu(tr("Clock"), lambda it: change(minutes=it), clocks, terms.minutes),
            "level": Menu(
                tr("The computer, for an odd pupil"),
                lambda it: change(level=it),
                {it: tr("Level {level}", level=it) for it in LEVELS},
                terms.level,
            ),
        }

    def _game_controls(self, game: ClassGame) -> Controls:
        games, is_open = self._class.games, not game.result
        return {
            "show": Button(tr("Projector"), partial(self._class.save_record, on_show=game.id)),
            **rarely(
                adjourn=Button(tr("Adjourn this game"), partial(games.adjourn, [game]), game.is_on),
                resume=Button(tr("Resume this game"), partial(games.resume, [game]), bool(games.resumable([game]))),
                decide=Button(tr("Decide it by the score"), partial(games.decide, [game]), is_open, once=True),
                cancel=Button(
                    tr("Undo this pairing"),
                    partial(games.cancel, game),
                    is_open and len(game.game.turns) < 3,
                    once=True,
                ),
            ),
        }

    def _ask(self, mistake: Mistake) -> None:
        self._class.ask(Round(puzzles=mistake.puzzle).question)
        self.note.say(tr("The question is on the projector."))


class TournamentPanel:
    """Its `table` is long, and so has a place of its own on the page."""

    def __init__(self, classroom: Classroom) -> None:
        self._class, self._random, self._title, self._rounds, self._chosen = classroom, Random(), "", 3, ""
        self.note, self.table = Note(), Prose()
        self.form, self.starting = Form(self.note), Form(self.note)
        self.widget = column(heading(tr("Tournament")), self.note, self.form, self.starting).drawn_by(self._show)

    def _show(self) -> None:
        classroom, current, tournaments = self._class, swiss.current(self._class), self._class.record.tournaments
        shown = next((it for it in tournaments if it.id == self._chosen), None) or next(reversed(tournaments), None)
        self.form.show(**self._controls(shown) if shown else {})
        left = len(swiss.unfinished(classroom, current)) if current else 0
        told = tr_plural("This round has one unfinished game.", "This round has {count} unfinished games.", left)
        self.note.text = told * bool(left)
        self.table.value = standings_html(classroom, shown) if shown else ""
        starting: Controls = {
            "title": TextBox(
                tr_in("tournament", "Its name"),
                partial(setattr, self, "_title"),
                self._title,
                swiss.LONGEST_TITLE,
                placeholder=tr("optional"),
            ),
            "rounds": Menu(
                tr("Rounds"), partial(setattr, self, "_rounds"), {it: str(it) for it in _ROUNDS}, self._rounds
            ),
            "start": Button(tr("Start a tournament"), self._start, once=True),
        }
        self.starting.show(**{} if current else starting)

    def _start(self) -> None:
        swiss.start(self._class, self._title, self._rounds, self._random)
        self._title = self._chosen = ""

    def _controls(self, shown: Tournament) -> Controls:
        classroom, titles = self._class, {it.id: it.called for it in self._class.record.tournaments}
        unfinished, stage = swiss.unfinished(classroom, shown), swiss.stage_of(classroom, shown)
        is_between, has_more = not (shown.is_over or unfinished), stage < shown.rounds
        pair = partial(swiss.pair_next_round, classroom, shown, self._random)

        def certificates() -> tuple[str, Any]:
            return "certificates", certificate_sheets(classroom.title, shown, swiss.standings(classroom, shown))

        return {
            "which": Menu(tr("Tournament"), partial(setattr, self, "_chosen"), titles, shown.id)
            if len(titles) > 1
            else None,
            "pair": Button(
                tr("Pair round {number}", number=stage + 1), pair, is_between, has_more, once=True, is_rare=not has_more
            ),
            "finish": Button(
                tr("Finish, and show the podium"),
                partial(swiss.finish, classroom, shown),
                is_between,
                not has_more,
                once=True,
                is_rare=has_more,
            ),
            "certificates": Print(tr("Print the certificates"), certificates, shown.is_over, primary=True),
            "show": Button(tr("Standings on the projector"), partial(classroom.save_record, on_show=shown.id)),
            "decide": Button(
                tr("Decide them by the score"),
                partial(classroom.games.decide, unfinished),
                bool(unfinished),
                once=True,
            ),
        }
