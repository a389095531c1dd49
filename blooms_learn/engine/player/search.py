"""Looking ahead: a Monte Carlo search in which the network both suggests steps and judges where they lead."""

import math
from collections.abc import Callable, Iterator, Sequence

from blooms_learn import host
from blooms_learn.engine.arrays import np
from blooms_learn.engine.player.evaluation import Opinions, exp, opinions, worth_of_winning_now
from blooms_learn.engine.player.state import State, spaces
from blooms_learn.engine.player.tactics import lead_of_winning_now, living_steps, winning_spaces

_WIDTH = 24  # steps considered from one state
_CURIOSITY = 0.8  # the weight of the network's suggestion against the results so far
_SOFTENING = 1.3  # the network is surer of its favourite than a search should be
_DOUBT = 0.1  # an untried step is taken to be this much worse than the state that it starts from
_CROWDING = 0.5  # a line that is waiting for the network counts as this much worse, which spreads a batch out
_SPACES_IN_A_BATCH = 1000  # more would not stay in the processor's cache

Steps = tuple[int, ...]  # the one or two of a turn


def lines_for(size: int, lines: int) -> int:
    """As many lines as take the time that `lines` do on side 5, or `lines` on a smaller board."""
    return max(1, min(lines, lines * 48 // (len(spaces(size)) - 13)))


class Node:
    """A state, and what the search thinks of it for its mover. Its `steps` come with the network's first look.

    Steps are tried in their order, so `children` and `tries` are those of the first few.
    """

    __slots__ = (
        "chance",
        "children",
        "first_look",
        "lead",
        "priors",
        "state",
        "steps",
        "tries",
        "visits",
        "waiting",
        "worth",
    )

    def __init__(self, state: State) -> None:
        self.state, self.visits, self.waiting = state, 0, 0
        self.steps: list[int] = []
        self.priors: list[float] = []
        self.children: list[Node] = []
        self.tries: list[int] = []
        self.chance, self.worth, self.lead = 0.5, 0.0, 0.0
        self.first_look: tuple[float, float, float] | None = None
        if not state.midway and winning_spaces(state) is not None:
            self.first_look = 1.0, worth_of_winning_now(state), lead_of_winning_now(state)
            self.chance, self.worth, self.lead = self.first_look

    def most_promising(self) -> int:
        untried, curiosity = self.worth - _DOUBT, _CURIOSITY * math.sqrt(self.visits + self.waiting)
        best = len(self.children)
        best_promise = untried + curiosity * self.priors[best] if best < len(self.steps) else -math.inf
        for index, child in enumerate(self.children):
            mean = (child.worth if child.state.midway else -child.worth) if child.first_look else untried
            tries = self.tries[index] + child.waiting
            if child.waiting:
                mean -= _CROWDING * child.waiting / tries
            if (promise := mean + curiosity * self.priors[index] / (1 + tries)) > best_promise:
                best, best_promise = index, promise
        return best

    def think_again(self) -> None:
        """The mean of its children. A step that was tried little was found poor, and so counts for even less."""
        assert self.first_look
        (chance, worth, lead), total = self.first_look, 1.0
        for tries, child in zip(self.tries, self.children, strict=True):
            weight = tries * math.sqrt(tries)
            total += weight
            chance += weight * (child.chance if child.state.midway else 1 - child.chance)
            signed = weight if child.state.midway else -weight
            worth += signed * child.worth
            lead += signed * child.lead
        self.chance, self.worth, self.lead = chance / total, worth / total, lead / total

    def turns(self) -> dict["Node", Steps]:
        """The end of each whole turn that has been reached from here, the most explored first."""
        found: dict[Node, Steps] = {}
        for step, child in zip(self.steps, self.children, strict=False):
            seconds = zip(child.steps, child.children, strict=False)
            found |= {end: (step, second) for second, end in seconds} if child.state.midway else {child: (step,)}
        return dict(sorted(found.items(), key=lambda pair: (-pair[0].visits, pair[0].worth)))


class Search:
    """A search from the start of a turn. A line is one way down from a node, to a state that has not been seen.

    `on_lines` is told now and then how many have been followed. The first steps that are `skipped` are not tried.
    """

    def __init__(self, state: State, on_lines: Callable[[int], object] = int, skipped: Sequence[int] = ()) -> None:
        self._on_lines, self._followed = on_lines, 0
        self._nodes: dict[State, Node] = {}  # both orders of a turn's stones lead to one node
        self._largest_batch = max(4, _SPACES_IN_A_BATCH // len(spaces(state.size)))
        self.root = self.node(state)
        if not self.root.first_look:
            first = opinions([state])
            # The network can overlook a third eye, so the search is made to try it.
            overlooked = sorted(set(living_steps(state)), key=lambda step: (-first.logits[0, step], step))[:3]
            first.logits[0, overlooked] = np.maximum(first.logits[0, overlooked], first.logits.max() - 1)
            first.logits[0, list(skipped)] = -np.inf
            _learn([self.root], first)
        self.root.visits = 1

    def node(self, state: State) -> Node:
        if not (node := self._nodes.get(state)):
            node = self._nodes[state] = Node(state)
        return node

    def explore(self, lines: int, start: Node | None = None) -> None:
        for _ in self.exploring(lines, start):
            pass

    def exploring(self, lines: int, start: Node | None = None) -> Iterator[int]:
        """Follow `lines` more lines from the root, or from `start`. After each batch it says how many remain."""
        start = start or self.root
        with host.on_one_core():
            while lines > 0:
                batch = min(1 + start.visits // 6, self._largest_batch, lines)
                paths = [self._descend(start) for _ in range(batch)]
                if unseen := [leaf for leaf in dict.fromkeys(leaf for _, leaf in paths) if not leaf.first_look]:
                    _learn(unseen, opinions([leaf.state for leaf in unseen]))
                _back_up(paths)
                lines, self._followed = lines - batch, self._followed + batch
                self._on_lines(self._followed)
                yield lines

    def reach_a_turn(self, start: Node) -> None:
        """Explore until `start`, where the mover has no win in one, has a whole turn to show."""
        while not start.turns():
            self.explore(1, start.children[0] if start.children else start)

    def reach_turns(self, count: int) -> None:
        """Open further first steps until there are so many turns to show, however sure the network is of one."""
        root = self.root
        for index, step in enumerate(root.steps):
            if len(root.turns()) >= count:
                return
            if index == len(root.children):
                root.children.append(self.node(root.state.after(step)))
                root.tries.append(0)
            child = root.children[index]
            while not (child.children if child.state.midway else child.first_look):
                self.explore(1, child)

    def _descend(self, node: Node) -> tuple[list[tuple[Node, int]], Node]:
        path = []
        while node.steps:
            index = node.most_promising()
            if index == len(node.children):
                node.children.append(self.node(node.state.after(node.steps[index])))
                node.tries.append(0)
            path.append((node, index))
            node.waiting += 1
            node = node.children[index]
        node.waiting += 1
        return path, node


def _learn(nodes: Sequence[Node], said: Opinions) -> None:
    steps = np.argsort(-said.logits, axis=1, kind="stable")[:, :_WIDTH]
    logits = np.take_along_axis(said.logits, steps, 1)
    odds, counts = exp((logits - logits[:, :1]) / _SOFTENING), np.isfinite(logits).sum(1)
    priors = odds / odds.cumsum(1)[:, -1:]  # unlike `sum`, this adds in one order everywhere
    looks = zip(said.chances.tolist(), said.worths.tolist(), said.leads.tolist(), strict=True)
    for node, look, best, shares, count in zip(nodes, looks, steps.tolist(), priors.tolist(), counts, strict=True):
        node.chance, node.worth, node.lead = node.first_look = look
        node.steps, node.priors = best[:count], shares


def _back_up(paths: list[tuple[list[tuple[Node, int]], Node]]) -> None:
    for path, leaf in paths:
        leaf.waiting -= 1
        leaf.visits += 1
        for node, index in reversed(path):
            node.waiting -= 1
            node.visits += 1
            node.tries[index] += 1
            node.think_again()
