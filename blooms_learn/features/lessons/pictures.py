"""Pictures of a lesson's steps. matplotlib and Pillow are imported late, so that no lesson waits for them to open."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from blooms_learn import host
from blooms_learn.drawing.scene import scene_of
from blooms_learn.features.lessons.chart import BarChart
from blooms_learn.features.lessons.steps.step import Step

_BOARD_INCHES, _NOTEBOOK_DPI = 3.2, 90


def stand_in(step: Step) -> dict[str, Any]:
    """What a notebook stores of a step, for a reader with no kernel."""
    words = {"text/plain": f"{step.question}\n\n{step.position.diagram()}"}
    return words if host.shows_only_widgets() else words | {"image/png": _board_and_chart(step)}


@lru_cache(maxsize=16)
def chart_png(chart: BarChart, dpi: int) -> bytes:
    from blooms_learn.drawing.figure import figure_bytes
    from blooms_learn.features.lessons.estimate_chart import estimate_chart

    return figure_bytes(estimate_chart(chart), "png", dpi)


def _board_and_chart(step: Step) -> bytes:
    from PIL import Image

    from blooms_learn.drawing.figure import scene_picture

    scene = scene_of(step.position, step.previous, **step.signs)
    pngs = [scene_picture(scene if step.shows_score else scene.but(standing=None), _BOARD_INCHES)]
    if step.is_measured and (chart := step.chart()):
        pngs.append(chart_png(chart, _NOTEBOOK_DPI))
    parts = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    whole = Image.new("RGB", (sum(part.width for part in parts), max(part.height for part in parts)), "white")
    for place, part in enumerate(parts):
        whole.paste(part, (place * parts[0].width, (whole.height - part.height) // 2))
    small = BytesIO()  # with a palette it takes a third of the room in a notebook
    whole.quantize(96 if len(parts) == 1 else 128, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
