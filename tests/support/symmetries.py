"""Every way to turn, mirror and recolour a position."""

from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, RECOLOURINGS, Symmetry

ALL_SYMMETRIES = tuple(Symmetry(s.sixths, s.mirrored, colours) for colours in RECOLOURINGS for s in BOARD_SYMMETRIES)
