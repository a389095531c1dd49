"""The Jupyter settings that every host of the course shares."""

import os
from pathlib import Path

from tornado.web import RequestHandler
from traitlets.config import Config

from blooms_learn.course import Page
from blooms_learn.hosting.kernels import PageKernelManager

FRONT_PAGE = f"voila/render/{Page.HOME.address()}"

# All that widgets need. Above all, not `execute_request`.
WIDGET_MESSAGES = ["comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request"]

_SECTIONS = {Page.HOME: "Learn", Page.PUZZLES: "Puzzles", Page.PLAY: "Play", Page.DEMONSTRATION: "Teach"}
_JUPYTER_DATA = str(Path(__file__).resolve().parent / "jupyter")
_WIDGET_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "ipycanvas",
]


def configure(config: Config) -> Config:
    """Make the Jupyter server or Voilà of this process show notebooks as the course's pages."""
    # Jupyter then finds our template, and a `python3` kernel that is this Python, however we were installed.
    folders = [_JUPYTER_DATA, *filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep))]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(dict.fromkeys(folders))
    voila = config.VoilaConfiguration
    voila.template = "blooms"
    voila.resources = {"sections": {page.address(): label for page, label in _SECTIONS.items()}}
    voila.allow_template_override = "NO"
    voila.allow_theme_override = "NO"  # `?theme=` names a theme of puzzles
    voila.extension_allowlist = _WIDGET_EXTENSIONS
    voila.file_allowlist = []  # Voilà serves these files without asking for the token
    voila.prelaunch_hook = _set_xsrf_cookie
    voila.multi_kernel_manager_class = PageKernelManager
    config.ServerApp.kernel_manager_class = PageKernelManager
    config.CSSHTMLHeaderPreprocessor.enabled = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # past the limit, a board's drawing is dropped unseen
    return config


def _set_xsrf_cookie(request: RequestHandler, **_page: object) -> None:
    """Without it a closing tab may not give its kernel back, and Voilà does not set it."""
    _ = request.xsrf_token
