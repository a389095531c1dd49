from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from statistics import mean, median

import pytest

from blooms_learn import BloomsError, Position, host, load_puzzles
from blooms_learn.features.trainer.modes import Daily, Linked, OwnFile, Practice, Streak
from blooms_learn.features.trainer.picker import daily_puzzle
from blooms_learn.features.trainer.skill import skill_ratings, theme_records
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.features.trainer.words import after_the_try, caption, themes_taught
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.topics import CAPTURE_IN_TWO, TOPICS, topic_named
from tests.features.trainer.simulated import NEW_YEAR, Learner, made_up_library, new_trainer

LIBRARY = made_up_library()


def play(trainer, *states):
    showings = []
    for state in states:
        trainer.judged(state)
        showings.append(trainer.showing)
        trainer.go_on()
    return showings


def results(trainer):
    return [tried.result for tried in trainer.store.load().tries]


@pytest.mark.parametrize("seed", range(5))
def test_a_newcomer_begins_with_the_easiest_puzzles_of_the_first_theme(seed):
    library = load_puzzles()
    first = new_trainer(library, seed=seed).showing.original
    assert first.difficulty == 1
    assert "last-liberties" in first.themes


@pytest.mark.parametrize("ability", [2, 3.5, 5])
def test_any_learner_comes_to_solve_about_three_in_four(ability):
    settled = Learner(ability).train(new_trainer(LIBRARY), 160)[30:]
    new = [showing for showing in settled if not showing.earlier]
    assert mean(showing.result == "solved" for showing in new) == pytest.approx(0.75, abs=0.08)
    assert mean(showing.original.difficulty for showing in new) == pytest.approx(ability - 0.7, abs=0.45)


def test_the_puzzles_follow_a_learner_up_and_down():
    trainer = new_trainer(LIBRARY)
    spells = [Learner(ability).train(trainer, 70)[-25:] for ability in (2, 5, 2)]
    before, best, after = (mean(s.original.difficulty for s in spell if not s.earlier) for spell in spells)
    assert best > 3.5
    assert max(before, after) < 2


def test_a_weak_theme_is_found_and_comes_up_most():
    trainer = new_trainer(LIBRARY)
    showings = Learner(4, weak_theme="cut").train(trainer, 200)
    themes = Counter(showing.original.themes[0] for showing in showings if not showing.earlier)
    assert themes.most_common(1)[0][0] == "cut"
    weakest = theme_records(trainer.store.load().tries)[-1]
    assert (weakest.theme.id, weakest.standing) == ("cut", "weak")


def test_a_missed_puzzle_comes_back_twice_turned_and_labelled_and_then_rests():
    showings = play(new_trainer(LIBRARY), "failed", *["solved"] * 110)
    places = [place for place, showing in enumerate(showings) if showing.original == showings[0].original]
    assert places == [0, 6, 47]
    assert len({showings[place].puzzle.position for place in places}) == 3
    assert showings[6].repeat_label == "Repeat: you missed this one last time. It is turned or mirrored now."
    assert [place for place, showing in enumerate(showings) if showing.repeat_label] == [6, 47]


def test_a_missed_puzzle_is_the_first_one_next_day():
    today = new_trainer(LIBRARY)
    (missed,) = play(today, "failed")
    tomorrow = new_trainer(LIBRARY, store=today.store, start=NEW_YEAR + timedelta(days=1))
    assert tomorrow.showing.original == missed.original


def test_repeats_never_shut_out_new_puzzles():
    repeats = "".join("r" if showing.earlier else "-" for showing in play(new_trainer(LIBRARY), *["failed"] * 40))
    assert "r-r" in repeats
    assert "rr" not in repeats


def test_a_repeat_that_is_skipped_does_not_come_straight_back():
    trainer = new_trainer(LIBRARY)
    missed, *_ = play(trainer, "failed", *["solved"] * 5)
    assert [showing.original == missed.original for showing in play(trainer, *["open"] * 4)] == [True, *[False] * 3]


def test_a_symmetrical_puzzle_still_changes_each_time():
    mirrored = Position.parse(". T . / . . . . / . . Y . . / . . . . / . . .")
    showings = play(new_trainer([replace(LIBRARY[0], position=mirrored)]), *["failed"] * 20)
    pictures = [showing.puzzle.position for showing in showings]
    assert len(set(pictures[:6])) == 6
    assert all(picture != pictures[place] for place, picture in enumerate(pictures[1:]))


def test_when_all_have_been_seen_the_oldest_comes_first_and_is_labelled():
    showings = play(new_trainer(LIBRARY[:3]), "solved", "open", "solved", "solved", "solved")
    assert [showing.original for showing in showings[3:]] == [showing.original for showing in showings[:2]]
    assert showings[3].repeat_label.startswith("Repeat: you solved")
    assert showings[4].repeat_label.startswith("Repeat: you skipped")


def test_only_the_first_outcome_of_a_showing_counts():
    trainer = new_trainer(LIBRARY)
    for state in ("open", "unsettled", "failed", "solved"):
        trainer.judged(state)
    assert results(trainer) == ["failed"]


