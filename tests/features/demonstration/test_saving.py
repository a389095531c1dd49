"""Nothing that a teacher has prepared is lost."""

import pytest

from blooms_learn.features.demonstration.shelf import READY
from tests.features.demonstration.teacher import Teacher
from tests.support.user import Refused, labelled, query_of


def saved_files(data_folder):
    return sorted((data_folder / "demonstrations").glob("*.toml"))


def test_a_reload_comes_back_to_the_same_step_and_a_new_visit_to_the_start():
    teacher = Teacher().play("Ye5", "Ta1").press("Set up", "New slide", "Show").play("Ra1", "Kb1").step("back")
    assert teacher.reloaded().page.place.text == "Slide 2 of 2, turn 1: red a1"
    assert (Teacher().demonstration, Teacher().page.place.text) == (teacher.demonstration, "Slide 1 of 2")


@pytest.mark.parametrize("query", [{"slide": "99"}, {"slide": "x"}, {"step": "99"}, {"step": "-1"}, {"slide": "0"}])
def test_an_address_that_is_out_of_date_opens_the_start(query):
    assert Teacher(open="Sacrifice", **query).page.place.text == "Slide 1 of 5"


def test_an_address_cannot_name_a_file_elsewhere():
    with pytest.raises(Refused, match="no demonstration called"):
        Teacher(open="../progress")


def test_only_a_change_makes_a_copy_of_a_ready_demonstration(data_folder):
    shipped = READY["sacrifice"].read_bytes()
    teacher = Teacher(open="sacrifice").step("next", "next")
    assert not saved_files(data_folder)
    teacher.play("Ti1")
    assert (len(saved_files(data_folder)), READY["sacrifice"].read_bytes()) == (1, shipped)


def test_looking_makes_no_copy_and_yet_survives_a_reload(data_folder):
    teacher = Teacher(open="sacrifice").press("Liberties", "Living stones").press("All turns").fill("Slide", 4)
    teacher.press("Ask the engine", "Change the goal").fill("Turns allowed", 1).press("Done").step("next")
    teacher.press("Does it work?", "Show me", "Play it out").step("back", "back")
    teacher.press("Change the goal", "No goal", "Done", "Estimate", "Show me")
    teacher.press(teacher.page.tools.controls["best-0"].label)
    reloaded = teacher.reloaded()
    assert reloaded.demonstration == teacher.demonstration != Teacher(open="sacrifice").demonstration
    assert reloaded.demonstration.slides[0].overlays == {"liberties"}
    assert Teacher().press("Eyes").reloaded().demonstration.slide.overlays == {"eyes"}
    name, text = Teacher(open="sacrifice").download("Download demonstration")
    assert query_of(Teacher().upload(name, text.encode()).page)["open"] == "sacrifice"
    assert not saved_files(data_folder)


@pytest.mark.parametrize(
    "looks", ["x", "9.0.show", "1.-1.goal", "1.0.turn.Tg4", "1.0.goal.save.1.0.a1", "1.0.goal.win"]
)
def test_a_look_that_makes_no_sense_is_refused(looks):
    with pytest.raises(Refused, match="does not fit the board"):
        Teacher(open="sacrifice", looks=looks)


def test_each_edited_ready_demonstration_is_one_copy_with_a_title_of_its_own(data_folder):
    for title in ("Sacrifice (copy)", "Sacrifice (copy) (2)"):
        teacher = Teacher(open="sacrifice").play("Ti1", "Ri2")
        assert f'your own copy, "{title}"' in teacher.page.warning.text
        assert teacher.press("Eyes").reloaded().demonstration == teacher.demonstration
    assert len(saved_files(data_folder)) == 2
    assert Teacher(open="sacrifice").press("Save").fill("Title", "Monday").reloaded().demonstration.title == "Monday"


@pytest.mark.parametrize("name", ["sacrifice", "new"])
def test_undoing_the_first_edit_leaves_no_copy(name, data_folder):
    teacher = Teacher(open=name).press("Liberties")
    before = query_of(teacher.page)
    teacher.press("Draw and write").touch("a1", "a2").download("Download demonstration")
    teacher.press("Undo", "Undo", "Tools")
    assert (query_of(teacher.page), teacher.page.warning.text) == (before, "")
    assert not list((data_folder / "demonstrations").glob("*.*"))


