"""The demonstration board: slides, each a set-up with a tree of turns, and the modes in which a teacher uses them."""
