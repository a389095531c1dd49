import gc

import pytest
from hypothesis import settings

from blooms_learn import host
from tests.support.user import settle

pytest_plugins = ["tests.support.fixtures"]

# Tests pile up widgets, which are never freed. Looking through them for garbage took a tenth of a run.
gc.set_threshold(200_000, 50, 100)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress."""
    folder = tmp_path / "user-data"
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """They are for people to follow the turns. No slow work outlives its test, either."""
    in_background = host.in_background
    monkeypatch.setattr(host, "in_background", lambda work, then, _at_least: in_background(work, then, 0))
    yield
    settle()


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")


def pytest_unconfigure():
    gc.freeze()  # or Python would spend seconds taking those widgets apart as it exits
