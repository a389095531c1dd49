import random

import pytest

from blooms_learn import BloomsError, Turn, eye_status
from blooms_learn.engine.life.eye_shapes import neighbours, standard_form
from blooms_learn.features.atlas.duel import EyeDuel
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.features.atlas.index import Listing, shapes
from blooms_learn.rules.grid import grid

ROW_OF_FIVE = shapes()["5-1"].eyes  # d2 to d6
FLOWER = standard_form([(0, 0), *neighbours((0, 0))])


def duel_after(attacking, *turns):
    duel = EyeDuel(ROW_OF_FIVE, attacking)
    for turn in turns:
        duel.play(turn and Turn.parse(turn))
    return duel


def test_the_defender_lives_by_taking_both_vital_points():
    duel = duel_after(False, "Yd3 Rd5")
    assert not duel.slipped
    while not duel.over:
        duel.play(duel.hint()[1])
    assert duel.succeeded
    assert duel.commentary()[0] == "Well done. The wall stands."
    assert duel.commentary()[1].endswith("The position has come round again.")


def test_one_vital_point_is_not_enough_and_the_engine_shows_it():
    duel = duel_after(False, "Yd3")
    assert duel.commentary()[0] == "That lets the wall be captured."
    assert duel.commentary()[1].startswith("You play yellow d3. The engine plays teal")
    assert duel.hint()[0].startswith("Against best play you cannot succeed")
    while not duel.over:
        duel.play(None)
    assert duel.commentary()[0] == "The wall is captured. It could have been saved: try again."
    assert "Y" not in duel.steps[-1].position.stones.values()


def test_an_attacker_who_plays_elsewhere_loses_the_chance():
    duel = duel_after(True, None)
    assert duel.slipped
    assert set(duel.steps[-1].turn.spaces) == {"d3", "d5"}


def test_undo_takes_back_a_turn_and_its_answer():
    duel = duel_after(True, "Td3")
    after_one = list(duel.steps)
    while not duel.over:
        duel.play(duel.hint()[1])
    with pytest.raises(BloomsError, match="this fight is over"):
        duel.play(None)
    while len(duel.steps) > len(after_one):
        duel.undo()
    assert duel.steps == after_one
    duel.undo()
    duel.undo()
    assert len(duel.steps) == 1


@pytest.mark.parametrize(
    ("turn", "cause"), [("Ta1", "a1 is taken"), ("Yd3", "player 2's turn"), ("Tz1", "not a space")]
)
def test_an_illegal_turn_changes_nothing(turn, cause):
    duel = duel_after(True)
    with pytest.raises(BloomsError, match=cause):
        duel.play(Turn.parse(turn))
    assert len(duel.steps) == 1


@pytest.mark.parametrize("attacking", [True, False])
def test_following_the_hints_bears_the_atlas_out(attacking):
    for name, entry in list(shapes().items())[::3]:
        if sum(entry.sizes) < 7 or name.endswith("00"):
            duel = EyeDuel(entry.eyes, attacking)
            while not duel.over:
                duel.play(duel.hint()[1])
                assert not duel.slipped
            assert duel.succeeded == (entry.status != ("alive" if attacking else "dead")), name
            assert len(duel.steps) < 40


def test_a_defender_who_only_plays_elsewhere_loses_every_wall_that_can_be_captured():
    for name, entry in list(shapes().items())[::2]:
        if sum(entry.sizes) < 7 or name.endswith("00"):
            duel = EyeDuel(entry.eyes, attacking=False)
            while not duel.over:
                duel.play(None)
            has_three_eyes = len(entry.eyes) >= 3
            assert duel.steps[-1].fallen != has_three_eyes, name
            assert ("It needed no defence" in duel.commentary()[0]) == has_three_eyes
            assert "Well done" not in duel.commentary()[0]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("5-23", "No turn makes a threat yet, but"), ("6-16", "The hardest try"), ("3-5", "Nothing can capture")],
)
def test_a_hopeless_attacker_is_told_how_far_off_a_threat_is(name, advice):
    assert advice in EyeDuel(shapes()[name].eyes, attacking=True).hint()[0]


def test_the_fight_follows_the_ordinary_rules():
    rng = random.Random(1)
    # The middle of the flower is the one space in the atlas that does not touch the wall.
    flower = next(name for name, entry in shapes().items() if entry.eyes == (FLOWER,))
    for name in [flower] * 20 + [name for name in shapes() if name[0] in "45"]:
        duel = EyeDuel(shapes()[name].eyes, attacking=rng.random() < 0.5)
        while not duel.over:
            duel.play(rng.choice([None, *duel.steps[-1].position.turns()]))
        for before, after in zip(duel.steps, duel.steps[1:], strict=False):
            if after.turn:
                assert before.position.play(after.turn).stones == after.position.stones


def test_every_shape_fits_on_a_board_inside_one_wall():
    for entry in shapes().values():
        board = EyeBoard(entry.eyes)
        position, spaces = board.position((0,) * len(board.spaces), 1), grid(board.size)
        eyes = [[spaces.axial[name] for name in spaces.names(eye)] for eye in spaces.groups(spaces.mask(board.spaces))]
        assert (sorted(map(len, eyes)), eye_status(eyes)) == (list(entry.sizes), entry.status)
        assert set(position.bloom("a1")) == position.stones.keys()


def test_listings():
    assert Listing(5, 1).summary() == "22 shapes: 6 dead and 16 unsettled. Showing 1 to 16."
    assert Listing(3, 3).summary() == "1 shape: 1 alive."
    assert Listing(5, status="alive").summary() == "5 shapes: 5 that live if defended."
    assert Listing(status="three-eyes").names == Listing(eyes=3).names
    assert Listing(2, status="alive").summary().startswith("There is no such shape")
    assert "7-100" in Listing.showing("7-100").names_on_page
