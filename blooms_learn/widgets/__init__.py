"""The board and the panels built on it. They wire events to plain Python and show its state."""

__all__: list[str] = []
