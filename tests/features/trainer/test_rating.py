"""The ratings of a learner's skills, what the trainer does with them, and finding a Go player's level."""

import math
from dataclasses import replace
from datetime import timedelta
from statistics import mean, median

import pytest

from blooms_learn import BloomsError, Game, Position, load_puzzles
from blooms_learn.features.trainer.modes import OnThePath, OwnFile, Placement
from blooms_learn.features.trainer.skill import puzzle_contests, skill_ratings
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.features.trainer.words import after_the_try, caption
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame, SavedGames
from blooms_learn.pupils.ladder import game_contests, opponent_rating
from blooms_learn.pupils.progress import PLACING_PROBLEMS, Progress, Try, progress_text, read_progress
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.pupils.rating import GO_PLAYER, NEWCOMER, Contest, ratings_through
from blooms_learn.puzzles.loader import path_chapters
from blooms_learn.puzzles.ratings import PUZZLE_SKILLS, Skill, skill_for
from tests.features.trainer.simulated import NEW_YEAR, RatedLearner, made_up_library, new_trainer


def after(*results, opponent=1000):
    return ratings_through([Contest(NEW_YEAR, opponent, score) for score in results])[-1]


def placed(ability, seed=1):
    trainer = new_trainer(load_puzzles(), Placement(), seed)
    return trainer, RatedLearner(ability).train(trainer, PLACING_PROBLEMS, seed)


def test_a_win_between_equals_moves_the_rating_as_weng_and_lin_say():
    spread = math.hypot(350, 60, 400 / math.log(10))
    expected = 800 + 350**2 / spread / 2, 350 * math.sqrt(1 - (350 / spread) ** 2 / 4)
    assert after(1, opponent=800) == pytest.approx(expected)


def test_help_counts_as_half():
    assert after(0.5).value == pytest.approx(mean([after(0).value, after(1).value]))


def test_a_rating_has_no_ceiling_but_a_floor():
    ladder = [Contest(NEW_YEAR, 1000 + 20 * step, 1) for step in range(200)]
    assert ratings_through(ladder)[-1].value > 5000
    assert after(*[0] * 2000).value == 100


def test_the_uncertainty_falls_with_results_and_grows_with_absence():
    contests = [Contest(NEW_YEAR, 1000, step % 2) for step in range(60)]
    soon, late = (ratings_through([*contests, Contest(NEW_YEAR + timedelta(days), 1000, 1)])[-1] for days in (0, 365))
    assert soon.deviation < 120 < 220 < late.deviation < NEWCOMER.deviation


def test_success_at_captures_leaves_the_other_skills_and_their_puzzles_easy():
    trainer = new_trainer(load_puzzles())
    for number in range(30):
        trainer.store.record(Try(f"own-{number}", "solved", difficulty=5, skill=Skill.CAPTURES))
    ratings = skill_ratings(trainer.store.load().tries)
    assert (ratings[Skill.CAPTURES].value > 1900, ratings[Skill.LIFE], ratings[Skill.JUDGEMENT]) == (
        True,
        *[NEWCOMER] * 2,
    )
    firsts = {}
    for showing in RatedLearner(3000).train(trainer, 120):
        firsts.setdefault(skill_for(showing.original.goal), showing.original.difficulty)
    assert (firsts[Skill.LIFE], firsts[Skill.JUDGEMENT]) == (1, 1)


def test_an_old_try_has_the_skill_of_its_puzzle_or_else_of_its_theme():
    judgement = next(puzzle for puzzle in load_puzzles() if skill_for(puzzle.goal) is Skill.JUDGEMENT)
    tries = [Try(judgement.id, "solved"), Try("gone", "failed", ("vital-point",), 2), Try("own-1", "solved", (), 2)]
    assert [len(contests) for contests in puzzle_contests(tries).values()] == [1, 1, 1]


def test_a_puzzle_with_no_rating_and_no_difficulty_can_be_done_and_rates_nobody():
    puzzle = replace(made_up_library(1)[0], difficulty=None)
    for mode in (OwnFile("Mine", (puzzle,)), None):
        trainer = new_trainer([puzzle], mode)
        trainer.judged("solved")
        assert "rating" not in caption(trainer) + after_the_try(trainer)
        assert set(skill_ratings(trainer.store.load().tries).values()) == {NEWCOMER}


