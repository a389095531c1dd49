"""Samples, known answers, and the referee, which is kept beside the checkout so that it stays a second opinion."""

import compileall
import importlib.util
import json
import subprocess
import sys
import tarfile
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES, CASES = ROOT / "tests" / "samples", ROOT / "tests" / "cases"
REFEREE = ROOT.parent / "shared" / "referee" / "referee.py"


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def referee():
    if not REFEREE.exists():
        pytest.skip("the referee is not beside this checkout, in ../shared/referee")
    spec = importlib.util.spec_from_file_location("referee", REFEREE)
    module = sys.modules["referee"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def unpack_release(folder, commit="44da5eb"):
    """A release, out of the repository's history and compiled, for a benchmark to compare with."""
    archive = subprocess.check_output(["git", "archive", commit, "blooms_learn", "notebooks", "puzzles"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
