"""Uses a page's controls without a browser, by their labels, as a person would."""

import threading
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode

from blooms_learn import host
from blooms_learn.host.machine import WORKER
from blooms_learn.language import language_for
from blooms_learn.ui.shown import Top
from blooms_learn.ui.visit import Visit

SERVED_AT = "https://school.invalid/voila/render/page.ipynb"


class Refused(Exception):
    """What a page shows as a problem."""


def new_visit(query="", who="", language=""):
    """With a `query` of None, it is a notebook's, which has no address."""
    url = "" if query is None else f"{SERVED_AT}?{query if isinstance(query, str) else urlencode(query)}"
    return Visit(host.data_folder(), url, who, language_for(language))


def on_page(make, *arguments, who="", language=""):
    """Opens `make(..., visit)` as a front end would. The last argument is the query. A refusal is raised."""
    made, visit = [], new_visit(arguments[-1], who, language)
    top = Top(visit, lambda visit: made.append(make(*arguments[:-1], visit)) or made[0].widget)
    if "blooms-refusal" in top.children[0].classes:
        raise Refused(top.children[0].children[0].problem)
    return made[0]


def viewed(output, query=""):
    """The part that a cell's output shows, once a browser has come for it."""
    return output.top_for(new_visit(query)).children[0]


def labelled(form):
    """The form's controls, by label."""
    return {control.label: control for control in form.controls.values()}


def in_view(form):
    """The labels of the controls that show without opening the menu."""
    return [each["label"] for each in form.described if not each["is_rare"] and each.get("enabled", True)]


def shared(form, label):
    """The link that a button copies."""
    sent = []
    with patch.object(form, "send", sent.append):
        use(form, label)
    return sent[0]["link"]


def is_hidden(widget):
    return "blooms-hidden" in widget.classes


def start(form, label, value=None):
    """Press a button, send a line, upload files, or set a field to `value`."""
    (key,) = (key for key, control in form.controls.items() if control.label == label)
    assert getattr(form.controls[key], "enabled", True), f"{label} is disabled"
    form.use(key, value)


def use(form, label, value=None):
    """As `start`, and wait for the answer."""
    start(form, label, value)
    settle()


def choose(form, label, words):
    """Pick the option of a menu that reads `words`."""
    (option,) = (option for option, shown in labelled(form)[label].options.items() if shown == words)
    use(form, label, option)


def settle():
    """Wait for the pages' slow work, and for any that follows from it."""
    while working := [thread for thread in threading.enumerate() if thread.name == WORKER]:
        working[0].join()


def query_of(page):
    """What the page would be opened with after a reload."""
    return dict(parse_qsl(page.visit.state()["query"]))
