"""Stage three: proving that a position and a goal make a good puzzle. Every limit is in work, so a seed repeats."""

from dataclasses import replace
from enum import Enum

from blooms_learn.engine.answers import first_solution, meets_goal, solutions
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.life.living import living_stones, stones_in_danger
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Goal, Kill, Live, Save, Survive, Unlimited
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.engine.solver.solutions import quicker_answer
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, empty_mask, player_masks, stone_masks
from blooms_learn.rules.turn import Turn

MOST_STONES, MOST_BLOOMS = 34, 13

_MOST_WORK = {0: 3_000, 1: 10_000, 2: 10_000, 3: 40_000}  # by turns, 0 for no limit; so no learner ever waits long
_FAIR_SACRIFICE = 3
_MOST_STONES_TO_ONE = 2.5


class Flaw(Enum):
    FENCED_BLOOM = "a fenced bloom is waiting to be captured"
    NO_ANSWER = "no turn meets the goal"
    SEVERAL_IDEAS = "the answers are not all one idea"
    SHORTER = "it is really a puzzle of fewer turns"
    NEEDLESS_MARK = "one of the marked blooms would do alone"
    DOOMED = "the marked stones are doomed whatever one plays"
    NO_HURRY = "the fight is won even by playing elsewhere"
    COSTLY = "the answer puts more stones in danger than the goal is worth"
    DULL = "it only picks off what is lying there"
    SLOW = "it takes too long to prove"
    CLUTTERED = "there are too many stones or blooms"
    LOPSIDED = "one player has nearly all the stones, as in no real game"
    NO_DILEMMA = "the marks pose no dilemma"
    BOTH_PLANS = "neither plan is far better than the other"
    DECIDED = "the game is so nearly decided that good turns do not stand out"
    NO_REASON = "the board does not soon show why the other plan fails"
    FUSSY = "most turns that have the idea are refused, with no reason to show"


class Rejected(Exception):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw.value)
        self.flaw = flaw


def has_a_fenced_bloom(position: Position) -> bool:
    board, empty = grid(position.size), empty_mask(position)
    return any(board.fenced(stones, empty) for stones in stone_masks(position))


def proven(position: Position, goal: Goal, key_stone: bool = False) -> Solved:
    """The solved puzzle, or `Rejected` with its first flaw. The cheap checks come first.

    All answers must use the same spaces or, with `key_stone`, be one stone with or without any spare second stone.
    """
    if has_a_fenced_bloom(position):
        raise Rejected(Flaw.FENCED_BLOOM)
    try:
        lives_already = isinstance(goal, Live) and living_stones(position, position.to_move).issuperset(goal.marked)
        if lives_already or quicker_answer(position, goal, budget_for(goal)):
            raise Rejected(Flaw.SHORTER)
        if isinstance(goal, Unlimited):
            return _besieged(position, goal)
        solved = Solved(position, goal, _one_idea(position, goal, key_stone))
        if _is_dull(solved):
            raise Rejected(Flaw.DULL)
        if _same_as_a_shorter_save(solved):
            raise Rejected(Flaw.SHORTER)
        if _has_a_needless_mark(solved):
            raise Rejected(Flaw.NEEDLESS_MARK)
        if _is_doomed(solved):
            raise Rejected(Flaw.DOOMED)
    except Undecided:
        raise Rejected(Flaw.SLOW) from None
    return solved


def check_tidiness(solved: Solved, is_bare: bool = False) -> None:
    """The flaws that tidying may mend, and so are looked for after it. A bare shape need not look like a game."""
    if len(solved.position.stones) > MOST_STONES or len(solved.blooms) > MOST_BLOOMS:
        raise Rejected(Flaw.CLUTTERED)
    if is_lopsided(solved.position) and not is_bare:
        raise Rejected(Flaw.LOPSIDED)
    if _is_costly(solved):
        raise Rejected(Flaw.COSTLY)


def is_lopsided(position: Position) -> bool:
    fewer, more = sorted(sum(player_masks(position, player)).bit_count() for player in (1, 2))
    return more > _MOST_STONES_TO_ONE * fewer


