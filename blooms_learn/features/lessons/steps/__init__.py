"""The kinds of step: what each asks, and how it answers."""
