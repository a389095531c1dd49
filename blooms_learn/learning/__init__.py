"""The learner's side: lesson steps, progress, what to train next, play and review."""

__all__: list[str] = []
