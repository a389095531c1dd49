"""The game itself: geometry, positions, turns and their notation. Standard library only."""

__all__: list[str] = []
