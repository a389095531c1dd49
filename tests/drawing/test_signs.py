"""Two signs on one space must both be seen."""

from functools import cache
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from blooms_learn.drawing.figure import scene_picture
from blooms_learn.drawing.picture import _middles
from blooms_learn.drawing.scene import Scene

ON_ANY = {"marks": {"c3": "triangle"}, "labels": {"c3": "A"}, "counts": {"c3": 2}}
ON_A_STONE = {**ON_ANY, **{name: ["c3"] for name in ("last", "marked", "alive", "danger", "doomed")}}
ON_A_SPACE = {**ON_ANY, "captured": {"c3": "K"}, "suggested": {"c3": "R"}, "liberties": ["c3"]}
PAIRS = [
    (has_stone, *pair)
    for has_stone, signs in ((True, ON_A_STONE), (False, ON_A_SPACE))
    for pair in combinations(signs, 2)
    if pair != ("alive", "danger")  # no stone is both
]


@cache
def pixels(has_stone, *names):
    signs = {name: (ON_A_STONE | ON_A_SPACE)[name] for name in names}
    scene = Scene(3, {"c3": "Y"} if has_stone else {}, coordinates=False, **signs)
    return np.array(Image.open(BytesIO(scene_picture(scene, 3))).convert("RGB"), dtype=int)


def changed(one, other):
    return (abs(one - other).max(axis=2) > 40).sum()


@pytest.mark.slow
@pytest.mark.parametrize(("has_stone", "one", "other"), PAIRS)
def test_neither_of_two_signs_hides_the_other(has_stone, one, other):
    """A sign may shrink to 62% of its width to make room, which leaves it 38% of its ink."""
    for sign, beside in ((one, other), (other, one)):
        alone = changed(pixels(has_stone), pixels(has_stone, sign))
        assert changed(pixels(has_stone, beside), pixels(has_stone, one, other)) > 0.33 * alone, sign


def test_a_label_leaves_most_of_its_stone_to_be_seen():
    stone = changed(pixels(False), pixels(True))
    assert changed(pixels(True), pixels(True, "labels")) < stone / 4


def test_an_eye_has_one_sign_however_big_it_is():
    scene = Scene(4, {"a4": "Y"}, eyes=["a1", "a2", "a3", "a4", "g1", "g3", "g4"])
    assert sorted(_middles(scene)) == [
        "a2",
        "g1",
        "g3",
    ]
