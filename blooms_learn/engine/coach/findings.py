"""The facts about a try: how a proof ends, or what the engine's estimate rests on."""

from dataclasses import replace
from typing import NamedTuple

from blooms_learn.engine.coach.facts import Act, Approval, Deed, Ending, Fact, Fate, Loss, Reply, Result, Spaces
from blooms_learn.engine.coach.fight import Fight, grown, liberties
from blooms_learn.engine.coach.outcomes import Outcomes, changed_fate, falls, outcomes_of
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.player.analysis import Throw
from blooms_learn.engine.solver.goals import Best, Capture, Kill, Live, Save, Survive, Win, goal_after_turn
from blooms_learn.rules.colours import owner
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_mask, captured_stones, without_race
from blooms_learn.rules.turn import Turn

_MOST_DEEDS = 2


class Findings(NamedTuple):
    """The `facts` in the order of their telling, the `main` one among them, and the `spaces` that show it."""

    facts: tuple[Fact, ...]
    main: Result | Reply | Fate | Loss | Approval
    spaces: Spaces
    outcomes: Outcomes


def proven_fact(
    start: Fight, turn: Turn, reply: Turn | None, is_right: bool, race: bool, threat: Turn | None
) -> Result | Reply:
    """The solver has settled the try. In a `race`, the marked stones alone might not have settled it.

    The `threat` is the turn with which the learner would have made life next.
    """
    goal, is_siege = start.goal, isinstance(start.goal, Kill | Survive)
    before = without_race(start.position) if is_siege else start.position
    after, marked = before.play(turn), start.board.names(sum(stones for stones, _, _ in start.stakes))
    captured, marked = tuple(captured_stones(before, after)), marked if goal.marked else ()
    if after.winner:
        return Result(Ending.WON, captured)
    if is_right and isinstance(goal, Live | Survive) and living_stones(after, start.player).issuperset(marked):
        return Result(Ending.ALIVE, marked)
    if is_right and goal_after_turn(before, goal, after, start.player) is True:
        return Result(Ending.CAPTURED, captured)
    if is_right:
        return Result(_promise(start, race), marked)
    if reply and (answer := reply_of(after, reply)).wins:
        return answer
    if start.prey != start.player:
        if eyes := start.eyes_if_alive(after):
            return Result(Ending.HAS_EYES, eyes)
        if reply and (eyes := start.eyes_if_alive(after.play(reply))):
            return Result(Ending.MAKES_EYES, eyes)
    if reply and (taken := tuple(space for space in marked if space in answer.captured)):
        return Result(Ending.TAKEN, taken)
    if is_siege:
        return Result(Ending.NOT_KILLED if isinstance(goal, Kill) else Ending.FALLS, marked)
    fight = start.after(turn)
    if reply and isinstance(fight, Fight):
        if isinstance(goal, Capture) and marked:
            return _escape(fight, reply) or Result(Ending.CANNOT_CATCH, marked)
        if isinstance(goal, Save) and len(fight.stakes) == 1 and not race:
            return Result(Ending.HEMMED_IN, after.play(reply).liberties(marked[0]))
        if threat and (needed := tuple(space for space in reply.spaces if space in threat.spaces)):
            return Result(Ending.EYE_SPOILT, needed)
        failures: dict[type, Ending] = {Save: Ending.CANNOT_HOLD, Live: Ending.CANNOT_LIVE}
        return Result(failures.get(type(goal), Ending.CANNOT_COUNT), marked)
    if isinstance(goal, Live):
        return Result(Ending.TOO_FEW_EYES, marked)
    if marked:
        room = start.board.names(liberties(after, start.weakest(after)))
        return Result(Ending.NOT_FENCED, room, len(start.stakes) > 1)
    return Result(Ending.TOO_FEW_STONES, captured)


def _escape(fight: Fight, reply: Turn) -> Result | None:
    """What the reply did for the marked bloom, if that can be seen on the board."""
    before, after, names = fight.position, fight.position.play(reply), fight.board.names
    bloom, several = fight.helped(after) or fight.weakest(after), len(fight.stakes) > 1
    (now,), captured = grown(after, fight.prey, bloom[0]), captured_mask(before, after)
    room = liberties(after, now)
    if len(grown(before, fight.prey, now[0])) > 1:
        return Result(Ending.JOINS_UP, names(room), several)
    if captured & now[1] and room.bit_count() > liberties(before, bloom).bit_count():
        return Result(Ending.BREAKS_OUT, names(captured), several)
    if now != bloom:
        return Result(Ending.GROWS, names(room), several)
    is_out_of_reach = not several and room.bit_count() > 2 * fight.goal.turns
    return Result(Ending.TOO_MANY_LIBERTIES, names(room)) if is_out_of_reach else None


def _promise(start: Fight, race: bool) -> Ending:
    goal = start.goal
    if isinstance(goal, Capture) and goal.marked:
        return Ending.TRAPPED_OR_WON if race else Ending.TRAPPED if len(start.stakes) == 1 else Ending.ONE_MUST_FALL
    if isinstance(goal, Live):
        return Ending.SURE_OF_LIFE_OR_WIN if race else Ending.SURE_OF_LIFE
    promises = {Win: Ending.SURE_OF_WIN, Save: Ending.HELD, Kill: Ending.KILLED, Survive: Ending.STANDS}
    return promises.get(type(goal), Ending.SURE_OF_COUNT)


