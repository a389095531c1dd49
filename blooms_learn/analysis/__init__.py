"""What can be proven or estimated about a position: goals, the solver, life, eye shapes and the bot."""

__all__: list[str] = []
