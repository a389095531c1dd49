"""One class, in which each reads their own language."""

import re
from html import unescape
from random import Random

import pytest

from blooms_learn import host
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.live_class import tournament as swiss
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.nicknames import nicknames
from blooms_learn.features.live_class.printouts import card_sheets, certificate_sheets
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.roll import MOST_EVER_JOINED
from blooms_learn.features.live_class.term import working_out
from blooms_learn.features.live_class.vote import Vote
from blooms_learn.features.teach.plans import plans
from blooms_learn.language import language_for, on_offer, reading, translated
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.set_titles import our_title
from tests.features.live_class.room import (
    JOINING,
    do,
    joined,
    listed,
    play,
    projector,
    pupils_page,
    seen,
    teachers_page,
)
from tests.features.live_class.test_class import PUZZLE, RIGHT, WRONG
from tests.releases.observe import visible

_WITH_WORDS = {"text", "why", "problem", "label", "detail", "placeholder", "summary", "whose"}
_NOT_WORDS = r"Blooms|Nick Bentley|\b[BCDFGHJKMNPQRSTVWXZ]{3,8}\b"  # the last are codes


def read_on(page):
    """As its visitor has it, with what only a screen reader or an open menu gives."""

    def words_in(state):
        yield from (value for key, value in state.items() if key in _WITH_WORDS)
        yield from (words for _, words in state.get("options", ()))
        yield from (words for control in state.get("described", ()) for words in words_in(control))
        if state.get("kind") == "prose":
            html = re.sub(r"(?s)<style>.*?</style>", "", state["value"])
            yield from map(
                unescape, [re.sub("<[^>]*>", " ", html), *re.findall(r'(?:label|title|detail)="(.*?)"', html)]
            )

    seen(page)
    seen(page)  # with whatever was slow to make
    with reading(page.visit.language):
        return "\n".join(words for part in visible(page.widget) for words in words_in(translated(part.state())))


def english_in(words):
    return [line for line in words.split("\n") if re.search("[A-Za-z]{3}", re.sub(_NOT_WORDS, "", line))]


def test_pupils_who_give_one_answer_get_one_verdict_each_in_their_own_language(classroom):
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    ana, ben = seats = joined(classroom, "Ana", "Ben")
    spanish, german = pupils_page(classroom, ana, "es"), pupils_page(classroom, ben, "de")
    for seat in seats:
        classroom.answer(seat, classroom.round, RIGHT)
    classroom.reveal()
    words = {"es": read_on(spanish), "de": read_on(german)}
    headline = classroom.round.question.known[RIGHT].headline
    es, de = (headline.said(language_for(code)) for code in words)
    assert len({es, de, headline}) == 3
    assert f"¡Correcto! {es}" in words["es"] and f"Richtig! {de}" in words["de"]
    assert "Acertaron 2 de 2." in (on_screen := read_on(projector(classroom, language="es")))
    assert "2 alumnos" in on_screen
    looked_at = read_on(teachers_page(classroom, f"pupil={ana.id}", "de"))
    assert f"Richtig! {de}" in looked_at and es not in looked_at


@pytest.mark.parametrize("code", on_offer())
def test_every_language_has_enough_nicknames_and_no_two_are_alike(code):
    with reading(language_for(code)):
        names = nicknames()
    assert len({Pupil(name).likeness for name in names}) == len(names) >= MOST_EVER_JOINED
    assert {"en": "Calm Otter", "es": "Nutria Tranquila", "de": "Ruhige Eule"}.get(code, names[0]) in names


def test_a_nickname_is_made_in_the_teachers_language_and_is_then_a_name(classroom):
    with reading(language_for("de")):
        [seat], german = listed(classroom, "Ana Ruiz"), nicknames()
    assert seat.name in german and f"como {seat.name}." in read_on(pupils_page(classroom, seat, "es"))


def test_our_titles_are_kept_in_english_and_read_in_any_language(classroom):
    joined(classroom, "Ana", "Ben")
    for query in ("title=Week+3", "", "title=Danger"):
        do(teachers_page(classroom, query, "es"), "Give it to the class")
    with reading(language_for("es")):
        swiss.start(classroom, "", 2, Random(1))
    kept = (classroom.folder / "class.json").read_text("utf-8")
    assert all(title in kept for title in ("Week 3", "Class puzzles", "Blooms tournament"))
    again = Classroom(host.data_folder())
    titles = [again.title, again.record.tournaments[0].called, *(round.homework.title for round in again.rounds)]
    with reading(language_for("de")):
        assert translated(titles) == ["Meine Klasse", "Blooms-Turnier", "Woche 3", "Aufgaben für die Klasse", "Danger"]
        assert translated([our_title("Lessons: 1, 2"), our_title("Mine: 1")]) == ["Lektionen: 1, 2", "Mine: 1"]


def test_no_english_is_left_on_a_classs_pages_or_on_its_paper(classroom):
    with reading(pseudo := language_for("qps")):
        seats = listed(classroom, "Äö", "Éí", "Óú")
    pupil, screen = pupils_page(classroom, seats[0], "qps"), projector(classroom, "", "qps")
    queries = "", "tab=games", "tab=term", "tab=list", f"pupil={seats[0].id}"
    pages = [pupil, screen, *(teachers_page(classroom, query, "qps") for query in queries)]
    plan_pages = (teachers_page(classroom, f"tab=plans&plan={number}", "qps") for number in (0, 8, len(plans())))
    words = list(map(read_on, plan_pages))

    def look():
        words.extend(map(read_on, pages))

    classroom.enter(seats[1].card, "")
    look()
    for question, answer in (
        (Question.on(puzzle_slide(PUZZLE)), WRONG),
        (Question(Vote.on(PUZZLE.position, {})), "#1"),
    ):
        classroom.ask(question)
        classroom.answer(seats[0], classroom.round, answer)
        look()
        classroom.reveal()
        look()
    do(teachers_page(classroom, "lessons=1&count=2"), "Set it as homework")
    do(pages[2], "End the question, and give it")
    look()
    classroom.end(classroom.sets[0])
    classroom.save_record(allows_own_work=True)
    look()
    classroom.record.terms.minutes = 2
    swiss.start(classroom, "", 2, Random(1))
    play(classroom, next(game for game in classroom.games.all if all(game.players)), 2)
    classroom.save_record(on_show="games")
    look()
    classroom.games.concede(seats[1], classroom.games.under_way(seats[1]))
    classroom.games.decide(classroom.games.all)
    swiss.finish(classroom, tournament := swiss.current(classroom))
    look()
    do(pupil, "Done")
    words.append(read_on(pupil))
    with reading(pseudo):
        words.append(working_out(classroom)().file().content.decode("utf-8-sig"))
        certificates = certificate_sheets(classroom.title, tournament, swiss.standings(classroom, tournament))
        sheets = [*card_sheets(classroom.title, seats, JOINING), *certificates]
    words += [line for sheet in sheets for texts in sheet.writing for _, line in texts.items]
    assert not {*english_in("\n".join(words).replace(JOINING, ""))}
