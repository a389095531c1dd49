"""The term at a glance: each pupil's lessons, sets, homework and games, worked out from what is kept."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median_low
from typing import NamedTuple

from blooms_learn import host
from blooms_learn.course import course
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.mark import Mark
from blooms_learn.features.homework.reports import spreadsheet
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import DRAW, ClassGame, Mistake, Round, Score, Seat
from blooms_learn.features.live_class.tournament import wins_in_figures
from blooms_learn.features.trainer.skill import theme_records
from blooms_learn.files.disk import File, file_stem
from blooms_learn.language import Plural, joined, tr, tr_in, tr_plural
from blooms_learn.pupils.habits import habits_in
from blooms_learn.pupils.progress import Progress, Try
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.puzzles.puzzle import Puzzle

NOT_HANDED_IN = tr("not handed in")
_BEHIND = Plural("one lesson behind", "{count:figures} lessons behind")
_LATE = Plural("1 not handed in", "{count:figures} not handed in")
_LESSONS_BEHIND, _MOST_WEAK_IDEAS, _GAMES_OF_A_CLASS = 2, 3, 40
_IDEAS = {idea.id: idea for idea in Idea}


class Cell(NamedTuple):
    """`outcome` colours it, as it does a mark."""

    words: str
    outcome: str = ""
    is_missing: bool = False


@dataclass(frozen=True)
class TermRow:
    """`work` has a cell for each set and homework. `behind` says why they need a word, if they do."""

    seat: Seat
    progress: Progress
    work: tuple[Cell, ...]
    games: tuple[int, int, int]  # won, drawn and lost
    weak_ideas: tuple[str, ...]
    behind: tuple[str, ...]

    @property
    def wins(self) -> str:
        return wins_in_figures(self.games[0] + self.games[1] / 2)


@dataclass(frozen=True)
class WholeTerm:
    title: str
    rounds: tuple[Round, ...]
    rows: tuple[TermRow, ...]

    @property
    def headings(self) -> list[str]:
        numbers, headings = Counter[bool](), list[str]()
        for round in self.rounds:
            numbers[round.is_homework] += 1
            heading = tr("Homework {number}: {title}") if round.is_homework else tr("Set {number}: {title}")
            headings.append(heading.format(number=numbers[round.is_homework], title=round.homework.title))
        return headings

    def missing(self) -> dict[str, list[str]]:
        """Who has not handed in each homework."""
        late = ([row.seat.called for row in self.rows if row.work[at].is_missing] for at in range(len(self.rounds)))
        return {heading: names for heading, names in zip(self.headings, late, strict=True) if names}

    def file(self) -> File:
        lessons = [tr("Lesson {number}", number=lesson.number) for lesson in course()]
        headings = [tr_in("marks", "Pupil"), tr("Nickname"), *lessons, *self.headings, tr("Own puzzles solved")]
        headings += tr_in("games", "Won"), tr_in("games", "Drawn"), tr_in("games", "Lost")
        headings += tr("Weak ideas"), tr_in("pupil", "Behind")
        rows = (
            [
                row.seat.own_name,
                row.seat.name,
                *(row.progress.how_far_in(lesson.name) for lesson in course()),
                *(cell.words for cell in row.work),
                row.progress.puzzles_solved,
                *row.games,
                joined(", ", row.weak_ideas),
                joined(", ", row.behind),
            ]
            for row in self.rows
        )
        return File(f"{file_stem(self.title, 'class')}-term.csv", spreadsheet(headings, rows))


def working_out(classroom: Classroom) -> Callable[[], WholeTerm]:
    """The slow work that gives the term as it stands now. It keeps the scores that it has had to mark."""
    rounds = tuple(round for round in classroom.rounds if round.is_set)
    progress = {seat: classroom.progress_of(seat).load() for seat in classroom.pupils}
    tries = {(round, seat): classroom.tries(round, seat) for round in rounds for seat in progress}
    games = {seat: [game for game in classroom.games.of(seat) if game.result] for seat in progress}
    usual = median_low([len(each.lessons) for each in progress.values()] or [0])

    @cache
    def results_at(round: Round, seat: Seat) -> list[str]:
        return _results(classroom, round, seat, tries[round, seat])

    @cache
    def cell(round: Round, seat: Seat) -> Cell:
        is_theirs = round.is_for(seat)
        return _cell(round, results_at(round, seat), progress[seat], seat) if is_theirs else Cell("")

    def is_late(round: Round, seat: Seat) -> bool:
        """Homework has no date, so it is due once half have handed it in."""
        missing = {it: cell(round, it).is_missing for it in progress if round.is_for(it)}
        return missing.get(seat, False) and 2 * sum(missing.values()) <= len(missing)

    def row(seat: Seat) -> TermRow:
        results, work = {it: results_at(it, seat) for it in rounds}, tuple(cell(it, seat) for it in rounds)
        shares = Counter(DRAW if it.result == DRAW else it.result == it.side_of(seat) for it in games[seat])
        fewer, late = usual - len(progress[seat].lessons), sum(is_late(round, seat) for round in rounds)
        behind = [_BEHIND(fewer)] * (fewer >= _LESSONS_BEHIND) + [_LATE(late)] * bool(late)
        weak = _weak_ideas(seat, progress[seat], results, games[seat])
        return TermRow(seat, progress[seat], work, (shares[True], shares[DRAW], shares[False]), weak, tuple(behind))

    return lambda: WholeTerm(classroom.title, rounds, tuple(map(row, progress)))


def commonest_mistakes(classroom: Classroom) -> list[tuple[Idea, int, Mistake]]:
    """In the latest games: each idea, how many pupils missed it, and the plainest case."""
    made: dict[Idea, list[tuple[str, Mistake]]] = {}
    for game in classroom.games.all[-_GAMES_OF_A_CLASS:]:
        for mistake in (mistake for mistake in game.mistakes if mistake.idea in _IDEAS):
            made.setdefault(_IDEAS[mistake.idea], []).append((game.players[mistake.player - 1], mistake))
    found = [
        (idea, len(dict(cases)), max((it for _, it in cases), key=lambda it: (it.is_proven, it.points)))
        for idea, cases in made.items()
    ]
    return sorted(found, key=lambda each: (each[0] is Idea.SLOW, -each[1], -each[2].points))


def _results(classroom: Classroom, round: Round, seat: Seat, hand_in: HandIn) -> list[str]:
    for score in seat.scores:
        if (score.round, score.turns) == (round.id, len(hand_in.turns)):
            return score.results
    if not hand_in.turns:
        return [""] * len(round.homework.puzzles)
    marks = list(classroom.marker.marks(round.homework, hand_in))
    score = Score(round.id, len(hand_in.turns), list(map(_result, marks)))
    with host.ONE_EVENT_AT_A_TIME:
        if round.is_over and seat in classroom.seats and not any(mark.has_doubt for mark in marks):
            seat.scores = [*(each for each in seat.scores if each.round != round.id), score]
            classroom.save_seat(seat)
    return score.results


def _result(mark: Mark) -> str:
    if mark.outcome == "solved":
        return "first" if mark.first_time else "later"
    return "wrong" if mark.mistakes else "" if mark.outcome in ("not tried", "no answer") else "begun"


def _cell(round: Round, results: Sequence[str], progress: Progress, seat: Seat) -> Cell:
    """Homework is in once its file is, or once all of it has been tried from their seat."""
    lessons = round.homework.lessons
    solved, done = sum(it in ("first", "later") for it in results), len(progress.lessons & set(lessons))
    is_missing = round.is_homework and round.id not in seat.handed_in and not (all(results) and done == len(lessons))
    if not (any(results) or progress.in_lessons(lessons) or round.id in seat.handed_in):
        return Cell(NOT_HANDED_IN, "wrong", True) if round.is_homework else Cell(tr_in("set", "not begun"))
    of_puzzles = tr("{done} of {total}", done=solved, total=len(results))
    of_lessons = tr_plural("{done} of 1 lesson", "{done} of {count:figures} lessons", len(lessons), done=done)
    work = joined(", ", [of_puzzles * bool(results), of_lessons * bool(lessons)])
    outcome = "solved" if (solved, done) == (len(results), len(lessons)) else "unfinished"
    return Cell(tr("begun: {work}", work=work) if is_missing else work, outcome, is_missing)


def _weak_ideas(
    seat: Seat, progress: Progress, results: dict[Round, list[str]], games: list[ClassGame]
) -> tuple[str, ...]:
    """Themes at which most first tries fail, and mistakes that they have made in more than one game."""
    tries = list(progress.tries)
    for round, theirs in results.items():
        for puzzle, result in zip(round.homework.puzzles, theirs, strict=False):
            if result not in ("", "begun") and (known := _library().get((puzzle.position, puzzle.goal))):
                tries.append(Try(known.id, "solved" if result == "first" else "failed", known.themes))
    themes = [record.theme.name for record in reversed(theme_records(tries)) if record.standing == "weak"]
    missed = Counter(idea for it in games for idea in {m.idea for m in it.mistakes if m.player == it.side_of(seat)})
    ideas = [_IDEAS[idea] for idea, times in missed.most_common() if times > 1 and idea in _IDEAS]
    habits = (
        idea.heading for idea in (*ideas, *(habit.idea for habit in habits_in(progress))) if idea is not Idea.SLOW
    )
    return (*themes[:_MOST_WEAK_IDEAS], *list(dict.fromkeys(habits))[: _MOST_WEAK_IDEAS - 1])


@cache
def _library() -> dict[object, Puzzle]:
    """Homework keeps no theme and no id, since they would lead to the answer."""
    return {(puzzle.position, puzzle.goal): puzzle for puzzle in load_puzzles()}
