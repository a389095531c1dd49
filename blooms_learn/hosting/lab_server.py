"""The server that `blooms-learn lab` starts: JupyterLab, for one user on 127.0.0.1."""

from pathlib import Path

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from blooms_learn.course import Page
from blooms_learn.hosting.address import LOOPBACK, announce, new_token
from blooms_learn.hosting.settings import configure


def serve_lab(folder: Path, port: int, open_browser: bool) -> None:
    """Serve `folder` until the process is told to stop. Port 0 is any free port."""
    config, token = configure(Config()), new_token()
    # These outrank the user's own Jupyter settings. They are no process's arguments, so nobody else sees the token.
    settings = {
        "IdentityProvider.token": token,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
        "LabApp.news_url": None,
        "LabApp.open_browser": False,
        "ServerApp.allow_origin": "",
        "ServerApp.allow_origin_pat": "",
        "ServerApp.allow_remote_access": False,
        "ServerApp.allow_root": True,
        "ServerApp.allow_unauthenticated_access": False,
        "ServerApp.answer_yes": True,
        "ServerApp.base_url": "/",
        "ServerApp.disable_check_xsrf": False,
        "ServerApp.ip": LOOPBACK,
        "ServerApp.log_level": "ERROR",
        "ServerApp.open_browser": False,
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
    }
    server = LabApp.initialize_server([f"--{name}={value}" for name, value in settings.items()], config=config)
    address = f"http://{LOOPBACK}:{server.port}/lab/tree/{Page.HOME.address()}?token={token}"
    # Once the loop runs, the port is open.
    server.io_loop.add_callback(announce, "JupyterLab", address, open_browser)
    server.start()
