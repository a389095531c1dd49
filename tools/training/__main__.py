"""Train the network by self-play. It needs gcc. FILE is written every minute, and gone on from if it exists."""

import argparse
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np

from blooms_learn import host
from blooms_learn.engine.player.inputs import Array
from tools.training import native, weights
from tools.training.optimiser import Optimiser

GAMES_BY_SIDE = {3: 2, 4: 7, 5: 12, 6: 3.5, 7: 0.4, 8: 0.25, 9: 0.04, 10: 0.08}  # side 10 costs 20 times side 5
BATCH, USES = 256, 4  # each example is learnt from about `USES` times
KEPT, ENOUGH_TO_START = 400_000, 60_000  # examples


class Training:
    """Each thread plays a game, and then learns as much as the game has earned."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.optimiser = Optimiser(weights.read(options.file) if options.file.exists() else weights.untrained(0))
        self.examples, self.lock = native.room_for_examples(KEPT), threading.Lock()
        self.games = self.stored = self.batches = 0
        self.losses = np.zeros(native.constant("LOSS_COUNT"))

    @property
    def done(self) -> float:
        """By the work done and not by the clock, so that other work on the machine does not hurry the rate down."""
        return float(time.process_time() / 60 / self.options.minutes)

    def work(self, luck: np.random.Generator) -> None:
        shares = np.array([*GAMES_BY_SIDE.values()])
        while self.done < 1:
            side = int(luck.choice([*GAMES_BY_SIDE], p=shares / shares.sum()))
            self.keep(native.play_game(self.optimiser.average, side, self.options.lines, int(luck.integers(2**63))))
            while (batch := self.next_batch(luck)) is not None:
                slope, _, losses = native.slope_of_loss(self.optimiser.weights, batch)
                with self.lock:
                    self.optimiser.update(slope, float(np.interp(self.done, [0, 1], self.options.rates)))
                    self.losses += 0.005 * (losses - self.losses)

    def keep(self, game: Array) -> None:
        with self.lock:
            self.examples[(self.stored + np.arange(len(game))) % KEPT] = game
            self.games, self.stored = self.games + 1, self.stored + len(game)

    def next_batch(self, luck: np.random.Generator) -> Array | None:
        with self.lock:
            if self.batches * BATCH >= (self.stored - ENOUGH_TO_START) * USES:
                return None
            self.batches += 1
            return self.examples[luck.integers(min(self.stored, KEPT), size=BATCH)]

    def save(self) -> None:
        weights.write(self.optimiser.average, self.options.file)
        print(
            f"{self.done:.0%} done, {time.process_time() / 60:.0f} minutes of a core, {self.games:,} games,",
            f"{self.stored:,} examples; losses for step, win, margin, doom and fate: {self.losses.round(3)}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="a copy of the package's weights.npz, or a new name")
    parser.add_argument("--minutes", type=float, default=120, help="of one core")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--lines", type=int, default=24, choices=range(24, 241, 12), metavar="N", help="for each step")
    parser.add_argument("--rates", type=float, nargs=2, default=[2e-3, 1e-4], help="of learning: the first and last")
    options = parser.parse_args()
    training = Training(options)
    with host.on_one_core(), ThreadPoolExecutor(options.threads) as pool:
        workers = [pool.submit(training.work, luck) for luck in np.random.default_rng().spawn(options.threads)]
        while wait(workers, timeout=60).not_done:
            training.save()
        training.save()
        for worker in workers:
            worker.result()


if __name__ == "__main__":
    main()
