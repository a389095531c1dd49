"""Where a server on the user's own machine listens, and how the user gets there."""

import html
import secrets
import threading
import webbrowser
from pathlib import Path

LOOPBACK = "127.0.0.1"
LAST_PORT = 65535


def new_token() -> str:
    return secrets.token_hex(24)


def announce(what: str, address: str, open_browser: bool, private_folder: str) -> None:
    print(f"{what} is at\n\n    {address}\n\nKeep this window open. Press Ctrl+C here to stop.", flush=True)
    if open_browser:  # by way of a private file, since every user of the machine can read the browser's command line
        file = Path(private_folder, "open.html")
        file.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(address)}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()
