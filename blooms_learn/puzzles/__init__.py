"""Puzzles: their files, attempts at them, their themes, and the miner that finds them."""
