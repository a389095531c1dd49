import pytest
from hypothesis import settings

import blooms_learn.hosting  # noqa: F401 - before nbformat, whose import it makes seconds quicker
from blooms_learn import host
from blooms_learn.engine.coach import review
from tests.support.user import settle

pytest_plugins = ["tests.support.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress."""
    folder = tmp_path / "user-data"
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_earlier_reviews():
    """A test may have had the engine believe something."""
    review._once.cache_clear()


class _Hasty(host.Host):
    """Pauses are for people to follow the turns."""

    def in_background(self, work, then, _at_least):
        super().in_background(work, then, 0)


@pytest.fixture(autouse=True)
def no_pauses():
    """No slow work outlives its test, either."""
    with _Hasty().in_charge():
        yield
        settle()


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")
