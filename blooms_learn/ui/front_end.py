"""The base of the few widgets that bring JavaScript of their own."""

from pathlib import Path

from anywidget import AnyWidget


def static_text(name: str) -> str:
    """The script or style sheet at this path in the package."""
    return (Path(__file__).parents[1] / name).read_text(encoding="utf-8")


class FrontEnd(AnyWidget):
    _css = static_text("ui/static/style.css")
