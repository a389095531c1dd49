"""Teaching the network by self-play. `python -m tools.training --help` says how."""
