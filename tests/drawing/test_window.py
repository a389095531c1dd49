from blooms_learn import Capture, Kill, Position, Puzzle, Turn, Win, load_puzzles
from blooms_learn.drawing.window import WHOLE, window_round
from blooms_learn.engine.solver.goals import score_matters
from blooms_learn.rules.grid import grid
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.solving import Solving
from tests.support.user import labelled, settle, use

CORNER = Position.start(8).play("Ya2").play("Ta1")
GOAL = Capture(marked=["a1"], turns=1)


def panel_for(puzzle):
    panel = BoardPanel(Solving)
    panel.activity.pose(puzzle.position, puzzle.goal)
    panel.draw()
    return panel


def test_only_a_small_fight_on_a_large_board_is_cropped():
    assert window_round(8, ["a1", "a2"]).zoom > 2
    assert window_round(4, ["a1"]) == window_round(8, ["a1", "o8"]) == window_round(8, []) == WHOLE
    assert all(WHOLE.places(size).keys() == set(grid(size).bit_of) for size in range(3, 11))


def test_the_whole_board_comes_back_on_request_and_for_a_stone_far_away():
    panel = panel_for(Puzzle("corner", CORNER, GOAL))
    assert "o8" not in panel.board.window.places(8) and not panel.board.scene.standing
    use(panel.form, "Show the whole board", True)
    assert panel.board.window == WHOLE
    use(panel.form, "Show the whole board", False)
    assert panel.board.window != WHOLE
    panel.activity.play(Turn.parse("Yo8"))
    settle()
    assert panel.board.window == WHOLE


def test_a_board_that_is_whole_offers_no_switch():
    assert "Show the whole board" not in labelled(panel_for(Puzzle("win", CORNER, Win())).form)


def test_every_cropped_puzzle_of_the_library_can_be_begun_in_its_window():
    windows = {it: window_round(it.position.size, it.position.stones) for it in load_puzzles()}
    cropped = [it for it, window in windows.items() if window != WHOLE and not score_matters(it.position, it.goal)]
    assert len(cropped) > 100
    for puzzle in cropped:
        places = windows[puzzle].places(puzzle.position.size).keys()
        assert any(places >= set(turn.spaces) for turn in puzzle.solutions()), puzzle.id


def test_the_score_matters_if_it_is_the_goal_or_has_begun_or_a_capture_could_end_the_game():
    diagram = "TT./YR../..K../..../..."
    goal = Capture(marked=["e1"], turns=1)
    assert not score_matters(Position.parse(diagram), goal)
    assert not score_matters(Position.parse(diagram, score=(3, 0)), Kill(marked=["e1"]))
    assert score_matters(Position.parse(diagram), Win())
    assert score_matters(Position.parse(diagram, score=(0, 1)), goal)
    assert score_matters(Position.parse(diagram, target=3), goal)
