"""The server of a live class: one process, whose pages need neither Jupyter nor anything from the internet."""
