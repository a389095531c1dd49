#!/usr/bin/env python3
"""Run Blooms Learn from a clone, with nothing installed but Python.

    python3 run.py [ARGS]         runs `blooms-learn [ARGS]`; with no ARGS, it opens the course
    python3 run.py test [ARGS]    runs the tests; ARGS go to pytest
    python3 run.py test quick     leaves out browsers, installs and long sweeps

The first run installs what it needs in the folder `.environment`, beside this file, which can be deleted at any time.
"""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NoReturn

OLDEST_PYTHON = (3, 11)

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".environment"
VENV = HOME / "python"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = HOME / "installed.txt"  # says what VENV holds, and exists only while VENV is whole

# pip links the clone by a .pth file. Python skips a hidden one, and iCloud hides all that is in a folder such as HOME.
STAND_IN = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""

# A notebook's cells must run in one process, and in order.
PYTEST = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
NBVAL = ["--nbval-lax", "--nbval-current-env"]
# Without nbval, whose kernels are slow to start: other tests run the notebooks' cells.
QUICK = ["-m", "not slow", "-p", "no:nbval", "--dist=worksteal"]


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = ".".join(map(str, OLDEST_PYTHON)), sys.version.split()[0]
        sys.exit(f"Blooms Learn needs Python {needed} or later, and this is {found}. Get it from python.org.")
    testing = arguments[:1] == ["test"]
    try:
        set_up(".[test,lint]" if testing else ".")
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was stopped. Run the same command again to finish it.")
    except OSError as error:
        sys.exit(f"Blooms Learn cannot be set up in {HOME}: {error}. Copy the project to a folder of your own.")
    if testing:
        run_tests(arguments[1:])
    os.environ["BLOOMS_LEARN_COMMAND"] = as_typed()  # for usage messages, since `blooms-learn` is not on the PATH
    hand_over(["-P", "-m", "blooms_learn.cli", *arguments])  # -P: no file in the current folder stands in for a module


def as_typed() -> str:
    if sys.platform == "win32":
        return subprocess.list2cmdline(["py", sys.argv[0]])
    return shlex.join(["python3", sys.argv[0]])


def run_tests(arguments: list[str]) -> NoReturn:
    data = HOME / "test-data"  # the notebooks must not touch the user's own progress
    shutil.rmtree(data, ignore_errors=True)
    os.environ["BLOOMS_LEARN_DATA"] = str(data)
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # or each of the tests' processes would compile Jupyter anew
        os.environ["PYTHONPYCACHEPREFIX"] = str(HOME / "bytecode")
    os.chdir(ROOT)
    hand_over([*PYTEST, *QUICK, *arguments[1:]] if arguments[:1] == ["quick"] else [*PYTEST, *NBVAL, *arguments])


def set_up(requirement: str) -> None:
    """Make the private environment hold `requirement`, unless it does."""
    if is_installed(requirement):
        return
    with only_set_up() as lock:
        if is_installed(requirement):
            return
        previous = read_receipt()
        RECEIPT.unlink(missing_ok=True)
        is_whole = previous[:1] == [describe_place()] and PYTHON.exists()
        if not is_whole:
            create_environment(lock)
        say("Installing Blooms Learn and Jupyter. This needs the internet, and takes a minute or two...")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-user"]
        link_to_the_clone()  # a set-up that was cut short may have left a link that keeps pip from starting
        status = subprocess.call([*pip, "--no-compile", "--editable", requirement], cwd=ROOT, stdin=lock)
        link_to_the_clone()
        if status != 0:
            if is_whole and status == 1:  # pip gave up in good order, and what worked before still does
                RECEIPT.write_text("\n".join(previous), "utf-8")
            sys.exit("The installation failed. Check your connection and disk space, then run the same command again.")
        RECEIPT.write_text("\n".join([describe_place(), describe_project(), requirement]), "utf-8")
        say("The set-up is done.")


def create_environment(lock: IO[bytes]) -> None:
    again = "The last set-up was cut short or is out of date. " if VENV.exists() else ""
    say(f"{again}Making a private Python environment in {HOME}...")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdin=lock) != 0:
        sys.exit("Python could not make an environment. On Debian or Ubuntu, run: sudo apt install python3-venv")


def link_to_the_clone() -> None:
    """pip's link is written as UTF-8, and Python 3.11 reads it in the locale's encoding. Dots suit both."""
    packages = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
    for folder in VENV.glob(packages):
        (folder / "blooms_learn.py").write_text(STAND_IN.format(str(ROOT / "blooms_learn/__init__.py")), "ascii")
        for link in folder.glob("*blooms_learn.pth"):
            link.write_text(os.path.relpath(ROOT, folder), "ascii")


def is_installed(requirement: str) -> bool:
    receipt = read_receipt()
    is_current = receipt[:2] == [describe_place(), describe_project()] and PYTHON.exists()
    return is_current and any(installed.startswith(requirement) for installed in receipt[2:])


def read_receipt() -> list[str]:
    try:
        return RECEIPT.read_text("utf-8").splitlines()
    except (OSError, UnicodeError):
        return []


def describe_place() -> str:
    """An environment works only where it was made, and with the Python that made it."""
    return ascii((str(ROOT), sys.base_prefix, sys.version_info[:2]))


def describe_project() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


@contextmanager
def only_set_up() -> Iterator[IO[bytes]]:
    """Hold a lock that ends with its process. Give it to a child as its input, and it lasts as long as the child."""
    HOME.mkdir(exist_ok=True)
    (HOME / ".gitignore").write_text("*\n", "utf-8")
    with (HOME / "lock").open("a+b") as lock:
        if not try_to_lock(lock):
            say("Another window is setting up Blooms Learn. Waiting for it...")
            while not try_to_lock(lock):
                time.sleep(0.5)
        yield lock


def try_to_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def hand_over(arguments: list[str]) -> NoReturn:
    """Become the private environment's Python, so that Ctrl+C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":  # where exec would give the prompt back at once
        child = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
    else:
        os.execv(PYTHON, command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
