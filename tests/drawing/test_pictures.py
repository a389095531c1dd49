from dataclasses import fields
from io import BytesIO

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from blooms_learn import BloomsError, Position, draw
from blooms_learn.drawing.figure import figure_bytes, scene_figure
from blooms_learn.drawing.palette import SPACE, STONES
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.drawing.shapes import WIDTH, layout
from blooms_learn.drawing.speech import describe, describe_space
from blooms_learn.features.demonstration.slide import OVERLAYS

POSITION = Position.parse("TT./YR../..K../..../...")
SIGNS = {
    **{name: ["c3"] for name in ("last", "marked", "touched", "alive", "danger", "doomed")},
    **{name: ["a1"] for name in ("area", "liberties", "eyes")},
    **{name: {"a1": "R"} for name in ("captured", "pending", "suggested")},
    "counts": {"c3": 6},
    "marks": {"a1": "cross"},
    "labels": {"a1": "$^$"},
    "arrows": [("a1", "c1")],
    "coordinates": False,
    "for_print": True,
}


def test_a_position_shows_itself_with_each_stone_on_its_space():
    picture = Image.open(BytesIO(POSITION._repr_png_())).convert("RGB")
    places, scale = layout(3), picture.width / WIDTH
    for space, (x, y) in places.centres.items():
        colour = STONES[POSITION.stones[space]].body if space in POSITION.stones else SPACE
        assert picture.getpixel((round(x * scale), round((y + places.step * 0.31) * scale))) == ImageColor.getrgb(
            colour
        )


def test_every_field_of_a_scene_shows_in_its_own_way():
    assert {field.name for field in fields(Scene)} == {"size", "stones", "standing", *SIGNS}
    scenes = [scene_of(POSITION), *(scene_of(POSITION, **{name: value}) for name, value in SIGNS.items())]
    assert len({figure_bytes(scene_figure(scene, 2), "png") for scene in scenes}) == len(scenes)


def test_a_scene_knows_the_last_turn_and_its_captures():
    scene = scene_of(POSITION.play("Ye3 Rd3"), POSITION)
    assert (scene.last, scene.captured) == (("d3", "e3"), {"e1": "T", "e2": "T"})


def test_draw_uses_the_axes_that_it_is_given():
    figure = Figure()
    assert draw(POSITION, "C3", figure.subplots()) is figure
    assert b"#8a1fd1" in figure_bytes(figure, "svg")
    with pytest.raises(BloomsError, match="z9 is not a space"):
        draw(POSITION, ["z9"])


def test_overlays_come_from_the_engine():
    assert sorted(OVERLAYS["liberties"](POSITION)[1].values()) == [2, 2, 2, 5]
    living = Position.parse(".Y./YYYY/YYYYY/YYYY/.YT", to_move=1)
    shown = dict(OVERLAYS[name](living) for name in ("eyes", "alive", "danger"))
    assert {"e1", "e3", "a1"} <= shown["eyes"]
    assert ("c3" in shown["alive"], shown["danger"]) == (True, {"a3"})


def test_a_screen_reader_hears_the_position():
    scene = scene_of(POSITION, marked=["c3"])
    assert describe(scene) == (
        "Blooms board of side 3. Player 1 to play, with yellow and red. The score is 0 to 0, and the target is 10. "
        "Yellow: d1. Red: d2. Teal: e1 and e2. Black: c3. Marked: c3."
    )
    assert [describe_space(scene, space) for space in ("c3", "a1")] == ["c3, black, marked", "a1, empty"]
