"""The picture that a notebook stores of a step. Import this late: it needs matplotlib and Pillow."""

from io import BytesIO

from PIL import Image

from blooms_learn.drawing.figure import drawing_bytes, scene_picture
from blooms_learn.features.lessons.bar_chart import estimate_chart
from blooms_learn.features.lessons.steps.step import Step

_BOARD_INCHES, _NOTEBOOK_DPI = 3.2, 90


def board_and_chart(step: Step) -> bytes:
    pngs = [scene_picture(step.scene(), _BOARD_INCHES)]
    if step.is_measured and (chart := step.chart()):
        pngs.append(drawing_bytes(estimate_chart(chart), "png", _NOTEBOOK_DPI))
    parts = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    whole = Image.new("RGB", (sum(part.width for part in parts), max(part.height for part in parts)), "white")
    for place, part in enumerate(parts):
        whole.paste(part, (place * parts[0].width, (whole.height - part.height) // 2))
    small = BytesIO()  # with a palette it takes a third of the room in a notebook
    whole.quantize(96 if len(parts) == 1 else 128, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
