"""The game's own words, each with what it means. A page explains one wherever it is touched."""

from dataclasses import dataclass

from blooms_learn.drawing.scene import Scene
from blooms_learn.language import tr, tr_in
from blooms_learn.rules.position import Position


@dataclass(frozen=True)
class Term:
    """Each of its `forms`, which have commas between them, is found in a text in either case."""

    forms: str
    meaning: str
    picture: Scene | None = None


def _picture(diagram: str, **signs: tuple[str, ...]) -> Scene:
    return Scene(3, Position.parse(diagram, to_move=2).stones, coordinates=False).but(**signs)


# Spelt just so, these mean something else.
NOT_TERMS = ("Blooms",)

GLOSSARY = (
    Term(
        # Translators: "forms" lists each spelling of a term that is to be found in a text, in small letters.
        tr_in("forms", "bloom, blooms"),
        tr("A bloom is one stone, or a whole group of touching stones, all of one colour."),
        _picture(".../.YY./..Y../..../...", touched=("c3", "d2", "d3")),
    ),
    Term(
        tr_in("forms", "liberty, liberties"),
        tr("A liberty is an empty space next to a bloom."),
        _picture(".../.T../..YK./.T../...", liberties=("b3", "c2", "d3")),
    ),
    Term(
        tr_in("forms", "fenced"),
        tr("A bloom is fenced when there is no empty space next to it."),
        _picture(".../.TT./.KYK./.TT./...", touched=("c3",)),
    ),
    Term(
        tr_in("forms", "capture, captures, captured, capturing"),
        tr(
            "After your turn you capture your opponent's fenced blooms: take them off, "
            "and score a point for each stone."
        ),
    ),
    Term(
        tr_in("forms", "engine"),
        tr("The engine is the part of the computer that checks your turns, and plays the answers."),
    ),
    Term(tr_in("forms", "big eye, big eyes"), tr("A big eye is one eye that has two spaces or more.")),
    Term(tr_in("forms", "dominant"), tr("A dominant bloom is so big and safe that it rules its part of the board.")),
    Term(
        tr_in("forms", "contain, contains, contained"), tr("To contain a bloom is to keep it away from the open board.")
    ),
    Term(tr_in("forms", "target"), tr("The target is how many stones you must capture to win.")),
    Term(
        tr_in("forms", "concede, concedes, conceded"),
        tr("To concede is to give up the game, so that your opponent wins."),
    ),
    Term(
        tr_in("forms", "marked"),
        tr("Marked stones have a purple ring, to show that the task is about them."),
        _picture(".../..../.TTY./..../...", marked=("c2", "c3")),
    ),
    Term(
        tr_in("forms", "in danger, out of danger"),
        tr("A bloom is in danger when it has two liberties or fewer, so that one turn can capture it."),
        _picture(".../.TT./.KY../.T../...", danger=("c3",), liberties=("b3", "c4")),
    ),
    Term(
        tr_in("forms", "extend, extends, extended, extending"),
        tr("To extend is to add a stone to your bloom, so that it can reach more liberties."),
    ),
    Term(
        tr_in("forms", "counter-attack, counter-attacks"),
        tr("A counter-attack saves your bloom by capturing stones that are next to it."),
    ),
    Term(
        tr_in("forms", "dead end, dead ends"),
        tr("A dead end is a way out that leads nowhere: the bloom can run, but is still caught."),
    ),
    Term(tr_in("forms", "net, nets"), tr("A net traps a bloom with a stone that waits just beyond its way out.")),
    Term(
        tr_in("forms", "ladder, ladders"),
        tr("A ladder is a chase in which a bloom runs, turn after turn, and is caught in the end."),
    ),
    Term(
        tr_in("forms", "throw-in, throw-ins"), tr("A throw-in is a stone that you put on purpose where it is fenced.")
    ),
    Term(
        tr_in("forms", "snapback, snapbacks"),
        tr("In a snapback, a bloom captures your stone, and then you play there again and capture the bloom."),
    ),
    Term(
        tr_in("forms", "double attack, double attacks"),
        tr("A double attack is one turn that puts two blooms in danger."),
    ),
    Term(
        tr_in("forms", "capturing race, capturing races"),
        tr("In a capturing race, two blooms attack each other, and the quicker player captures first."),
    ),
    Term(
        tr_in("forms", "zugzwang"),
        tr("Zugzwang is when a player would like to pass, because every turn makes things worse."),
    ),
    Term(
        tr_in("forms", "eye, eyes"),
        tr("An eye is a pocket that a bloom shuts in, where every space touches that bloom."),
        _picture(".../..../...../YY../.Y.", eyes=("a1",)),
    ),
    Term(
        tr_in("forms", "false eye, false eyes"),
        tr("A false eye looks like an eye, but part of its wall is another bloom, which may be captured."),
        _picture(".../..../...../YYT./.RT", area=("a1",)),
    ),
    Term(
        tr_in("forms", "alive, living bloom, living blooms"),
        tr("A bloom is alive when it has three eyes: one turn can fill only two, so it cannot be captured."),
        _picture(".../Y.../.Y.../YYYY/.Y.", eyes=("a1", "a3", "c1")),
    ),
    Term(tr_in("forms", "dead"), tr("A bloom is dead when it cannot be saved, even if its owner plays first.")),
    Term(
        tr_in("forms", "unsettled"),
        tr("A bloom is unsettled when it lives if its owner plays first, but dies if the attacker does."),
    ),
    Term(
        tr_in("forms", "lives if defended, live if defended"),
        tr("A bloom lives if defended when it has fewer than three eyes, but its owner can answer every attack."),
    ),
    Term(
        tr_in("forms", "vital point, vital points"),
        tr("A vital point is a space inside an eye that decides whether the bloom lives or dies."),
    ),
    Term(
        tr_in("forms", "sacrifice, sacrifices, sacrificed, sacrificing"),
        tr("To sacrifice is to let some of your stones be captured, so that you gain something better."),
    ),
    Term(
        tr_in("forms", "doomed"),
        tr("Doomed stones are still on the board, but are very likely to be captured in the end."),
    ),
    Term(
        tr_in("forms", "estimate, estimates, estimated"),
        tr("An estimate is the computer's best guess: it is not a proof, and it can be wrong."),
    ),
)
