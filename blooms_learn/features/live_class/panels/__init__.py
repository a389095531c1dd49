"""The parts of a live class's pages. Each shows itself afresh after any event."""