def test_the_caption_tells_what_a_result_changed():
    trainer = new_trainer(made_up_library(2))
    assert caption(trainer) == "Chosen for you."
    trainer.judged("solved")
    now = round(after(1, opponent=750).value)
    assert caption(trainer) == f"Chosen for you. Your rating for captures: {now} (+{now - 800})."
    trainer.go_on()
    assert caption(trainer) == f"Chosen for you. Your rating for captures: {now}."


def test_only_finished_games_against_the_computer_rate_play(data_folder):
    begun, games = Game(Position.start(5), ["Ye5", "Tc3 Kc4"]), SavedGames(data_folder, GUEST)
    lost, won = PlayedGame(begun.concede(1), 2), PlayedGame(begun.concede(1), 3, player=2)
    for played in (lost, PlayedGame(begun, 2), PlayedGame(begun.concede(1)), won):
        games.save(played)
    assert [it[1:3] for it in game_contests(games)] == [(opponent_rating(lost), 0), (opponent_rating(won), 1)]


def test_a_learner_who_is_weak_at_nets_gets_more_of_them_in_the_real_library():
    def share_of_nets(weak_theme):
        runs = (RatedLearner(1500, weak_theme).train(new_trainer(load_puzzles(), seed=it), 120, it) for it in (1, 2, 3))
        return mean("net" in showing.original.themes for run in runs for showing in run[30:] if not showing.earlier)

    assert share_of_nets("net") > max(0.28, 1.3 * share_of_nets(""))


def test_a_dozen_different_problems_rate_every_skill_and_then_the_path_follows():
    trainer, showings = placed(1500)
    assert len({showing.original.id for showing in showings}) == PLACING_PROBLEMS
    assert [sum(skill_for(it.original.goal) is skill for it in showings) for skill in PUZZLE_SKILLS] == [6, 3, 3]
    assert all(it.deviation < GO_PLAYER.deviation - 50 for it in skill_ratings(trainer.store.load().tries).values())
    assert isinstance(trainer.mode, OnThePath)


def test_a_reload_after_a_placing_problem_comes_to_the_next():
    trainer = new_trainer(load_puzzles(), Placement())
    first = trainer.showing
    assert Trainer(trainer.library, trainer.store, Placement(), in_hand=(first.original, first.view)).showing == first
    trainer.judged("solved")
    again = Trainer(trainer.library, trainer.store, Placement(), in_hand=(first.original, first.view))
    assert again.showing.original != first.original


def test_the_stronger_are_placed_further_on_and_nobody_past_the_end():
    weak, best = (placed(ability)[0] for ability in (-1000, 5000))
    middling = median(placed(1600, seed)[0].mode.place for seed in range(1, 6))  # one dozen may be all luck
    assert 0 == weak.mode.place < middling < best.mode.place
    assert best.showing.original in path_chapters()[-1].puzzles


def test_whoever_was_placed_near_the_end_goes_on_to_the_second_path_and_not_back_to_the_start():
    trainer, _ = placed(5000)
    for _ in path_chapters()[-1].puzzles:
        trainer.judged("solved")
        trainer.go_on()
    assert trainer.showing.original == path_chapters(second=True)[0].puzzles[0]


def test_later_results_do_not_move_the_place_on_the_path():
    trainer, _ = placed(1600)
    for number in range(20):
        trainer.store.record(Try(f"own-{number}", "failed", difficulty=1, time=NEW_YEAR + timedelta(1)))
    assert new_trainer(load_puzzles(), OnThePath(), store=trainer.store).mode.place == trainer.mode.place


def test_a_file_keeps_the_skill_and_the_placing_and_names_a_wrong_skill():
    progress = Progress([Try("a", "solved", skill=Skill.LIFE, placing=True, time=NEW_YEAR)])
    text = progress_text(GUEST, progress)
    assert read_progress(File("p.json", text))[1].events == progress.events
    with pytest.raises(BloomsError, match=r"skill.*'lief'"):
        read_progress(File("p.json", text.replace('"life"', '"lief"')))
