import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress."""
    folder = tmp_path / "user-data"
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(folder))
    return folder
