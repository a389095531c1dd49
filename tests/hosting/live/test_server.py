"""What a pupil can and cannot do to a class's server. Each test starts its own, on loopback."""

import json
import shutil
import signal
import socket
import sys
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import websocket

from blooms_learn import host
from blooms_learn.cli import main
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.server import join_addresses
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.rules.turn import turn_in_words
from tests.features.homework.homework_class import HOMEWORK
from tests.support.live import Closed, Visit, upload
from tests.support.servers import PATIENCE, LiveClass, Process

PUZZLE = HOMEWORK.puzzles[0]
RIGHT, WRONG = str(PUZZLE.solutions()[0]), "Ta1"
RIGHT_WORDS = turn_in_words(PUZZLE.solutions()[0])


@pytest.fixture
def live(tmp_path):
    with LiveClass(tmp_path) as live:
        yield live
        assert "Traceback" not in live.log()


def get(live, path, method="GET", source="127.0.0.1", **headers):
    connection = HTTPConnection("127.0.0.1", live.port, PATIENCE, (source, 0))
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def ask(live):
    teacher = Visit.of_teacher(live, query="mode=open")
    upload(teacher, "Upload a file", puzzles_text([PUZZLE], "Asked"))
    return teacher.use("Ask the class").sees("answered")


def another(live, name):
    return Visit.of_pupil(live, code=live.code, name=name, is_new=True)


def refusal_of(live, message):
    visit = Visit(live)
    visit.socket.send(message if isinstance(message, str) else json.dumps(message))
    return visit.refusal()


def test_only_the_joining_page_is_served_and_the_teachers_need_the_token(live):
    page = get(live, "/")
    assert page.status == 200 and "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert live.code not in (text := page.read().decode()) and live.token not in text
    for path in ("/index.html", "/../run.py", "/static/page.css", "/api/kernels", "/voila/render/index.ipynb"):
        assert get(live, path).status == 404
    assert get(live, "/", "POST").status == 405
    for path in (
        "/teacher",
        "/teacher/pupils",
        "/teacher/socket",
        f"/teacher?token={live.code}",
        "/teacher?token=%C3%A9",
    ):
        assert get(live, path).status == 403

    welcome = get(live, f"/teacher?token={live.token}")
    assert (welcome.status, welcome.headers["Location"]) == (302, "/teacher")
    cookie = welcome.headers["Set-Cookie"].partition(";")[0]
    assert get(live, "/teacher/pupils", Cookie=cookie).status == 200
    assert get(live, "/teacher", Cookie=cookie, Host=f"rebound.invalid:{live.port}").status == 403
    if sys.platform == "linux":  # where loopback has other addresses, to stand for a pupil's
        assert get(live, f"/teacher?token={live.token}", source="127.0.0.2", Cookie=cookie).status == 403
    for path, options in (("teacher/socket", {"cookie": cookie}), ("socket", {})):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Visit(live, path, origin="http://127.0.0.1:1", **options)


def test_nothing_of_an_answer_or_a_classmate_reaches_a_pupil_before_the_reveal(live):
    teacher, right, wrong = ask(live), Visit.of_pupil(live, "Pupil Right"), Visit.of_pupil(live, "Pupil Wrong")
    right.use("Type a turn", RIGHT).sees("Your answer is in")
    wrong.use("Type a turn", WRONG).sees("Your answer is in")
    Visit.of_teacher(live, "teacher/pupils").sees(">Right<").sees(">Wrong<")
    secret = wrong.greeting["secret"]
    again = Visit.of_pupil(live, secret=secret)
    assert wrong.refusal() == "You have opened the class in another tab."
    heard = "".join(wrong.heard + again.heard)
    verdict = PUZZLE.check(WRONG)
    of_the_answers = RIGHT, RIGHT_WORDS, verdict.headline[:30], verdict.why[:30]
    for hidden in (*of_the_answers, "Pupil Right", right.greeting["secret"], live.token):
        assert hidden not in heard

    def looks(visit):
        return sorted(
            str(state.get(key)) for state in visit.widgets.values() for key in ("tone", "described", "stones")
        )

    assert looks(right) == looks(again)
    teacher.use("Reveal the answers")
    again.sees(verdict.headline)
    assert "Pupil Right" not in "".join(again.heard + teacher.sees("1 of 2 got it right").heard)


