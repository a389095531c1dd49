"""The frame round every page, and the one script and style sheet of the pages that Jupyter does not show."""

from pathlib import Path

from blooms_learn.fronts.script import STATIC, style

FRAME = Path(__file__).parent / "jupyter" / "nbconvert" / "templates" / "blooms"


def web_style() -> str:
    return "".join([(STATIC / "web.css").read_text("utf-8"), (FRAME / "static/page.css").read_text("utf-8"), style()])
