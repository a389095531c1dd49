"""Every reader, given damaged copies of the samples, gives a result or a refusal.

For a longer run with other damage: `python -m tests.files.test_fuzz SEED COUNT`.
"""

import random
import re
import sys
from functools import partial

import pytest

from blooms_learn import BloomsError, Position, Turn
from blooms_learn.features.demonstration.file import read_demonstration
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.features.homework.assignment import homework_notebook, read_homework
from blooms_learn.features.homework.hand_in import read_hand_in
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import games_in_progress_file, read_played_game
from blooms_learn.pupils.progress import read_progress
from blooms_learn.puzzles.file import read_puzzle_file
from blooms_learn.records.games import read_record
from tests.support.cases import CASES, SAMPLES


def texts(pattern, folder=SAMPLES):
    return [path.read_text(encoding="utf-8") for path in sorted(folder.glob(pattern))]


def read_puzzles(file):
    """Without proofs, which would take most of the time."""
    found = read_puzzle_file(file)
    for part in (found, *found.entries):
        part.faults.refuse_if_any()


BOARD = Position.parse("TT./YR../...../..../...")
GAMES = texts("game-*") + texts("*.txt", CASES / "typed")
EXPORTS = texts("*-record.json", CASES / "records") + texts("playground.json", CASES / "typed")
HOMEWORK = read_homework(File("homework", texts("homework-1.toml")[0]))
READERS = {
    "puzzles": (read_puzzles, texts("puzzles-*")),
    "game text": (read_record, GAMES),
    "game JSON": (read_record, EXPORTS + texts("saved-game-*")),
    "saved game": (read_played_game, texts("saved-game-*")),
    "demonstration": (read_demonstration, texts("demonstration-*")),
    "anything": (read_anything, [*texts("demonstration-*"), *texts("game-*"), repr(BOARD), BOARD.diagram()]),
    "progress": (lambda file: games_in_progress_file(read_progress(file)[2]), texts("progress-*")),
    "homework": (read_homework, [*texts("homework-*"), homework_notebook(HOMEWORK)]),
    "tries": (partial(read_hand_in, homework=HOMEWORK), texts("tries-*")),
    "diagram": (lambda file: Position.parse(file.content), [BOARD.diagram(), BOARD.diagram(compact=True)]),
    "turn": (lambda file: Turn.parse(file.content, 2), ["Te3 Kc4", "teal at e3 and black c4", "1e3,2c4"]),
}
VALUES = [
    *["0", "-1", "2", "11", "1.5", "1e999", "nan", "NaN", "true", "null", "[]", "{}", "[[]]", "[1, 2]", '""', '" "'],
    *["9" * 18, "9" * 90, "9" * 400, "9" * 5000, "0x" + "f" * 5000, "[" * 600, "a . " * 600, "1979-05-27", "07:32:00"],
    *[
        '"\\ud800"',
        '"\\u0000"',
        '"a1"',
        '"z99"',
        '["a1", "a1"]',
        '"0001-01-01T00:00:00+23:00"',
        '"9999-12-31T23:59-23"',
    ],
]
PIECES = [*"\"'[]{}()#\\/=:,.;- \t\n\0\x0b\x85\u2028\u201c\u201d\u2026\u2013", '"""', "resign", "```", "[[slide]]"]
PIECES += [*"\u0130\u0131\u017f\u212a\xdf\xb2\u0663\uff11\u2460\ufb01\u0301\U0001f600"]
LOOKALIKES = str.maketrans("iIsSkK12", "\u0131\u0130\u017f\u017f\u212a\u212a\u0661\xb2")


def damaged(text, chance):
    words = list(re.finditer(r'"[^"\n]*"|\w+', text)) or [re.match("", text)]
    values = list(re.finditer(r'(?<=[=:] )(?:\[[^\]\n]*\]|"[^"\n]*"|\w+)|(?<=":)(?:"[^"]*"|\w+)', text)) or words
    word, value, line = chance.choice(words), chance.choice(values), chance.choice(list(re.finditer(".*\n?", text)))
    at = chance.randint(0, len(text))
    (start, end), new = chance.choice(
        [
            ((at, at + chance.randint(0, 3)), chance.choice(PIECES)),
            ((at, at + chance.choice([1, 5, len(text)])), ""),
            ((at, at), chance.choice(VALUES)),
            (word.span(), chance.choice(words)[0]),
            (word.span(), chance.choice([word[0].upper(), word[0].translate(LOOKALIKES)])),
            (value.span(), chance.choice(VALUES)),
            (value.span(), chance.choice(values)[0]),
            (line.span(), chance.choice(["", line[0] * 2])),
            ((line.start(), line.start()), chance.choice(text.splitlines(True) or [""])),
        ]
    )
    return text[:start] + new + text[end:]


def fuzz(reader, seed, count):
    """How many copies were read. Any failure but a refusal is raised, with the text that caused it."""
    (read, samples), chance, accepted = READERS[reader], random.Random(f"{reader} {seed}"), 0
    for _ in range(count):
        text = chance.choice(samples)
        for _ in range(chance.choice([1, 1, 2, 4])):
            text = damaged(text, chance)
        as_bytes = chance.random() < 0.03  # rarely, since guessing an encoding is slow
        content = text.encode(chance.choice(["utf-8", "utf-16", "cp1252"]), "replace") if as_bytes else text
        try:
            read(File("damaged", content))
            accepted += 1
        except BloomsError as refusal:
            str(refusal).encode()  # it must be fit to show
        except Exception as error:
            error.add_note(f"The {reader} reader was given {content!r}")
            raise
    return accepted


@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_file_is_read_or_refused(reader):
    assert 0 < fuzz(reader, seed=1, count=250) < 250


if __name__ == "__main__":
    for name in READERS:
        print(name, fuzz(name, seed=sys.argv[1], count=int(sys.argv[2])), flush=True)