def test_a_pupil_cannot_act_as_the_teacher_or_as_another(live):
    teacher, victim, pupil = ask(live), Visit.of_pupil(live, "Sam"), another(live, "Sam")
    assert pupil.greeting["name"] == "Sam (2)"
    own_form = pupil.controls["Type a turn"][0]
    pupil.say([teacher.controls["Reveal the answers"][0], {"key": "reveal"}, []])
    pupil.say([victim.controls["Type a turn"][0], {"key": "typed", "value": WRONG}, []])
    for key in ("reveal", "hint", "answer", "__class__"):
        pupil.say([own_form, {"key": key}, []])
    pupil.use("Type a turn", "__import__('os')").sees("__import__")
    pupil.use("Type a turn", RIGHT).sees("Your answer is in")
    assert "Reveal the answers" in teacher.sees("1 of 2 answered").controls
    assert "has ended" in refusal_of(live, {"secret": ""})
    seat = json.loads(next((live.data / "class").glob("pupil-*.json")).read_text())
    assert "has ended" in refusal_of(live, {"secret": seat["key"]})


def test_odd_and_long_messages_are_refused(live):
    ask(live)
    for hello in ("{", "[" * 900, [], {"code": 1, "name": "A"}, {"code": live.code}, {"secret": None}):
        assert refusal_of(live, hello) == "To join, give the code and your name."
    assert refusal_of(live, {"code": live.code, "name": "A" * 41}) == "A name needs 1 to 40 letters."
    assert refusal_of(live, {"code": "\ud800\u00e9", "name": "A"}).startswith("That is not a code of this class")
    assert refusal_of(live, {"code": live.code, "name": "A" * limits.LONGEST_MESSAGE}) == "message too big"
    contents = [
        {"file": "mine"},
        {"key": "typed", "value": 1},
        {"key": "Y", "unread": []},
        {"space": "a1"},
        "Y",
        {"key": []},
    ]
    for content in contents:
        pupil = another(live, "Pupil")
        pupil.say([pupil.controls["Type a turn"][0], content, []])
        assert pupil.refusal().startswith("A pupil can only touch the board")
    pupil = another(live, "Pupil")
    pupil.say({"method": "update", "state": {"text": "mine"}})
    assert pupil.refusal().startswith("That is not a message")


def test_guessing_is_slowed_and_so_is_a_flood_though_it_connects_again(live):
    pupil = Visit.of_pupil(live, "Pupil")
    guesses = [refusal_of(live, {"code": "AAAAAA", "name": "A"}) for _ in range(3 * limits.WRONG_CODES_AT_ONCE)]
    assert all("not a code of this class" in words for words in guesses[: limits.WRONG_CODES_AT_ONCE])
    assert guesses.count("That was too many wrong codes. Wait 10 seconds, and try again.") >= len(guesses) / 2
    for _ in range(3 * limits.MESSAGES_AT_ONCE):
        pupil.say(["nothing", {"key": "confirm"}, []])
    assert pupil.refusal() == "You are going too fast: the limit is 10 touches a second."
    with pytest.raises(Closed, match="too fast"):
        for _ in range(30):
            Visit.of_pupil(live, secret=pupil.greeting["secret"])


def test_a_ration_comes_back_with_time_up_to_its_most(monkeypatch):
    now = [0]
    monkeypatch.setattr(host, "seconds", lambda: now[0])
    ration = limits.Ration(2, 0.1)
    assert [ration.take() for _ in range(3)] == [True, True, False]
    now[0] = 10
    assert [ration.take() for _ in range(2)] == [True, False]
    now[0] = 1000
    assert not ration.take(3)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second address on loopback")
