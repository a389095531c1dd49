"""What a user can see of the package. A release's data is recorded, and today's code is read, by the same functions."""

import argparse
import ast
import dataclasses
import hashlib
import inspect
import json
import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from ipywidgets import Widget

import blooms_learn
from blooms_learn import Bot, Capture, Game, Lesson, Live, Position, Puzzle, Save, Turn, Verdict, Win
from blooms_learn.cli import main
from tests.support.user import labelled, use, viewed

RELEASE = Path(__file__).parent / "1.0"

_PROTOCOLS = ("__eq__", "__hash__", "__lt__", "__le__", "__gt__", "__ge__", "__str__", "__repr__")
_COLOURS = {"yellow": "Y", "red": "R", "teal": "T", "black": "K"}
_STONE = re.compile(rf"^([a-s]\d+), ({'|'.join(_COLOURS)})(, marked)?", re.MULTILINE)


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text("utf-8"))


def parameters(function):
    """Name, kind, and the default's repr if there is one."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [repr(each.default)])]
        for each in inspect.signature(function).parameters.values()
    ]


def example_of(kind):
    """Some attributes exist only on an instance."""
    start, turn = Position.start(4), Turn.parse("Yd4")
    examples = [start, turn, Game(start), Bot(), Lesson("mine"), Puzzle("mine", start, Win()), Verdict(turn, True, "")]
    return next(each for each in [*examples, Capture("a1"), Save("a1"), Live("a1"), Win()] if type(each) is kind)


def interface(name):
    """The signatures of a public name and of its methods, and a set of its other features."""
    thing = getattr(blooms_learn, name)
    if not inspect.isclass(thing):
        return {name: parameters(thing)}, set()
    if issubclass(thing, BaseException):
        return {}, {f"base {base.__name__}" for base in thing.__mro__[1:-1]}
    example, signatures = example_of(thing), {name: parameters(thing)}
    features = {key for key in _PROTOCOLS if getattr(thing, key) not in (None, getattr(object, key))}
    for key in (key for key in dir(example) if not key.startswith("_")):
        if not inspect.isroutine(member := getattr(example, key)):
            features.add(f"attribute {key}")
            continue
        signatures[f"{name}.{key}"] = parameters(member)
        if isinstance(inspect.getattr_static(thing, key), staticmethod | classmethod):
            features.add(f"static {key}")
    if dataclasses.is_dataclass(thing):
        features |= {f"field {field.name}" for field in dataclasses.fields(thing) if not field.name.startswith("_")}
    return signatures, features


class _Parsed(BaseException):
    """Stops `main` before it runs the command."""


def parse(line):
    """The actions of every parser that `line` passes through, and the values that it gives them."""
    original, parsers, results = argparse.ArgumentParser.parse_known_args, [], []

    def intercept(parser, *arguments, **options):
        parsers.append(parser)
        values, unknown = original(parser, *arguments, **options)
        if parser is not parsers[0]:
            return values, unknown
        assert not unknown, f"blooms-learn {line}"
        results.append(values)
        raise _Parsed

    with patch.object(argparse.ArgumentParser, "parse_known_args", intercept), suppress(_Parsed):
        main(line.split())
    skipped = (argparse._HelpAction, argparse._SubParsersAction)
    return [action for parser in parsers for action in parser._actions if not isinstance(action, skipped)], results[0]


def effect(line):
    """The value of each flag, and of each other argument by its place, so that the code may rename its variables."""
    actions, values = parse(line)
    named = {flag: action for action in actions for flag in action.option_strings if flag.startswith("--")}
    named |= dict(enumerate((action for action in actions if not action.option_strings), start=1))
    return json.loads(json.dumps({key: getattr(values, action.dest) for key, action in named.items()}, default=str))


def puzzle_digest(puzzle):
    position, goal = puzzle.position, puzzle.goal
    facts = [position.size, sorted(position.stones.items()), position.to_move, position.score, position.target]
    facts += [type(goal).__name__, sorted(goal.marked), goal.turns, getattr(goal, "stones", None)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:8]


def settled(action):
    """The result of `action`, once the background work that it starts has ended."""
    before = set(threading.enumerate())
    result = action()
    while started := set(threading.enumerate()) - before:
        for thread in started:
            thread.join(60)
            assert not thread.is_alive()
    return result


def run_cell(source, names):
    """The value of the cell's last line, as a notebook would show it."""
    body = ast.parse(source).body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last), "<cell>", "eval"), names)


def visit(address):
    """The page at an address such as "play.ipynb?level=2", made by the code of the release's notebook."""
    notebook, _, query = address.partition("?")
    ((source, _),) = recorded("notebooks")[notebook]
    output = run_cell(source, {})
    assert isinstance(output, Widget)
    with patch.dict(os.environ, VOILA_REQUEST_URL=address):
        return settled(lambda: viewed(output, query))


def visible(part):
    if "blooms-hidden" not in part.classes:
        yield part
        for child in part.children:
            yield from visible(child)


def text_of(page):
    """A line for each string that is sent to the browser; of a menu, only the chosen option."""

    def strings(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict) and "options" in value:
            yield dict(value["options"]).get(value["value"], "")
        elif isinstance(value, dict | list | tuple):
            for part in value.values() if isinstance(value, dict) else value:
                yield from strings(part)

    return "\n".join(strings([part.state() for part in visible(page)]))


def stones_on(page):
    """Such as "Ka1 Yb2*", with a star if marked, from what the boards tell a screen reader."""
    found = _STONE.findall(text_of(page))
    return " ".join(sorted(f"{_COLOURS[colour]}{space}{'*' if marked else ''}" for space, colour, marked in found))


def problems_on(page):
    return [widget.problem for widget in visible(page) if getattr(widget, "problem", "")]


def give_name(page, name):
    """Type a name on the homework page and own up to its tries. Nothing else here knows how a control works."""
    (form,) = [widget for widget in visible(page) if hasattr(widget, "controls") and "Your name" in labelled(widget)]
    use(form, "Your name", name)
    if f"I am {name}" in labelled(form):
        use(form, f"I am {name}")
