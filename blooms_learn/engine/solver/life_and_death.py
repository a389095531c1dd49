"""Kill and Survive in terms of positions and turns. A stone outside the arena is a stone played elsewhere."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from blooms_learn.engine.blooms import every_pair, turns_from_pairs
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.life.arena import Arena, NotShutIn, arena_round
from blooms_learn.engine.life.living import EYES_TO_LIVE, living_mask
from blooms_learn.engine.life.siege import Siege, SiegeState
from blooms_learn.engine.solver.goals import LONGEST_SIEGE, MOST_TURNS, Unlimited
from blooms_learn.rules.colours import opponent, owner
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, empty_mask, player_masks, stone_masks, without_race
from blooms_learn.rules.turn import Turn

_WORK_FOR_FORESIGHT = 20_000  # in all; it chooses among right turns, and no verdict waits on it


class LifeAndDeath:
    """The fight for the marked stones of `start`, and in the positions that follow. Raises `Undecided` if it is open.

    The mover "succeeds" if he is their owner and they stand, or if he is not and they fall.
    """

    def __init__(self, start: Position, goal: Unlimited, budget: Budget) -> None:
        self._board, self._marked, self._budget = grid(start.size), goal.marked, budget
        self._marks, self.owner = self._board.mask(goal.marked), owner(start.stones[goal.marked[0]])
        self.arena = self._latest_arena(start, goal.earlier)
        self._siege = Siege(self._board, self._marks, self.arena)
        self._foresight = Budget(work=_WORK_FOR_FORESIGHT)

    def turns_to_fall(self, position: Position) -> int | None:
        """At most how many turns the attacker needs; None if the marked stones stand."""
        return self._siege.turns_to_fall(self._state(position), self._budget)

    def falls_within(self, position: Position, turns: int) -> bool:
        return self._siege.falls_within(self._state(position), turns, self._budget)

    def quickest(self, position: Position, attacks: Sequence[Turn]) -> Turn | None:
        """The first of `attacks` that captures soonest against the best defence. None if that is too far to see."""
        free = without_race(position)
        states = {turn: self._state(free.play(turn)) for turn in attacks}
        with suppress(Undecided):
            for turns, turn in product(range(LONGEST_SIEGE), attacks):
                if self._siege.falls_within(states[turn], turns, self._foresight):
                    return turn
        return None

    def has_room_for_eyes(self, position: Position) -> bool:
        """If not, no play of either side could give the marked stones three eyes, or join them to a living bloom.

        Eyes do not touch each other. Nor do they touch the fence, or they would take in its liberties outside.
        """
        board, safe = self._board, self.arena.safe
        own, others = (player_masks(position, player) for player in (self.owner, opponent(self.owner)))
        if board.spread(self.arena.spaces) & safe & sum(own):
            return True
        fence = sum(board.flood(stones & safe, stones) for stones in others)
        marked = sum(board.flood(stones & self._marks, stones) for stones in own)
        choices = combinations(bits(self.arena.spaces & ~marked & ~board.spread(fence)), EYES_TO_LIVE)
        return any(not any(board.neighbours[eye] & sum(eyes) for eye in eyes) for eyes in choices)

    def layout(self, position: Position) -> tuple[int, ...]:
        """Equal for two positions if the fight is the same in both, whatever has been played elsewhere."""
        near = self._board.spread(self.arena.spaces)
        return position.to_move, *(stones & near for stones in stone_masks(position))

    def succeeds(self, position: Position, turn: Turn) -> bool:
        after = without_race(position).play(turn)
        is_new = self._weakens_a_wall(position, after)
        fight = LifeAndDeath(after, Unlimited(self._marked), self._budget) if is_new else self
        return (fight.turns_to_fall(after) is None) == (position.to_move == self.owner)

    def threats(self, position: Position, budget: Budget | None = None) -> Iterator[Turn]:
        """The turns that must be answered, and after which the game goes on. They may have a `budget` of their own."""
        for turn in () if position.winner else self.local_turns(position):
            if not (after := position.play(turn)).winner and not self.can_play_elsewhere(after, budget):
                yield turn

    def can_play_elsewhere(self, position: Position, budget: Budget | None = None) -> bool:
        _, following = next(self._siege.turns(self._state(position)))
        return self._suits(position, following, budget)

    def local_turns(self, position: Position) -> list[Turn]:
        inside = self.arena.spaces & empty_mask(position)
        return list(turns_from_pairs(position, every_pair(inside, inside)))

    def good_turns(self, position: Position) -> Iterator[Turn]:
        """Those that stay inside the arena first."""
        inside, following = self.arena.spaces, dict(self._siege.turns(self._state(position)))
        living = living_mask(self._board, *player_masks(position, position.to_move))
        eyes = self._board.around(living & self.arena.safe) & ~inside
        for here, there in every_pair(inside, empty_mask(position)):
            # A safe bloom has more than two liberties outside, so a stone there matters only if it fills an eye.
            if (here | there) & eyes or self._suits(position, following[here & inside, there & inside]):
                turns = turns_from_pairs(position, [(here, there)])
                yield from (turn for turn in turns if not (here | there) & eyes or self.succeeds(position, turn))

    def answers(self, position: Position) -> Iterator[Turn]:
        """The good turns in the arena, less those that only add a spare stone to one that is enough alone."""
        enough: set[tuple[str, str]] = set()
        for turn in sorted(self.local_turns(position), key=lambda turn: len(turn.stones)):
            if enough.isdisjoint(turn.stones) and self.succeeds(position, turn):
                enough.update(turn.stones if len(turn.stones) == 1 else ())
                yield turn

    def _latest_arena(self, start: Position, earlier: tuple[Position, ...]) -> Arena:
        """A spare stone beside the fence, or a capture inside it, must not leave a proven fight with no arena.

        After the turns that a mark counts it stays as it was, or stones played elsewhere would draw the outside in.
        """
        boards, counted = (start, *earlier), 2 * MOST_TURNS - 1
        for position in (*boards[-counted:], *boards[:-counted]):
            with suppress(NotShutIn):
                if not self._is_breached(arena := self._arena_in(position), position, start):
                    return arena
        return self._arena_in(start)

    def _arena_in(self, position: Position) -> Arena:
        sides = player_masks(position, self.owner), player_masks(position, opponent(self.owner))
        return arena_round(self._board, self._marks, *sides)

    def _is_breached(self, arena: Arena, before: Position, after: Position) -> bool:
        fence = self._board.around(arena.spaces) & arena.safe
        return any(was & fence & ~now for was, now in zip(stone_masks(before), stone_masks(after), strict=True))

    def _suits(self, position: Position, following: SiegeState, budget: Budget | None = None) -> bool:
        return (self._siege.turns_to_fall(following, budget or self._budget) is None) == (
            position.to_move == self.owner
        )

    def _state(self, position: Position) -> SiegeState:
        kept = self.arena.spaces | self.arena.safe
        first, second = player_masks(position, self.owner)
        third, fourth = player_masks(position, opponent(self.owner))
        return first & kept, second & kept, third & kept, fourth & kept, position.to_move != self.owner

    def _weakens_a_wall(self, before: Position, after: Position) -> bool:
        """Whether the mover has captured a safe bloom, or filled an eye that one of his needed: the fight grows."""
        was, now = player_masks(before, before.to_move), player_masks(after, before.to_move)
        if not (sum(now) ^ sum(was)) & ~self.arena.spaces or self._marks & empty_mask(after):
            return False
        lost = living_mask(self._board, *was) & self.arena.safe & ~living_mask(self._board, *now)
        return bool(lost) or self._is_breached(self.arena, before, after)
