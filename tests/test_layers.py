"""Imports point up the list of layers, and the public names are deliberate."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import blooms_learn

PACKAGE = Path(blooms_learn.__file__).parent
LAYERS = [
    *("words", "errors", "rules", "host", "course", "files", "records", "engine", "puzzles", "pupils"),
    *("drawing", "ui", "features", "hosting", "cli"),
]
FIRST_LAYER_TO_USE = {"matplotlib": "drawing", "ipycanvas": "drawing", "ipywidgets": "ui", "anywidget": "ui"}


def imports_of(layer):
    for file in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import, which this test cannot follow"
                yield from ((file.name, [*node.module.split("."), alias.name]) for alias in node.names)


def test_every_part_of_the_package_is_in_a_layer():
    parts = {file.relative_to(PACKAGE).parts[0].removesuffix(".py") for file in PACKAGE.rglob("*.py")}
    assert parts - {"__init__", "__main__"} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_later_one(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for file, (top, *rest) in imports_of(layer):
        needs = rest[0] if top == "blooms_learn" and rest else FIRST_LAYER_TO_USE.get(top, layer)
        assert needs in allowed, f"{layer}/{file} imports {'.'.join([top, *rest])}"


def test_the_rules_need_only_the_standard_library():
    assert {name[0] for _, name in imports_of("rules")} - sys.stdlib_module_names == {"blooms_learn"}


def test_the_engine_loads_neither_jupyter_nor_matplotlib():
    script = (
        "import sys; from blooms_learn import Bot, Position, load_game, load_puzzles, solve;"
        "load_puzzles()[0].solutions(); Bot(level=1).choose(Position.start(4));"
        "print(*{'matplotlib', 'ipywidgets', 'ipycanvas', 'IPython', 'nbformat'} & set(sys.modules), end='')"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == ""


@pytest.mark.parametrize("name", blooms_learn.__all__)
def test_a_public_name_and_its_methods_have_docstrings(name):
    thing = getattr(blooms_learn, name)
    members = [getattr(thing, key) for key in vars(thing) if key[0] != "_"] if inspect.isclass(thing) else []
    documented = [thing, *(member for member in members if inspect.isfunction(member) or isinstance(member, property))]
    assert [member for member in documented if not member.__doc__] == []
