"""The ideas that puzzles teach. Each is a trick that every answer must use, or a dilemma that the marks pose."""

import re
from dataclasses import dataclass

from blooms_learn.engine.coach import dilemmas, tricks
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError, nearest, quoted
from blooms_learn.language import tr, tr_in


@dataclass(frozen=True)
class Theme:
    """The `id` stands in files, links and saved progress, so it never changes."""

    id: str
    name: str
    sentence: str
    holds: tricks.Trick | dilemmas.Dilemma

    def fits(self, solved: Solved) -> bool:
        is_judged = isinstance(solved.goal, Best)
        if isinstance(self.holds, dilemmas.Dilemma):
            posed = dilemmas.dilemma_of(solved.position, solved.goal.marked) if is_judged else None
            return posed is not None and posed[0] is self.holds
        return not is_judged and all(self.holds(solved, answer) for answer in solved.answers)


# fmt: off
THEMES = {theme.id: theme for theme in (
    Theme("last-liberties", tr_in("theme", "Last liberties"),
          tr("A turn is two stones, so a bloom with only two liberties can be captured at once."),
          tricks.last_liberties),
    Theme("two-eyes", tr_in("theme", "Two eyes are too few"),
          tr("Put a stone in each eye in the same turn, and the bloom goes before your stones can."),
          tricks.two_eyes),
    Theme("escape", tr_in("theme", "Escape"),
          tr("Extend a bloom where there is room: it needs three liberties to last a turn."),
          tricks.escape),
    Theme("join", tr_in("theme", "Join up"),
          tr("Two blooms of one colour that join share all their liberties and eyes."),
          tricks.join),
    Theme("counter-attack", tr_in("theme", "Counter-attack"),
          tr("Capture an attacker, and the spaces that it leaves become your liberties."),
          tricks.counter_attack),
    Theme("dead-end", tr_in("theme", "Dead end"),
          tr("Take the liberties that lead somewhere, and leave the bloom only those that do not."),
          tricks.dead_end),
    Theme("net", tr_in("theme", "Net"),
          tr("A stone need not touch a bloom to trap it: put it where the bloom wants to run."),
          tricks.net),
    Theme("cut", tr_in("theme", "Cut"),
          tr("Take the space where a bloom could join another of its colour."),
          tricks.cut),
    Theme("spoil-the-rescue", tr_in("theme", "Spoil the rescue"),
          tr("Let a bloom join another, once you have taken the liberties that it would gain there."),
          tricks.spoil_the_rescue),
    Theme("mend", tr_in("theme", "Mend the fence"),
          tr("A fence in danger is no fence. Spend one stone on it, and attack with the other."),
          tricks.mend),
    Theme("ladder", tr_in("theme", "Ladder"),
          tr("A bloom grows by one stone a turn, and you place two: keep threatening it, and steer it into trouble."),
          tricks.ladder),
    Theme("capturing-race", tr_in("theme", "Capturing race"),
          tr("When two blooms trap each other, count liberties in pairs, and leave the shared ones until last."),
          tricks.capturing_race),
    Theme("throw-in", tr_in("theme", "Throw-in"),
          tr("You may fence your own stone. It takes away a space, and stays until your opponent has played."),
          tricks.throw_in),
    Theme("sacrifice", tr_in("theme", "Sacrifice"),
          tr("Offer a stone that is easy to capture, when taking it will not save the bloom that you want."),
          tricks.sacrifice),
    Theme("snapback", tr_in("theme", "Snapback"),
          tr("A bloom that captures your stone may fill its own liberty to do it. Play there again, and take it."),
          tricks.snapback),
    Theme("double-attack", tr_in("theme", "Double attack"),
          tr("Threaten two blooms at once, so that one turn cannot save both."),
          tricks.double_attack),
    Theme("capture-first", tr_in("theme", "Capture first"),
          tr("Sometimes another bloom has to go before the one that you want can be trapped."),
          tricks.capture_first),
    Theme("right-colour", tr_in("theme", "The right colour"),
          tr("The two spaces are only half the answer: put each colour where it joins a strong bloom."),
          tricks.right_colour),
    Theme("in-the-way", tr_in("theme", "Colours in each other's way"),
          tr("A player's other colour takes away liberties just as an enemy stone does."),
          tricks.in_the_way),
    Theme("third-eye", tr_in("theme", "The third eye"),
          tr("One turn can close two eyes but never three, so a bloom with three is safe."),
          tricks.third_eye),
    Theme("vital-point", tr_in("theme", "The vital point"),
          tr("In a big eye, one space often decides how many eyes it makes. Get there first."),
          tricks.vital_point),
    Theme("room-for-eyes", tr_in("theme", "Room for eyes"),
          tr("A gap in the wall decides how much room is left for eyes. Both players want it."),
          tricks.room_for_eyes),
    Theme("stones-inside", tr_in("theme", "Stones in the eye"),
          tr("Enemy stones in an eye take its liberties, and leave a shape of their own when they are captured."),
          tricks.stones_inside),
    Theme("shared-wall", tr_in("theme", "Shared wall"),
          tr("Another of its owner's blooms can wall a bloom's eye, but only for as long as it stands."),
          tricks.shared_wall),
    Theme("one-stone", tr_in("theme", "One stone only"),
          tr("You need not place two stones, and on a crowded board a second can do harm."),
          tricks.one_stone),
    Theme("zugzwang", tr_in("theme", "Nobody may pass"),
          tr("When every turn would harm your opponent, just leave them to play. This is called zugzwang."),
          tricks.zugzwang),
    Theme("race", tr_in("theme", "Race to the target"),
          tr("Near the target, count first: the only captures that matter are those that get there."),
          tricks.race),
    Theme("save-or-let-go", tr_in("theme", "Save or let go"),
          tr("Ask what stones in danger do for you, whether a rescue will last, and what else the turn could buy."),
          dilemmas.SAVE_OR_LET_GO),
    Theme("one-colour", tr_in("theme", "Giving up a colour"),
          tr("A weak colour may do more good in your opponent's way, unless it guards something that you need."),
          dilemmas.ONE_COLOUR),
    Theme("capture-or-wait", tr_in("theme", "Capture or wait"),
          tr("Stones that cannot get away can wait. Take them now if they could escape, or if you need the room."),
          dilemmas.CAPTURE_OR_WAIT),
    Theme("crowding", tr_in("theme", "Push them together"),
          tr("When your opponent's two colours share their room, an attack from outside leaves too little for both."),
          dilemmas.CROWDING),
)}
# fmt: on


def themes_of(solved: Solved) -> tuple[str, ...]:
    return tuple(theme.id for theme in THEMES.values() if theme.fits(solved))


def theme_named(name: str) -> Theme:
    """The theme with this id or name, however it is capitalised or hyphenated."""
    if theme := THEMES.get(name) or _BY_LETTERS.get(_letters(name)):
        return theme
    raise BloomsError(
        tr("unknown theme {name}; {advice}", name=quoted(name.strip()), advice=nearest(name.strip(), THEMES))
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_BY_LETTERS = {_letters(name): theme for theme in THEMES.values() for name in (theme.id, theme.name)}
# Stored puzzles, links and lessons name a tip that is no dilemma. The other one about two enemy colours stands for it.
_BY_LETTERS |= dict.fromkeys(map(_letters, ("one-at-a-time", "One colour at a time")), THEMES["crowding"])
