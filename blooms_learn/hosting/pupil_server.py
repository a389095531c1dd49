"""`blooms-learn-singleuser`: the server that JupyterHub starts for each pupil."""

import os
import sys
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from blooms_learn.host import shipped_folder
from blooms_learn.hosting.settings import FRONT_PAGE, WIDGET_MESSAGES, configure

_SECONDS_TO_OUTLIVE_THE_LAST_PAGE = 1800


def main() -> None:
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        command = Path(sys.argv[0]).with_name("blooms-learn")  # its folder may not be on the PATH
        sys.exit(f"JupyterHub starts this command. To open the course on this machine, run `{command}`.")
    config = configure(Config())
    config.MappingKernelManager.allowed_message_types = WIDGET_MESSAGES
    config.PageKernelManager.keeps_a_spare = False  # a whole class shares the memory
    config.ServerApp.root_dir = str(shipped_folder("notebooks"))
    config.ServerApp.default_url = f"/{FRONT_PAGE}"
    config.ServerApp.shutdown_no_activity_timeout = _SECONDS_TO_OUTLIVE_THE_LAST_PAGE
    config.ServerApp.jpserver_extensions = {"jupyterhub": True, "voila.server_extension": True}
    server = ServerApp.instance(config=config)
    # Without JupyterLab and terminals, which would only take memory.
    server.initialize(sys.argv[1:], find_extensions=False, starter_extension="jupyterhub-singleuser")
    server.start()
