"""Demonstration files, as they are written and as people type them."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, Capture, Position, Turn
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.file import demonstration_text, read_demonstration
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.features.demonstration.words import turn_list
from blooms_learn.files.disk import File
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import empty_mask
from tests.features.demonstration.teacher import NET
from tests.support.cases import ROOT, SAMPLES

SAMPLE = (SAMPLES / "demonstration-1.toml").read_text(encoding="utf-8")


def read(text):
    return read_demonstration(File("monday.toml", text if isinstance(text, bytes) else text.encode()))


def test_the_sample_of_format_1_is_read():
    demonstration = read(SAMPLE)
    net, empty = demonstration.slides
    assert (demonstration.title, net.title, net.overlays) == ("Monday", "A net", {"liberties", "danger"})
    assert (net.position, net.step.goal) == (Position.parse(NET, 2, (3, 1), 12), Capture("d4", 2))
    assert [(step.number, str(step.turn)) for step in net.steps[1:]] == [(1, "Te3 Kc4"), (2, "Yc3"), (1, "Te3")]
    assert net.steps[3].drawing.marks == {"e3": "triangle", "c3": "square", "c4": "square", "g1": "cross"}
    assert (net.step.drawing.labels, net.steps[2].drawing.arrows) == ({"d4": "A"}, (("d4", "c3"),))
    assert (empty.beside, empty.position, demonstration.puzzles[0].id) == (True, Position.start(4), "two-eyes")
    assert read(demonstration_text(demonstration)) == demonstration


def test_the_manuals_example_is_read_even_with_the_fence_round_it():
    manual = (ROOT / "docs" / "reference" / "formats.md").read_text(encoding="utf-8").partition("## Demonstrations")[2]
    (slide,) = read_anything(File("the manual", re.search(r"```toml.*?```", manual, re.DOTALL)[0])).slides
    assert [step.position.score for step in slide.steps] == [(0, 0), (0, 0), (1, 0), (0, 7)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_saved_by_windows_is_read(encoding):
    assert read(SAMPLE.replace("\n", "\r\n").encode(encoding)) == read(SAMPLE)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (" = ", "\t=\N{NO-BREAK SPACE}"),
        ("\n", "\n\n"),
        ('["d4"]', '"D4"'),
        ('["c3", "c4"]', '"C3, c4"'),
        ('["d4-c3"]', '"D4 -> C3"'),
        ('["d4 A"]', '"D4: A"'),
        ('["liberties", "danger"]', '"Liberties, danger"'),
        ("K", "B"),
        ('"Te3 Kc4"', '"black c4, teal e3"'),
        ("[[slide.step]]", "[[Step]]"),
        ("[[slide]]", "[SLIDE]"),
        ("to_move", "To-Move"),
        ('"A net"', "\u201cA net\u201d"),
        ("number = 1", 'number = "1"'),
        ("beside = true", "Beside = True"),
        ("beside = true", 'beside = "yes"'),
        ("format = 1\n", ""),
    ],
)
def test_a_typed_file_reads_like_a_clean_one(clean, typed):
    assert clean in SAMPLE
    assert read(SAMPLE.replace(clean, typed)) == read(SAMPLE)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("format = 1", "format = 4", "this file has format 4, newer"),
        ("side = 4", 'side = 4\npuzzle_id = "lost"', "slide 2: no puzzle in this file has the id 'lost'"),
        ('comment = "One', 'coment = "One', "slide 1: step 3: unknown key 'coment'; did you mean 'comment'"),
        ("  . R . . .", "  . R . .", "slide 1: row b has 4 spaces"),
        ('"Yc3"', '"Yc4"', "slide 1: step 2: c4 is taken"),
        ("number = 1", "number = 4", "slide 1: step 3: 'number' must be a whole number from 1 to 3"),
        ('turn = "Te3"', 'turn = "Kc4 Te3"', "slide 1: step 3: Te3 Kc4 is already a variation"),
        ('cross = ["g1"]', 'cross = ["g9"]', "slide 1: step 3: cross: g9 is not a space"),
        ('cross = ["g1"]', 'cross = ["e3"]', "slide 1: step 3: cross: e3 has a mark or a label already"),
        ('"d4 A"', '"d4 Apple"', "slide 1: labels: a label is one to 3"),
        ('"d4-c3"', '"d4"', "slide 1: step 2: arrows: 'd4' should be two spaces"),
        ('marked = ["d4"]', 'marked = ["a1"]', "slide 1: a1 is marked, but there is no stone"),
        ('goal = "capture"\nmarked = ["d4"]', 'marked = ["d4"]', "slide 1: 'goal' is missing"),
        ('"danger"', '"dangers"', "slide 1: there is no 'dangers' to show; did you mean 'danger'"),
        ('title = "A net"', "beside = true", "slide 1: 'beside' needs a slide before"),
        ("side = 4", "", "slide 2: 'board' is missing"),
        ("[3, 1]", "[13, 12]", "slide 1: no turn can be played from this board"),
        ('[[slide]]\ntitle = "A net"', "", "a line that says [[slide]] is missing"),
        ("[[puzzle]]", SAMPLE[SAMPLE.index("[[puzzle]]") :] + "[[puzzle]]", "puzzle number 2: duplicate id"),
        ("Can A get away?", "x" * 2001, "slide 1: the comment has 2,001 characters"),
        ("[[slide]]\nbeside", "[[slide]]\n" * 500 + "beside", "a demonstration holds at most 500 slides"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file_and_place(clean, typed, message):
    with pytest.raises(BloomsError) as refusal:
        read(SAMPLE.replace(clean, typed))
    assert f"monday.toml: {message}" in str(refusal.value)


def test_all_faults_are_reported_at_once_without_their_echoes():
    with pytest.raises(BloomsError) as refusal:
        read(SAMPLE.replace("Te3 Kc4", "Td4").replace('"g1"', '"z1"').replace("side = 4", "side = 11"))
    places = [line.split(": ")[1:3] for line in str(refusal.value).split("\n")]
    assert [places[0], places[1], places[2][0], len(places)] == [
        ["slide 1", "step 1"],
        ["slide 1", "step 3"],
        "slide 2",
        3,
    ]


def test_a_saved_file_is_refused_wherever_it_is_cut_off():
    text = demonstration_text(read(SAMPLE))
    for length in range(30, len(text) - 1):
        with pytest.raises(BloomsError, match="cut off"):
            read_anything(File("monday.toml", text[:length]))


def test_a_game_of_300_turns_with_a_variation_at_each_is_saved_and_listed():
    chance, slide = random.Random(1), Slide.of(Position.start(10, target=999))
    for _ in range(300):
        position = slide.position
        spaces = chance.sample(grid(10).names(empty_mask(position)), 2)
        first, second = (Turn.parse(chance.choice("12") + space, position.to_move) for space in spaces)
        slide = slide.played(first).back().played(second)
    assert (slide.step.number, len(turn_list(slide))) == (300, 601)
    demonstration = Demonstration(slides=(slide, slide.promoted()))
    assert read(demonstration_text(demonstration)) == demonstration


_WORDS = st.text(max_size=30) | st.sampled_from(['"""\n[[slide]]\n', "# The end", "\\", "\u201cx\u201d", " \r\n\xa0"])


