"""The game's own words, each with what it means. A page explains one wherever it is touched."""

from dataclasses import dataclass

from blooms_learn.drawing.scene import Scene
from blooms_learn.rules.position import Position


@dataclass(frozen=True)
class Term:
    """`other_forms` are found in a text too, in either case."""

    word: str
    other_forms: tuple[str, ...]
    meaning: str
    picture: Scene | None = None


def _picture(diagram: str, **signs: tuple[str, ...]) -> Scene:
    return Scene(3, Position.parse(diagram, to_move=2).stones, coordinates=False).but(**signs)


# Spelt just so, these mean something else.
NOT_TERMS = ("Blooms",)

GLOSSARY = (
    Term(
        "bloom",
        ("blooms",),
        "A bloom is one stone, or a whole group of touching stones, all of one colour.",
        _picture(".../.YY./..Y../..../...", touched=("c3", "d2", "d3")),
    ),
    Term(
        "liberty",
        ("liberties",),
        "A liberty is an empty space next to a bloom.",
        _picture(".../.T../..YK./.T../...", liberties=("b3", "c2", "d3")),
    ),
    Term(
        "fenced",
        (),
        "A bloom is fenced when there is no empty space next to it.",
        _picture(".../.TT./.KYK./.TT./...", touched=("c3",)),
    ),
    Term(
        "capture",
        ("captures", "captured", "capturing"),
        "After your turn you capture your opponent's fenced blooms: take them off, and score a point for each stone.",
    ),
    Term("engine", (), "The engine is the part of the computer that checks your turns, and plays the answers."),
    Term("big eye", ("big eyes",), "A big eye is one eye that has two spaces or more."),
    Term("dominant", (), "A dominant bloom is so big and safe that it rules its part of the board."),
    Term("contain", ("contains", "contained"), "To contain a bloom is to keep it away from the open board."),
    Term("target", (), "The target is how many stones you must capture to win."),
    Term("concede", ("concedes", "conceded"), "To concede is to give up the game, so that your opponent wins."),
    Term(
        "marked",
        (),
        "Marked stones have a purple ring, to show that the task is about them.",
        _picture(".../..../.TTY./..../...", marked=("c2", "c3")),
    ),
    Term(
        "in danger",
        ("out of danger",),
        "A bloom is in danger when it has two liberties or fewer, so that one turn can capture it.",
        _picture(".../.TT./.KY../.T../...", danger=("c3",), liberties=("b3", "c4")),
    ),
    Term(
        "extend",
        ("extends", "extended", "extending"),
        "To extend is to add a stone to your bloom, so that it can reach more liberties.",
    ),
    Term(
        "counter-attack",
        ("counter-attacks",),
        "A counter-attack saves your bloom by capturing stones that are next to it.",
    ),
    Term(
        "dead end",
        ("dead ends",),
        "A dead end is a way out that leads nowhere: the bloom can run, but is still caught.",
    ),
    Term("net", ("nets",), "A net traps a bloom with a stone that waits just beyond its way out."),
    Term(
        "ladder", ("ladders",), "A ladder is a chase in which a bloom runs, turn after turn, and is caught in the end."
    ),
    Term("throw-in", ("throw-ins",), "A throw-in is a stone that you put on purpose where it is fenced."),
    Term(
        "snapback",
        ("snapbacks",),
        "In a snapback, a bloom captures your stone, and then you play there again and capture the bloom.",
    ),
    Term("double attack", ("double attacks",), "A double attack is one turn that puts two blooms in danger."),
    Term(
        "capturing race",
        ("capturing races",),
        "In a capturing race, two blooms attack each other, and the quicker player captures first.",
    ),
    Term(
        "zugzwang",
        (),
        "Zugzwang is when a player would like to pass, because every turn makes things worse.",
    ),
    Term(
        "eye",
        ("eyes",),
        "An eye is a pocket that a bloom shuts in, where every space touches that bloom.",
        _picture(".../..../...../YY../.Y.", eyes=("a1",)),
    ),
    Term(
        "false eye",
        ("false eyes",),
        "A false eye looks like an eye, but part of its wall is another bloom, which may be captured.",
        _picture(".../..../...../YYT./.RT", area=("a1",)),
    ),
    Term(
        "alive",
        ("living bloom", "living blooms"),
        "A bloom is alive when it has three eyes: one turn can fill only two, so it cannot be captured.",
        _picture(".../Y.../.Y.../YYYY/.Y.", eyes=("a1", "a3", "c1")),
    ),
    Term("dead", (), "A bloom is dead when it cannot be saved, even if its owner plays first."),
    Term(
        "unsettled",
        (),
        "A bloom is unsettled when it lives if its owner plays first, but dies if the attacker does.",
    ),
    Term(
        "lives if defended",
        ("live if defended",),
        "A bloom lives if defended when it has fewer than three eyes, but its owner can answer every attack.",
    ),
    Term(
        "vital point",
        ("vital points",),
        "A vital point is a space inside an eye that decides whether the bloom lives or dies.",
    ),
    Term(
        "sacrifice",
        ("sacrifices", "sacrificed", "sacrificing"),
        "To sacrifice is to let some of your stones be captured, so that you gain something better.",
    ),
    Term("doomed", (), "Doomed stones are still on the board, but are very likely to be captured in the end."),
    Term(
        "estimate",
        ("estimates", "estimated"),
        "An estimate is the computer's best guess: it is not a proof, and it can be wrong.",
    ),
)
