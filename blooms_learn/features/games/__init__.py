"""Playing a game, and going over it afterwards."""
