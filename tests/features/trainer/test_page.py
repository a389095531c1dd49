import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Event
from urllib.parse import parse_qsl, urlsplit

import pytest
from markupsafe import Markup

from blooms_learn import Capture, Live, Position, Puzzle, host, load_puzzles
from blooms_learn.features.trainer.modes import Linked, Streak
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.files.disk import File, file_at
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.loader import path_chapters, without_replaced
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.rules.turn import Turn
from tests.support.cases import SAMPLES
from tests.support.user import (
    Refused,
    choose,
    in_view,
    is_hidden,
    labelled,
    on_page,
    query_of,
    settle,
    shared,
    start,
    use,
)

CORNER = Position.parse("""
      T Y .
     . . . .
    . . . . .
     . . . R
      . K .
""")
EASY = Puzzle("easy", CORNER, Capture(marked=["e1"], turns=1), themes=("last-liberties",), difficulty=1)
HARD = Puzzle(
    "hard",
    Position.parse("..../TYY../.Y.R../..RYK../.K..../.R.../..KT", to_move=2),
    Capture(marked=["d4"], turns=2),
    themes=("throw-in",),
    difficulty=4,
)
LINK = "Copy a link to this puzzle"
RIGHT, WRONG = "Yd1 Rd2", "Yc3"


def opened(**query):
    return on_page(TrainerPage, [EASY, HARD], query)


def play(page, turn):
    page.panel.activity.play(Turn.parse(turn))
    settle()
    assert page.panel.note.problem == ""


def press(page, label):
    assert label in labelled(page.panel.form)
    use(page.panel.form, label)
    assert page.panel.note.problem == ""


def saved(pupil="Guest"):
    return [(tried.puzzle, tried.result) for tried in ProgressStore(host.data_folder(), Pupil(pupil)).load().tries]


def standing(page):
    return Markup(page.progress.standing.value.replace("<", " <")).striptags()


def open_file(page, name, content):
    use(page.panel.form, "Open a puzzle file", [File(name, content)])


def test_a_learner_lands_on_a_puzzle_solves_it_and_goes_on():
    page = opened()
    assert (page.panel.activity.attempt.start, page.lesson.text) == (CORNER, "")
    play(page, RIGHT)
    assert page.lesson.text.startswith("Theme: Last liberties.") and "Last liberties: " in page.panel.note.why
    assert saved() == [("easy", "solved")]
    press(page, "Next puzzle")
    assert (page.panel.activity.attempt.start, page.lesson.text) == (HARD.position, "")


def test_a_second_try_is_allowed_but_the_first_counts():
    page = opened()
    play(page, WRONG)
    press(page, "Try again")
    play(page, RIGHT)
    assert (page.panel.activity.attempt.state, saved()) == ("solved", [("easy", "failed")])


@pytest.mark.parametrize(("button", "result"), [("Hint", "helped"), ("Show the answer", "failed")])
def test_help_is_recorded(button, result):
    page = opened()
    press(page, button)
    play(page, RIGHT)
    assert saved() == [("easy", result)]


def test_the_menus_choose_and_follow():
    page = opened()
    assert list(page.choices.controls["theme"].options.values())[-2:] == ["Last liberties", "Throw-in"]
    choose(page.choices, "Difficulty (estimated)", "Hard")
    assert page.trainer.showing.original == HARD
    use(page.modes, "Capture in two moves")
    assert [menu.value for menu in page.choices.controls.values()] == ["capture-in-two", 0]
    assert [label for label, button in labelled(page.modes).items() if button.pressed] == ["Capture in two moves"]


