"""A scene in words, for a screen reader."""

from blooms_learn.drawing.scene import MARK_NAMES, Scene
from blooms_learn.drawing.stones import by_colour
from blooms_learn.language import joined, listed, sentence, tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words
from blooms_learn.rules.grid import grid

_EMPTY = tr_in("said of a space", "empty")
_SIGNS = {  # by the scene's field
    "pending": tr_in("said of a space", "not yet played"),
    "marked": tr_in("said of a space", "marked"),
    "last": tr_in("said of a space", "last turn"),
    "captured": tr_in("said of a space", "just captured"),
    "touched": tr_in("said of a space", "picked out"),
    "area": tr_in("said of a space", "highlighted"),
    "liberties": tr_in("said of a space", "liberty"),
    "eyes": tr_in("said of a space", "eye"),
    "alive": tr_in("said of a space", "alive"),
    "danger": tr_in("said of a space", "in danger"),
    "doomed": tr_in("said of a space", "doomed"),
}


def describe(scene: Scene) -> str:
    """The whole position in a few sentences."""
    board = grid(scene.size)
    parts = [tr("Blooms board of side {side}", side=scene.size)]
    if standing := scene.standing:
        if player := standing.active:
            # Translators: the caption is the scoring track's, such as "Player 1 to play".
            parts.append(
                tr("{caption}, with {colours}", caption=standing.caption(player), colours=colours_in_words(player))
            )
        first, second = standing.score
        score = tr("the score is {first} to {second}, and the target is {target}")
        parts.append(score.format(first=first, second=second, target=standing.target))
    groups = [
        *(
            (tr("{colour}: {spaces}", colour=COLOUR_NAMES[colour]), spaces)
            for colour, spaces in by_colour(scene.stones)
        ),
        (tr("marked: {spaces}"), list(scene.marked)),
        (tr("last turn: {spaces}"), list(scene.last)),
        (tr("just captured: {spaces}"), list(scene.captured)),
    ]
    parts += [words.format(spaces=listed(board.names(board.mask(spaces)))) for words, spaces in groups if spaces]
    parts += [tr("an arrow from {start} to {end}", start=start, end=end) for start, end in scene.arrows]
    return joined(" ", map(sentence, parts))


def describe_space(scene: Scene, space: str) -> str:
    """'d4, yellow, marked'."""
    colour = scene.stones.get(space) or scene.pending.get(space)
    words = [space, COLOUR_NAMES[colour] if colour else _EMPTY]
    words += [word for sign, word in _SIGNS.items() if space in getattr(scene, sign) and (colour or sign != "marked")]
    if space in scene.suggested:
        words.append(tr("{colour} suggested", colour=COLOUR_NAMES[scene.suggested[space]]))
    if space in scene.counts:
        words.append(str(scene.counts[space]))
    if space in scene.marks:
        words.append(MARK_NAMES[scene.marks[space]])
    return joined(", ", [*words, scene.labels.get(space, "")])
