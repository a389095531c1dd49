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
from blooms_learn.rules.words import counted, sentence
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Button, Controls, Menu, Print, TextBox, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered

_BOARDS = {(4, 5): "Side 4, to 5: short", (4, 10): "Side 4, to 10", (4, 15): "Side 4, to 15", (5, 20): "Side 5, to 20"}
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
        self._games_heading, self._mistakes_heading = heading("Games"), heading("Their commonest mistakes")
        self.terms, self.form, self.by_hand, self.all, self.mistakes = (Form(self.note) for _ in range(5))
        self.boards, self.tournament = Boards(classroom, self.note, self._game_controls), TournamentPanel(classroom)
        pairing = heading("Pair pupils"), self.terms, self.free, self.form, self.by_hand, self.note
        games = self._games_heading, self.all, self.boards, self._mistakes_heading, self.mistakes
        parts = *pairing, self.tournament.widget, *games, self.tournament.table
        self.widget = column(*parts).drawn_by(self._show)

    def _show(self) -> None:
        classroom, games, free = self._class, self._class.games, free_pupils(self._class)
        self.terms.show(**self._terms())
        self.free.text = f"Here and free to play: {len(free)}."
        self.form.show(
            strength=Button(
                "Pair by strength", partial(pair_the_free, classroom, True, self._random), bool(free), once=True
            ),
            random=Button(
                "Pair at random", partial(pair_the_free, classroom, False, self._random), bool(free), once=True
            ),
        )
        options = {_NOBODY: "Choose"} | {seat.id: seat.called for seat in free} | {COMPUTER: "The computer"}
        self._by_hand = first, second = [each if each in options else _NOBODY for each in self._by_hand]
        self.by_hand.show(
            first=Menu("Or by hand: first, with any head start", partial(self._by_hand.__setitem__, 0), options, first)
            if free
            else None,
            second=Menu("Second", partial(self._by_hand.__setitem__, 1), options, second) if free else None,
            pair=Button(
                "Pair these two",
                partial(pair_by_hand, classroom, first, second),
                _NOBODY not in (first, second),
                once=True,
            ),
        )
        playing, waiting = games.being_played, [game for game in games.all if game.is_adjourned and not game.result]
        resumable = games.resumable(waiting)
        self.all.show(
            resume=Button(
                f"Resume {counted(len(resumable), 'adjourned game')}",
                partial(games.resume, resumable),
                bool(resumable),
                True,
            ),
            show=Button("All boards on the projector", partial(classroom.save_record, on_show="games"), bool(playing)),
            adjourn=Button("Adjourn all games", partial(games.adjourn, playing), bool(playing), once=True),
        )
        self.boards.show(shown := [*todays_games(classroom), *waiting])
        self._games_heading.set_visible(bool(shown))
        mistakes: Controls = {
            idea.id: Button(
                f"Ask: {idea.heading}", partial(self._ask, case), detail=counted(pupils, "pupil"), once=True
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
            it: sentence(counted(it, "point"))[:-1] if it else "None" for it in _HEAD_STARTS if it < terms.target
        }
        clocks = {it: f"{it} minutes, and {SECONDS_FOR_A_TURN} s a turn" if it else "None" for it in _MINUTES}
        return {
            "board": Menu("Board", lambda it: change(size=it[0], target=it[1]), _BOARDS, (terms.size, terms.target)),
            "head_start": Menu(
                "Head start for the weaker", lambda it: change(head_start=it), head_starts, terms.head_start
            ),
            "clock": Menu("Clock", lambda it: change(minutes=it), clocks, terms.minutes),
            "level": Menu(
                "The computer, for an odd pupil",
                lambda it: change(level=it),
                {it: f"Level {it}" for it in LEVELS},
                terms.level,
            ),
        }

    def _game_controls(self, game: ClassGame) -> Controls:
        games, is_open = self._class.games, not game.result
        return {
            "show": Button("Projector", partial(self._class.save_record, on_show=game.id)),
            **rarely(
                adjourn=Button("Adjourn this game", partial(games.adjourn, [game]), game.is_on),
                resume=Button("Resume this game", partial(games.resume, [game]), bool(games.resumable([game]))),
                decide=Button("Decide it by the score", partial(games.decide, [game]), is_open, once=True),
                cancel=Button(
                    "Undo this pairing", partial(games.cancel, game), is_open and len(game.game.turns) < 3, once=True
                ),
            ),
        }

    def _ask(self, mistake: Mistake) -> None:
        self._class.ask(Round(puzzles=mistake.puzzle).question)
        self.note.say("The question is on the projector.")


class TournamentPanel:
    """Its `table` is long, and so has a place of its own on the page."""

    def __init__(self, classroom: Classroom) -> None:
        self._class, self._random, self._title, self._rounds, self._chosen = classroom, Random(), "", 3, ""
        self.note, self.table = Note(), Prose()
        self.form, self.starting = Form(self.note), Form(self.note)
        self.widget = column(heading("Tournament"), self.note, self.form, self.starting).drawn_by(self._show)

    def _show(self) -> None:
        classroom, current, tournaments = self._class, swiss.current(self._class), self._class.record.tournaments
        shown = next((it for it in tournaments if it.id == self._chosen), None) or next(reversed(tournaments), None)
        self.form.show(**self._controls(shown) if shown else {})
        left = len(swiss.unfinished(classroom, current)) if current else 0
        self.note.text = f"This round has {counted(left, 'unfinished game')}." * bool(left)
        self.table.value = standings_html(classroom, shown) if shown else ""
        starting: Controls = {
            "title": TextBox(
                "Its name", partial(setattr, self, "_title"), self._title, swiss.LONGEST_TITLE, placeholder="optional"
            ),
            "rounds": Menu("Rounds", partial(setattr, self, "_rounds"), {it: str(it) for it in _ROUNDS}, self._rounds),
            "start": Button("Start a tournament", self._start, once=True),
        }
        self.starting.show(**{} if current else starting)

    def _start(self) -> None:
        swiss.start(self._class, self._title, self._rounds, self._random)
        self._title = self._chosen = ""

    def _controls(self, shown: Tournament) -> Controls:
        classroom, titles = self._class, {it.id: it.title for it in self._class.record.tournaments}
        unfinished, stage = swiss.unfinished(classroom, shown), swiss.stage_of(classroom, shown)
        is_between, has_more = not (shown.is_over or unfinished), stage < shown.rounds
        pair = partial(swiss.pair_next_round, classroom, shown, self._random)

        def certificates() -> tuple[str, Any]:
            return "certificates", certificate_sheets(classroom.title, shown, swiss.standings(classroom, shown))

        return {
            "which": Menu("Tournament", partial(setattr, self, "_chosen"), titles, shown.id)
            if len(titles) > 1
            else None,
            "pair": Button(f"Pair round {stage + 1}", pair, is_between, has_more, once=True, is_rare=not has_more),
            "finish": Button(
                "Finish, and show the podium",
                partial(swiss.finish, classroom, shown),
                is_between,
                not has_more,
                once=True,
                is_rare=has_more,
            ),
            "certificates": Print("Print the certificates", certificates, shown.is_over, primary=True),
            "show": Button("Standings on the projector", partial(classroom.save_record, on_show=shown.id)),
            "decide": Button(
                "Decide them by the score",
                partial(classroom.games.decide, unfinished),
                bool(unfinished),
                once=True,
            ),
        }
