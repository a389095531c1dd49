import os
import signal
import subprocess
import sys

import psutil
import pytest

from blooms_learn import load_puzzles
from blooms_learn.cli import main
from blooms_learn.puzzles.miner.collect import MinedFile
from tests.puzzles.examples import SAMPLE_TEXT
from tests.support.servers import wait_until

QUICK = ["mine", "--size", "4", "--goal", "capture", "--turns", "1", "--seed", "12345"]


def mine(file, *flags):
    return main([*QUICK, "--jobs", "1", "-o", str(file), *flags])


@pytest.mark.slow
def test_the_same_seed_gives_the_same_file_on_any_number_of_cores(tmp_path, capfd):
    assert mine(tmp_path / "one.toml", "--count", "4") == 0
    assert mine(tmp_path / "two.toml", "--count", "4", "--jobs", "2") == 0
    assert (tmp_path / "one.toml").read_text() == (tmp_path / "two.toml").read_text()
    assert len(load_puzzles(tmp_path / "one.toml")) == 4
    printed = capfd.readouterr()
    assert "Added four new puzzles" in printed.out
    assert "4/4" in printed.err


def test_mining_again_keeps_the_file_and_adds_only_what_is_new(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(SAMPLE_TEXT)
    mine(file, "--count", "2")
    mine(file, "--count", "2")
    assert file.read_text().startswith(SAMPLE_TEXT)
    assert len({puzzle.position for puzzle in load_puzzles(file)}) == 5 + 2 + 2


def test_a_puzzle_of_the_library_is_not_new(tmp_path):
    assert not MinedFile(tmp_path / "mine.toml").add(load_puzzles()[0])


def test_only_the_wanted_theme_and_difficulty_are_kept(tmp_path):
    mine(tmp_path / "cuts.toml", "--count", "2", "--turns", "2", "--theme", "Cut", "--difficulty", "3")
    assert [("cut" in puzzle.themes, puzzle.difficulty) for puzzle in load_puzzles(tmp_path)] == [(True, 3)] * 2


def test_it_gives_up_on_what_cannot_be_found(tmp_path, capsys):
    assert mine(tmp_path / "mine.toml", "--theme", "third-eye", "--games", "2") == 1
    assert "fewer than 20" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--theme", "nett"], "did you mean 'net'"), (["--count", "0"], "--count"), (["--jobs", "0"], "--jobs")],
)
def test_a_wrong_flag_is_refused_with_the_cause(tmp_path, capsys, flags, cause):
    assert mine(tmp_path / "mine.toml", *flags) == 1
    assert cause in capsys.readouterr().err


def test_a_file_of_something_else_is_not_written_over(tmp_path, capsys):
    (tmp_path / "notes.toml").write_text("My notes")
    assert mine(tmp_path / "notes.toml") == 1
    assert "notes.toml: line 1" in capsys.readouterr().err
    assert (tmp_path / "notes.toml").read_text() == "My notes"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group, as a terminal does")
@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
def test_stopping_it_loses_nothing_and_leaves_nothing_running(tmp_path, ending):
    file = tmp_path / "mine.toml"
    command = [sys.executable, "-m", "blooms_learn.cli", *QUICK, "--count", "5000", "--jobs", "2", "-o", file]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a test run in the background ignores it
    ) as miner:
        try:
            wait_until(file.exists, "the first puzzle")
            found, workers = load_puzzles(file), psutil.Process(miner.pid).children()
            if ending == "Ctrl-C":
                os.killpg(miner.pid, signal.SIGINT)
            else:
                miner.kill()
            _, said = miner.communicate(timeout=120)  # which waits for the workers too, as they share the pipe
        finally:
            miner.kill()
    assert len(workers) >= 2
    assert miner.returncode == (130 if ending == "Ctrl-C" else -signal.SIGKILL)
    assert "Traceback" not in said
    assert load_puzzles(file)[: len(found)] == found
