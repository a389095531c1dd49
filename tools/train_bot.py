"""Make the opponent's weights from nothing, by self-play: `python -m tools.train_bot`. Needs PyTorch.

Each round plays some games and then learns from every step of them once, by proximal policy optimisation.
"""

import argparse
import random
import time
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from blooms_learn import Position
from blooms_learn.engine.player.inputs import Features, adjacency, features
from blooms_learn.engine.player.network import BLOCKS, WEIGHT_UNIT, WEIGHTS_FILE, Outputs, forward
from blooms_learn.engine.player.state import State
from tools.self_play import Targets, play

Weights = dict[str, torch.Tensor]
WIDTH, BATCH, LEARNING_RATE = 32, 256, 4e-3
COOLING_RAMPS = [(0, 500), (150, 170), (213, 37)]  # first round, length; the highest ramp counts
EVERY_ROUND = [(4, 32), (5, 48)]  # side, games
BY_TURNS = [(6, 12), (3, 32), (6, 12), (7, 6), (6, 12), (8, 4), (6, 12), (10, 2)]


def new_weights() -> Weights:
    sample = features([State.of(Position.start())])
    shapes = {name: (getattr(sample, name).shape[2], WIDTH) for name in ("spaces", "groups", "race")}
    shapes |= {"start": (WIDTH, WIDTH), "summary": (WIDTH, 2 * WIDTH), "summary_race": (WIDTH, 2 * WIDTH)}
    shapes |= {"verdict": (2 * WIDTH, 3), "by_space": (WIDTH, 4)}
    biases = {"race_bias": WIDTH, "groups_bias": WIDTH, "summary_bias": 2 * WIDTH}
    for block in range(BLOCKS):
        shapes |= {f"{name}{block}": (WIDTH, WIDTH) for name in ("gather", "scatter", "own", "near", "board", "update")}
        biases[f"bias{block}"] = WIDTH
    weights = {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {name: torch.zeros(length) for name, length in biases.items()}
    for name in ("verdict", "by_space"):
        weights[name] *= 0.1
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def new_optimisers(weights: Weights) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, and Adam for the biases and the outputs."""
    inner = {name for name, weight in weights.items() if weight.ndim == 2 and weight.shape[1] >= WIDTH}
    return [
        torch.optim.Muon(
            [weights[name] for name in sorted(inner)], weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.Adam([weight for name, weight in weights.items() if name not in inner]),
    ]


def network(weights: Weights, given: Features, size: int) -> tuple[torch.Tensor, Outputs]:
    neighbours = torch.from_numpy(adjacency(size)).expand(len(given.legal), -1, -1)
    outputs = forward(weights, given, neighbours, settle=lambda values: values, rectify=torch.relu)
    logits = torch.cat([outputs.spaces[:, :, 0], outputs.spaces[:, :, 1], outputs.stop[:, None]], 1)
    return logits.masked_fill(~given.legal, -1e4).log_softmax(1), outputs


def losses(weights: Weights, size: int, given: Features, targets: Targets) -> dict[str, torch.Tensor]:
    log_probabilities, outputs = network(weights, given, size)
    ratio = (log_probabilities.gather(1, targets.step[:, None])[:, 0] - targets.log_probability).exp()
    return {
        "steps": -torch.minimum(ratio * targets.advantage, ratio.clip(0.75, 1.33) * targets.advantage).mean(),
        "entropy": -(log_probabilities.exp() * log_probabilities).sum(1).mean(),
        "win": functional.binary_cross_entropy_with_logits(outputs.win, targets.verdict[:, 0]),
        "margin": functional.mse_loss(outputs.margin, targets.verdict[:, 1]),
        "fate": functional.mse_loss(outputs.spaces[:, :, 2:], targets.fate),
    }


def cooling(number: int) -> float:
    """How far learning has slowed, from 0 to 1: gently for most of the run, then fast, so that the weights settle."""
    return min(1, max((number - start) / length for start, length in COOLING_RAMPS))


def train_round(weights: Weights, optimisers: list[torch.optim.Optimizer], number: int) -> str:
    luck, cooled = random.Random(number), cooling(number)
    torch.manual_seed(number)
    batches = []
    for size, count in [*EVERY_ROUND, BY_TURNS[number % len(BY_TURNS)]]:
        examples = play(partial(network, weights), size, count, luck)
        order = torch.randperm(len(examples[1].step))
        batches += [(size, examples, chosen) for chosen in order.tensor_split(max(1, len(order) // BATCH))]
    luck.shuffle(batches)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1.02 - cooled)
    shares = {"steps": 4, "entropy": -4 * (0.02 - 0.01 * cooled), "win": 1.5, "margin": 1, "fate": 1.5}
    means = dict.fromkeys(shares, 0.0)
    for size, (given, targets), chosen in batches:
        parts = losses(weights, size, Features(*(a[chosen] for a in given)), Targets(*(a[chosen] for a in targets)))
        sum(shares[name] * part for name, part in parts.items()).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 2)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        means = {name: means[name] + part.item() / len(batches) for name, part in parts.items()}
    report = " ".join(f"{name} {mean:.3f}" for name, mean in means.items())
    return f"examples {sum(len(chosen) for *_, chosen in batches)} {report}"


def export(weights: Weights, path: Path) -> None:
    whole = {name: (weight.detach() / WEIGHT_UNIT).round().numpy().astype(np.int16) for name, weight in weights.items()}
    np.savez_compressed(path, **whole)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=250)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--checkpoint", type=Path, help="saved every ten rounds, and resumed from if it exists")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    weights, done, memories = new_weights(), 0, []
    if arguments.checkpoint and arguments.checkpoint.exists():
        weights, done, memories = torch.load(arguments.checkpoint)
    optimisers = new_optimisers(weights)
    for optimiser, memory in zip(optimisers, memories, strict=False):
        optimiser.load_state_dict(memory)
    for number in range(done + 1, arguments.rounds + 1):
        report = train_round(weights, optimisers, number)
        print(f"round {number} at {time.process_time():.0f} s: {report}", flush=True)
        if arguments.checkpoint and number % 10 == 0:
            torch.save((weights, number, [optimiser.state_dict() for optimiser in optimisers]), arguments.checkpoint)
    export(weights, arguments.output)


if __name__ == "__main__":
    main()
