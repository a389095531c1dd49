from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from blooms_learn.hosting import address
from tests.support.servers import PATIENCE, wait_until

ADDRESS = "http://127.0.0.1:8866/?token=secret"


@pytest.mark.parametrize("is_snap", [False, True])
def test_the_browser_gets_a_file_that_it_can_read_and_the_user_what_to_do_if_not(
    is_snap, tmp_path, monkeypatch, capsys
):
    def browser(link):
        file = Path(url2pathname(urlsplit(link).path))
        opened.put((file, file.read_text("utf-8")))

    opened = Queue()
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(address, "_SNAP_BROWSERS", [tmp_path] if is_snap else [])
    monkeypatch.setattr(address, "_SECONDS_FOR_A_BROWSER_TO_START", 0)
    monkeypatch.setattr("webbrowser.open", browser)
    address.announce("Blooms Learn", ADDRESS, open_browser=True)

    file, text = opened.get(timeout=PATIENCE)
    assert ADDRESS in text and "secret" not in str(file)
    assert (file.parents[1] == tmp_path) is is_snap and not file.parent.name.startswith(".")
    assert "copy that whole address" in capsys.readouterr().out
    wait_until(lambda: not file.parent.exists(), "the file to be removed")
