import pytest

from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.ui.pupil_panel import PupilPanel
from tests.support.user import in_view, labelled, on_page, use


def choosing(register):
    panel = on_page(lambda _visit: PupilPanel(register, lambda _is_another: None), {})
    use(panel.form, "Change pupil")
    return panel


@pytest.mark.parametrize(("answer", "names"), [("Yes, I am Zoë", ["Zoë"]), ("No, add zoe", ["zoe", "Zoë"])])
def test_a_name_that_is_probably_here_already_is_asked_about(answer, names, data_folder):
    panel = choosing(register := Register(data_folder))
    use(panel.names, "New name", "Zoë")
    use(panel.names, "New name", "zoe")
    assert panel.question.text == "There is already a pupil called Zoë. Is that you?"
    use(panel.names, answer)
    assert (register.store.pupil.name, [pupil.name for pupil in register.everyone()[1:]]) == (names[0], names)


def test_a_pupil_is_removed_only_once_that_is_confirmed(data_folder):
    panel = choosing(Register(data_folder))
    assert in_view(panel.names) == ["Guest", "New name"]
    use(panel.names, "New name", "Zoë")
    for answer, left in [("Keep Zoë", [GUEST, Pupil("Zoë")]), ("Remove Zoë for good", [GUEST])]:
        use(panel.names, "Remove Zoë")
        use(panel.names, answer)
        assert Register(data_folder).everyone() == left
    assert (panel.status.text, panel.note.text) == ("You are here as Guest.", "Zoë has been removed.")


def test_the_previous_pupils_unsaved_work_is_offered(data_folder):
    data_folder.write_text("a file in the folder's way")
    panel = choosing(register := Register(data_folder))
    use(panel.names, "New name", "Zoë")
    register.store.record(Try("hers", "solved"))
    use(panel.names, "New name", "Sam")
    assert '"hers"' in labelled(panel.form)["Download Zoë's unsaved progress"].action().content
