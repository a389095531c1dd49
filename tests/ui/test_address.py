"""A link opens what was sent, or says that it cannot be read."""

from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, load_puzzles
from blooms_learn.features.demonstration.page import AnalysisPage
from blooms_learn.features.homework.assignment import homework_text
from blooms_learn.features.homework.kept import remember_homework
from blooms_learn.features.homework.page import HomeworkPage
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.ui.address import AS_TYPED, WITH_DOTS, address_in, query_of
from tests.features.homework.homework_class import HOMEWORK
from tests.support.user import Refused, on_page


@dataclass(frozen=True)
class Address:
    board: str = field(default="", metadata=WITH_DOTS)
    title: str = field(default="", metadata=AS_TYPED)
    puzzle: str = ""
    player: int = 1
    step: int | None = None
    turned: bool = False


SENT = Address(board="Y..-...", puzzle="5qwpwfc", player=2, step=0)
QUERY = "board=Y..-...&puzzle=5qwpwfc&player=2&step=0"


@pytest.mark.parametrize(
    "rest",
    [
        f"?{QUERY}",
        f"#{QUERY}",
        f"?fbclid=x#{QUERY}",
        f"#{QUERY}?fbclid=x",
        f"?{QUERY}?utm_source=mail&utm_medium=",
        f"?gclid=1&{QUERY}#top",
        f"?{QUERY}.&fbclid=x",
        f"?{QUERY}#{QUERY}",
        "?" + QUERY.replace("&", "&amp;"),
        "?" + QUERY.replace("&", "&amp;amp;"),
        "?" + QUERY.replace("&", "&amp%3B"),
        "?" + QUERY.replace("&", "%26").replace("=", "%3D"),
        "?" + QUERY.replace("player", "Player"),
        *(f"?{QUERY}{end}" for end in (".", ")", ").", ",", "!", "?", "%3E", "%22", "%E2%80%9D", "%20", "*", "&")),
        *(f"?step=0&player=2&puzzle=5qwpwfc&board=Y..-...{end}" for end in (")", ",")),
    ],
)
def test_what_mail_and_chat_add_is_passed_over(rest):
    assert address_in(f"https://school.invalid/page.html{rest}", Address) == SENT


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("step=two", "the step is a whole number, not 'two'"),
        ("puzzle=a&player=", "cut short after 'player'"),
        ("puzzle=a&pla", "cut short after 'pla'"),
        ("puzzle=a#puzzle=b", "gives 'puzzle' twice"),
        ("puzle=a", "'puzzle' was perhaps meant"),
    ],
)
def test_what_cannot_be_read_is_refused(query, cause):
    with pytest.raises(BloomsError, match=f"this link is damaged: .*{cause}"):
        address_in(f"page.html?{query}", Address)


@given(st.text(st.characters(codec="utf-8")).map(str.strip), st.none() | st.integers(0, 999), st.booleans())
def test_an_address_comes_back_as_it_was_written(title, step, turned):
    address = Address(title=title, step=step, turned=turned)
    assert address_in(f"page.html?{query_of(address)}", Address) == address


def test_the_pages_open_what_was_sent():
    board = "board=TT.-YR..-.....-....-...&amp;player=2&amp;score=3.0&amp;target=7&amp;engine=off"
    position = on_page(AnalysisPage, board).desk.slide.position
    assert (position.to_move, position.score, position.target) == (2, (3, 0), 7)
    assert on_page(AnalysisPage, "engine=off&board=4&turns=Yd4.Tc3+Ke4&step=2.").desk.slide.at == 2
    assert on_page(TrainerPage, load_puzzles(), "puzzle=5qwpwfc)").trainer.showing.original.id == "5qwpwfc"


def test_a_homework_link_never_opens_last_weeks(data_folder):
    remember_homework(data_folder, HOMEWORK)
    link = carried(File("", homework_text(HOMEWORK).replace("Week 1", "Week 2")))
    assert on_page(HomeworkPage, None, f"fbclid=x#homework={link}").status.text.startswith("Week 2")
    for damaged in (f"#homework={link[:-9]}", "#homework=", "#homew"):
        with pytest.raises(Refused, match="cut short"):
            on_page(HomeworkPage, None, damaged)
