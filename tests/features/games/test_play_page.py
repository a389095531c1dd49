from dataclasses import replace
from threading import Event
from urllib.parse import parse_qsl

import pytest

from blooms_learn import Bot, Game, Position, Turn, host
from blooms_learn.features.games.new_game import NewGame
from blooms_learn.features.games.page import PlayPage, ReviewPage
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from tests.engine.coach.coaching import TO_DEFEND, YELLOW, believe
from tests.support.user import Refused, labelled, on_page, query_of, settle, start, use


def press(page, label, value=None):
    assert labelled(page.panel.form)[label].enabled
    use(page.panel.form, label, value)
    assert not page.panel.note.problem


def play(page, turn):
    use(page.panel.form, "Type a turn", turn)
    assert not page.panel.note.problem


def test_the_choices_make_the_game():
    page = on_page(PlayPage, {"level": "2"})
    use(page.panel.choices, "Board", 8)
    use(page.panel.choices, "You play", 2)
    assert (page.panel.board.scene.size, labelled(page.panel.choices)["Target"].value) == (8, "40")
    use(page.panel.choices, "Target", "many")
    use(page.panel.form, "Start the game")
    assert "type a number from 1 to 999" in page.panel.note.problem
    use(page.panel.choices, "Target", " 12 ")
    press(page, "Start the game")
    assert (
        page.panel.activity.match.level,
        page.panel.activity.match.game.start,
        len(page.panel.activity.match.game.turns),
    ) == (2, Position.start(8, 12), 1)
    assert page.panel.note.text.endswith("Your turn, with teal and black.")


def test_a_link_to_a_level_that_does_not_exist_says_so():
    with pytest.raises(Refused, match="the levels are 1 to 6"):
        on_page(PlayPage, {"level": "9"})


def test_an_unfinished_game_carries_on_and_is_still_offered_after_a_new_one():
    page = on_page(PlayPage, {})
    press(page, "Start the game")
    play(page, "Ye5")
    reloaded = on_page(PlayPage, {"level": "3"})
    assert reloaded.panel.activity.match == page.panel.activity.match
    assert "For one at level 3, choose New game" in reloaded.panel.footnote.text
    press(reloaded, "New game")
    press(reloaded, "Start the game")
    assert (reloaded.panel.activity.match.level, reloaded.panel.activity.match.game.turns) == (3, ())
    press(reloaded, "New game")
    use(
        reloaded.panel.form,
        "Open one of your games",
        list(labelled(reloaded.panel.form)["Open one of your games"].options)[1],
    )
    assert reloaded.panel.activity.match == page.panel.activity.match


def test_undo_while_the_computer_thinks_drops_its_answer(monkeypatch):
    release = Event()
    monkeypatch.setattr(Bot, "choose", lambda _bot, _position: release.wait(30) and Turn.parse("Ta1"))
    page = on_page(PlayPage, {})
    use(page.panel.choices, "Teaching mode: warn of blunders", False)
    press(page, "Start the game")
    start(page.panel.form, "Type a turn", "Ye5")
    assert page.panel.note.busy.startswith("The computer is thinking")
    start(page.panel.form, "Undo")
    release.set()
    settle()
    assert (page.panel.activity.match.game.turns, page.panel.note.busy, page.panel.board.scene.stones) == (
        (),
        "",
        {},
    )


def test_a_warning_survives_a_reload_and_can_be_heeded_or_not(monkeypatch):
    believe(monkeypatch)
    Register(host.data_folder()).games.save(PlayedGame(Game(TO_DEFEND), level=1, teaching=True))
    play(on_page(PlayPage, {}), "Ra3")
    page = on_page(PlayPage, {})
    settle()
    assert (page.panel.note.tone, page.panel.board.scene.marked) == ("wrong", YELLOW)
    press(page, "Show a better turn")
    assert page.panel.activity.match.game.turns == ()
    assert page.panel.board.scene.suggested
    play(page, "Ra3")
    press(page, "Play on")
    assert len(page.panel.activity.match.game.turns) == 2


def test_between_two_people_a_warning_survives_a_reload_until_it_is_answered(monkeypatch):
    believe(monkeypatch)
    Register(host.data_folder()).games.save(PlayedGame(Game(TO_DEFEND), level=None, teaching=True))
    play(page := on_page(PlayPage, {}), "Ra3")
    page = on_page(PlayPage, query_of(page))
    settle()
    press(page, "Play on")
    assert on_page(PlayPage, query_of(page)).panel.activity.match.can_play


def test_a_hint_shows_on_the_board_until_the_game_moves_on():
    page = on_page(PlayPage, {})
    press(page, "Start the game")
    press(page, "Hint")
    ((space, colour),) = page.panel.board.scene.suggested.items()
    play(page, colour + space)
    assert not page.panel.board.scene.suggested


