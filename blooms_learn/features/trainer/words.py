"""What the trainer says round a puzzle."""

from blooms_learn.features.trainer.modes import OnThePath, Practice, Streak
from blooms_learn.features.trainer.skill import levels, on_the_scale
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.pupils.progress import Progress
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, HARDEST
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.rules.words import listed

_MOST_THEMES_TAUGHT = 2  # with their sentences; any others are only named


def caption(trainer: Trainer) -> str:
    """Where the learner is. It names no theme that they did not choose."""
    progress, showing, pupil = trainer.store.load(), trainer.showing, trainer.store.pupil
    parts = [] if pupil == GUEST else [f"{pupil} \N{MIDDLE DOT}"]
    parts.append(trainer.mode.caption)
    if isinstance(trainer.mode, Streak) and progress.best_streak:
        parts.append(f"Your best is {progress.best_streak}.")
    elif isinstance(trainer.mode, Practice) and progress.tries:
        parts.append(f"Your level: {level_in_words(progress)}.")
    if not isinstance(trainer.mode, Streak) and (paused := Streak.under_way(progress).length):
        parts.append(f"Your streak of {paused} is waiting: press Streak to go on with it.")
    hinted = "You have had a hint for this one." if showing.hinted and not showing.result else ""
    return "\n".join(filter(None, (" ".join(parts), showing.puzzle.title, showing.repeat_label, hinted)))


def after_the_try(trainer: Trainer) -> str:
    """What the puzzle teaches and how hard it is, once that can no longer give it away."""
    puzzle, result = trainer.showing.original, trainer.showing.result
    if not result:
        return ""
    chosen = trainer.mode.topic.id if isinstance(trainer.mode, Practice) and trainer.mode.topic else None
    themes = sorted((THEMES[name] for name in puzzle.themes if name in THEMES), key=lambda theme: theme.id != chosen)
    lines = [f"{theme.name}: {theme.sentence}" for theme in themes[:_MOST_THEMES_TAUGHT]]
    facts = []
    if others := themes[_MOST_THEMES_TAUGHT:]:
        facts.append(f"Also: {listed(theme.name.lower() for theme in others)}.")
    if puzzle.difficulty:
        facts.append(f"Estimated difficulty: {DIFFICULTY_NAMES[puzzle.difficulty]} ({puzzle.difficulty} of {HARDEST}).")
    if result == "failed" and isinstance(trainer.mode, OnThePath):
        facts.append("Solve it again later, from the map, to tick it off.")
    elif result != "solved" and not isinstance(trainer.mode, OnThePath):
        facts.append("It will come back later.")
    return "\n".join([*lines, " ".join(facts)]).strip()


def level_in_words(progress: Progress) -> str:
    level = round(on_the_scale(levels(progress.tries)[-1]), 1)
    return f"{level:.1f} ({DIFFICULTY_NAMES[int(level + 0.5)]})"
