"""The analysis board, and the links that lead to it."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from blooms_learn import Game, Position, Turn, analyse
from blooms_learn.cli import main
from blooms_learn.features.demonstration.page import AnalysisPage
from blooms_learn.features.games.page import PlayPage, ReviewPage
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.ui.analysis_link import analysis_link
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, believe
from tests.features.demonstration.teacher import Teacher
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.user import Refused, in_view, labelled, on_page, query_of, settle, shared, use
from tests.support.visitor import SCREENS, TABLET

TYPED = """player 1: Pupil A
side: 4
target: 15
1. Yd4 2. Tc3 Ke4 (or Tc2 Kd1 Yb2 (3. Yb3) Ta1) 3. Yb2 Re3
Teal resigns (4. Tf2)
"""
SAVED = """game: Blooms
format: 2
turns: 3
side: 4
target: 15
player 1: Pupil A
player 2: Player 2

1. Yd4
2. Tc3 Ke4
   (2. Tc2 Kd1 3. Yb2 (3. Yb3) 4. Ta1)
3. Yb2 Re3
   (4. Tf2)
result: player 2 concedes
"""


@pytest.fixture(autouse=True)
def quick_and_served(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.player.analysis.USUAL_LINES", 60)
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://localhost/")


def opened(query):
    page = on_page(AnalysisPage, query)
    settle()
    return page


def following(link):
    return opened(dict(parse_qsl(link.address.partition("?")[2])))


def test_a_link_opens_the_game_at_its_turn_with_the_engines_view_and_the_last_turns_cost():
    page, analysis = following(analysis_link(LOST_BLOOM, 1)), analyse(LOST_BLOOM.positions[1])
    assert [step.position for step in page.desk.slide.steps] == list(LOST_BLOOM.positions)
    assert set(page.panes[0].board.scene.suggested) == set(analysis.turns[0].turn.spaces)
    assert "d1" in page.panes[0].board.scene.doomed
    assert f"and cost {analyse(TO_DEFEND).cost('Ra3'):.0%}" in page.note.text
    assert next(iter(labelled(page.choices))).startswith(f"{turn_in_words(analysis.turns[0].turn)}: ")


def test_variations_survive_a_reload_and_nothing_is_stored(data_folder):
    start = replace(TO_DEFEND, score=(3, 4), target=30)
    page = following(analysis_link(Game(start, LOST_BLOOM.turns), 0))
    use(page.choices, page.choices.controls["best-0"].label)
    use(page.panes[0].form, "Type a turn", "Tg1 Kg2")
    for button in ("Liberties", "Make main line"):
        use(page.panes[0].form, button)
        again = opened(query_of(page))
        assert (again.desk.slide, again.desk.slide.at) == (page.desk.slide, page.desk.slide.at)
    assert again.desk.slide.steps[0].position == start and again.desk.slide.steps[2].turn == Turn.parse("Tg1 Kg2")
    assert not data_folder.exists()


def test_a_position_is_set_up_and_then_analysed():
    page = opened({"board": "3"})
    use(page.tabs, "Set up")
    page.panes[0].board.touch("c3")
    use(page.form, "To play", 2)
    assert not page.panes[0].board.scene.suggested
    use(page.panes[0].form, "Analyse this position")
    assert opened(query_of(page)).desk.slide.position == Position.start(3).play("Yc3")
    assert page.note.text.startswith("Estimate: teal and black, to play")


def test_a_proof_is_called_one_and_the_engine_can_be_switched_off():
    page = following(analysis_link(Game(replace(TO_ATTACK, score=(0, 10)))))
    assert page.note.text == "Proven: teal and black win at once."
    use(page.panes[0].form, "Show the engine's view", False)
    for each in (page, opened(query_of(page))):
        assert not (each.note.text or each.choices.controls or each.panes[0].board.scene.suggested)
    setting_up = opened(query_of(page) | {"mode": "set-up"})
    assert query_of(setting_up)["engine"] == "off"
    use(page.panes[0].form, "Show the engine's view", True)
    use(page.choices, page.choices.controls["best-0"].label)
    assert page.note.text == "Teal and black have won."


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"board": "99"}, "side"),
        ({"board": "YY-R"}, "rows"),
        ({"score": "lots"}, "the score is a whole number"),
        ({"player": "3"}, "player"),
        ({"turns": "Ye5", "step": "2"}, "the step"),
        ({"turns": "Ye5.Ye5"}, "turn 2"),
    ],
)
def test_a_damaged_link_says_what_is_wrong_and_opens_nothing_else(query, cause):
    with pytest.raises(Refused, match=f"^This link is damaged: .*{cause}"):
        opened(query)


def test_a_notebook_with_no_such_page_beside_it_gets_no_link(monkeypatch):
    monkeypatch.delenv("VOILA_REQUEST_URL")
    assert analysis_link(LOST_BLOOM) is None


def test_in_a_browser_a_best_turn_is_followed_and_kept_through_a_reload(open_page):
    page = open_page(analysis_link(Game(replace(TO_ATTACK, score=(0, 10)))).address)
    page.get_by_role("button", name=": wins").click()
    expect(page.get_by_text("Teal and black have won.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Teal and black have won.")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    BoardOnPage(page).expect_text("Proven: teal and black win at once")


def pasted(text):
    page = opened({"engine": "off"})
    use(page.tabs, "Open")
    use(page.form, "Paste a game", text)
    use(page.panes[0].form, "Use this text")
    return page


def downloaded(form):
    return labelled(form)["Download the game"].action()[1]


def on_show(page):
    """As the list has it."""
    return next((each.label for each in page.turns.controls.values() if getattr(each, "pressed", False)), "the start")


def after(page, *directions):
    for direction in directions:
        page.step(direction)
    return on_show(page)


def test_a_pasted_game_keeps_all_through_a_reload_a_link_and_a_download():
    page = pasted(TYPED)
    assert (page.note.text, page.panes[0].board.scene.standing.names[0]) == ("Player 2 conceded.", "Pupil A")
    use(page.turns, "(3. yellow b3)")
    link = shared(page.panes[0].form, "Copy a link to this position")
    for each in (page, opened(query_of(page)), opened(link.partition("?")[2])):
        assert (downloaded(each.panes[0].form), on_show(each)) == (SAVED, "(3. yellow b3)")
    page = opened({"mode": "open"})
    use(page.panes[0].form, "Open a game file", [File("game.txt", SAVED.encode("utf-16"))])
    assert downloaded(page.panes[0].form) == SAVED


def test_next_stops_at_the_end_of_a_line_and_one_press_returns_to_the_main_line():
    page = pasted(TYPED)
    assert after(page, "next", "next") == "3. yellow b2 and red e3" and "Next" not in in_view(page.turns)
    assert "Back to the main line" not in in_view(page.panes[0].form)
    assert after(page, "back", "down", "next", "next", "next") == "4. teal a1)"
    assert after(page, "back", "back", "back", "next") == "2. teal c3 and black e4"
    use(page.turns, "(3. yellow b3)")
    use(page.panes[0].form, "Back to the main line")
    assert (on_show(page), after(page, "end"), after(page, "start")) == (
        "1. yellow d4",
        "3. yellow b2 and red e3",
        "the start",
    )
    marked = [each.label[0] for key, each in page.turns.controls.items() if key.startswith("main-")]
    assert marked == ["1", "2", "3"]


def test_the_engines_line_is_followed_although_it_begins_as_the_game_does():
    first = analyse(TO_DEFEND).turns[0]
    reply = next(turn for turn in TO_DEFEND.play(first.turn).turns() if turn != first.line[0])
    page = following(analysis_link(Game(TO_DEFEND, [first.turn, reply]), 0))
    use(page.choices, page.choices.controls["best-0"].label)
    use(page.turns, "Next")
    assert page.desk.slide.step.turn == first.line[0]


def test_play_after_a_concession_is_a_variation_until_it_is_made_the_main_line():
    page = pasted(TYPED)
    form = page.panes[0].form
    use(form, "Type a turn", "Tg1")
    assert downloaded(form).endswith("(4. Tf2)\n   (4. Tg1)\nresult: player 2 concedes\n")
    use(form, "Make main line")
    assert downloaded(form).endswith("\n4. Tg1\n   (4. Tf2)\nresult: unfinished\n")
    use(form, "Undo")
    use(form, "Delete from here")
    assert downloaded(form) == SAVED


def test_a_tree_too_long_for_an_address_is_kept_here_and_still_shared_whole(monkeypatch):
    monkeypatch.setattr("blooms_learn.features.demonstration.scratch_desk._LONGEST_IN_AN_ADDRESS", 50)
    page = pasted(TYPED)
    assert len(query_of(page)["file"]) < 50 and downloaded(opened(query_of(page)).panes[0].form) == SAVED
    assert "file=v2-" in shared(page.panes[0].form, "Copy a link to this position")


def test_what_cannot_be_opened_is_named_and_nothing_is_lost():
    page = pasted(TYPED.replace("3. Yb3", "3. Yd4"))
    form, kept = page.panes[0].form, page.desk.slide
    assert page.warning.text.startswith("Line 4: a variation is left out from 'Yd4' on") and len(kept.steps) == 8
    use(page.tabs, "Open")
    assert "3. Yd4" in labelled(page.form)["Paste a game"].value
    for text, cause in [("hello", "not a game"), ("[[slide]]\nside = 3", "open it on the demonstration board")]:
        use(form, "Open a game file", [File("it.txt", text)])
        assert cause in page.note.problem and page.desk.slide == kept
    use(form, "Open a game file", [File("bare.txt", "1c3 (1b2)")])
    use(page.form, "Side", 3)
    use(page.form, "Target", 5)
    use(form, "Open the game")
    assert "1. Yc3\n   (1. Yb2)" in downloaded(form)
    use(form, "Undo")
    assert page.desk.slide == kept


def test_a_game_played_here_and_a_diagram_open(data_folder):
    Register(data_folder).games.save(PlayedGame(LOST_BLOOM, level=1))
    page = pasted(TO_DEFEND.diagram())
    assert page.desk.slide.position.stones == TO_DEFEND.stones
    use(page.tabs, "Open")
    use(page.form, "Or a game played here", list(labelled(page.form)["Or a game played here"].options)[1])
    assert page.desk.slide.position == LOST_BLOOM.position


def test_no_other_page_drops_a_variation_in_silence(monkeypatch, tmp_path, capsys):
    believe(monkeypatch)
    review = on_page(ReviewPage, {})
    use(review.sources, "Open a game file", [File("game.txt", TYPED)])
    for page in (review, on_page(ReviewPage, query_of(review))):
        settle()
        panel = page.review_panel
        assert "variations" in panel.widget.head.children[-1].text and downloaded(panel.form) == SAVED
    assert downloaded(following(labelled(panel.form)["Analyse"]).panes[0].form) == SAVED

    play = on_page(PlayPage, {})
    use(play.panel.form, "Play on from a file", [File("game.txt", TYPED.replace("Teal resigns", ""))])
    assert "variations" in play.panel.footnote.text

    (tmp_path / "game.txt").write_text(TYPED)
    assert main(["review", str(tmp_path / "game.txt")]) == 0 and "variations" in capsys.readouterr().out

    teacher = Teacher().paste(TYPED.replace("3. Yb3", "3. Yd4")).reloaded()
    assert "a variation is left out" in teacher.screen
    assert teacher.step(*["next"] * 6).page.desk.slide.step.turn == Turn.parse("Tc2 Kd1"), "a clicker goes through all"


@pytest.mark.parametrize("screen", [*SCREENS, TABLET], ids=["laptop", "phone", "tablet"])
def test_the_board_the_engines_turns_and_the_list_are_in_view_together(open_page, screen):
    page = open_page("analysis?board=3&mode=open", viewport=screen)
    control(page, "Paste a game").fill("side: 3\ntarget: 5\nYc3 Ta1 Ka2 (Tb2 Ye1) Yb1")
    expect(control(page, "Use this text")).to_be_in_viewport(ratio=0.99)
    control(page, "Use this text").click()
    control(page, "(2. teal b2").click()
    page.keyboard.press("End")
    board, back = BoardOnPage(page), control(page, "Back to the main line")
    board.expect_text("The last turn")
    best = [page.locator(f'[data-key="best-{rank}"]') for rank in range(3)]
    for part in (board.board, *best, control(page, "3. yellow e1)"), control(page, "Back"), back):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert axe_faults(page) == []
    back.click()
    board.expect_painted({"c3": "Y"})


def test_an_address_may_have_its_variations_as_looks():
    page = opened("engine=off&board=4&turns=Yd4.Tc3+Ke4&step=3&list=turns&looks=1.0.show.eyes_1.1.turn.Ta1")
    for each in (page, opened(query_of(page))):
        assert (on_show(each), each.desk.slide.overlays) == ("(2. teal a1)", {"eyes"})
