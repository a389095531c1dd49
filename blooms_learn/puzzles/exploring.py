"""After an attempt the learner may play both sides. The engine says where each turn leaves the goal."""

from dataclasses import dataclass

from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.solver.goals import Goal, goal_after
from blooms_learn.engine.solver.solutions import first_solution
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, turn_in_words


@dataclass(frozen=True)
class Comment:
    text: str
    on_course: bool | None  # whether the goal is or can be met; None if that is unsettled
    best: Turn | None = None  # for whoever is to move


def comment_on(game: Game, goal: Goal) -> Comment:
    """`goal` was set at the start of `game`. This may be slow."""
    for played in range(len(game.turns) + 1):
        left = goal_after(game.start, goal, game.turns[:played])
        if isinstance(left, bool):
            return Comment(f"The goal is {'met' if left else 'missed'}. Undo to try something else, or play on.", left)
        if played % 2 == 0:
            owners_goal = left
    if len(game.turns) % 2:
        return _before_the_defence(game, owners_goal)
    return _before_the_owners_turn(game, owners_goal)


def _before_the_defence(game: Game, goal: Goal) -> Comment:
    verdict = judge(game.positions[-2], goal, game.turns[-1])
    if not verdict.correct:
        return Comment(verdict.reason, verdict.correct, verdict.reply)
    defender = colours_in_words(game.position.to_move)
    stubborn = f" The most stubborn is {turn_in_words(verdict.reply)}." if verdict.reply else ""
    return Comment(
        f"That turn works against every defence. Try one yourself, with {defender}.{stubborn}", True, verdict.reply
    )


def _before_the_owners_turn(game: Game, goal: Goal) -> Comment:
    try:
        answer = first_solution(game.position, goal)
    except Undecided:
        return Comment("I could not settle this.", None)
    if answer is None:
        return Comment("From here the goal cannot be met.", False)
    opening = "That defence does not hold: it is met by" if game.turns else "One answer is"
    return Comment(f"{opening} {turn_in_words(answer)}.", True, answer)
