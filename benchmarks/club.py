"""A club at work, over loopback: 20 pupils play each other, 10 train, 3 play level 4, and 2 review games.

The teacher's page and the projector show all the boards. Then the server is killed, again and again, in mid-game.
It exits with 1 if it misses an aim.
"""

import argparse
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random

import psutil
from websocket import WebSocketException

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.live_class import has_verdict, tries_at
from blooms_learn import Best, Bot, Game, Position, Puzzle, load_puzzles
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.records.game_text import game_to_text
from tests.support.live import Closed, Visit
from tests.support.servers import LiveClass

TURN_SECONDS, VERDICT_SECONDS, MEGABYTES = 0.3, 1, 800
PLAYERS, TRAINERS, AGAINST_THE_COMPUTER, REVIEWERS = 20, 10, 3, 2
THINKING = 1, 5  # seconds before each turn: far brisker than children are
TYPE = "Type a turn"


def new_club(folder: Path, pupils: int) -> Classroom:
    classroom = Classroom(folder / "data")
    classroom.add_listed(f"Pupil {number}" for number in range(pupils))
    classroom.save_record(allows_own_work=True)
    return classroom


def a_game(seed: int) -> Game:
    return played_out(Position.start(4), Bot(2, seed), Bot(2, seed + 1000))


def pair(teacher: Visit, first: kept.Seat, second: kept.Seat) -> None:
    by_hand = "Or by hand: first, with any head start"
    teacher.until(
        lambda: {first.id, second.id} <= dict(teacher.controls.get(by_hand, (0, {}))[1].get("options", ())).keys()
    )
    teacher.use(by_hand, first.id).use("Second", second.id).use("Pair these two").sees(first.in_full)


def one_turn(pupils: list[Visit], game: Game, number: int) -> float:
    """The seconds until the other player's board has it."""
    mover, other, stones = pupils[number % 2], pupils[1 - number % 2], game.positions[number + 1].stones
    mover.until(
        lambda: mover.can_use(TYPE) and mover.all_of("stones") == [game.positions[number].stones] * bool(number)
    )
    start = time.monotonic()
    mover.use(TYPE, game.turns[number])
    other.until(lambda: other.all_of("stones") == [stones])
    return time.monotonic() - start


class Load:
    def __init__(self, seconds: float) -> None:
        self._until = time.monotonic() + seconds
        self.turns, self.verdicts, self.replies, self.reviews = [], [], [], []

    def goes_on(self, random: Random | None = None) -> bool:
        time.sleep(random.uniform(*THINKING) if random else 0)
        return time.monotonic() < self._until

    def play(self, pupils: list[Visit], game: Game, random: Random) -> None:
        for number in range(len(game.turns)):
            if self.goes_on(random):
                self.turns.append(one_turn(pupils, game, number))

    def train(self, pupil: Visit, tries: list[tuple[Puzzle, object]], random: Random) -> None:
        for puzzle, turn in tries:
            pupil.follow(f"puzzles.ipynb?puzzle={puzzle.id}")
            pupil.until(lambda it=puzzle: pupil.all_of("stones") == [it.position.stones] and not has_verdict(pupil))
            if not self.goes_on(random):
                return
            start = time.monotonic()
            pupil.use(TYPE, turn).until(lambda: has_verdict(pupil))
            self.verdicts.append(time.monotonic() - start)

    def play_the_computer(self, pupil: Visit, random: Random) -> None:
        pupil.follow("play.ipynb?level=4&size=5&target=99").use("Start the game").until(lambda: pupil.can_use(TYPE))
        while self.goes_on(random) and pupil.can_use(TYPE):
            before, start = pupil.all_of("stones"), time.monotonic()
            empty = [label.split(",")[0] for label in pupil.all_of("labels")[0] if "empty" in label]
            pupil.use(TYPE, f"Y{random.choice(empty)}").until(lambda it=before: pupil.all_of("stones") != it)
            pupil.until(lambda: pupil.can_use(TYPE) or (pupil.can_use("Review the game") and not pupil.all_of("busy")))
            self.replies.append(time.monotonic() - start)

    def review(self, pupil: Visit, games: list[kept.ClassGame], random: Random) -> None:
        for game in games:
            pupil.sees("Your game with")
            form = next(name for name, each in pupil.controls.values() if each["label"].startswith("Your game with"))
            pupil.say([form, {"key": game.id}, []])
            start = time.monotonic()
            pupil.use("Review the game").until(lambda: "mattered most" in pupil.text or "no clear" in pupil.text)
            self.reviews.append(time.monotonic() - start)
            if not self.goes_on(random):
                return
            pupil.use("Back to the game").use("Done")

    def watch(self, teacher: Visit) -> None:
        teacher.until(lambda: not self.goes_on())

    def most_megabytes(self, server: psutil.Process) -> float:
        most = 0
        while self.goes_on():
            most = max(most, sum(each.memory_info().rss for each in (server, *server.children())))
            time.sleep(0.5)
        return most / 1e6


def slowest(what: str, seconds: list[float]) -> float:
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"{what}: {len(seconds)} times, median {statistics.median(seconds):.2f} s, 95th percentile {p95:.2f} s")
    return p95