def reply_of(position: Position, turn: Turn) -> Reply:
    after = position.play(turn)
    return Reply(turn, tuple(captured_stones(position, after)), bool(after.winner))


def deed_of(before: Position, turn: Turn, bloom: Bloom) -> Deed:
    """Read from where the stones went, and not from whether they succeed."""
    after, colour = before.play(turn), before.stones[bloom[0]]
    was, now = before.liberties(bloom[0]), after.liberties(bloom[0])
    is_touched = not set(was).isdisjoint(turn.spaces)
    if owner(colour) != before.to_move:
        act = Act.CAPTURES if not after.bloom(bloom[0]) else Act.PRESSES if is_touched else Act.SPARES
    elif len(after.bloom(bloom[0])) > len(bloom):
        act = Act.GROWS
    else:
        act = Act.FREES if set(now) - set(was) else Act.CROWDS if is_touched else Act.LEAVES
    return Deed(act, bloom, colour, now)


def estimated_findings(played: PlayedTurn, goal: Best, is_good: bool) -> Findings:
    """What is proven comes first. Nothing that is said of a wrong try names the best turn."""
    analysis, outcomes = played.analysis, outcomes_of(played)
    rated = analysis.rated(played.turn)
    if played.after.winner:
        won = Result(Ending.WON, tuple(played.captured))
        return Findings((won,), won, won.spaces, outcomes)
    reply = reply_of(played.after, rated.line[0])
    if throw := analysis.throw(played.turn):
        return _thrown(played, throw, reply, outcomes)
    if rated.is_proven and rated.chance:
        return Findings((sure := Result(Ending.SURE_OF_WIN), reply), sure, (), outcomes)
    deeds = [deed_of(played.before, played.turn, bloom) for bloom in _marked_blooms(played, goal)]
    if is_good:
        another = None if played.turn == played.best else played.best
        act, stake = _agreed(played, deeds), stake_of(played.before, [played.turn, played.best])
        stake = stake and replace(stake, is_captured=stake.stones[0] in played.captured)
        approval = Approval(rated.lead, rated.chance, another, act, played.cost > goal.close, stake)
        return Findings((reply, approval), approval, stake.stones if stake else (), outcomes)
    loss = Loss(played.points_lost, analysis.chance, rated.chance)
    if reply.wins:
        return Findings((reply, loss), reply, reply.captured, outcomes)
    fate, outcomes = changed_fate(played, goal.marked)
    if not fate:
        return Findings((reply, loss), loss, (), outcomes)
    deeds = [replace(deed, is_lost=_is_also_lost(played, deed, fate, outcomes)) for deed in deeds]
    return Findings((reply_of(played.after, outcomes.tried.turns[1]), *deeds, fate, loss), fate, fate.stones, outcomes)


def _is_also_lost(played: PlayedTurn, deed: Deed, fate: Fate, outcomes: Outcomes) -> bool:
    is_another_of_theirs = owner(deed.colour) == played.player and deed.bloom[0] not in fate.stones
    return is_another_of_theirs and falls(outcomes.tried, deed.bloom) and not falls(outcomes.best, deed.bloom)


def _thrown(played: PlayedTurn, throw: Throw, reply: Reply, outcomes: Outcomes) -> Findings:
    best = played.analysis.turns[0]
    missed = Result(Ending.MISSED_WIN_IN_TWO if best.line else Ending.MISSED_WIN_IN_ONE)
    if throw is Throw.WIN:
        return Findings((reply, missed), missed, (), outcomes)
    also = (missed,) if best.is_proven and best.chance else ()
    if reply.wins:
        return Findings((reply, *also), reply, reply.captured, outcomes)
    line, stones = Game(played.after, outcomes.tried.turns[1:]), played.after.stones
    own = (space for space, colour in stones.items() if owner(colour) == played.player)
    loses = Result(Ending.LOSES_IN_TWO, tuple(space for space in own if falls(line, (space,))))
    return Findings((reply, loses, *also), loses, loses.spaces, outcomes)


def _marked_blooms(played: PlayedTurn, goal: Best) -> list[Bloom]:
    """None, unless they are few and their colours tell them apart."""
    blooms, stones = [bloom for bloom in played.blooms if not set(bloom).isdisjoint(goal.marked)], played.before.stones
    return blooms if len({stones[bloom[0]] for bloom in blooms}) == len(blooms) <= _MOST_DEEDS else []


def _agreed(played: PlayedTurn, deeds: list[Deed]) -> Act | None:
    """There is a choice to praise only if the one marked bloom was in danger."""
    if len(deeds) != 1 or len(played.before.liberties(deeds[0].bloom[0])) > 2:
        return None
    return deeds[0].act if deed_of(played.before, played.best, deeds[0].bloom).act is deeds[0].act else None
