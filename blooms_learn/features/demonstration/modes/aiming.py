"""Choosing a goal and marking its stones, which asking the engine and making a puzzle both need."""

from dataclasses import dataclass, replace

from blooms_learn.engine.solver.goals import MOST_TURNS, Best, Capture, Goal, Win
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.address import SlideAddress, number_below
from blooms_learn.features.demonstration.modes.lay_out import number_menu
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.puzzles.table import GoalTable, goal_table
from blooms_learn.rules.colours import colours_in_words, opponent, owner
from blooms_learn.rules.position import Position
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Controls, Menu

KINDS = {
    "capture": tr("Capture a marked bloom"),
    "count": tr("Capture so many stones"),
    "save": tr("Save the marked blooms"),
    "live": tr_in("goal", "Make three eyes"),
    "win": tr_in("goal", "Win the game"),
    "kill": tr("Kill a bloom that is shut in"),
    "survive": tr("Keep a shut-in bloom for ever"),
    "best": tr_in("goal", "Find the best turn"),
}
_OTHER_SIDES = {"capture": "save", "save": "capture", "live": "capture", "kill": "survive", "survive": "kill"}


@dataclass(frozen=True)
class Aim:
    kind: str = "capture"
    marked: tuple[str, ...] = ()
    turns: int = 2
    stones: int = 2

    @staticmethod
    def of(goal: Goal | None) -> "Aim":
        if goal is None:
            return Aim()
        if isinstance(goal, Capture) and goal.stones:
            return Aim("count", (), goal.turns, goal.stones)
        return Aim(type(goal).__name__.lower(), goal.marked, goal_table(goal)["turns"] or Aim.turns)

    @property
    def needs_marks(self) -> bool:
        return self.kind in _OTHER_SIDES

    @property
    def has_turns(self) -> bool:
        return self.kind not in ("kill", "survive", "best")

    @property
    def goal(self) -> Goal | None:
        """None until the stones are marked."""
        if self.kind == "best":
            return Best(self.marked)
        if not self.needs_marks:
            return Win(self.turns) if self.kind == "win" else Capture(stones=self.stones, turns=self.turns)
        turns = self.turns if self.has_turns else None
        return GoalTable(goal=self.kind, turns=turns, marked=list(self.marked)).made() if self.marked else None

    def as_kind(self, kind: str, position: Position) -> "Aim":
        return replace(self, kind=kind)._with_marks(self.marked, position)

    def touched(self, space: str, position: Position) -> "Aim":
        """Mark or unmark a whole bloom. The first mark settles whether stones are to be captured or saved."""
        bloom = position.bloom(space)
        if not self.needs_marks and self.kind != "best":
            raise BloomsError(tr("this goal has no marked stones"))
        if not bloom:
            raise BloomsError(tr("{space} is empty: touch a stone to mark its bloom", space=space))
        if space in self.marked:
            return self._with_marks(tuple(mark for mark in self.marked if mark not in bloom), position)
        if self.kind == "best":
            return replace(self, marked=bloom)
        aim = self._with_marks(self.marked, position)
        if owner(position.stones[space]) != self._whose(position):
            if aim.marked:
                colours = colours_in_words(self._whose(position))
                raise BloomsError(tr("this goal is about {colours} stones", colours=colours))
            aim = replace(aim, kind=_OTHER_SIDES[self.kind])
        return replace(aim, marked=tuple(dict.fromkeys(aim.marked + bloom)))

    def _whose(self, position: Position) -> int:
        return opponent(position.to_move) if self.kind in ("capture", "kill") else position.to_move

    def _with_marks(self, marked: tuple[str, ...], position: Position) -> "Aim":
        fitting = (space for space in marked if owner(position.stones[space]) == self._whose(position))
        return replace(self, marked=marked if self.kind == "best" else tuple(fitting))


class Aiming(Mode):
    """The step holds the goal whenever it is complete. `_draft` holds the choices while it is not."""

    _draft = Aim()
    _only_looks = False

    @property
    def aim(self) -> Aim:
        if goal := self.slide.step.goal:
            return Aim.of(goal)
        return replace(self._draft, marked=(), kind=self._draft.kind if self._draft.needs_marks else "capture")

    def query(self) -> dict[str, str]:
        draft = self._draft
        return {} if self.slide.step.goal or draft == Aim() else {"goal": draft.kind, "turns": str(draft.turns)}

    def resume(self, address: SlideAddress) -> None:
        if address.goal in KINDS:
            self._draft = Aim(address.goal, turns=number_below(MOST_TURNS + 1, address.turns) or Aim.turns)

    def touch(self, space: str) -> None:
        self._aim_at(self.aim.touched(space, self.slide.position))

    def words(self) -> Words:
        if not (position := self.slide.step.position):
            return Words()
        how = tr("Touch a stone to mark its bloom.") if self.aim.needs_marks else ""
        return Words(joined(" ", [tr("Choose a goal for {colours}.", colours=colours_in_words(position.to_move)), how]))

    def fields(self) -> Controls:
        aim, position = self.aim, self.slide.step.position
        if not position:
            return {}
        turns = {number: str(number) for number in range(1, MOST_TURNS + 1)}
        allowed = Menu(tr("Turns allowed"), lambda number: self._aim_at(replace(aim, turns=number)), turns, aim.turns)
        stones = number_menu(tr("Stones"), lambda count: self._aim_at(replace(aim, stones=count)), 1, aim.stones)
        return {
            "goal": Menu(tr("Goal"), lambda kind: self._aim_at(aim.as_kind(kind, position)), KINDS, aim.kind),
            "turns": allowed if aim.has_turns else None,
            "stones": stones if aim.kind == "count" else None,
        }

    def _aim_at(self, aim: Aim) -> None:
        self._draft = aim
        self.desk.change(self.slide.with_step(goal=aim.goal), is_look=self._only_looks)
