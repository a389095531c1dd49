import pickle
from datetime import timedelta
from threading import Event, Thread

import pytest

from blooms_learn import host
from blooms_learn.features.live_class.classroom import Classroom
from tests.support.user import settle


class _WhenWaitedFor(Thread):
    """Tests call the class outside any event, so its slow work must not end in the middle of a call."""

    def start(self):
        self._wanted = Event()
        super().start()

    def run(self):
        self._wanted.wait()
        super().run()

    def join(self, timeout=None):
        self._wanted.set()
        super().join(timeout)


@pytest.fixture(autouse=True)
def as_if_in_a_worker(monkeypatch):
    """Whatever goes to another process, and comes back, must pickle."""

    def run_apart(_host, work):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))()))

    monkeypatch.setattr(host.Host, "run_apart", run_apart)
    monkeypatch.setattr("blooms_learn.features.live_class.games.PAUSE_BEFORE_REPLY", 0)
    monkeypatch.setattr("blooms_learn.host.machine.Thread", _WhenWaitedFor)
    yield
    settle()


@pytest.fixture
def classroom():
    return Classroom(host.data_folder())


@pytest.fixture
def minutes_pass(monkeypatch):
    """On both of the host's clocks."""

    def minutes_pass(minutes):
        now, seconds = host.now, host.seconds
        monkeypatch.setattr(host, "now", lambda: now() + timedelta(minutes=minutes))
        monkeypatch.setattr(host, "seconds", lambda: seconds() + 60 * minutes)

    return minutes_pass