@given(_WORDS, _WORDS, st.text(st.characters(categories="LNPS"), min_size=1, max_size=3))
def test_any_words_come_back_as_they_were_written(title, comment, label):
    slide = Slide.of(Position.start(), title, comment=comment, drawing=Sketch().with_label("a1", label))
    demonstration = replace(Demonstration(title), slides=(slide,))
    assert read(demonstration_text(demonstration)) == demonstration


_VALUES = [
    "0",
    "-1",
    "99999",
    "1.5",
    "true",
    '""',
    '"d4"',
    "[]",
    "[[]]",
    "[1, 2, 3]",
    "{}",
    "[{}]",
    "1979-05-27",
    "nan",
]


@given(st.lists(st.tuples(st.integers(0, SAMPLE.count("\n")), st.sampled_from(_VALUES) | st.none()), max_size=4))
def test_a_mangled_file_is_refused_or_is_read_as_something_that_can_be_shown_and_saved(edits):
    lines = SAMPLE.split("\n")
    for place, value in edits:
        lines[place] = f"{lines[place].partition('=')[0]}= {value}" if value and "=" in lines[place] else ""
    try:
        demonstration = read("\n".join(lines))
    except BloomsError as refusal:
        assert str(refusal).startswith("monday.toml")
    else:
        assert all(slide.showing(at).scene() for slide in demonstration.slides for at in range(len(slide.steps)))
        assert read(demonstration_text(demonstration)) == demonstration


@given(
    st.lists(
        st.sampled_from([*SAMPLE.split("\n"), NET, "Position.parse(", ")", "\n"]) | st.text(max_size=5), max_size=12
    )
)
def test_any_pasted_text_gives_a_slide_a_demonstration_or_a_refusal(pieces):
    with suppress(BloomsError):
        assert isinstance(read_anything(File("the text", "\n".join(pieces))), Slide | Demonstration)
