"""The analysis board, and the links that lead to it."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from blooms_learn import Game, Position, Turn, analyse
from blooms_learn.features.demonstration.page import AnalysisPage
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.ui.analysis_link import analysis_link
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND
from tests.support.board import BoardOnPage
from tests.support.user import Refused, labelled, on_page, query_of, settle, use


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
    for button in ("Liberties", "All turns", "Make main line"):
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