@pytest.mark.parametrize(
    "query", [{"puzzle": "HARD"}, {"theme": "Throw in"}, {"difficulty": "4"}, {"difficulty": "Hard"}, {"mode": "daily"}]
)
def test_a_link_chooses_the_puzzle(query):
    page = opened(**query)
    assert (page.panel.activity.attempt.start, page.panel.note.problem) == (HARD.position, "")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"puzzle": "nope"}, "no puzzle with the id 'nope'"),
        ({"puzzle": "hard", "view": "12"}, "from 0 to 11, not 12"),
        ({"theme": "throwing"}, "did you mean 'throw-in'?"),
        ({"theme": "net"}, 'no puzzles for "Net"'),
        ({"difficulty": "9"}, "from 1 to 5, not '9'"),
        ({"mode": "dayly"}, "did you mean 'daily'?"),
    ],
)
def test_a_bad_link_gets_a_message_and_no_other_puzzle(query, cause):
    with pytest.raises(Refused, match=re.escape(cause)):
        opened(**query)


def test_a_link_opens_the_picture_that_its_sender_saw(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1:8866/voila/render/puzzles.ipynb")
    ProgressStore(host.data_folder(), GUEST).add([Try("hard", "failed")])
    sender = opened(theme="throw-in")
    assert sender.panel.activity.attempt.start != HARD.position
    assert "throw" not in shared(sender.panel.form, LINK)
    query = dict(parse_qsl(urlsplit(shared(sender.panel.form, LINK)).query))
    assert opened(**query).panel.activity.attempt == sender.panel.activity.attempt


def test_on_binder_the_page_warns_and_the_link_launches(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "https://binder.example/user/someone/voila/render/puzzles.ipynb")
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/blooms/HEAD")
    page = opened()
    assert "Binder forgets" in page.caption.text
    use(page.modes, "My progress")
    assert "ten idle minutes" in page.pupil_panel.status.text
    use(page.modes, "My progress")
    assert shared(page.panel.form, LINK).startswith("https://binder.example/v2/gh/owner/blooms/HEAD?urlpath=")
    assert shared(page.panel.form, LINK).endswith("puzzles.ipynb%3Fpuzzle%3Deasy")


def test_a_streak_offers_help_only_once_it_is_over():
    page = opened(mode="streak")
    assert in_view(page.panel.form) == ["Yellow", "Red", "Skip this one"]
    assert not {"Hint", "Show the answer"} & labelled(page.panel.form).keys()
    play(page, RIGHT)
    use(page.modes, "Streak")
    press(page, "Next puzzle")
    play(page, "Ta1")
    assert page.caption.text.startswith("Your streak ended at 1.")
    press(page, "Try again")
    assert in_view(page.panel.form) == ["Teal", "Black", "Hint", "New streak"]


def test_the_progress_view_names_a_weak_theme_draws_it_and_leads_to_it():
    outcomes = {"escape": "solved", "throw-in": "failed", "a-theme-of-a-later-release": "failed"}
    tries = [Try(f"{theme}{n}", result, (theme,), 2) for n in range(3) for theme, result in outcomes.items()]
    ProgressStore(host.data_folder(), GUEST).add(tries)
    page = opened(mode="progress")
    settle()
    assert "weakest theme is “Throw-in”" in page.progress.note.text
    assert "Throw-in weak, 0 of 3 Escape strong, 3 of 3" in standing(page)
    assert "<polyline" in page.progress.standing.value
    use(page.progress.actions, "Practise: Throw-in")
    assert (page.trainer.showing.original, is_hidden(page.progress.widget)) == (HARD, True)


def test_an_own_file_is_proven_described_and_kept_apart_from_the_library():
    page = opened()
    own = [replace(HARD, id="easy", themes=(), difficulty=None), replace(EASY, id="2", themes=(), difficulty=None)]
    open_file(page, "mine.toml", puzzles_text(own, title="Week 1").encode("utf-16"))
    assert page.caption.text == "Week 1: puzzle 1 of 2." and "link" not in page.panel.form.controls
    use(page.choices, "Puzzle", 1)
    play(page, RIGHT)
    assert "Theme: Last liberties." in page.lesson.text
    assert saved()[0][0].startswith("own-")


@pytest.mark.parametrize("content", [b"", b"format = 1", (SAMPLES / "progress-1.json").read_bytes()])
def test_a_wrong_puzzle_file_gets_a_message_and_the_puzzle_stays(content):
    page = opened()
    open_file(page, "mine.toml", content)
    assert page.file_note.problem.startswith("mine.toml")
    assert page.panel.activity.attempt.start == CORNER


def test_a_pupil_who_takes_a_name_keeps_the_linked_puzzle_and_may_claim_the_guests_work():
    page = opened(puzzle="easy")
    play(page, WRONG)
    panel = pupil_panel(page)
    use(panel.form, "Change pupil")
    use(panel.names, "New name", "Pupil 1")
    play(page, RIGHT)
    assert (saved(), saved("Pupil 1")) == ([("easy", "failed")], [("easy", "solved")])
    use(panel.form, "Add what I did as Guest")
    assert len(saved("Pupil 1")) == 2


def pupil_panel(page):
    use(page.modes, "My progress")
    return page.pupil_panel


def test_a_wrong_upload_does_not_stop_the_right_one():
    page = opened()
    files = [File("photo.png", b"\x89PNG"), File("mine.json", (SAMPLES / "progress-1.json").read_bytes())]
    use(pupil_panel(page).form, "Upload progress", files)
    assert page.pupil_panel.note.text == "mine.json added four new results for Pupil 1."
    assert page.pupil_panel.note.problem.startswith("photo.png: this is a picture")
    assert page.caption.text.startswith("Pupil 1")


def test_puzzles_can_be_solved_when_nothing_can_be_saved(data_folder):
    data_folder.write_text("")
    page = opened()
    play(page, RIGHT)
    assert page.panel.activity.attempt.state == "solved"
    assert "not being saved" in page.caption.problem


@pytest.mark.parametrize("query", [{}, {"mode": "daily"}, {"puzzle": "easy"}, {"theme": "last-liberties"}])
@pytest.mark.parametrize(("helps", "result"), [(["Hint"] * 2, "helped"), (["Show the answer"], "failed")])
def test_a_reload_brings_back_the_puzzle_and_forgets_no_help(query, helps, result):
    page = on_page(TrainerPage, [EASY, replace(HARD, difficulty=5)][: 1 if "mode" in query else 2], query)
    for label in helps:
        press(page, label)
    again = on_page(TrainerPage, page.trainer.library, query_of(page))
    assert (again.trainer.mode, again.solving.attempt.start) == (page.trainer.mode, CORNER)
    play(again, RIGHT)
    assert (saved(), ProgressStore(host.data_folder(), GUEST).load().puzzles_solved) == ([("easy", result)], 0)


def turns_on_reloading(page):
    again = on_page(TrainerPage, page.trainer.library, query_of(page))
    settle()
    return again, again.solving.attempt.game.turns


@pytest.mark.parametrize("query", [{}, {"mode": "daily"}, {"mode": "streak"}, {"puzzle": "hard", "view": "7"}])
def test_a_reload_keeps_a_right_first_turn_for_the_pupil_who_found_it(query):
    page = on_page(TrainerPage, [HARD], query)
    play(page, str(page.trainer.showing.puzzle.solutions()[0]))
    again, turns = turns_on_reloading(page)
    assert (len(turns), again.panel.board.scene, saved()) == (2, page.panel.board.scene, [])
    Register(host.data_folder()).choose(Pupil("Pupil 2"))
    assert turns_on_reloading(page)[1] == ()
    play(again, str(again.solving.attempt.verdicts[0].line[1]))
    assert saved() == [("hard", "solved")]
    Register(host.data_folder()).choose(GUEST)
    assert turns_on_reloading(again)[1] == ()


@pytest.mark.parametrize(("query", "label"), [({"mode": "daily"}, "Puzzle of the day"), ({}, "Next for me")])
def test_the_button_of_the_mode_in_hand_does_not_give_up_a_puzzle(query, label):
    page = on_page(TrainerPage, [HARD], query)
    press(page, "Hint")
    play(page, str(HARD.solutions()[0]))
    use(page.modes, "My progress")
    use(page.modes, label)
    play(page, str(page.solving.attempt.verdicts[0].line[1]))
    assert saved() == [("hard", "helped")]


def test_a_guests_turn_and_hint_are_claimed_together():
    page = opened(puzzle="hard")
    press(page, "Hint")
    play(page, str(HARD.solutions()[0]))
    use(pupil_panel(page).form, "Change pupil")
    use(page.pupil_panel.names, "New name", "Pupil 1")
    use(page.pupil_panel.form, "Add what I did as Guest")
    play(page, str(page.solving.attempt.verdicts[0].line[1]))
    assert saved("Pupil 1") == [("hard", "helped")]


def test_a_solve_soon_after_a_miss_is_not_said_to_have_needed_a_hint():
    ProgressStore(host.data_folder(), GUEST).add([Try("easy", "failed", view=3)])
    play(opened(puzzle="easy"), RIGHT)
    assert "with a hint or soon after an earlier try" in opened(puzzle="easy").caption.text


def test_starting_again_outlasts_a_reload():
    page = opened(puzzle="hard")
    play(page, str(HARD.solutions()[0]))
    press(page, "Start again")
    assert turns_on_reloading(page)[1] == ()


def test_a_turn_that_was_shown_is_gone_when_the_puzzle_is_due_again():
    page = opened(puzzle="hard")
    press(page, "Show the answer")
    press(page, "Play the answer")
    assert len(turns_on_reloading(page)[1]) == 2
    later = datetime.now(UTC) + timedelta(days=30)
    assert (
        Trainer([HARD], ProgressStore(host.data_folder(), GUEST), Linked(HARD), clock=lambda: later).showing.half_way
        == ()
    )
    ProgressStore(host.data_folder(), GUEST).add(Try(str(number), "solved") for number in range(30))
    assert turns_on_reloading(page)[1] == ()


def test_an_answer_that_was_just_shown_is_help_on_a_turned_board_too():
    press(opened(puzzle="easy"), "Show the answer")
    page = opened(puzzle="easy", view="3")
    play(page, str(page.trainer.showing.puzzle.solutions()[0]))
    assert saved() == [("easy", "failed"), ("easy", "helped")]


def test_a_streak_waits_through_a_reload_and_another_mode_with_its_puzzle_and_its_skip():
    library = [replace(EASY, id=f"easy-{number}") for number in range(9)]
    page = on_page(TrainerPage, library, {"mode": "streak"})
    play(page, RIGHT)
    page = on_page(TrainerPage, library, query_of(page))
    press(page, "Skip this one")
    in_hand = page.trainer.showing.original
    use(page.modes, "Next for me")
    assert "Your streak of 1 is waiting" in page.caption.text
    use(page.modes, "Streak")
    for each in (page, on_page(TrainerPage, library, query_of(page))):
        assert (each.trainer.showing.original, each.trainer.mode) == (in_hand, Streak(1, can_skip=False))
    press(on_page(TrainerPage, library, {"puzzle": in_hand.id}), "Hint")
    assert on_page(TrainerPage, library, {"mode": "streak"}).trainer.mode == Streak()


def test_a_turn_counts_although_the_learner_goes_on_before_its_verdict(monkeypatch):
    page, release, judge = opened(), Event(), Attempt.after
    monkeypatch.setattr(Attempt, "after", lambda *arguments: release.wait(30) and judge(*arguments))
    page.solving.play(Turn.parse(WRONG))
    start(page.panel.form, "Skip this one")
    release.set()
    settle()
    assert (saved(), page.trainer.showing.original) == ([("easy", "failed")], HARD)


def test_uploading_progress_keeps_the_puzzle_in_hand_and_its_hint():
    page = on_page(TrainerPage, [replace(EASY, id=f"easy-{number}") for number in range(50)], {})
    in_hand = page.trainer.showing.original.id
    press(page, "Hint")
    use(pupil_panel(page).form, "Upload progress", [file_at(SAMPLES / "progress-1.json")])
    assert page.panel.board.scene.area or page.panel.note.text
    play(page, RIGHT)
    assert saved("Pupil 1")[-1] == (in_hand, "helped")


def test_an_own_file_and_the_progress_view_survive_a_reload():
    page = opened()
    open_file(page, "mine.toml", puzzles_text([HARD, EASY, replace(HARD, id="third")], title="Week 1"))
    press(page, "Skip this one")
    use(page.modes, "My progress")
    again = opened(**query_of(page))
    assert (again.trainer.showing.puzzle, is_hidden(again.progress.widget)) == (page.trainer.showing.puzzle, False)
    use(again.progress.actions, "Back to the puzzle")
    press(again, "Skip this one")
    assert again.caption.text.startswith("Week 1: puzzle 3 of 3")


def test_my_progress_tells_helped_from_missed():
    results = ["solved", "helped", "helped", "failed", "failed", "failed"]
    ProgressStore(host.data_folder(), GUEST).add(
        Try(str(number), result, ("net",)) for number, result in enumerate(results)
    )
    page = opened(mode="progress")
    settle()
    assert "At first sight: 1 solved alone, 2 solved with help and 3 missed." in standing(page)
    assert "Net weak, 1 of 6, and 2 with help" in standing(page)


def test_my_progress_says_where_i_am_and_leads_on_along_the_path():
    page = opened(mode="progress")
    assert in_view(page.progress.actions)[0] == "Start the path"
    first, second = path_chapters()[:2]
    ProgressStore(host.data_folder(), GUEST).add(Try(it.id, "solved", it.themes, it.difficulty) for it in first.puzzles)
    ProgressStore(host.data_folder(), GUEST).finish_lesson("01-rules")
    page = opened(mode="progress")
    assert f"The path {len(first.puzzles)} of 180 Next: {second.title}" in standing(page)
    assert "1 of 12 Next: Liberties and capture" in standing(page)
    use(page.progress.actions, "Next on the path")
    assert page.trainer.showing.original == second.puzzles[0]


@pytest.mark.parametrize("query", [{}, {"mode": "streak"}])
def test_a_second_press_of_next_puzzle_skips_nothing(query):
    page = on_page(TrainerPage, [replace(EASY, id=f"easy-{number}") for number in range(9)], query)
    play(page, RIGHT)
    page.panel.form.use("next")
    following = page.trainer.showing.original
    page.panel.form.use("next")
    assert (page.trainer.showing.original, page.trainer.can_go_on) == (following, True)


def test_proving_a_file_shows_progress_and_can_be_stopped():
    stone = Position.start(10).play("Yj10").play("Ta1")
    page, slow = opened(), [Puzzle(f"slow-{number}", stone, Live("j10", turns=3)) for number in range(100)]
    start(page.panel.form, "Open a puzzle file", [File("slow.toml", puzzles_text(slow))])
    assert (page.file_note.can_stop, page.file_note.progress) == (True, 0)
    page.file_note.stop()
    settle()
    assert "no time to prove 100 puzzles: slow-0, slow-1" in page.caption.text
    assert not page.file_note.can_stop


def test_the_path_goes_in_order_ticks_off_what_is_solved_and_carries_on_next_time():
    first, second, *_ = path_chapters()[0].puzzles
    page = on_page(TrainerPage, load_puzzles(), {"mode": "path"})
    assert page.caption.text == f"The path, 1 of 180: First captures.\n{first.title}"
    play(page, str(first.solutions()[0]))
    assert page.map.controls["total"].label == "You have solved 1 of the 180 problems on the path."
    assert [page.map.controls[key].label for key in "12"] == ["1 \N{CHECK MARK}", "2"]
    assert on_page(TrainerPage, load_puzzles(), {"mode": "path"}).trainer.showing.original == second
    press(page, "Next puzzle")
    assert page.trainer.showing.original == second
    use(page.map, "180")
    again = on_page(TrainerPage, load_puzzles(), query_of(page))
    assert again.caption.text.startswith("The path, 180 of 180")
    press(again, "Skip this one")
    assert again.trainer.showing.original == second


def solve_all(chapters):
    tries = (Try(it.id, "solved", it.themes, it.difficulty) for chapter in chapters for it in chapter.puzzles)
    ProgressStore(host.data_folder(), GUEST).add(tries)


def test_whoever_finishes_the_path_is_led_on_to_the_second():
    solve_all(path_chapters())
    page = opened(mode="progress")
    assert "The second path 0 of 100 Next: Far repairs" in standing(page)
    assert in_view(page.progress.actions)[0] == "Next on the second path"
    page = on_page(TrainerPage, load_puzzles(), {"mode": "path"})
    assert page.caption.text.startswith("The second path, 1 of 100: Far repairs.")
    use(page.map, "Go to the first path")
    assert page.caption.text.startswith("The path, 1 of 180")
    solve_all(path_chapters(second=True))
    assert opened(mode="progress").progress.note.text.startswith("You have finished both paths")


def test_anyone_may_try_the_second_path_and_a_reload_stays_on_it():
    page = on_page(TrainerPage, load_puzzles(), {"mode": "path"})
    use(page.map, "Go to the second path")
    assert page.map.controls["total"].label == "You have solved 0 of the 100 problems on the second path."
    use(page.map, "100")
    again = on_page(TrainerPage, load_puzzles(), query_of(page))
    assert again.caption.text.startswith("The second path, 100 of 100")
    press(again, "Skip this one")
    assert again.caption.text.startswith("The second path, 1 of 100")


def test_a_replaced_puzzle_opens_by_its_link_but_is_never_picked():
    offered = without_replaced(load_puzzles())
    old = next(it for it in load_puzzles() if it not in offered[:200])
    assert old not in offered
    assert on_page(TrainerPage, load_puzzles(), {"puzzle": old.id}).trainer.showing.original == old
    page = on_page(TrainerPage, [old, offered[0]], {})
    for _ in range(3):
        assert page.trainer.showing.original == offered[0]
        press(page, "Skip this one")


def test_a_puzzle_that_comes_back_meets_another_defence():
    puzzle = next(it for it in load_puzzles() if it.themes == ("net",))

    def finish(view):
        page = on_page(TrainerPage, [puzzle], {"puzzle": puzzle.id, "view": str(view)})
        play(page, str(page.trainer.showing.puzzle.solutions()[0]))
        game = page.solving.attempt.game
        page.trainer.judged("failed")
        upright = BOARD_SYMMETRIES[view].inverse().position(game.position)
        return upright.liberties(puzzle.goal.marked[0])

    assert finish(0) == finish(0) != finish(5)


def test_finding_a_level_outlasts_a_reload_and_ends_with_the_ratings_and_a_place():
    page = on_page(TrainerPage, load_puzzles(), {"mode": "placement"})
    for number in range(1, 13):
        assert f"Problem {number} of 12." in page.caption.text
        if number == 5:
            in_hand, page = page.trainer.showing.puzzle, on_page(TrainerPage, load_puzzles(), query_of(page))
            assert page.trainer.showing.puzzle == in_hand
            use(page.modes, "My progress")
            assert page.progress.note.text == "You have eight problems left to find your level."
            use(page.progress.actions, "Back to the puzzle")
        press(page, "Show the answer")
        assert f"Problem {number} of 12." in page.caption.text
        press(page, "Next puzzle" if number < 12 else "See my ratings")
    for shown in (page, on_page(TrainerPage, load_puzzles(), {"mode": "placement"})):
        assert shown.progress.note.text == "You have your first ratings. Your place on the path is “First captures”."
        assert re.search(
            r"Captures .* From six puzzles .* Judgement .* From three .* Play Not rated yet", standing(shown)
        )
    use(page.progress.actions, "Go to my place on the path")
    assert page.caption.text.startswith("The path, 1 of")
