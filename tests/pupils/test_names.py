# ruff: noqa: RUF001 - letters that look like others are the subject here
import hashlib
import json
from random import Random

import pytest

from blooms_learn import BloomsError
from blooms_learn.files.disk import file_stem, write_whole
from blooms_learn.files.notebooks import as_markdown
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.records.replay import player_names

PINK_HEART = "\U0001fa77"  # newer than Python 3.11
ALIKE = [
    ("İpek", "ipek"),
    ("Işıl", "IŞIL"),
    ("Νίκος", "ΝΙΚΟΣ"),
    ("O'Hara", "O’Hara"),
    ("O'Hara", "Oʼhara"),
    ("Zoë", "Zoe"),
    ("Łukasz", "Lukasz"),
    ("Søren", "Soren"),
    ("Алёна", "Алена"),
    ("Anne-Marie", "Anne Marie"),
    ("Ｓａｍ", "Sam"),
    ("Pupil 07", "Pupil7"),
    ("Sam", f"Sam {PINK_HEART}"),
    ("Sam", "Sam\u3164"),
    ("Sam", "Sa\u200dm"),
]
INVISIBLE = ["\u3164", "\u2800", "\u115f\u1160", "\uffa0 \u200d", "\ufe0f", "\u034f", "\u0301", "\u17b4"]


def store_by_hand(folder, name):
    """Under the key that every release has used."""
    key, event = hashlib.sha256(name.casefold().encode()).hexdigest()[:16], {"id": "1", "time": "2026-01-01"}
    table = {"format": 2, "pupil": name, "events": [event | {"lesson": key}]}
    write_whole(folder / f"progress/{key}.json", json.dumps(table))
    write_whole(folder / "progress/last-pupil.txt", name)
    return key


def test_pupils_are_listed_as_in_a_dictionary_with_numbers_by_size(data_folder):
    names = ["adam", "Åsa", "Émile", "Eva", "Łukasz", "Olga", "Øystein", "Pupil 2", "Pupil 10", "Sam", "Sam (2)"]
    names += ["Sam (10)", "Zoe", "Άννα", "Βασίλης", "Борис", "Вера", "Галина", "Ёжик", "Жанна"]
    register = Register(data_folder)
    for name in Random(0).sample(names, len(names)):
        register.choose(Pupil(name))
    assert [pupil.name for pupil in register.everyone()] == ["Guest", *names]


@pytest.mark.parametrize(("known", "typed"), [*ALIKE, *(pair[::-1] for pair in ALIKE)])
def test_a_new_name_that_is_probably_a_known_one_is_noticed(known, typed, data_folder):
    for name in (known, "Somebody else"):
        Register(data_folder).choose(Pupil(name))
    assert (Register(data_folder).alike(Pupil(typed)), Register(data_folder).alike(Pupil(known))) == (
        [Pupil(known)],
        [],
    )


@pytest.mark.parametrize(
    "names", [("Pupil 1", "Pupil 2"), ("Sam", "Pam"), ("कविता", "कवित"), ("花子", "太郎"), ("🌸", "🌻")]
)
def test_different_names_are_not_alike(names):
    assert Pupil(names[0]).likeness != Pupil(names[1]).likeness


@pytest.mark.parametrize("names", [*ALIKE, INVISIBLE[:2]])
def test_names_that_were_stored_apart_each_keep_their_own_work(names, data_folder):
    keys = {name: store_by_hand(data_folder, name) for name in names}
    register, found = Register(data_folder), {}
    assert register.store.pupil.name == names[1]
    for pupil in set(register.everyone()) - {GUEST}:
        register.choose(pupil)
        (found[Register(data_folder).store.pupil.name],) = register.store.load().lessons
    assert found == keys


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_name_with_nothing_to_see_is_no_name(name):
    with pytest.raises(BloomsError, match="a name needs"):
        Pupil(name)
    assert (player_names(name, ""), file_stem(name, "pupil"), str(Pupil.stored(name))) == (None, "pupil", "(no name)")


@pytest.mark.parametrize("name", [PINK_HEART, f"Sam {PINK_HEART}", "\U00031350", "👩\u200d🔬"])
def test_a_recent_character_is_kept(name):
    assert (Pupil(name).name, player_names(name, "")[0], as_markdown(name)) == (name, name, name)


@pytest.mark.parametrize(
    ("name", "stem"),
    [("कविता", "कविता"), ("น้ำ ใจ", "น้ำ-ใจ"), ("İpek", "ipek"), ("Zoe\u0308 ❤\ufe0f", "zoë"), ("花" * 50, "花" * 36)],
)
def test_a_name_keeps_its_spelling_in_a_files_name(name, stem):
    assert file_stem(name, "pupil") == stem
