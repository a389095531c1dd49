"""Going over a game at the board: its turns, the moments that mattered, and the way to try those again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blooms_learn import host
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.review import Review, loss_in_words, reviewing, summary
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.playing import PLAY_ON, game_exports
from blooms_learn.features.games.walk import Walk, missed_puzzles
from blooms_learn.language import joined, tr, translated
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.records.replay import GameRecord
from blooms_learn.rules.game import Game
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.activity import Activity, View, Words
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, Download, Link, rarely, turn_list
from blooms_learn.ui.voice import Voice


class Reviewing(Activity):
    """Call `open`. `leave` is the page's own button for going back, and `try_again` takes up a moment as a puzzle.

    `play_from` gives the address, if there is one, at which to play on after so many turns.
    """

    takes_turns, lists_turns = False, True
    walk: Walk
    onward: Callable[[], Controls] = dict  # what the page offers after this game
    record: GameRecord  # that of a file may have variations

    def __init__(
        self, note: Voice, leave: Button, play_from: Callable[[int], str], try_again: Callable[[Moment, str], object]
    ) -> None:
        super().__init__(note)
        self._leave, self._play_from, self._try_again = leave, play_from, try_again
        self._awaited: GameAddress | None = None  # the place to go to once the review is done

    def open(self, game: Game, seats: Seats, address: GameAddress, on_done: Callable[[Review], object]) -> None:
        """Review the turns of the people in `seats`, in the background."""
        stages, number = reviewing(game, seats.people), typed_number(address.turn)
        self.walk = Walk(next(stages), 0, seats).after(len(game.turns) if number is None else number)
        self._awaited, self.record, self._file = address, GameRecord(game), address.file

        def work(advance: Callable[[float], None]) -> Review:
            shown = self.walk.review
            for review in stages:
                with host.ONE_EVENT_AT_A_TIME:
                    advance(share := review.share_done)
                    if share < 1 and (review.slips != shown.slips or share > shown.share_done + 0.1):
                        with self.note.guard(keep_problem=True):
                            self.walk = self.walk.of(shown := review)
            return review

        def finish(review: Review) -> None:
            self._arrive(self.walk.of(review))
            on_done(review)

        self.thinker.start_long(work, finish, tr("Going over the game\N{HORIZONTAL ELLIPSIS}"))

    def _arrive(self, walk: Walk) -> None:
        """At the place in the address, or else at the costliest moment, unless the user has moved meanwhile."""
        place, moments = self._awaited, walk.review.moments
        if place and place.before:
            walk = walk.at(walk.number).along(place.aside)
        elif place and not place.turn.isdigit() and moments:
            walk = walk.at(moments[0].number)
        self.walk, self._awaited = walk, None
        for moment in moments:
            if place and moment.number == place.miss:
                self._try_again(moment, place.tried)

    def go(self, walk: Walk) -> None:
        self.walk, self._awaited = walk.of(self.walk.review), None

    def go_to_turn(self, number: int) -> None:
        self.go(self.walk.at(number))

    @property
    def place(self) -> GameAddress:
        """The part of an address with which `open` comes back to the turn on show."""
        if self._awaited:
            return replace(self._awaited, turn=self._awaited.turn or "last")
        return GameAddress(turn=str(self.walk.number), before=self.walk.before, aside=self.walk.aside)

    @property
    def shows_a_moment(self) -> bool:
        return bool(self.walk.moment and not self.walk.aside)

    def view(self) -> View:
        self.question = summary(self.walk.review, self.walk.seats)
        return View.of_scene(self.walk.scene())

    def words(self) -> Words:
        return Words(self.walk.text(), "unsettled" if self.shows_a_moment else "plain", self.walk.why())

    def turns(self) -> Controls:
        walk, slips = self.walk, [moment.number for moment in self.walk.review.moments]
        places = walk.back(), walk.next(), walk.after(walk.last_step)
        steps = [None if there == walk else partial(self.go, there) for there in places]
        return turn_list(walk.review.game.turns, self.go_to_turn, walk.number, steps, slips)

    def moments(self) -> Controls:
        walk, buttons = self.walk, Controls()
        for rank, moment in enumerate(walk.review.moments, start=1):
            who = "" if walk.seats.you else walk.seats.names[moment.player - 1]
            detail = joined(": ", (who, joined(", ", (moment.idea, loss_in_words(moment)))))
            label, go = f"{rank}. " + tr("Turn {number}", number=moment.number), partial(self.go_to_turn, moment.number)
            buttons[str(moment.number)] = Button(label, go, pressed=walk.moment == moment, detail=detail)
        return buttons

    def actions(self) -> Controls:
        walk, review, misses = self.walk, self.walk.review, missed_puzzles(self.walk.review)
        puzzles = Download(
            tr("Download the puzzles"),
            lambda: ("puzzles-from-a-game.toml", puzzles_text(misses, translated(tr("Misses from a game")))),
        )
        return self._main_controls(walk) | rarely(
            leave=self._leave,
            **self.onward(),
            again=Button(
                tr("Try these turns again"), lambda: self._try_again(review.moments[0], ""), bool(review.moments)
            ),
            analyse=analysis_link(review.game, walk.step, self._file),
            puzzles=puzzles if misses else None,
            **game_exports(review.game, walk.seats, self.record.tree),
        )

    def _main_controls(self, walk: Walk) -> Controls:
        address = "" if walk.review.game.positions[walk.step].winner else self._play_from(walk.step)
        play = Link(PLAY_ON, address, is_rare=bool(walk.moment)) if address else None
        if not (moment := walk.moment):
            numbers = sorted((each.number for each in walk.review.moments), key=lambda it: (it <= walk.number, it))
            onward = Button(tr("Next moment"), lambda: self.go_to_turn(numbers[0]), bool(numbers), primary=True)
            return {"moment": onward, "play": play}
        lesson, line = moment.remark.idea.lesson, partial(self.go, walk.along(0 if walk.aside else 1))
        label = tr("Lesson {number}: {title}", number=lesson.number, title=lesson.title)
        link = Link(label, lesson.address, opens_tab=True, is_rare=True)
        return {
            "retry": Button(tr("Try it yourself"), partial(self._try_again, moment, ""), primary=True),
            "line": Button(tr("Leave the better line") if walk.aside else tr("Play the better line"), line),
            "lesson": link if host.current().can_link_to(lesson.address) else None,
            "play": play,
        }
