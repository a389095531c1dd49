"""A club over real sockets: cards, what crosses the network, games that outlive the server, and HTTPS."""

import datetime
import ssl
from http.client import HTTPSConnection
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from blooms_learn.cli import main
from blooms_learn.features.live_class.classroom import Classroom
from tests.support.live import Visit
from tests.support.servers import PATIENCE, LiveClass


@pytest.fixture
def seats(tmp_path):
    classroom = Classroom(tmp_path / "data")
    classroom.add_listed(["Amina Yusuf", "Ben Okafor", "Cai Zhang"])
    classroom.save_record(allows_own_work=True)
    return classroom.pupils


def test_a_game_outlives_a_kill_and_no_listed_name_or_others_card_reaches_a_device(seats, tmp_path):
    with LiveClass(tmp_path) as live:
        pupils = [Visit.of_pupil(live, code=seat.card) for seat in seats]
        teacher = Visit.of_teacher(live, "teacher/pupils", "tab=games").sees("free to play: 3")
        teacher.use("Or by hand: first, with any head start", seats[0].id).use("Second", seats[1].id)
        teacher.use("Pair these two").sees("Amina Yusuf")
        pupils[0].use("Type a turn", "Yd4")
        pupils[1].use("Type a turn", "Ta1 Ka2").sees("is thinking")
        live.process.kill()
        live.process.wait(PATIENCE)
    with LiveClass(tmp_path) as live:
        back = [Visit.of_pupil(live, secret=pupil.greeting["secret"]) for pupil in pupils]
        back[0].sees("teal a1").use("Concede").use("Yes, I give up")
        back[1].use("Review the game").sees("Back to the game")
        back[2].follow("puzzles.ipynb").sees("Hint")
        Visit.of_teacher(live, "teacher/pupils").use("Give it to the class")
        for pupil in back:
            pupil.sees("has solved 0 of")
        assert "Traceback" not in live.log()
    for seat, heard in zip(seats, ("".join(a.heard + b.heard) for a, b in zip(pupils, back, strict=True)), strict=True):
        others = (word for other in seats if other is not seat for word in (other.card, other.id))
        assert [word for word in ("Amina", "Yusuf", "Okafor", "Zhang", *others) if word in heard] == []
        assert seat.name in heard and (seats[2].name in heard) == (seat is seats[2])


def test_a_second_device_gets_nothing_until_the_teacher_says_yes_and_an_ended_meeting_signs_all_out(seats, tmp_path):
    with LiveClass(tmp_path) as live:
        first, teacher = Visit.of_pupil(live, code=seats[0].card), Visit.of_teacher(live, "teacher/pupils")
        second = Visit(live)
        second.say({"code": seats[0].card, "name": ""})
        teacher.sees("A device is signing in as Amina Yusuf")
        second.hear()
        assert not (second.greeting or second.widgets)
        teacher.use("Yes, it is Amina Yusuf")
        assert first.refusal() == "You have signed in on another device."
        second.sees(seats[0].name)
        teacher.use("End the meeting\N{HORIZONTAL ELLIPSIS}").use("End it")
        assert "meeting has ended" in second.refusal()
        teacher.use("End the meeting\N{HORIZONTAL ELLIPSIS}").use("End it, and stop the server")
        assert live.process.wait(PATIENCE) == 0 and "Traceback" not in live.log()


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=class"), datetime.timedelta(1)
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    made = made.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "public.pem").write_bytes(public := made.sign(key, hashes.SHA256()).public_bytes(pem))
    (tmp_path / "class.pem").write_bytes(public + private)
    return tmp_path / "class.pem"


def test_a_certificate_serves_https(certificate, tmp_path):
    trusting = ssl.create_default_context(cafile=certificate)
    with LiveClass(tmp_path, 0, f"--certificate={certificate}") as live:
        connection = HTTPSConnection("127.0.0.1", live.port, timeout=PATIENCE, context=trusting)
        connection.request("GET", "/")
        assert "connect-src wss://" in connection.getresponse().headers["Content-Security-Policy"]
        pupil = Visit(live, sslopt={"context": trusting})
        pupil.say({"code": live.code, "name": "Sam"})
        pupil.sees("You are in the class as Sam")
        Visit.of_teacher(live).sees(f"https://127.0.0.1:{live.port}").sees("Pupils so far: 1")


@pytest.mark.parametrize(("name", "cause"), [("public.pem", "its own private key"), ("none.pem", "no such file")])
def test_a_certificate_that_cannot_be_used_is_refused(certificate, capsys, name, cause):
    assert main(["class", "--host=127.0.0.1", "--no-browser", f"--certificate={certificate.with_name(name)}"]) == 1
    assert cause in capsys.readouterr().err.lower()
