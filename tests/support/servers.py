"""Real servers on loopback, for tests and benchmarks."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil

PATIENCE = 120  # seconds; only a failing test waits this long

_ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/\S*token=(\w+)")
_SERVE_FOLDER = (
    "import sys, pathlib; from blooms_learn.hosting.course_server import serve;"
    "serve(pathlib.Path(sys.argv[1]), 0, open_browser=False)"
)


def wait_until(condition, what, seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} seconds for {what}"
        time.sleep(0.05)
    return value


def write_notebook(path, *cells):
    """A notebook of code cells; one that starts with "# " is Markdown."""
    new = nbformat.v4
    made = [new.new_markdown_cell(cell) if cell.startswith("# ") else new.new_code_cell(cell) for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)


def _heed_ctrl_c():
    """Tests that a shell started in the background ignore the signal, and so would their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Process:
    """A command that keeps its log, the user's data and Jupyter's settings in `scratch`, and leaves no child behind."""

    def __init__(self, command, scratch, environment=None, cwd=None):
        self.scratch = Path(scratch)
        self.data = self.scratch / "data"
        self.data.mkdir(parents=True, exist_ok=True)
        self._log = self.scratch / f"{secrets.token_hex(4)}.log"
        own = {
            "BLOOMS_LEARN_DATA": self.data,
            "PYTHONIOENCODING": "utf-8",
            "IPYTHONDIR": self.scratch / "ipython",
            "JUPYTER_CONFIG_DIR": self.scratch / "jupyter-config",
            "JUPYTER_DATA_DIR": self.scratch / "jupyter-data",
        }
        variables = os.environ | {name: str(value) for name, value in (own | (environment or {})).items()}
        with self._log.open("wb") as log:
            self.process = psutil.Popen(
                [str(word) for word in command],
                cwd=cwd or self.scratch,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=None if os.name == "nt" else _heed_ctrl_c,
            )

    def log(self):
        return self._log.read_text("utf-8", errors="replace")

    def wait_for_log(self, pattern, seconds=PATIENCE):
        try:
            wait_until(lambda: re.search(pattern, self.log()) or self.process.poll() is not None, pattern, seconds)
            found = re.search(pattern, self.log())
            assert found, f"it ended without printing {pattern}"
        except AssertionError as failure:
            self.stop()
            raise AssertionError(f"{failure}:\n{self.log()}") from None
        return found

    def kernels(self):
        """The processes of the kernels that pages have. A spare that waits for the next page is left out."""
        return [kernel for kernel in self.processes_of_kernels() if not self._is_spare(kernel)]

    def _is_spare(self, kernel):
        return False

    def processes_of_kernels(self):
        found = []
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                # On Windows an environment's Python starts the real one, with the same arguments.
                if "ipykernel_launcher" in child.cmdline() and child.parent() not in found:
                    found.append(child)
        return found

    def stop(self):
        if self.process.poll() is not None:
            return
        family = [self.process, *self.process.children(recursive=True)]
        self.process.terminate()
        with suppress(psutil.TimeoutExpired):
            self.process.wait(30)
        for member in family:
            with suppress(psutil.Error):
                member.kill()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.stop()


class Server(Process):
    """A server that prints its address. `pages` is the route under which it shows notebooks."""

    def __init__(self, command, scratch, pages="voila/render/", seconds=PATIENCE, **options):
        super().__init__(command, scratch, **options)
        found = self.wait_for_log(_ADDRESS, seconds)
        self.printed_address, self.token = found[0], found[1]
        self.origin = f"http://{urlsplit(self.printed_address).netloc}"
        self.base = f"{self.origin}/"
        self.pages = pages

    def address(self, page):
        """Of a page such as "play" or "puzzles?theme=net", with the token."""
        name, _, query = page.partition("?")
        return f"{self.base}{self.pages}{name.removesuffix('.ipynb')}.ipynb?{query}{query and '&'}token={self.token}"

    def api(self, route, method="GET"):
        request = urllib.request.Request(
            self.base + route, None, {"Authorization": f"token {self.token}"}, method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def _ask_about(self, kernel, method):
        with suppress(psutil.Error, OSError):  # it may be going already
            if kernel_id := re.search(r"kernel-([\w-]+)\.json", " ".join(kernel.cmdline())):
                return self.api(f"api/kernels/{kernel_id[1]}?no_track_activity=1", method)
        return None

    def _is_spare(self, kernel):
        return (self._ask_about(kernel, "GET") or {}).get("spare")

    def end_kernels(self):
        """Give back every page's kernel, whatever became of the page."""
        for kernel in self.kernels():
            self._ask_about(kernel, "DELETE")
        wait_until(lambda: not self.kernels(), "the kernels to end")


def course_server(scratch, **options):
    """What `blooms-learn` starts."""
    return Server([sys.executable, "-m", "blooms_learn.cli", "--no-browser", "--port", "0"], scratch, **options)


def folder_server(folder, scratch, host="voila"):
    """The notebooks of `folder`, in "voila" (as the course's pages are), "lab" or "notebook"."""
    if host == "voila":
        return Server([sys.executable, "-c", _SERVE_FOLDER, folder], scratch)
    command = [
        *(sys.executable, "-m", {"lab": "jupyterlab", "notebook": "notebook"}[host]),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        f"--ServerApp.root_dir={folder}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return Server(command, scratch, pages={"lab": "lab/tree/", "notebook": "notebooks/"}[host])


class Site(Process):
    """The static site, built into `folder` and served by `blooms-learn site --serve`."""

    pages = ""

    def __init__(self, scratch, *options, environment=None):
        self.folder = Path(scratch, "site")
        command = [sys.executable, "-m", "blooms_learn.cli", "site", self.folder, "--serve", "--no-browser", "--port=0"]
        super().__init__([*command, *options], scratch, environment)
        self.base = self.wait_for_log(r"http://127\.0\.0\.1:\d+/", seconds=5 * PATIENCE)[0]

    def address(self, page):
        name, mark, query = page.partition("?")
        return f"{self.base}{name}.html{mark}{query}"


class LiveClass(Process):
    """What `blooms-learn class` starts, on loopback. A second one with the same `scratch` carries on the class."""

    def __init__(self, scratch, port=0, *options):
        command = [sys.executable, "-m", "blooms_learn.cli", "class", "--host=127.0.0.1", "--no-browser"]
        super().__init__([*command, f"--port={port}", *options], scratch)
        found = self.wait_for_log(r"(?s)(http://\S+token=(\w+)).*join at (\S+) with the code (\w+)")
        self.teachers_address, self.token, self.base, self.code = found.groups()
        self.port = urlsplit(self.base).port
