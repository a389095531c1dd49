"""The game itself: geometry, positions, turns and their notation. Standard library only."""
