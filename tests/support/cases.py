"""Samples, known answers, and the referee, which is kept beside the checkout so that it stays a second opinion."""

import importlib.util
import json
import sys
from functools import cache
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
