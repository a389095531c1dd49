"""Looking ahead: a Monte Carlo tree search in which the network both suggests steps and judges where they lead."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from blooms_learn import host
from blooms_learn.engine.player.evaluation import Opinion, exp, opinions
from blooms_learn.engine.player.network import final_margin, worth
from blooms_learn.engine.player.state import State
from blooms_learn.engine.player.tactics import steps_to_life, winning_spaces

_WIDTH = 20  # steps considered from one state
_CURIOSITY = 0.8  # the weight of the network's suggestion against the results so far
_SOFTENING = 1.4  # the network is surer of its favourite than a search should be
_DOUBT = 0.1  # an untried step is taken to be this much worse than the state that it starts from
_LARGEST_BATCH = 12
_TIME_CAP = 20  # seconds of this thread's own processor time, so that a busy machine does not change the turn


@dataclass(slots=True)
class Branch:
    """A step, and the totals of the lines that began with it, for the player who takes it."""

    step: int
    prior: float
    node: "Node | None" = None
    visits: int = 0
    pending: int = 0  # lines that are waiting for the network
    total_worth: float = 0.0
    total_chance: float = 0.0

    @property
    def chance(self) -> float:
        return self.total_chance / self.visits


class Node:
    """A state, with the first estimate of it for its mover. It has no branches until the network has seen it."""

    __slots__ = ("branches", "chance", "state", "won", "worth")

    def __init__(self, state: State) -> None:
        self.state = state
        self.branches: list[Branch] = []
        self.won = not state.midway and winning_spaces(state) is not None
        self.chance, self.worth = 1.0, worth(1.0, final_margin(state.their_need, state.size))

    def learn(self, opinion: Opinion) -> None:
        self.chance, self.worth = opinion.chance, opinion.worth
        steps = np.argsort(-opinion.logits, kind="stable")[:_WIDTH]
        logits = opinion.logits[steps]
        odds = exp((logits[np.isfinite(logits)] - logits[0]) / _SOFTENING).tolist()
        total = math.fsum(odds)
        self.branches = [Branch(step, share / total) for step, share in zip(steps.tolist(), odds, strict=False)]

    def most_promising(self) -> Branch:
        visits, pending, total = 1, 0, self.worth
        for branch in self.branches:
            visits, pending, total = visits + branch.visits, pending + branch.pending, total + branch.total_worth
        untried, curiosity = total / visits - _DOUBT, _CURIOSITY * math.sqrt(visits + pending)
        best, best_promise = self.branches[0], -math.inf
        for branch in self.branches:
            # A pending line counts as a poor one, which spreads a batch over different lines.
            tries = branch.visits + branch.pending
            mean = (branch.total_worth + branch.pending * (untried - 0.5)) / tries if tries else untried
            promise = mean + curiosity * branch.prior / (1 + tries)
            if promise > best_promise:
                best, best_promise = branch, promise
        return best

    def favourite(self) -> Branch:
        return max(self.branches, key=lambda branch: (branch.visits, branch.total_worth))


class Search:
    """A search from the start of a turn in which the mover has no win in one."""

    def __init__(self, state: State) -> None:
        self._nodes: dict[State, Node] = {}  # both orders of a turn's stones lead to one node
        self._deadline = host.working_seconds() + _TIME_CAP
        self.root = self._node(state)
        [opinion] = opinions([state], trust_life=True)
        # The network can overlook the point that makes a third eye, so the search is made to try it.
        for step in sorted(steps_to_life(state), key=lambda step: -opinion.logits[step])[:2]:
            opinion.logits[step] = opinion.logits.max()
        self.root.learn(opinion)

    def explore(self, lines: int, *start: Branch) -> None:
        """Follow `lines` more lines, all of which begin with the branches `start`."""
        done = 0
        while done < lines:
            batch = min(2 + done // 8, _LARGEST_BATCH, lines - done)
            paths = [self._descend(start) for _ in range(batch)]
            leaves = dict.fromkeys(path[-1][1] for path in paths)
            if unseen := [leaf for leaf in leaves if not leaf.won]:
                states = [leaf.state for leaf in unseen]
                for leaf, opinion in zip(unseen, opinions(states, trust_life=True), strict=True):
                    leaf.learn(opinion)
            for path in paths:
                _back_up(path)
            done += batch
            if host.working_seconds() > self._deadline:
                return

    def turns(self) -> Iterator[tuple[Branch, ...]]:
        """The one or two branches of each whole turn that has been reached."""
        for first in self.root.branches:
            if first.node and first.node.state.midway:
                yield from ((first, second) for second in first.node.branches)
            elif first.node:
                yield (first,)

    def _node(self, state: State) -> Node:
        if state not in self._nodes:
            self._nodes[state] = Node(state)
        return self._nodes[state]

    def _descend(self, start: tuple[Branch, ...]) -> list[tuple[Branch, Node]]:
        node, path, forced = self.root, [], iter(start)
        while node.branches:
            branch = next(forced, None) or node.most_promising()
            branch.pending += 1
            node = branch.node = branch.node or self._node(node.state.after(branch.step))
            path.append((branch, node))
        return path


def _back_up(path: list[tuple[Branch, Node]]) -> None:
    leaf = path[-1][1]
    value, chance = leaf.worth, leaf.chance
    for branch, node in reversed(path):
        if not node.state.midway:
            value, chance = -value, 1 - chance
        branch.pending -= 1
        branch.visits += 1
        branch.total_worth += value
        branch.total_chance += chance


def searched_steps(state: State, luck: random.Random, lines: int) -> list[int]:
    """The steps of the best turn found in `lines` lines; the last quarter of them go to choosing its second step."""
    search = Search(state)
    for branch in search.root.branches:  # shaken, so that different seeds make different games
        branch.prior *= 0.4 + 1.2 * luck.random()
    search.explore(lines - lines // 4)
    first = search.root.favourite()
    if not (first.node and first.node.state.midway):
        return [first.step]
    search.explore(lines // 4, first)
    return [first.step, first.node.favourite().step]
