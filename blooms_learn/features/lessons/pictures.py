"""The picture that a notebook stores of a step. Import this late: it needs matplotlib and Pillow."""

from io import BytesIO

from PIL import Image

from blooms_learn.drawing.figure import scene_picture
from blooms_learn.features.lessons.steps.step import Step

_BOARD_INCHES = 3.2


def board_picture(step: Step) -> bytes:
    """Never its chart, which would give the answer."""
    picture, small = Image.open(BytesIO(scene_picture(step.scene(), _BOARD_INCHES))).convert("RGB"), BytesIO()
    # With a palette it takes a third of the room in a notebook.
    picture.quantize(96, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
