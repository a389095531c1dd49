import random
from collections import Counter

import numpy as np
import pytest

from blooms_learn import BloomsError, Undecided, eye_status
from blooms_learn.engine.life.atlas import atlas
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, neighbours
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.engine.known import cases
from tools.make_atlas import eye_sets, worked_out

RING = sorted(neighbours((0, 0)))


def row(length):
    return [(q, 0) for q in range(length)]


def test_a_row_dies_at_four_spaces_and_lives_at_seven():
    assert [eye_status([row(length)]) for length in (4, 5, 6, 7)] == ["dead", "unsettled", "unsettled", "alive"]


def test_five_in_a_row_needs_both_vital_points_to_live_and_either_to_die():
    entry = atlas()[(tuple((0, r) for r in range(5)),)]
    assert (entry.vital_points, entry.stones_to_live, entry.stones_to_kill) == ((1, 3), 2, 1)


def test_every_known_case():
    for case in cases("eyes"):
        assert eye_status(case["eyes"]) == case["status"], case


@pytest.mark.parametrize(
    ("sizes", "counts"),
    [
        ([(1,), (2,), (3,)], (5, 0, 0)),
        ([(4,)], (6, 1, 0)),
        ([(5,)], (6, 16, 0)),
        ([(6,)], (11, 62, 8)),
        ([(7,)], (18, 66, 247)),
        ([(1, 1), (1, 2), (2, 2)], (3, 0, 0)),
        ([(1, 3)], (1, 2, 0)),
        ([(1, 4)], (0, 2, 5)),
        ([(3, 3)], (1, 0, 5)),
        ([(1, 1, 1)], (0, 0, 1)),
    ],
)
def test_how_many_shapes_are_dead_unsettled_and_alive(sizes, counts):
    found = Counter(entry.status for entry in atlas().values() if entry.sizes in sizes)
    assert (found["dead"], found["unsettled"], found["alive"]) == counts


@pytest.mark.slow
def test_the_shipped_atlas_is_what_its_command_makes():
    assert list(atlas()) == [eyes for spaces in range(1, MOST_SPACES + 1) for eyes in eye_sets(spaces)]
    for number, (eyes, entry) in enumerate(atlas().items()):
        if sum(entry.sizes) < MOST_SPACES or number % 12 == 0:
            assert worked_out(eyes) == entry


def test_frame_orientation_and_order_make_no_difference():
    rng = random.Random(1)

    def disguised(eye):
        symmetry, across, up = rng.choice(BOARD_SYMMETRIES), rng.randint(-99, 99), rng.randint(-99, 99)
        return [[q + across, r + up] for q, r in map(symmetry.cell, rng.sample(eye, len(eye)))]

    for eyes, entry in atlas().items():
        assert eye_status([disguised(eye) for eye in rng.sample(eyes, len(eyes))]) == entry.status


def test_any_kind_of_collection_will_do():
    assert eye_status(iter([set(row(5))])) == eye_status(np.array([row(5)])) == "unsettled"


def test_a_wall_with_no_eye_is_dead():
    assert eye_status([]) == "dead"


@pytest.mark.parametrize(
    ("eyes", "cause"),
    [
        ([row(8)], "up to 7 spaces"),
        ([row(4), row(4)], "up to 7 spaces"),
        ([RING], "right round a stone"),
        ([[*RING, (2, 0)]], "right round a stone"),
        ([RING, row(1)], "right round a stone"),
    ],
)
def test_beyond_the_atlas_it_does_not_guess(eyes, cause):
    with pytest.raises(Undecided, match=cause):
        eye_status(eyes)


@pytest.mark.parametrize(
    ("eyes", "cause"),
    [
        (None, "not a list of eyes"),
        ("e5", "not a list of eyes"),
        (row(3), "0 is not a cell"),
        ([[]], "at least one space"),
        ([[(0, 0), (0, 0)]], "same space twice"),
        ([[(0, 0), (1, 1)]], "must be connected"),
        ([[(0, 0, 0)]], "not a cell"),
        ([[(0.5, 0)]], "not a cell"),
        ([["e5"]], "not a cell"),
    ],
)
def test_what_is_not_a_list_of_eyes_is_refused(eyes, cause):
    with pytest.raises(BloomsError, match=cause):
        eye_status(eyes)


def test_one_vital_point_serves_both_sides_and_of_two_one_side_needs_both():
    unsettled = [entry for entry in atlas().values() if entry.status == "unsettled"]
    kinds = {(len(entry.vital_points), entry.stones_to_kill, entry.stones_to_live) for entry in unsettled}
    assert kinds == {(1, 1, 1), (2, 1, 2), (2, 2, 1)}
