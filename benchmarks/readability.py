"""The Flesch-Kincaid grade of each lesson's words, and of the verdicts' headlines.

A lesson's words are its Markdown, questions, explanations, comments and summary. The headlines are those that a right
turn and some wrong ones get in each of the lessons' puzzles. textstat counts syllables by the CMU dictionary, and
comes with `pip install ".[readability]"`.
"""

import json
import re
from random import Random

import textstat

from blooms_learn import Game
from blooms_learn.course import lesson_files
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.features.lessons.script import learnt_in, run_lesson, steps_of

WRONG_TURNS = 3  # in each puzzle


def lesson_words(path):
    lesson = run_lesson(path)
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            # A heading is no sentence, and would flatter the grade.
            yield re.sub(r"(?m)^#.*|\*|\]\(.*?\)", "", "".join(cell["source"]))
    for step in steps_of(lesson):
        yield from (step.question, step.then, *getattr(step, "comments", {}).values())
    yield from learnt_in(lesson)


def headlines(path):
    for step in steps_of(run_lesson(path)):
        if goal := step.aim:
            turns = Line(Game(step.position), goal).answer(), *Random(0).sample(step.position.turns(), WRONG_TURNS)
            yield from (judge(step.position, goal, turn).headline for turn in filter(None, turns))


def report(name, texts, aim):
    text = " ".join(" ".join(texts).split())
    words, length = textstat.lexicon_count(text), textstat.words_per_sentence(text)
    print(f"{name:20} {words:5} {length:10.1f} {textstat.flesch_kincaid_grade(text):5.1f} {aim:3}")


def main():
    print(f"{'':20} words a sentence grade aim")
    for number, path in enumerate(lesson_files(), start=1):
        report(path.stem, lesson_words(path), 5 if number <= 6 else 7)
    report("headlines", {headline for path in lesson_files() for headline in headlines(path)}, 5)


if __name__ == "__main__":
    main()