def test_undoing_spares_a_copy_that_another_tab_has_changed():
    first = Teacher(open="sacrifice").play("Ti1")
    second = first.reloaded().play("Ri2")
    first.press("Undo")
    assert second.reloaded().demonstration == second.demonstration


def three_saved():
    return [Teacher(open="new").play(turn).page.desk.shelf.name for turn in ("Ya1", "Ya2", "Ya3")]


def listed(teacher):
    return labelled(teacher.page.form)["Demonstration"]


def test_a_second_click_removes_nothing_and_the_first_is_undone_even_after_a_reload(data_folder):
    three_saved()
    before = {file: file.read_bytes() for file in saved_files(data_folder)}
    teacher = Teacher(open="new").press("Open")
    assert len(set(listed(teacher).options.values())) == 5
    teacher.press("Remove it").page.tools.use("remove")
    assert len(saved_files(data_folder)) == 2
    assert listed(teacher).value not in listed(teacher).options
    teacher.reloaded().press("Bring it back")
    assert {file: file.read_bytes() for file in saved_files(data_folder)} == before


def test_whatever_was_removed_is_found_on_a_later_visit(data_folder, monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/repository/HEAD")
    downloaded, removed_by_1_0, other = three_saved()
    Teacher(open=downloaded).download("Download demonstration")
    Teacher(open="new").press("Open").fill("Demonstration", downloaded).press("Remove it")
    (data_folder / "demonstrations" / f"{removed_by_1_0}.toml").unlink()
    with pytest.raises(Refused, match="was removed"):
        Teacher(open=downloaded)
    teacher = Teacher().press("Open", "Removed")
    assert list(listed(teacher).options) == [downloaded, removed_by_1_0]
    teacher.press("Bring it back", "Removed", "Bring it back", "Open it")
    assert teacher.step("next").scene.stones == {"a2": "Y"}
    assert set(teacher.page.desk.shelf.not_downloaded()) == {removed_by_1_0, other}


def test_a_file_too_large_to_open_again_is_not_saved(monkeypatch):
    teacher = Teacher().play("Ye5").press("Draw and write")
    monkeypatch.setattr("blooms_learn.features.demonstration.shelf.LARGEST_FILE", 1000)
    assert "shorten its comments" in teacher.fill("Comment on this position", "x" * 1000).page.warning.text


def everything_shown(teacher):
    page = teacher.page
    return teacher.screen, teacher.scene, [form.described for form in (page.tabs, page.choices, page.tools)]


@pytest.mark.parametrize(
    "act",
    [
        lambda teacher: teacher.press("All turns"),
        lambda teacher: teacher.press("Set up", "Remove"),
        lambda teacher: teacher.press("Draw and write", "Label").fill("Label, if not A, B, C", "?"),
        lambda teacher: teacher.press("Ask the engine", "Can it be done?", "Show me"),
        lambda teacher: teacher.step("next").press("Ask the engine", "Set a goal here").fill("Turns allowed", 3),
        lambda teacher: teacher.press("Make a puzzle", "Find the answers"),
        lambda teacher: teacher.press("Open", "Puzzles").fill("Theme", 2).fill("Position", 3),
        lambda teacher: teacher.press("Open").fill("Demonstration", "three-eyes"),
        lambda teacher: teacher.play("Tg1").press("Open", "New demonstration"),
        lambda teacher: teacher.press("Save"),
    ],
)
def test_a_reload_shows_each_mode_as_it_was(act):
    teacher = act(Teacher(open="three-eyes"))
    assert everything_shown(teacher.reloaded()) == everything_shown(teacher)


@pytest.mark.parametrize(("steps", "then"), [(3, "next"), (6, "back")])
def test_the_clicker_goes_on_after_a_reload_as_it_would_have(steps, then):
    teacher = Teacher(open="three-eyes").step(*["next"] * (steps - 1))
    assert teacher.reloaded().step(then).page.place.text == teacher.step(then).page.place.text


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
    newer = file.read_text().replace("format = 3", "format = 4")
    for copy in (file, file.with_suffix(".spare")):
        copy.write_text(newer)
    teacher = Teacher()
    assert "update Blooms Learn" in teacher.page.warning.text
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
    assert (name, at_school.reloaded().demonstration) == ("sacrifice-copy.toml", teacher.demonstration)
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
