import os
import signal
import socket
import sys
from urllib.error import HTTPError

import psutil
import pytest

from blooms_learn.cli import main
from blooms_learn.cli.lab import copy_missing_notebooks
from blooms_learn.host import shipped_folder
from tests.support.servers import PATIENCE, Server

SHIPPED = sorted(notebook.name for notebook in shipped_folder("notebooks").glob("*.ipynb"))


def test_edits_are_kept_and_a_deleted_notebook_comes_back(tmp_path):
    folder = tmp_path / "my lessons" / "autumn"
    assert copy_missing_notebooks(folder) == len(SHIPPED)
    (folder / "index.ipynb").write_text("my edit")
    (folder / "play.ipynb").unlink()

    assert copy_missing_notebooks(folder) == 1
    assert (folder / "index.ipynb").read_text() == "my edit"
    assert (folder / "play.ipynb").read_bytes() == (shipped_folder("notebooks") / "play.ipynb").read_bytes()
    assert sorted(file.name for file in folder.iterdir()) == SHIPPED


@pytest.mark.parametrize(("name", "cause"), [("file", "this is not a folder"), ("file/inside", "cannot be written")])
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, capsys, name, cause):
    (tmp_path / "file").write_text("mine")
    assert main(["lab", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")
def test_lab_serves_the_copy_behind_a_token_whatever_the_users_own_settings_say(tmp_path):
    (tmp_path / "jupyter-config").mkdir()
    careless = "c.ServerApp.token = c.IdentityProvider.token = ''; c.ServerApp.ip = '127.0.0.2'"
    (tmp_path / "jupyter-config" / "jupyter_server_config.py").write_text(careless)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        server = Server(
            [sys.executable, "-m", "blooms_learn.cli", "lab", "my copy", "--no-browser", "--port", port], tmp_path
        )
    with server:
        assert [
            file["name"] for file in sorted(server.api("api/contents")["content"], key=lambda f: f["name"])
        ] == SHIPPED
        assert (tmp_path / "my copy" / "index.ipynb").exists()
        [listening] = [link.laddr for link in server.process.net_connections() if link.status == psutil.CONN_LISTEN]
        assert listening.ip == "127.0.0.1" and listening.port != port
        assert server.token not in " ".join(server.process.cmdline())

        (tmp_path / "my copy" / "picture.png").write_text("private")
        server.token = "wrong"
        for route in ("api/contents", "api/kernels", "api/terminals", "voila/files/picture.png"):
            with pytest.raises(HTTPError, match="403"):
                server.api(route)

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
