"""A public function that is given the wrong sort of thing says so, and shows no traceback of ours."""

import pytest

from blooms_learn import BloomsError, Game, Lesson, Position, Turn, draw, load_game, save_game, show_board

START = Position.start(4)
SLIPS = [
    (lambda: Turn("Ye5"), "use Turn.parse"),
    (lambda: Turn(["Ye5"]), "use Turn.parse"),
    (lambda: Turn(5), "use Turn.parse"),
    (lambda: Turn([(["Y"], "a1")]), "is not a colour"),
    (lambda: Game(START.diagram()), "is not a position"),
    (lambda: Game(START, "Yd4"), "not a list of turns"),
    (lambda: Game(START, Turn.parse("Yd4")), "not a list of turns"),
    (lambda: draw(Game(START)), "is not a position"),
    (lambda: draw(START, None), "not a list of spaces"),
    (lambda: draw(START, "a1, z9"), "^z9 is not a space"),
    (lambda: draw(START, ax=3), "matplotlib's axes"),
    (lambda: show_board(0), "is not a position"),
    (lambda: load_game("a\0"), "not the name of a file"),
    (lambda: save_game(Game(START), "a\0"), "not the name of a file"),
    (lambda: Lesson("mine").finish(["net"]), "each theme on its own"),
]


@pytest.mark.parametrize(("slip", "cause"), SLIPS)
def test_a_wrong_argument_is_refused_with_the_cause(slip, cause):
    with pytest.raises(BloomsError, match=cause):
        slip()
