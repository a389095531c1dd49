"""The Jupyter settings that every host of the course shares."""

import os
from pathlib import Path

from nbformat import NotebookNode
from tornado.web import RequestHandler
from traitlets.config import Config

from blooms_learn.course import SECTIONS, Page
from blooms_learn.host import BINDER_FORGETS, on_binder
from blooms_learn.hosting.frame import Frame, language_of
from blooms_learn.hosting.kernels import PageKernelManager, begin_load
from blooms_learn.language import language_for

FRONT_PAGE = f"voila/render/{Page.HOME.address()}"

# All that widgets need. Above all, not `execute_request`.
WIDGET_MESSAGES = ["comm_open", "comm_close", "comm_msg", "comm_info_request", "kernel_info_request"]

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
    voila.resources = {
        "sections": {page.address(): label for page, label in SECTIONS.items()},
        "binder_forgets": BINDER_FORGETS if on_binder() else "",
        "frame_in": lambda code: Frame(language_for(code)),
    }
    voila.allow_template_override = "NO"
    voila.allow_theme_override = "NO"  # `?theme=` names a theme of puzzles
    voila.extension_allowlist = _WIDGET_EXTENSIONS
    voila.file_allowlist = []  # Voilà serves these files without asking for the token
    voila.prelaunch_hook = _prepare_page
    voila.multi_kernel_manager_class = PageKernelManager
    config.ServerApp.kernel_manager_class = PageKernelManager
    config.CSSHTMLHeaderPreprocessor.enabled = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # past the limit, a board's drawing is dropped unseen
    return config


def _prepare_page(handler: RequestHandler, notebook: NotebookNode, **_page: object) -> None:
    notebook.metadata.readers_language = language_of(handler).code
    _let_page_give_kernel_back(handler, notebook)


def _let_page_give_kernel_back(handler: RequestHandler, notebook: NotebookNode) -> None:
    """From its first line: Voilà names the kernel only once it has started, and sets no XSRF cookie."""
    notebook.metadata.kernel_id = begin_load(handler, notebook)
    _ = handler.xsrf_token
