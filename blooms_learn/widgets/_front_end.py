"""The base of the few widgets that bring JavaScript of their own."""

from pathlib import Path

from anywidget import AnyWidget


def static_text(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


class FrontEnd(AnyWidget):
    _css = static_text("style.css")
