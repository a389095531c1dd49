"""A class with no server, and its pages as people use them."""

from random import Random

from blooms_learn import host
from blooms_learn.features.live_class.page import ProjectorPage, PupilsPage, TeachersPage
from blooms_learn.features.live_class.panels.seat import SeatVisit
from blooms_learn.features.live_class.school import School
from blooms_learn.language import language_for, reading
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Form
from blooms_learn.ui.shown import Top
from tests.releases.observe import text_of, visible
from tests.support.user import choose, labelled, on_page, settle, use

JOINING = "http://127.0.0.1:1/"


def joined(classroom, *names):
    """Walk-ins, who are here."""
    seats = [classroom.enter(classroom.code, name, is_new=True) for name in names]
    for seat in seats:
        classroom.sign_in(seat)
        classroom.set_here(seat, True)
    return seats


def listed(classroom, *names):
    """From a class list, and here."""
    classroom.add_listed(names)
    for seat in (seats := classroom.seats[-len(names) :]):
        classroom.sign_in(classroom.enter(seat.card, ""))
        classroom.set_here(seat, True)
    return seats


def play(classroom, game, turns=1000):
    """Both pupils play at random, but for taking any stones that they can."""
    random = Random(1)
    while game.is_on and (turns := turns - 1) >= 0:
        position, seat = game.game.position, classroom.seat_with(game.mover)
        some = random.sample(legal := position.turns(), min(150, len(legal)))
        classroom.games.play(seat, game, max(some, key=lambda turn: sum(position.play(turn).score)))


def pupils_page(classroom, seat, language=""):
    with reading(language_for(language)):
        page = PupilsPage(classroom, seat, SeatVisit(classroom.own_folder(seat)))
    Top(page.visit, lambda _visit: page.widget)
    settle()
    return page


def teachers_page(classroom, query="", language=""):
    school = School(host.data_folder() / "none") if not isinstance(classroom, School) else classroom
    if school is not classroom:
        school.classroom = classroom
    return on_page(TeachersPage, school, JOINING, query, language=language)


def projector(classroom, query="door=hidden", language=""):
    return on_page(ProjectorPage, classroom, [JOINING], query, language=language)


def forms(page):
    return [each for each in visible(page.widget) if isinstance(each, Form)]


def form_with(page, label):
    return next(each for each in forms(page) if label in labelled(each))


def offered(page):
    seen(page)
    return {each["label"] for form in forms(page) for each in form.described if each.get("enabled", True)}


def press(page, label, value=None):
    use(form_with(page, label), label, value)


def do(page, label, value=None):
    """As `press`, once the page has followed the class."""
    seen(page)
    press(page, label, value)


def pick(page, label, words):
    seen(page)
    choose(form_with(page, label), label, words)


def board_of(page):
    return next(each for each in visible(page.widget) if isinstance(each, Board))


def seen(page):
    with host.ONE_EVENT_AT_A_TIME, reading(page.visit.language):
        page.widget.redraw()
    settle()
    return text_of(page.widget)
