"""Draw the front page's board, so that the page need not load matplotlib: `python -m tools.draw_emblem`."""

import re
from io import StringIO
from pathlib import Path

from blooms_learn import Position
from blooms_learn.drawing.figure import scene_figure
from blooms_learn.drawing.scene import Scene

EMBLEM = Position.parse(".R.R/RRRR./.K..RR/.KKY.T./K.YYTT/KKY.T/..YT")
FILE = Path(__file__).parents[1] / "blooms_learn/features/home/emblem.svg"

if __name__ == "__main__":
    drawn = StringIO()
    scene_figure(Scene(EMBLEM.size, EMBLEM.stones, coordinates=False)).savefig(drawn, format="svg", transparent=True)
    (box,) = re.findall(r'viewBox="[^"]*"', drawn.getvalue())
    shapes = re.sub(r"(\.\d)\d+(?= )", r"\1", "".join(re.findall(r"<path [^>]*>", drawn.getvalue())).replace("\n", ""))
    label = 'role="img" aria-label="{{ description }}"'  # the page fills it in, in the reader's language
    FILE.write_text(f'<svg {box} {label} stroke-linejoin="round">{shapes}</svg>\n', "utf-8")