def test_a_game_from_a_file_is_played_on_conceded_and_reviewed(monkeypatch):
    believe(monkeypatch)
    game = Game(replace(TO_DEFEND, score=(0, 1)), ["Ra3", "Tc3 Kd4"])
    page = on_page(PlayPage, {})
    press(page, "Play on from a file", [File("game.txt", game_to_text(game).encode("utf-16"))])
    press(page, "Concede")
    assert labelled(page.panel.form)["Download the game"].action()[1] == game_to_text(game.concede(1))
    press(page, "Review the game")
    settle()
    use(page.review_panel.moments, "1. Turn 1")
    assert page.review_panel.note.text.startswith("Turn 1: a bloom that could have been saved")
    again = on_page(PlayPage, query_of(page))
    settle()
    assert again.review_panel.activity.walk == page.review_panel.activity.walk
    use(again.review_panel.form, "Back to the game")
    assert list(query_of(again)) == ["game"]
    assert on_page(PlayPage, {}).panel.activity.match == page.panel.activity.match
    assert on_page(PlayPage, {"level": "2"}).panel.activity.match is None


def test_a_game_goes_on_when_it_cannot_be_saved(data_folder):
    data_folder.write_text("a file in the folder's way")
    page = on_page(PlayPage, {})
    use(page.panel.form, "Start the game")
    use(page.panel.form, "Type a turn", "Ye5")
    assert len(page.panel.activity.match.game.turns) == 2
    assert "download it" in page.panel.note.problem


def test_the_choices_for_a_new_game_survive_a_reload():
    Register(host.data_folder()).games.save(PlayedGame(Game(TO_DEFEND, ["Ra3"])))
    page = on_page(PlayPage, {})
    press(page, "New game")
    for label, value in (("Opponent", 3), ("Board", 7), ("You play", 2), ("Teaching mode: warn of blunders", True)):
        use(page.panel.choices, label, value)
    again = on_page(PlayPage, query_of(page)).panel.activity
    assert (again.match, again.new_game) == (None, NewGame(3, 2, 7, "30", True))


def test_the_address_keeps_an_older_game_and_the_oldest_can_be_reached():
    games = [
        Register(host.data_folder()).games.save(PlayedGame(Game(TO_DEFEND, ["Ra3"]), seed=seed)) for seed in range(23)
    ]
    page = on_page(PlayPage, {"size": "5"})
    use(page.panel.form, "Open one of your games", games[0].name)
    assert on_page(PlayPage, query_of(page)).panel.activity.match.seed == 0
    Register(host.data_folder()).choose(Pupil("Pupil 1"))
    with pytest.raises(Refused, match="not one of Pupil 1's"):
        on_page(PlayPage, query_of(page))


def test_a_game_is_removed_and_brought_back():
    saved = Register(host.data_folder()).games.save(PlayedGame(Game(TO_DEFEND, ["Ra3"])))
    page = on_page(PlayPage, {})
    press(page, "Remove this game")
    assert (list(Register(host.data_folder()).games), page.panel.activity.match) == ([], None)
    press(page, "Bring the game back")
    assert [each.played for each in Register(host.data_folder()).games] == [saved.played]


def test_a_finished_record_is_reviewed_and_is_nobodys_win_here():
    record = game_to_text(Game(TO_DEFEND, ["Ra3"]).concede(2), ("Pupil A", "Pupil B"))
    page = on_page(PlayPage, {"level": "2"})
    press(page, "Play on from a file", [File("game.txt", record)])
    assert page.review_panel.question.text.startswith("Pupil B conceded. Pupil A won.")
    assert list(Register(host.data_folder()).games) == []
    again = on_page(PlayPage, query_of(page))
    settle()
    assert again.review_panel.board.scene.standing.names == ("Pupil A", "Pupil B")
    assert labelled(again.review_panel.form)["Download the game"].action()[1] == record


def test_earlier_turns_are_looked_at_through_a_reload_and_one_starts_another_game():
    game = Game(Position.start(4), ["Yd4", "Ta1 Ka2", "Yd5 Rc3", "Tg1"])
    Register(host.data_folder()).games.save(PlayedGame(game, level=None))
    page = on_page(PlayPage, {})
    use(page.panel.turns, "2. teal a1 and black a2")
    use(page.panel.turns, "Back")
    page = on_page(PlayPage, query_of(page))
    page.panel.board.touch("b2")
    assert (page.panel.board.scene.stones, page.panel.board.scene.pending) == ({"d4": "Y"}, {})
    press(page, "Back to now")
    assert page.panel.board.scene.stones == game.position.stones
    use(page.panel.turns, "Start")
    use(page.panel.turns, "Next")
    press(page, "Play on from here")
    play(page, "Tb2")
    assert {saved.played.game for saved in Register(host.data_folder()).games} == {
        game,
        Game(game.start, ["Yd4", "Tb2"]),
    }


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_review_leads_back_to_playing_from_the_turn_on_show(monkeypatch, is_saved):
    believe(monkeypatch)
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://localhost/")
    game = Game(TO_DEFEND, ["Ra3", "Tc3 Kd4"])
    review = on_page(
        ReviewPage,
        {"game": Register(host.data_folder()).games.save(PlayedGame(game, level=2)).name} if is_saved else {},
    )
    if not is_saved:
        use(review.sources, "Open a game file", [File("game.txt", game_to_text(game))])
    settle()
    use(review.review_panel.turns, "2. teal c3 and black d4")
    use(review.review_panel.turns, "Start")
    address = labelled(review.review_panel.form)["Play on from here"].address
    page = on_page(PlayPage, dict(parse_qsl(address.removeprefix("play.ipynb?"))))
    match = page.panel.activity.match
    assert (match.game, match.can_play, match.level) == (Game(TO_DEFEND), True, 2 if is_saved else 1)
    assert list(query_of(page)) == ["game"]
