"""Nothing that a teacher has prepared is lost."""

import pytest

from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.shelf import READY
from tests.features.demonstration.teacher import Refused, Teacher
from tests.support.user import labelled


def saved_files(data_folder):
    return sorted((data_folder / "demonstrations").glob("*.toml"))


def test_a_reload_comes_back_to_the_same_step_and_a_new_visit_to_the_start():
    teacher = Teacher().play("Ye5", "Ta1").press("Set up", "New slide", "Show").play("Ra1", "Kb1").step("back")
    assert teacher.reloaded().page.place.text == "Slide 2 of 2, turn 1: Ra1"
    assert (Teacher().demonstration, Teacher().page.place.text) == (teacher.demonstration, "Slide 1 of 2")


@pytest.mark.parametrize("query", [{"slide": "99"}, {"slide": "x"}, {"step": "99"}, {"step": "-1"}, {"slide": "0"}])
def test_an_address_that_is_out_of_date_opens_the_start(query):
    assert Teacher(open="Sacrifice", **query).page.place.text == "Slide 1 of 5"


def test_an_address_cannot_name_a_file_elsewhere():
    teacher = Teacher(open="../progress")
    assert "no demonstration called" in teacher.page.note.problem
    assert teacher.demonstration == Demonstration()


def test_only_a_change_makes_a_copy_of_a_ready_demonstration(data_folder):
    shipped = READY["sacrifice"].read_bytes()
    teacher = Teacher(open="sacrifice").step("next", "next")
    assert not saved_files(data_folder)
    teacher.play("Ti1")
    assert (len(saved_files(data_folder)), READY["sacrifice"].read_bytes()) == (1, shipped)


def test_opening_another_keeps_the_first_in_the_list():
    teacher = Teacher().play("Ye5").press("Save").fill("Title", "Monday")
    monday = teacher.demonstration
    teacher.press("Open", "New demonstration", "Open").fill("Demonstration", "three-eyes").press("Open it", "Open")
    name, words = next(iter(labelled(teacher.page.form)["Demonstration"].options.items()))
    assert words.startswith("Monday (")
    assert teacher.fill("Demonstration", name).press("Open it").demonstration == monday


def test_a_copy_is_changed_apart_and_can_be_removed(data_folder):
    teacher = Teacher().play("Ye5")
    original = teacher.page.desk.shelf.name
    teacher.press("Save", "Make a copy", "Show").play("Ta1")
    assert len(Teacher(open=original).demonstration.slide.steps) == 2
    teacher.press("Open").fill("Demonstration", original).press("Remove it")
    assert [file.stem for file in saved_files(data_folder)] == [teacher.page.desk.shelf.name]


def test_two_tabs_keep_both_versions():
    first = Teacher().play("Ye5")
    second = first.reloaded()
    first.play("Ta1")
    second.play("Kb2")
    assert "separate copy" in second.page.warning.text
    first.play("Yc3")
    assert (first.reloaded().demonstration, second.reloaded().demonstration) == (
        first.demonstration,
        second.demonstration,
    )
    assert first.demonstration != second.demonstration


@pytest.mark.parametrize(
    "damage", [lambda data: data[: data.rindex(b"[[")], lambda data: b"", lambda data: b"\0\xff" * 9]
)
def test_a_damaged_file_is_set_aside_and_mended_from_its_spare(damage, data_folder):
    teacher = Teacher().play("Ye5", "Ta1")
    (file,) = saved_files(data_folder)
    file.write_bytes(damaged := damage(file.read_bytes()))
    reloaded = teacher.reloaded()
    assert reloaded.demonstration == teacher.demonstration
    assert "damaged" in reloaded.page.warning.text
    assert file.with_suffix(".toml.damaged-1").read_bytes() == damaged


def test_a_file_from_a_later_release_is_left_as_it_is(data_folder):
    Teacher().play("Ye5")
    (file,) = saved_files(data_folder)
    newer = file.read_text().replace("format = 1", "format = 2")
    for copy in (file, file.with_suffix(".spare")):
        copy.write_text(newer)
    teacher = Teacher()
    assert "update Blooms Learn" in teacher.page.note.problem
    teacher.play("Ra1")
    assert file.read_text() == newer


def test_work_that_cannot_be_saved_must_be_downloaded_before_anything_else_is_opened(data_folder):
    data_folder.write_text("a file where the folder should be")
    teacher = Teacher().play("Ye5")
    assert "Not saved" in teacher.page.warning.text
    for opening in ("Open it", "New demonstration"):
        with pytest.raises(Refused, match="download it"):
            teacher.press("Open", opening)
    assert "Ye5" in teacher.download("Download demonstration")[1]
    assert teacher.press("Open", "Open it").demonstration.title == "Sacrifice"


def test_a_download_is_uploaded_whole_on_another_machine(monkeypatch, tmp_path):
    teacher = Teacher(open="sacrifice").play("Ti1")
    name, text = teacher.download("Download demonstration")
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(tmp_path / "school"))
    at_school = Teacher().upload(name, text.encode()).upload(name, text.encode())
    assert (name, at_school.reloaded().demonstration) == ("sacrifice.toml", teacher.demonstration)
    assert len(saved_files(tmp_path / "school")) == 1


def test_binder_warns_of_work_that_has_not_been_downloaded(monkeypatch):
    assert not Teacher(open="sacrifice").page.warning.text
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/repository/HEAD")
    teacher = Teacher()
    assert not teacher.page.warning.text
    assert "Binder will forget this" in teacher.play("Ye5").reloaded().page.warning.text
    teacher.download("Download demonstration")
    assert not teacher.page.warning.text
    teacher.press("Show").play("Ta1").press("Open", "New demonstration")
    assert "Binder will forget one other demonstration" in teacher.page.warning.text
