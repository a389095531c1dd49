"""Where a server on the user's own machine listens, and how the user gets there."""

import asyncio
import errno
import html
import secrets
import signal
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tornado.netutil import bind_sockets

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
CLASS_PORT, LAST_PORT = 8860, 65535

_PORTS_TO_TRY = 20
_SNAP_BROWSERS = [Path("/snap/bin", name) for name in ("firefox", "chromium", "brave", "opera")]
_SECONDS_FOR_A_BROWSER_TO_START = 120


def new_token() -> str:
    return secrets.token_hex(24)


def announce(what: str, address: str, open_browser: bool, more: str = "") -> None:
    advice = "If it does not open, or the browser cannot find a file, copy that whole address into the browser.\n"
    stopping = "Keep this window open. Press Ctrl+C here to stop."
    print(f"{what} is at\n\n    {address}\n\n{more}{advice if open_browser else ''}{stopping}", flush=True)
    if open_browser:
        threading.Thread(target=_open_in_browser, args=[address], daemon=True).start()


def _open_in_browser(address: str) -> None:
    """By way of a private file, since every user of the machine can read the browser's command line."""
    # A snap, such as Ubuntu's Firefox, has a /tmp of its own, and may read only what is not hidden in the home folder.
    place = Path.home() if any(browser.exists() for browser in _SNAP_BROWSERS) else None
    with suppress(OSError), TemporaryDirectory(prefix="blooms-", dir=place) as folder:
        file = Path(folder, "open.html")
        file.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(address)}">', "utf-8")
        webbrowser.open(file.as_uri())
        time.sleep(_SECONDS_FOR_A_BROWSER_TO_START)


def listen(port: int, host: str = LOOPBACK) -> list[socket.socket]:
    """Take `port`, or one soon after it, or any that is free, on `host` and on loopback."""
    for candidate in (*range(port, min(port + _PORTS_TO_TRY, LAST_PORT + 1)), 0):
        sockets: list[socket.socket] = []
        try:
            sockets += bind_sockets(candidate, host)
            if not {LOOPBACK, EVERY_ADDRESS} & {each.getsockname()[0] for each in sockets}:
                sockets += bind_sockets(sockets[0].getsockname()[1], LOOPBACK)
        except OSError as error:
            for each in sockets:
                each.close()
            if error.errno not in (errno.EADDRINUSE, errno.EACCES) or not candidate:
                raise
        else:
            break
    if port not in (0, chosen := sockets[0].getsockname()[1]):
        print(f"Port {port} is not free, so this uses port {chosen}.")
    for each in sockets:  # or each reply of several small messages would wait 40 ms for an acknowledgement
        each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sockets


def stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