def keeps_up(scratch: Path, seconds: float) -> bool:
    classroom, random = new_club(scratch, PLAYERS + TRAINERS + AGAINST_THE_COMPUTER + REVIEWERS), Random(1)
    seats, games = classroom.pupils, [a_game(seed) for seed in range(PLAYERS // 2)]
    earlier = {seat: [] for seat in seats[-REVIEWERS:]}
    for seed, seat in zip(range(100, 100 + 5 * REVIEWERS), cycle(earlier)):
        game = kept.ClassGame([seat.id, kept.COMPUTER], game_to_text(a_game(seed)), is_reviewed=True)
        kept.stored_game(classroom.folder, game.id).overwrite(game)
        earlier[seat].append(game)
    proven = random.sample([it for it in load_puzzles() if not isinstance(it.goal, Best)], TRAINERS * int(seconds / 2))
    tries = [(puzzle, random.choice(tries_at(puzzle, 3, random))) for puzzle in proven]
    with LiveClass(scratch) as live, ThreadPoolExecutor(40) as pool:
        pupils = [Visit.of_pupil(live, code=seat.card) for seat in seats]
        teachers = Visit.of_teacher(live, "teacher/pupils", "tab=games"), Visit.of_teacher(live, query="door=hidden")
        for first in range(0, PLAYERS, 2):
            pair(teachers[0], *seats[first : first + 2])
        load, others, cpu = Load(seconds), iter(pupils[PLAYERS:]), sum(psutil.Process().cpu_times()[:2])
        jobs = [pool.submit(load.play, pupils[2 * at : 2 * at + 2], it, Random(at)) for at, it in enumerate(games)]
        jobs += [pool.submit(load.train, next(others), tries[at::TRAINERS], Random(-at)) for at in range(TRAINERS)]
        jobs += [pool.submit(load.play_the_computer, next(others), Random(at)) for at in range(AGAINST_THE_COMPUTER)]
        jobs += [pool.submit(load.review, next(others), theirs, Random(0)) for theirs in earlier.values()]
        jobs += [pool.submit(load.watch, teacher) for teacher in teachers]
        megabytes = load.most_megabytes(live.process)
        for job in jobs:
            job.result()
        print(f"the server's own process: {sum(live.process.cpu_times()[:2]):.0f} s of processor time")
        print(f"the pupils, on the same cores: {sum(psutil.Process().cpu_times()[:2]) - cpu:.0f} s")
    turn, verdict = slowest("a turn reaches the other", load.turns), slowest("a proven verdict", load.verdicts)
    slowest("level 4 replies", load.replies)
    slowest("a whole review", load.reviews)
    print(f"the server and its workers: at most {megabytes:.0f} MB (the sum of their RSS)")
    return turn <= TURN_SECONDS and verdict <= VERDICT_SECONDS and megabytes < MEGABYTES


def turns_lost(scratch: Path, kills: int) -> int:
    """A turn is acknowledged once the other player has it. The server is killed while ten games go at full speed."""
    seats, random, lost, total = new_club(scratch, PLAYERS).pupils, Random(2), 0, 0
    games = [played_out(Position.start(4, 99), Bot(1, seed), Bot(1, seed + 1000)) for seed in range(PLAYERS // 2)]
    stored = [kept.ClassGame([it.id for it in seats[2 * at : 2 * at + 2]], "") for at in range(len(games))]
    files = [kept.stored_game(scratch / "data" / "class", each.id) for each in stored]
    for file, each, game in zip(files, stored, games, strict=True):
        each.go_on_as(Game(game.start))
        file.overwrite(each)

    def race(pupils: list[Visit], game: Game, acknowledged: int) -> int:
        with suppress(OSError, Closed, WebSocketException):
            while acknowledged < len(game.turns) - 1:
                one_turn(pupils, game, acknowledged)
                acknowledged += 1
        return acknowledged

    for _ in range(kills):
        reached = [len(file.load().game.turns) for file in files]
        with LiveClass(scratch) as live, ThreadPoolExecutor(len(games)) as pool:
            pupils = [Visit.of_pupil(live, code=seat.card) for seat in seats]
            jobs = [pool.submit(race, pupils[2 * at : 2 * at + 2], game, reached[at]) for at, game in enumerate(games)]
            time.sleep(random.uniform(0.05, 0.4))
            live.process.kill()
            live.process.wait()
        for file, game, job, before in zip(files, games, jobs, reached, strict=True):
            kept_turns = file.load().game.turns
            assert kept_turns == game.turns[: len(kept_turns)]
            lost, total = lost + max(0, job.result() - len(kept_turns)), total + job.result() - before
    print(f"{kills} kills lost {lost} of {total} acknowledged turns")
    assert total
    return lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--kills", type=int, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as busy, tempfile.TemporaryDirectory() as killed:
        is_fast = keeps_up(Path(busy), arguments.seconds)
        return int(bool(turns_lost(Path(killed), arguments.kills)) or not is_fast)


if __name__ == "__main__":
    sys.exit(main())
