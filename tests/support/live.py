"""A page of a live class with no browser: it speaks to the class's websocket, and keeps what it is told."""

import json
import time
from base64 import b64encode
from urllib.parse import urljoin, urlsplit

import websocket

from tests.support.servers import PATIENCE


class Closed(Exception):
    """With the code and the reason that the server gave."""


class Visit:
    def __init__(self, live, path="socket", **options):
        base = urljoin(live.teachers_address, "/") if path.startswith("teacher") else live.base
        address = base.replace("http", "ws") + path
        self.socket = websocket.create_connection(
            address, PATIENCE, http_no_proxy=["127.0.0.1"], skip_utf8_validation=True, **options
        )
        self.widgets, self.heard, self.greeting = {}, [], {}

    @classmethod
    def of_pupil(cls, live, name="", **hello):
        visit = cls(live)
        visit.say(hello if "secret" in hello else {"code": live.code, "name": name} | hello)
        return visit.until(lambda: visit.greeting)

    @classmethod
    def of_teacher(cls, live, page="teacher", query=""):
        port = urlsplit(live.teachers_address).port
        visit = cls(live, f"{page}/socket?{query}", cookie=f"blooms-class-{port}={live.token}")
        return visit.until(lambda: visit.greeting)

    def say(self, message):
        self.socket.send(json.dumps(message))

    def hear(self):
        kind, data = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            raise Closed(int.from_bytes(data[:2]), data[2:].decode())
        self.heard.append(data.decode())
        news = json.loads(data)
        self.greeting = news if "is_new" in news else self.greeting
        for name in news.get("gone", ()):
            del self.widgets[name]
        for name, change in news.get("changes", ()):
            self.widgets.setdefault(name, {}).update(change)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.hear()
        return self

    def sees(self, words):
        return self.until(lambda: words in self.text)

    def refusal(self):
        try:
            self.until(lambda: False)
        except Closed as closed:
            return closed.args[1]

    @property
    def controls(self):
        """By label, each with its form."""
        described = ((name, each) for name, state in self.widgets.items() for each in state.get("described", ()))
        return {each["label"]: (name, each) for name, each in described}

    def all_of(self, field):
        return [state[field] for state in self.widgets.values() if state.get(field)]

    @property
    def text(self):
        words = (state.get(key, "") for state in self.widgets.values() for key in ("text", "problem", "value"))
        labels = (f"{label}: {each.get('detail', '')}" for label, (_, each) in self.controls.items())
        return "\n".join([*(each for each in words if each and not each.startswith(("<svg", "<style"))), *labels])

    def can_use(self, label):
        return label in self.controls and self.controls[label][1].get("enabled", True)

    def use(self, label, value=None):
        form, control = self.until(lambda: self.can_use(label)).controls[label]
        self.say([form, {"key": control["key"]} | ({} if value is None else {"value": str(value)}), []])
        return self

    def follow(self, link):
        self.say([next(name for name, state in self.widgets.items() if state["kind"] == "links"), {"go": link}, []])
        return self


def upload(visit, label, text):
    form, control = visit.until(lambda: label in visit.controls).controls[label]
    visit.say([form, {"file": "mine.toml"}, [b64encode(text.encode()).decode()]])
    visit.say([form, {"key": control["key"], "unread": []}, []])