def test_one_address_cannot_take_every_connection(live):
    def connect():
        return socket.create_connection(("127.0.0.1", live.port), PATIENCE, ("127.0.0.2", 0))

    held = [connect() for _ in range(limits.CONNECTIONS_FROM_AN_ADDRESS + 1)]
    assert b"too many pages" in held[-1].recv(200)
    assert Visit.of_pupil(live, "Pupil").greeting["name"] == "Pupil"
    for each in held:
        each.close()


def test_a_removed_pupil_is_told_and_a_closed_door_lets_only_members_back(live):
    staying, leaving = Visit.of_pupil(live, "Stays"), Visit.of_pupil(live, "Goes")
    teacher = Visit.of_teacher(live, "teacher/pupils")
    seat = next(key for key, name in teacher.controls["Pupil"][1]["options"] if name == "Goes")
    teacher.use("Pupil", seat).use("Remove them").use("Back to the class").use("Close the door").sees(
        "The door is closed"
    )
    assert leaving.refusal() == refusal_of(live, {"secret": leaving.greeting["secret"]})
    assert "door is closed" in refusal_of(live, {"code": live.code, "name": "Goes"})
    assert Visit.of_pupil(live, secret=staying.greeting["secret"]).greeting["name"] == "Stays"


def test_a_class_that_is_killed_carries_on_with_every_answer_and_only_one_runs(live, tmp_path):
    ask(live)
    pupil = Visit.of_pupil(live, "Pupil").use("Type a turn", RIGHT).sees("Your answer is in")
    with Process(
        [sys.executable, "-m", "blooms_learn.cli", "class", "--host=127.0.0.1", "--port=0", "--no-browser"], tmp_path
    ) as second:
        assert second.process.wait(PATIENCE) == 1 and "already running" in second.log()
    live.process.kill()
    live.process.wait(PATIENCE)
    with LiveClass(tmp_path) as again:
        assert again.code == live.code and again.token != live.token
        back = Visit.of_pupil(again, secret=pupil.greeting["secret"]).sees(f"Your answer is in: {RIGHT_WORDS}")
        Visit.of_teacher(again).use("Reveal the answers").sees("1 of 1 got it right")
        back.sees("Right!")


def test_an_address_that_cannot_be_had_is_named(monkeypatch, capsys):
    def refuse(*_):
        raise OSError(99, "Cannot assign requested address")

    monkeypatch.setattr("blooms_learn.hosting.address.bind_sockets", refuse)
    assert main(["class", "--host", "127.0.0.1", "--no-browser"]) == 1
    assert "--host '127.0.0.1' is not an address of this computer (Cannot assign" in capsys.readouterr().err


def test_the_likeliest_address_is_offered_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.1", "wlan0": "10.1.2.3", "eth1": "10.9.9.9"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth1") for name in cards})
    assert join_addresses("0.0.0.0", 1) == ["http://10.1.2.3:1/", "http://172.17.0.1:1/"]
    assert join_addresses("::1", 1) == ["http://[::1]:1/"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("is_mended", [True, False])
def test_an_answer_that_the_disk_refused_is_saved_later_or_its_loss_is_told(live, is_mended):
    teacher, pupil = ask(live), Visit.of_pupil(live, "Sam")
    [file] = live.data.glob("class/pupil-*.json")
    file.unlink()
    (file / "in the way").mkdir(parents=True)
    pupil.use("Type a turn", RIGHT).sees("Your answer is in")
    teacher.sees("not being saved")
    if is_mended:
        shutil.rmtree(file)
        teacher.until(lambda: "not being saved" not in teacher.text)
        assert RIGHT in file.read_text()
    live.process.send_signal(signal.SIGINT)
    assert live.process.wait(PATIENCE) == (not is_mended)
    assert ("could not be saved" in live.log() and file.name in live.log()) != is_mended
