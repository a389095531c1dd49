"""What the trainer says round a puzzle, and about a pupil's progress."""

from collections import Counter

from blooms_learn.features.trainer.modes import OnThePath, Practice, Streak
from blooms_learn.features.trainer.skill import TRIES_TO_JUDGE, first_tries, levels, on_the_scale, theme_records
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.pupils.progress import Progress, Result
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, HARDEST
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.rules.words import counted, listed

_RESULTS: dict[Result, str] = {"solved": "solved {} alone", "helped": "solved {} with help", "failed": "missed {}"}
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


def progress_summary(progress: Progress) -> str:
    if not progress.tries:
        return "Try a few puzzles, and your strong and weak themes will show here."
    tried, records = counted(len(first_tries(progress.tries)), "puzzle"), theme_records(progress.tries)
    streak = f" Your best streak is {progress.best_streak}." if progress.best_streak else ""
    results = Counter(tried.result for tried in first_tries(progress.tries))
    how = [words.format(results[result]) for result, words in _RESULTS.items() if results[result]]
    lines = [
        f"You have tried {tried} and solved {progress.puzzles_solved or 'none'} without help.",
        f"At first sight you {listed(how)}.",
        f"Your estimated level is {level_in_words(progress)}, on a scale from 1 to {HARDEST}.{streak}",
    ]
    for standing, in_order in (("strong", records), ("weak", records[::-1])):
        if names := [record.theme.name for record in in_order if record.standing == standing]:
            lines.append(f"{standing.capitalize()}: {', '.join(names)}.")
    if any(record.standing == "too few" for record in records):
        lines.append(f"It takes {counted(TRIES_TO_JUDGE, 'puzzle')} to judge a theme.")
    return "\n".join(lines)
