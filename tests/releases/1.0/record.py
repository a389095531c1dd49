"""Write this folder's data. It uses release 1.0's internals, so it runs only with that release on PYTHONPATH."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

from ipywidgets import Widget

import blooms_learn
from blooms_learn import Bot, Game, Position, load_puzzles

HERE = Path(__file__).resolve().parent
SOURCE = Path(blooms_learn.__file__).parents[1]
observe = SimpleNamespace(**run_path(str(HERE.parent / "observe.py")))

COMMANDS = ["", "serve", "lab", "check a.toml", "mine", "review game.txt", "homework set -o a.toml"]
COMMANDS += ["homework mark a.toml tries", "print board -o a.pdf", "print worksheet -o a.pdf"]
MORE_ARGUMENTS = ("lab", "check", "homework", "print worksheet")
DEMONSTRATION = """
format = 1
title = "Demonstration 1"
[[slide]]
title = "First slide"
to_move = 2
board = "..../TYY../.Y.R../..RYK../.K..../.R.../..KT"
comment = "Comment on the start."
triangle = "d4"
labels = ["e3 A"]
[[slide.step]]
turn = "Tc4 Ke3"
comment = "Comment on the first turn."
circle = "a1"
[[slide.step]]
turn = "Ya1"
comment = "Comment on the second turn."
[[slide]]
title = "Second slide"
to_move = 1
score = [3, 4]
target = 9
board = "TT./YR../...../..../..."
comment = "Comment on the second slide."
"""


def write(name, table):
    """An entry a line, so that a search finds a whole one."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in table.items())
    (HERE / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def record_interface():
    found = {name: observe.interface(name) for name in blooms_learn.__all__}
    found["Position"][0].pop("Position")  # its constructor takes a private argument
    write("interface", {name: [signatures, sorted(features)] for name, (signatures, features) in found.items()})


def variations(command):
    """Every spelling of every flag, with every choice."""
    if command.startswith(MORE_ARGUMENTS):
        yield "other"
    for action in observe.parse(command)[0]:
        values = list(map(str, action.choices or [{float: 2.5, None: "text"}.get(action.type, 7)]))
        values += [" ".join(values[:2])] if action.nargs == "+" else []
        values += [values[-1].upper()] if action.type is str.lower else []
        for flag in action.option_strings:
            yield from [flag] if isinstance(action, argparse._StoreTrueAction) else (f"{flag} {v}" for v in values)


def record_commands():
    table = {}
    for command in COMMANDS:
        usual = observe.effect(command)
        effects = {words: observe.effect(f"{command} {words}") for words in variations(command)}
        changes = {words: {k: v for k, v in found.items() if v != usual[k]} for words, found in effects.items()}
        table[command] = {"usual": usual, "changes": changes}
    write("commands", table)
    write("scripts", tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))["project"]["scripts"])


def record_ids():
    from blooms_learn.learning._topics import TOPICS

    write("puzzles", {puzzle.id: observe.puzzle_digest(puzzle) for puzzle in load_puzzles()})
    write("topics", {topic.id: topic.name for topic in TOPICS.values()})


