import re

from markupsafe import Markup

from blooms_learn import load_puzzles
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.language import language_for, reading, translated
from blooms_learn.language.languages import PSEUDO
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from tests.support.user import on_page

DISGUISED = language_for(PSEUDO)


def test_the_guest_is_shown_in_the_readers_language_and_stored_in_english(data_folder):
    with reading(DISGUISED):
        pupils, guest = Register(data_folder), DISGUISED.message("Guest")
        assert translated(str(GUEST)) == guest and '"pupil": "Guest"' in pupils.download().content
        pupils.start_afresh()
        assert (translated(str(pupils.store.pupil)), pupils.store.pupil.name) == (f"{guest} (2)", "Guest (2)")
        assert translated(str(Pupil("Guest Star"))) == "Guest Star"


def test_progress_is_translated_and_its_buttons_still_work(data_folder):
    Register(data_folder).store.add([Try(f"puzzle-{number}", "failed", ("net",), 2) for number in range(3)])
    page = on_page(TrainerPage, load_puzzles(), {"mode": "progress"}, language=PSEUDO)
    view = page.progress
    assert not re.findall("[A-Za-z]{2,}", Markup(view.standing.value).striptags())
    with reading(DISGUISED):
        offer = translated(view.actions.state())["described"][0]
    assert offer["label"].endswith(DISGUISED.message("Net"))
    view.actions.receive({"key": offer["key"]}, [])
    assert page.trainer.mode.topic.id == "net"
