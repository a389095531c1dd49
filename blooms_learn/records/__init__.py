"""Game files: ours, Abstract Play's, and bare lists of turns."""