def record_data_folder():
    """Returns the notebooks that a teacher gets from the homework and from the demonstration."""
    from blooms_learn.classroom._demonstration._as_lesson import demonstration_lesson_text
    from blooms_learn.classroom._demonstration._reader import read_demonstration
    from blooms_learn.classroom._demonstration._shelf import Shelf
    from blooms_learn.classroom._homework._assignment import set_homework
    from blooms_learn.classroom._homework._desk import keep_tries, remember_homework
    from blooms_learn.classroom._homework._hand_in import HandIn
    from blooms_learn.classroom._homework._notebook import homework_notebook
    from blooms_learn.classroom._notebooks import puzzle_lesson_text
    from blooms_learn.learning._match import Match
    from blooms_learn.learning._progress import LessonFinished, Try
    from blooms_learn.learning._pupils import Pupils
    from blooms_learn.learning._saved_games import save_match

    library, pupils = load_puzzles(), Pupils()
    times = (datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(minutes=number) for number in range(99))
    for pupil, lessons, results in [
        ("Pupil 1", ["01-rules"], [("solved", 0), ("failed", 0)]),
        ("Pupil 2", ["01-rules", "02-capture"], [("solved", 1), ("solved", 2), ("failed", 0), ("helped", 0)]),
    ]:
        pupils.choose(pupil)
        pupils.store.add(LessonFinished(lesson, time=next(times)) for lesson in lessons)
        for view, (puzzle, (result, streak)) in enumerate(zip(library, results, strict=False)):
            pupils.store.add([Try(puzzle.id, result, puzzle.themes, puzzle.difficulty, view, streak, time=next(times))])

    game = Game(Position.start(4, 12))
    for _ in range(8):
        game = game.play(Bot(2, seed=1).choose(game.position))
    save_match(Match(game, level=2, player=1, teaching=True, seed=1))

    demonstration = read_demonstration(DEMONSTRATION, "demonstration")
    Shelf().save(demonstration)

    homework = set_homework("Homework 1", [puzzle for puzzle in library if puzzle.goal.turns == 1][:3], True)
    remember_homework(homework)
    hand_in = HandIn("Pupil 1")
    for number, correct in [(1, False), (1, True), (2, False)]:
        puzzle = homework.puzzle_for("Pupil 1", number)
        turn = next(turn for turn in puzzle.position.turns() if (turn in puzzle.solutions()) == correct)
        hand_in = hand_in.with_try(number, (turn,))
    keep_tries(homework, hand_in)

    goals = {type(puzzle.goal): puzzle for puzzle in reversed(library)}
    return {
        "generated homework": homework_notebook(homework),
        "generated lesson of puzzles": puzzle_lesson_text(list(goals.values()), "Lesson 1"),
        "generated lesson of a demonstration": demonstration_lesson_text(demonstration),
    }


def record_notebooks(generated):
    texts = {file.name: file.read_text("utf-8") for file in sorted(SOURCE.glob("notebooks/*.ipynb"))} | generated
    table = {}
    for name, text in texts.items():
        sources = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        names = {}
        table[name] = [[source, isinstance(observe.run_cell(source, names), Widget)] for source in sources]
    write("notebooks", table)


def record_boards(scratch):
    from blooms_learn.learning._atlas_index import shapes

    def stones(address, stored=False, pupil=None):
        folder = os.environ["BLOOMS_LEARN_DATA"] = tempfile.mkdtemp(dir=scratch)
        if stored:
            shutil.copytree(HERE / "data", folder, dirs_exist_ok=True)
        page = observe.visit(address)
        if pupil:
            observe.give_name(page, pupil)
        assert observe.stones_on(page) and not observe.problems_on(page), address
        return observe.stones_on(page)

    puzzle = load_puzzles()[0].id
    last_of_each_size = {name.split("-")[0]: name for name in shapes()}
    slides = ["sacrifice", "sacrifice&slide=2", "sacrifice&slide=1&step=5", "sacrifice&slide=4&step=3-1", "three-eyes"]
    addresses = [
        f"puzzles.ipynb?puzzle={puzzle.upper()}",
        *(f"puzzles.ipynb?puzzle={puzzle}&view={view}" for view in range(12)),
        *(f"atlas.ipynb?shape={name}" for name in ["5-3", *last_of_each_size.values()]),
        *(f"demonstration.ipynb?open={query}" for query in slides),
    ]
    write("boards", {address: stones(address) for address in addresses})
    (file,) = HERE.glob("data/demonstrations/*.toml")
    places = ["slide=1&step=0", "slide=1&step=1", "slide=1&step=2", "slide=2&step=0"]
    addresses = ["play.ipynb", "demonstration.ipynb", *(f"demonstration.ipynb?open={file.stem}&{p}" for p in places)]
    homework = {"homework.ipynb": stones("homework.ipynb", True, "Pupil 1")}
    write("stored-boards", {address: stones(address, True) for address in addresses} | homework)


if __name__ == "__main__":
    if not (SOURCE / "blooms_learn/_commands").is_dir():
        sys.exit("This records release 1.0: put a checkout of it on PYTHONPATH.")
    shutil.rmtree(HERE / "data", ignore_errors=True)
    os.environ["BLOOMS_LEARN_DATA"] = str(HERE / "data")
    notebooks = record_data_folder()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BLOOMS_LEARN_DATA"] = scratch
        record_interface()
        record_commands()
        record_ids()
        observe.settled(lambda: record_notebooks(notebooks))
        record_boards(scratch)
