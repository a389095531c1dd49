"""JupyterHub and Binder, as nearly as they can be had on loopback, for tests and benchmarks."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.support.cases import ROOT
from tests.support.servers import Process, Server

# Tests cannot make Unix accounts. Here any password will do, and a pupil's account is only a home folder.
_HUB_CONFIG = """
load_subconfig({shipped!r})
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.args = ["--allow-root"]
c.JupyterHub.bind_url = {base!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
"""


def _free_ports(number):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(number)]


class Hub(Process):
    """JupyterHub with the shipped configuration, under the prefix /school/."""

    def __init__(self, scratch):
        port, hub_port, proxy_port = _free_ports(3)
        self.base, self.homes = f"http://127.0.0.1:{port}/school/", Path(scratch, "homes")
        shipped = str(ROOT / "hub" / "jupyterhub_config.py")
        config = Path(scratch, "test_config.py")
        config.write_text(
            _HUB_CONFIG.format(
                shipped=shipped, homes=str(self.homes), base=self.base, hub_port=hub_port, proxy_port=proxy_port
            )
        )
        super().__init__([sys.executable, "-m", "jupyterhub", "-f", config], scratch)
        self.wait_for_log("JupyterHub is now running")

    def sign_in(self, page, pupil, address=None):
        """Go to `address`, or to the hub's own, and fill in the form that stands in the way."""
        page.goto(address or self.base)
        page.get_by_label("Username").fill(pupil)
        page.get_by_label("Password").fill("anything")
        page.get_by_role("button", name="Sign in").click()
        return page


class Binder(Server):
    """The server that Binder starts in `home`, a copy of the repository, after running its postBuild."""

    LAUNCH_LINK = "https://binder.invalid/v2/gh/owner/repository/HEAD"

    def __init__(self, home, scratch, python=sys.executable, idle_seconds=600):
        subprocess.run(["./binder/postBuild"], cwd=home, env=os.environ | {"HOME": str(home)}, check=True)
        prefix = "binder/user/someone/"
        # What mybinder.org puts in /etc/jupyter, from mybinder/values.yaml in jupyterhub/mybinder.org-deploy.
        culling = {"cull_idle_timeout": idle_seconds, "cull_interval": idle_seconds // 10, "cull_connected": True}
        settings = {"NotebookApp": {"shutdown_no_activity_timeout": idle_seconds}, "MappingKernelManager": culling}
        etc = Path(scratch, "etc")
        etc.mkdir()
        (etc / "jupyter_notebook_config.json").write_text(json.dumps(settings), "utf-8")
        # What BinderHub's spawner passes, but on loopback.
        options = [f"base_url=/{prefix}", "trust_xheaders=True", "allow_origin=*", "allow_origin_pat=.*"]
        command = [python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
        command += [f"--{app}.{option}" for app in ("NotebookApp", "ServerApp") for option in options]
        host, _, request = self.LAUNCH_LINK.partition("v2/")
        environment = {
            "HOME": home,
            "JUPYTER_CONFIG_DIR": Path(home, ".jupyter"),
            "JUPYTER_CONFIG_PATH": etc,
            "BINDER_LAUNCH_HOST": host,
            "BINDER_REQUEST": f"v2/{request}",
        }
        super().__init__(command, scratch, pages="voila/render/notebooks/", environment=environment, cwd=home)
        self.base += prefix
