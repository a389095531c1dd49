"""The cases with known answers, as positions and goals."""

from pathlib import Path

from blooms_learn import Capture, Position, Save, Win
from tests.shared_cases import json_lines


def cases(name):
    return json_lines(Path(__file__).with_name("cases") / f"{name}.jsonl")


def position_of(case):
    return Position.parse(case["board"], case["to_move"], case["score"], case["target"])


def goal_of(case):
    if case["goal"] == "win":
        return Win(case["turns"])
    if case["goal"] == "save":
        return Save(case["marked"], case["turns"])
    return Capture(case.get("marked", ()), case["turns"], case.get("stones"))
