"""A scene in words, for a screen reader."""

from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.stones import by_colour
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words
from blooms_learn.rules.grid import grid
from blooms_learn.rules.words import listed, sentence


def describe(scene: Scene) -> str:
    """The whole position in a few sentences."""
    board = grid(scene.size)
    parts = [f"Blooms board of side {scene.size}"]
    if standing := scene.standing:
        if player := standing.active:
            state = "won" if standing.winner else "to play"
            parts.append(f"{standing.names[player - 1]} {state}, with {colours_in_words(player)}")
        parts.append(f"the score is {standing.score[0]} to {standing.score[1]}, and the target is {standing.target}")
    groups = {COLOUR_NAMES[colour]: spaces for colour, spaces in by_colour(scene.stones)}
    groups |= {"marked": list(scene.marked), "last turn": list(scene.last), "just captured": list(scene.captured)}
    parts += [f"{name}: {listed(board.names(board.mask(spaces)))}" for name, spaces in groups.items() if spaces]
    parts += [f"an arrow from {start} to {end}" for start, end in scene.arrows]
    return " ".join(map(sentence, parts))


def describe_space(scene: Scene, space: str) -> str:
    """'d4, yellow, marked'."""
    colour = scene.stones.get(space) or scene.pending.get(space)
    words = [space, COLOUR_NAMES[colour] if colour else "empty"]
    signs = {
        "not yet played": scene.pending,
        "marked": scene.marked if colour else (),
        "last turn": scene.last,
        "just captured": scene.captured,
        "picked out": scene.touched,
        "highlighted": scene.area,
        "liberty": scene.liberties,
        "eye": scene.eyes,
        "alive": scene.alive,
        "in danger": scene.danger,
        "doomed": scene.doomed,
    }
    words += [word for word, spaces in signs.items() if space in spaces]
    if space in scene.suggested:
        words.append(f"{COLOUR_NAMES[scene.suggested[space]]} suggested")
    words += [str(notes[space]) for notes in (scene.counts, scene.marks, scene.labels) if space in notes]
    return ", ".join(words)
