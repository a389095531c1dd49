"""Known answers and the referee, which live beside the checkout and not in it."""

import importlib.util
import json
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES, SHARED = ROOT / "tests" / "samples", ROOT.parent / "shared"


def shared_path(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"../shared/{relative} is not beside this checkout")
    return path


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def referee():
    spec = importlib.util.spec_from_file_location("referee", shared_path("referee/referee.py"))
    module = sys.modules["referee"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
