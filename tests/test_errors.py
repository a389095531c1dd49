import pickle

import pytest

from blooms_learn import BloomsError, load_game, load_puzzles
from blooms_learn.errors import Faults, at_place


def refusal_of(action):
    with pytest.raises(BloomsError) as caught:
        action()
    return caught.value


def test_each_fault_keeps_its_places_and_text_through_gathering_and_another_process():
    faults = Faults()
    for place, text in [("slide 1", "note: a colon"), ("", "two\nlines")]:
        with faults.caught(place):
            raise BloomsError(text)
    refusal = pickle.loads(pickle.dumps(refusal_of(at_place("a: b")(faults.refuse_if_any))))
    assert [(fault.places, fault.text) for fault in refusal.faults] == [
        (("a: b", "slide 1"), "note: a colon"),
        (("a: b",), "two\nlines"),
    ]
    assert str(refusal) == "a: b: slide 1: note: a colon\na: b: two\na: b: lines"


@pytest.mark.parametrize("load", [load_game, load_puzzles])
@pytest.mark.parametrize("name", ["mine.toml", "notes", "week 1."])
@pytest.mark.parametrize("content", [None, "", "[[puzzle]]"])
def test_a_page_spells_a_files_name_as_it_is(load, name, content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        (tmp_path / name).write_text(content)
    assert all(line.startswith(f"{name}: ") for line in refusal_of(lambda: load(name)).for_a_page().split("\n"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("the limit is 1.5 MB: choose another", "The limit is 1.5 MB: choose another."),
        ("c3 is taken", "c3 is taken."),
        ("it failed here\nreturn turn", "It failed here.\nreturn turn"),
    ],
)
def test_a_page_makes_a_sentence_of_a_fault_with_no_place(text, shown):
    assert BloomsError(text).for_a_page() == shown