def budget_for(goal: Goal) -> Budget:
    return Budget(work=_MOST_WORK[0 if isinstance(goal, Unlimited) else goal.turns])


def _besieged(position: Position, goal: Kill | Survive) -> Solved:
    if isinstance(goal, Kill) and first_solution(position, Capture(goal.marked, 2), budget_for(goal)):
        raise Rejected(Flaw.SHORTER)
    fight = LifeAndDeath(position, goal, budget_for(goal))
    if fight.can_play_elsewhere(position):
        raise Rejected(Flaw.NO_HURRY)
    answers = fight.answers(position)
    if not (first := next(answers, None)):
        raise Rejected(Flaw.NO_ANSWER)
    if any(set(turn.spaces) != set(first.spaces) for turn in answers):
        raise Rejected(Flaw.SEVERAL_IDEAS)
    return Solved(position, goal, sorted(fight.good_turns(position), key=lambda turn: turn.stones))


def _one_idea(position: Position, goal: Goal, key_stone: bool) -> list[Turn]:
    found = solutions(position, goal, budget_for(goal), limit=3)  # one pair of spaces has only two colourings
    if not found:
        raise Rejected(Flaw.NO_ANSWER)
    if key_stone and _shared_stones(found):
        found = solutions(position, goal, budget_for(goal))
        if len(found) > 1 and any(Turn([stone]) in found for stone in _shared_stones(found)):
            return found
    if key_stone or len({frozenset(turn.spaces) for turn in found}) > 1:
        raise Rejected(Flaw.SEVERAL_IDEAS)
    return found


def _shared_stones(turns: list[Turn]) -> set[tuple[str, str]]:
    return set(turns[0].stones).intersection(*(turn.stones for turn in turns))


def _same_as_a_shorter_save(solved: Solved) -> bool:
    goal = solved.goal
    if not isinstance(goal, Save) or goal.turns == 1:
        return False
    shorter = replace(goal, turns=goal.turns - 1)
    return solutions(solved.position, shorter, budget_for(goal), len(solved.solutions) + 1) == solved.solutions


def _has_a_needless_mark(solved: Solved) -> bool:
    if not isinstance(solved.goal, Capture) or len(solved.marked_blooms) < 2:
        return False
    alone = (Capture(solved.board.names(bloom), solved.goal.turns) for bloom in solved.marked_blooms)
    return any(first_solution(solved.position, goal, budget_for(goal)) for goal in alone)


def _is_costly(solved: Solved) -> bool:
    """Nobody should learn to lose eight stones for the sake of two."""
    for answer in solved.answers:
        worth = (solved.marked | answer.captured).bit_count()
        if len(stones_in_danger(answer.after, solved.position.to_move)) > max(worth, _FAIR_SACRIFICE):
            return bool(solved.marked)
    return False


def _is_dull(solved: Solved) -> bool:
    """Helping oneself to stones two turns running, or spending four stones on the liberties of one."""
    if solved.goal.turns == 1:
        return False
    if not solved.marked:
        return any(answer.captured for answer in solved.answers)
    return solved.marked.bit_count() == 1 and solved.liberties.bit_count() > 3 and THEMES["dead-end"].fits(solved)


def _is_doomed(solved: Solved) -> bool:
    """A save that only puts off the loss by a turn, or a capture that there is no hurry to make."""
    position, goal = solved.position, solved.goal
    if isinstance(goal, Save):
        longer = replace(goal, turns=min(goal.turns + 1, MOST_TURNS))
        return not all(meets_goal(position, longer, answer.turn, budget_for(longer)) for answer in solved.answers)
    if not isinstance(goal, Capture) or not goal.marked:
        return False
    if THEMES["zugzwang"].fits(solved):
        # Here a free turn would only harm the defender, so the chance to slip is a wrong try.
        chances = [position.play(turn) for turn in position.turns() if turn not in solved.solutions]
    else:
        chances = [replace(position, to_move=opponent(position.to_move))]
    defence = Save(goal.marked, max(2, goal.turns))
    return not any(first_solution(chance, defence, budget_for(defence)) for chance in chances)
