import pytest

from blooms_learn import BloomsError, Game, Position
from blooms_learn.features.games.match import Match

START = Game(Position.start(4))


def settled(match):
    while match.needs_thought:
        match = match.thought()
    return match


def test_the_computer_answers_each_turn_and_undo_takes_back_both():
    waiting = Match(START, level=1).played("Yd4")
    with pytest.raises(BloomsError, match="not your turn"):
        waiting.played("Ta1")
    answered = settled(waiting)
    assert len(answered.game.turns) == 2
    assert answered.status().startswith("The computer played")
    assert answered.status().endswith("Your turn, with yellow and red.")
    assert answered.undone().game == waiting.undone().game == START


def test_as_second_player_the_computers_opening_is_not_taken_back():
    opened = settled(Match(START, level=1, player=2))
    assert (len(opened.game.turns), opened.seats.names, opened.can_undo) == (1, ("Computer", "You"), False)
    assert settled(opened.played(opened.game.position.turns()[0])).undone() == opened


def test_two_people_take_turns_and_undo_one_at_a_time():
    match = settled(Match(START, teaching=True).played("Yd4"))
    assert match.status() == "Player 1 played yellow d4.\nPlayer 2's turn, with teal and black."
    assert settled(match.played("Ta1")).undone() == match
    assert match.conceded().status() == "Player 2 conceded. Player 1 won."


def test_conceding_while_the_computer_thinks_gives_it_the_game_and_can_be_undone():
    thinking = Match(START, level=1).played("Yd4")
    given_up = thinking.conceded()
    assert (given_up.game.winner, given_up.needs_thought) == (2, False)
    assert given_up.undone() == thinking


def test_the_computer_concedes_a_game_that_it_cannot_save():
    lost = Position.parse(
        """
          . Y T
         Y Y Y Y
        Y Y . Y Y
         Y Y Y Y
          K Y .
        """,
        score=(9, 0),
    )
    # Both of its stones are fenced at once, so the game is won on the spot.
    assert Match(Game(lost), level=1).played("Rc3").status().endswith("You won, by 11 to 0.")
    hopeless = Position.parse(".Y./YYYY/YY.YY/YYYY/.Y.", to_move=2, score=(9, 0))
    assert settled(Match(Game(hopeless), level=1)).status() == "The computer conceded. You won."
