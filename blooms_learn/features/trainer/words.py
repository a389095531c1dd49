"""What the trainer says round a puzzle."""

from blooms_learn.features.trainer.modes import OnThePath, Placement, Practice, Streak
from blooms_learn.features.trainer.skill import puzzle_contests
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.language import joined, tr, tr_plural
from blooms_learn.pupils.progress import PLACING_PROBLEMS
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.pupils.rating import ratings_through
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, HARDEST
from blooms_learn.puzzles.ratings import Skill, simulated_ratings, skill_for
from blooms_learn.puzzles.themes import THEMES, Theme

_MOST_THEMES_TAUGHT = 2  # with their sentences; any others are only named
_YOUR_RATING = {
    Skill.CAPTURES: tr("Your rating for captures: {rating}."),
    Skill.LIFE: tr("Your rating for life and death: {rating}."),
    Skill.JUDGEMENT: tr("Your rating for judgement: {rating}."),
}


def caption(trainer: Trainer) -> str:
    """Where the learner is. It names no theme that they did not choose."""
    progress, showing, pupil = trainer.store.load(), trainer.showing, trainer.store.pupil
    parts = [] if pupil == GUEST else [str(pupil) + " \N{MIDDLE DOT}"]
    parts.append(trainer.mode.caption)
    if isinstance(trainer.mode, Streak) and progress.best_streak:
        parts.append(tr("Your best is {length}.", length=progress.best_streak))
    elif isinstance(trainer.mode, Placement):
        done = PLACING_PROBLEMS - progress.placing_left
        number = min(done + (not showing.result and not showing.earlier), PLACING_PROBLEMS)
        parts.append(
            tr("Problem {number} of {total}. Expect to miss some.", number=max(number, 1), total=PLACING_PROBLEMS)
        )
    elif isinstance(trainer.mode, Practice):
        parts.append(_your_rating(trainer))
    if not isinstance(trainer.mode, Streak) and (paused := Streak.under_way(progress).length):
        parts.append(tr("Your streak of {length} is waiting: press Streak to go on with it.", length=paused))
    hinted = tr("You have had a hint for this one.") if showing.hinted and not showing.result else ""
    return joined("\n", (joined(" ", parts), showing.puzzle.title, showing.repeat_label, hinted))


def _themes(trainer: Trainer) -> list[Theme]:
    """The one that the learner chose comes first."""
    chosen = trainer.mode.topic.id if isinstance(trainer.mode, Practice) and trainer.mode.topic else None
    themes = (THEMES[name] for name in trainer.showing.original.themes if name in THEMES)
    return sorted(themes, key=lambda theme: theme.id != chosen)


def themes_taught(trainer: Trainer) -> list[str]:
    """For whoever asks why, once the try is over."""
    return [joined(": ", (theme.name, theme.sentence)) for theme in _themes(trainer)[:_MOST_THEMES_TAUGHT]]


def after_the_try(trainer: Trainer) -> str:
    """The puzzle's themes and how hard it is, once that can no longer give it away."""
    puzzle, result, themes = trainer.showing.original, trainer.showing.result, _themes(trainer)
    if not result:
        return ""
    names = joined(", ", (theme.name for theme in themes))
    facts: list[str] = [tr_plural("Theme: {names}.", "Themes: {names}.", len(themes), names=names)] if themes else []
    if rating := simulated_ratings().get(puzzle.id):  # its difficulty is a rougher estimate, which may disagree
        facts.append(tr("Estimated rating: {rating}.", rating=rating))
    elif puzzle.difficulty:
        told = tr("Estimated difficulty: {name} ({number} of {hardest}).", hardest=HARDEST)
        facts.append(told.format(name=DIFFICULTY_NAMES[puzzle.difficulty], number=puzzle.difficulty))
    if not isinstance(trainer.mode, Practice | Placement):
        facts.append(_your_rating(trainer))
    if result == "failed" and isinstance(trainer.mode, OnThePath):
        facts.append(tr("Solve it again later, from the map, to tick it off."))
    elif result != "solved" and not isinstance(trainer.mode, OnThePath):
        facts.append(tr("It will come back later."))
    return joined(" ", facts)


def _your_rating(trainer: Trainer) -> str:
    """For the skill of the puzzle in hand, with what its result changed. Empty until there is a rating."""
    showing, skill = trainer.showing, skill_for(trainer.showing.original.goal)
    *earlier, now = (round(it.value) for it in ratings_through(puzzle_contests(trainer.store.load().tries)[skill]))
    if not earlier:
        return ""
    has_moved = showing.result and not showing.earlier and showing.original.difficulty
    return _YOUR_RATING[skill].format(rating=f"{now} ({now - earlier[-1]:+})" if has_moved else now)
