"""The package as a whole. import-linter holds its layers; see pyproject.toml."""

import ast
import inspect
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import blooms_learn

PACKAGE = Path(blooms_learn.__file__).parent


def loaded_by(script):
    """The packages outside the standard library that a script loads."""
    code = f"import sys; before = set(sys.modules); {script}; print(*set(sys.modules) - before)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names


def test_the_rules_need_only_the_standard_library():
    assert loaded_by("from blooms_learn import Game, Position, Turn") == {"blooms_learn", "lazy_loader"}


def test_the_engine_loads_neither_jupyter_nor_matplotlib():
    script = (
        "from blooms_learn import Bot, Position, load_game, load_puzzles, solve;"
        "load_puzzles()[0].solutions(); Bot(level=1).choose(Position.start(4))"
    )
    assert loaded_by(script) & {"matplotlib", "ipywidgets", "ipycanvas", "IPython", "nbformat", "numpy"} == {"numpy"}


def test_no_module_has_an_underscore_and_no_two_classes_share_a_name():
    files = list(PACKAGE.rglob("*.py"))
    nodes = [node for file in files for node in ast.parse(file.read_text(encoding="utf-8")).body]
    classes = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert [name for name, count in classes.items() if count > 1] == []
    assert [file for file in files if re.match("_[a-z]", file.name)] == []


@pytest.mark.parametrize("name", blooms_learn.__all__)
def test_a_public_name_and_its_methods_have_docstrings(name):
    thing = getattr(blooms_learn, name)
    members = [getattr(thing, key, None) for key in dir(thing) if key[0] != "_"] if inspect.isclass(thing) else []
    documented = [thing, *(member for member in members if inspect.isfunction(member) or isinstance(member, property))]
    assert [member for member in documented if not member.__doc__] == []


def test_pages_open_without_the_libraries_that_take_seconds_to_import():
    pages = ("front", "trainer", "play", "review", "atlas", "homework", "demonstration", "analysis")
    script = "; ".join(["import blooms_learn", *(f"blooms_learn.{page}_page()" for page in pages)])
    assert not loaded_by(script) & {"matplotlib", "nbformat"}