@pytest.mark.parametrize(
    ("answer", "state", "result"), [(False, "solved", "helped"), (True, "solved", "failed"), (False, "open", "failed")]
)
def test_help_is_counted(answer, state, result):
    trainer = new_trainer(LIBRARY)
    trainer.helped(with_the_answer=answer)
    play(trainer, state)
    assert results(trainer) == [result]


def test_a_repeat_does_not_move_the_rating():
    first = Try("a", "solved", difficulty=3)
    assert skill_ratings([first, Try("a", "failed", difficulty=3)]) == skill_ratings([first])


def test_a_chosen_theme_and_difficulty_are_kept_to():
    showings = play(new_trainer(LIBRARY, Practice(TOPICS["net"], 4)), *["failed", "solved"] * 15)
    assert {(showing.original.themes, showing.original.difficulty) for showing in showings} == {(("net",), 4)}


def test_a_difficulty_that_a_theme_lacks_gives_the_nearest_and_says_so():
    trainer = new_trainer([puzzle for puzzle in LIBRARY if puzzle.difficulty > 2], Practice(TOPICS["net"], 1))
    assert trainer.showing.original.difficulty == 3
    assert "none is estimated as Beginner" in caption(trainer)


def test_a_theme_with_no_puzzles_is_refused():
    with pytest.raises(BloomsError, match='no puzzles for "The third eye"'):
        new_trainer(LIBRARY, Practice(TOPICS["third-eye"]))


@pytest.mark.parametrize("typed", ["capture-in-two", "Capture in two moves", "CAPTURE_IN_TWO"])
def test_a_topic_can_be_spelt_freely(typed):
    assert topic_named(typed) is CAPTURE_IN_TWO


def test_the_theme_is_told_only_after_the_try():
    trainer = new_trainer([LIBRARY[-1]])
    assert "throw" not in (caption(trainer) + after_the_try(trainer)).lower()
    trainer.judged("solved")
    assert after_the_try(trainer).startswith("Theme: Throw-in.")
    assert themes_taught(trainer)[0].startswith("Throw-in: You may fence")
    assert "Estimated difficulty: Very hard (5 of 5)." in after_the_try(trainer)


def test_a_streak_gets_harder_and_ends_at_the_first_mistake():
    trainer = new_trainer(LIBRARY, Streak())
    assert [showing.original.difficulty for showing in play(trainer, *["solved"] * 7)] == [1, 1, 1, 2, 2, 2, 3]
    trainer.judged("unsettled")
    assert not trainer.allows_help
    trainer.judged("failed")
    assert trainer.allows_help
    assert caption(trainer) == "Your streak ended at 7. Your best is 7."
    trainer.go_on()
    assert (trainer.mode.length, trainer.showing.original.difficulty, trainer.allows_help) == (0, 1, False)


def test_a_streak_has_one_skip():
    trainer = new_trainer(LIBRARY, Streak())
    play(trainer, "open", "solved")
    with pytest.raises(BloomsError, match="used this streak's skip"):
        trainer.go_on()
    assert trainer.mode.length == 1


def test_everyone_has_the_same_puzzle_of_the_day_the_same_way_up():
    one, other = new_trainer(LIBRARY, Daily()), new_trainer(LIBRARY[::-1], Daily(), seed=2)
    play(other, "failed")
    other.start(Daily())
    assert one.showing.puzzle == other.showing.puzzle
    assert other.showing.repeat_label == "Repeat: you missed this one last time."


def test_the_puzzle_of_the_day_goes_through_all_the_middling_ones():
    days = [daily_puzzle(LIBRARY, date(2026, 1, 1) + timedelta(days=day)) for day in range(300)]
    assert len({puzzle.id for puzzle in days}) == 300
    assert {puzzle.difficulty for puzzle in days} == {2, 3, 4}


def test_after_a_linked_puzzle_training_goes_on():
    trainer = new_trainer(LIBRARY, Linked(LIBRARY[-1], view=7))
    assert play(trainer, "solved")[0].view == 7
    assert trainer.mode == Practice()


def test_an_own_file_goes_in_order_with_its_misses_in_between():
    own = LIBRARY[:9]
    showings = play(new_trainer(LIBRARY, OwnFile("Mine", tuple(own))), "failed", *["solved"] * 9)
    assert [own.index(showing.original) for showing in showings] == [0, 1, 2, 3, 4, 5, 0, 6, 7, 8]


def test_clean_puzzles_come_first_and_no_idea_comes_three_times_running():
    trainer, shown = (
        Trainer(load_puzzles(), ProgressStore(host.data_folder(), GUEST), Practice(CAPTURE_IN_TWO), Random(1)),
        [],
    )
    for number in range(60):
        shown.append(trainer.showing.original)
        trainer.judged("solved" if number % 4 else "failed")
        trainer.go_on()
    assert not any(
        set(a.themes) & set(b.themes) & set(c.themes) for a, b, c in zip(shown, shown[1:], shown[2:], strict=False)
    )
    assert median(len(puzzle.position.stones) for puzzle in shown) <= 8
