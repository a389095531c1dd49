"""Chromium, opening pages as a user would."""

import os
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.servers import PATIENCE

DESKTOP = (1280, 900)
PHONE = (390, 844)
SCREENS = [(1280, 720), (390, 664)]  # what a browser leaves of a laptop and of a phone; a task must fit both
TABLET = (820, 1180)

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_RUN_ALL_CELLS = """async () => {
    const app = window.jupyterapp;
    await app.shell.currentWidget.sessionContext.ready;
    await app.commands.execute("notebook:run-all-cells");
}"""
_KERNEL_IS_IDLE = "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"

expect.set_options(timeout=PATIENCE * 1000 / 2)


def find_chromium(playwright):
    """The browser that `BLOOMS_LEARN_CHROMIUM` names, or one on the PATH, or Playwright's own, or None."""
    chosen = os.environ.get("BLOOMS_LEARN_CHROMIUM")
    names = (
        [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    )
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)


def wait_for_page(page):
    """Wait until a page of the course shows its widgets: after a reload, say, or a click on a link."""
    page.wait_for_selector("body[data-state=ready]", state="attached")
    return page


class Visitor:
    """Opens pages, and notes in `faults` every uncaught error and every request that leaves loopback."""

    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._contexts = []

    def new_page(self, viewport=DESKTOP, theme="light", **options):
        """A blank tab with cookies of its own. The options are those of Playwright's `new_context`."""
        size = {"width": viewport[0], "height": viewport[1]}
        context = self._browser.new_context(viewport=size, color_scheme=theme, **options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("request", self._note_request)
        context.on("page", lambda page: page.on("pageerror", self._note_error))
        self._contexts.append(context)
        return context.new_page()

    def open(self, server, name, **options):
        """A page of `server`, ready to use. In JupyterLab and Notebook its cells have been run."""
        page = self.new_page(**options)
        page.goto(server.address(name))
        if not server.pages.startswith(("lab/", "notebooks/")):
            return wait_for_page(page)
        page.wait_for_function(_KERNEL_IS_IDLE)
        page.evaluate(_RUN_ALL_CELLS)
        return page

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _note_error(self, error):
        stack = error.stack or str(error)
        frames = [line for line in stack.splitlines() if "://" in line]
        # JupyterLab and Notebook have races of their own as they start, in which no widget takes part.
        if not (frames and all("/static/lab/" in frame or "/static/notebook/" in frame for frame in frames)):
            self.faults.append(f"uncaught error: {stack}")

    def _note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost"):
            self.faults.append(f"a request left this machine: {request.url}")
