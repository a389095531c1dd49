"""Serving the course: on the user's own machine, on Binder and under JupyterHub."""

__all__: list[str] = []
