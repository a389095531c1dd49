"""The teacher's side: demonstrations, the puzzle editor, paper and homework."""

__all__: list[str] = []
