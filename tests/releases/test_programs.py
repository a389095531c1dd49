"""Programs, command lines and notebooks that were written for release 1.0 still work."""

import pkgutil
import tomllib
from functools import partial
from pathlib import Path

import pytest
from ipywidgets import Widget

import blooms_learn
from tests.releases.observe import effect, interface, problems_on, puzzle_digest, recorded, run_cell, settled
from tests.support.user import viewed

ROOT = Path(__file__).parents[2]
INTERFACE, COMMANDS, NOTEBOOKS = map(recorded, ("interface", "commands", "notebooks"))


def check_parameters(name, old, new):
    by_place = [each for each in old if each[1] not in ("KEYWORD_ONLY", "VAR_KEYWORD")]
    assert [each[0] for each in new[: len(by_place)]] == [each[0] for each in by_place], name
    added = {key: rest for key, *rest in new}
    for key, kind, *default in old:
        assert key in added, f"{name} has lost {key}"
        new_kind, *new_default = added.pop(key)
        assert new_kind == kind or (kind, new_kind) == ("KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"), f"{name}: {key}"
        assert not default or new_default == default, f"{name}: {key}"
    for key, (kind, *default) in added.items():
        assert default or kind.startswith("VAR_"), f"{name}: the new {key} must be optional"


@pytest.mark.parametrize("name", INTERFACE)
def test_a_public_name_keeps_its_parameters_and_members(name):
    assert name in blooms_learn.__all__
    (old_signatures, old_features), (signatures, features) = INTERFACE[name], interface(name)
    assert set(old_features) <= features
    assert set(old_signatures) <= set(signatures)
    for function, old in old_signatures.items():
        check_parameters(function, old, signatures[function])


@pytest.mark.parametrize(
    "call",
    [
        "show_board()",
        "show_board(Position.start(4))",
        "show_puzzle(load_puzzles()[0])",
        "review_page(Game(Position.start(3), ['Yc3']))",
    ],
)
def test_a_call_that_no_notebook_makes_gives_a_widget(call):
    widget = settled(lambda: run_cell(f"from blooms_learn import *\n{call}", {}))
    assert isinstance(widget, Widget)
    assert problems_on(settled(lambda: viewed(widget))) == []


def run_notebook(name):
    names = {}
    for source, gives_a_widget in NOTEBOOKS[name]:
        shown = settled(lambda source=source: run_cell(source, names))
        assert isinstance(shown, Widget) == gives_a_widget, source
        assert not gives_a_widget or problems_on(settled(partial(viewed, shown))) == [], source
    return names


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs(name):
    """Between them, the notebooks show every page and every kind of lesson step."""
    run_notebook(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_all_that_a_notebooks_lesson_claims_still_holds(name):
    if "lesson" in (names := run_notebook(name)):
        names["lesson"].check()


def test_every_notebook_keeps_its_address():
    addresses = {name for name in NOTEBOOKS if name.endswith(".ipynb")}
    assert addresses <= {file.name for file in ROOT.glob("notebooks/*.ipynb")}


@pytest.mark.parametrize("script", recorded("scripts"))
def test_a_console_script_resolves(script):
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    assert callable(pkgutil.resolve_name(scripts[script]))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_line_means_the_same(command):
    for words, changes in {"": {}, **COMMANDS[command]["changes"]}.items():
        expected, found = COMMANDS[command]["usual"] | changes, effect(f"{command} {words}")
        assert {key: found[key] for key in expected if key in found} == expected, f"blooms-learn {command} {words}"


def test_every_puzzle_id_names_the_same_position_and_goal():
    today = {puzzle.id: puzzle_digest(puzzle) for puzzle in blooms_learn.load_puzzles()}
    assert [name for name, digest in recorded("puzzles").items() if today.get(name) != digest] == []
