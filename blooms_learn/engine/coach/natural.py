"""Turns that a person would think of, the most tempting first. Nothing here is a proof."""

from blooms_learn.engine.blooms import MaskedBloom, every_pair, turns_from_pairs
from blooms_learn.engine.coach.fight import Fight, grown, haul, liberties
from blooms_learn.engine.life.living import eye_masks
from blooms_learn.engine.solver.goals import Live
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks
from blooms_learn.rules.turn import Turn

Appeal = tuple[float, ...]


def natural_turns(fight: Fight) -> list[Turn]:
    """The mover's turns within the fight's area."""
    turns = turns_from_pairs(fight.position, every_pair(fight.area, fight.area))
    return sorted(turns, key=lambda turn: appeal(fight, turn), reverse=True)


def appeal(fight: Fight, turn: Turn) -> Appeal:
    """Higher for a turn that looks better. A stone that adds nothing lowers it."""
    before, mover = fight.position, fight.position.to_move
    after = before.play(turn)
    stakes = grown(after, fight.prey, sum(bloom[0] for bloom in fight.stakes))
    if mover == fight.hunter:
        looks = _as_hunter(fight, after, stakes)
    elif isinstance(fight.goal, Live):
        looks = _as_builder(fight, after, stakes)
    else:
        looks = _as_prey(fight, after, stakes)
    return (after.winner == mover, *looks, -len(turn.stones), _room(after, turn))


def _as_prey(fight: Fight, after: Position, stakes: tuple[MaskedBloom, ...]) -> Appeal:
    fewest = min((liberties(after, bloom).bit_count() for bloom in stakes), default=0)
    captured = captured_mask(fight.position, after)
    struggles = any(bloom not in fight.stakes or bloom[1] & captured for bloom in stakes)
    safety = fewest if fight.goal.marked else -haul(after, fight.prey).bit_count()
    return fewest > 0, struggles, safety, captured.bit_count(), _threats(fight, after)


def _as_builder(fight: Fight, after: Position, stakes: tuple[MaskedBloom, ...]) -> Appeal:
    walls = sum(player_masks(after, fight.prey))
    eyes = min(len(list(eye_masks(fight.board, halo, walls))) for _, halo, _ in stakes)
    fewest = min(liberties(after, bloom).bit_count() for bloom in stakes)
    return min(fewest, 3), eyes, captured_mask(fight.position, after).bit_count()


def _as_hunter(fight: Fight, after: Position, stakes: tuple[MaskedBloom, ...]) -> Appeal:
    captured = captured_mask(fight.position, after)
    if captured & fight.marks or captured.bit_count() >= fight.need:
        return True, 0, 0, 0
    if not fight.goal.marked:
        return False, captured.bit_count() + haul(after, fight.prey).bit_count(), captured.bit_count(), 0
    # After the number of liberties comes the room to run to.
    spaces = min((liberties(after, bloom) for bloom in stakes), key=int.bit_count)
    room = fight.board.spread(spaces) & empty_mask(after)
    return False, -spaces.bit_count(), captured.bit_count(), -room.bit_count()


def _threats(fight: Fight, after: Position) -> int:
    """How many of the hunter's stones beside the stakes the prey could capture next."""
    beside = grown(after, fight.hunter, fight.halo)
    return sum(bloom[2] for bloom in beside if liberties(after, bloom).bit_count() <= 2)


def _room(after: Position, turn: Turn) -> int:
    """The liberties of the turn's own stones, which is how a person chooses between colourings."""
    return sum(min(len(after.liberties(space)), 4) for space in turn.spaces)
