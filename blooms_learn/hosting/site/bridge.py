"""What stands in for Jupyter's kernel in the browser: it runs a notebook's cells, and carries the tab's messages."""

import ast
import gc
import json
import logging
import sys
from base64 import b64encode
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from blooms_learn.fronts.copies import BrowserCopy, work_of
from blooms_learn.fronts.tab import Tab
from blooms_learn.hosting.site.browser import Browser
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.ui.shown import Shown


class Bridge:
    """`worker` is the JavaScript side, with `post`, `inbox`, `wakeIn` and `product`."""

    def __init__(self, worker: Any, folder: Path = Path("/data")) -> None:
        self._worker, self._heard, self._outputs = worker, 0, dict[str, Shown]()
        self._host, self._copy = Browser(self._hear_meanwhile, worker.wakeIn, worker.product), BrowserCopy(folder)
        self._tab = Tab(folder, self._outputs, lambda news: self._post(**news), copy=self._copy)
        sys.addaudithook(self._copy.notice_writing)
        logging.basicConfig()  # to the browser's console

    def hear(self, text: str, buffers: Sequence[Any] = ()) -> None:
        message = json.loads(text)
        if message["number"] != self._heard + 1:  # it came by the inbox first, or must wait for an earlier one
            return
        self._heard += 1
        with self._host.in_charge():
            if "cells" in message:
                self._open(message["cells"])
            elif "rescue" in message:
                name, content = work_of(self._copy.folder, message["rescue"])
                self._post(download=name, content=b64encode(content).decode())
            else:
                self._tab.hear(message, [each.to_bytes() for each in buffers])
        self._post(heard=message["number"])

    def wake(self) -> None:
        with self._host.in_charge():
            self._host.run()
            self._tab.tell()

    def _post(self, **message: object) -> None:
        self._worker.post(json.dumps(message))

    def _hear_meanwhile(self) -> None:
        for text in json.loads(self._worker.inbox()):
            self.hear(text)

    def _open(self, cells: list[str]) -> None:
        self._host.leave_page()
        self._tab.close()
        self._outputs.clear()
        displayed: list[object] = []
        names: dict[str, Any] = {"__name__": "__main__", "display": lambda *values: displayed.extend(values)}
        for number, source in enumerate(cells):
            displayed.clear()
            try:
                with redirect_stdout(StringIO()) as printed:
                    displayed.append(_last_value(source, names))
                outputs = [self._output(each) for each in displayed if each is not None]
            except Exception:
                logging.getLogger(__name__).exception("A cell failed")
                self._post(page=self._heard, cell=number, failed=True)
                break
            words = [{"words": printed.getvalue()}] if printed.tell() else []
            self._post(page=self._heard, cell=number, outputs=words + outputs)
        self._post(page=self._heard)
        if not gc.isenabled():  # it was off while Python started, since all that is imported stays
            gc.freeze()
            gc.enable()

    def _output(self, value: Any) -> dict[str, str]:
        if isinstance(value, DrawsItself):
            from blooms_learn.drawing.portraits import portrait_drawing
            from blooms_learn.drawing.svg import svg_of

            return {"picture": svg_of(portrait_drawing(value), str(value))}
        if isinstance(value, Shown):
            self._outputs[name := f"{self._heard}-{len(self._outputs)}"] = value
            return {"output": name}
        return {"words": repr(value)}


def _last_value(source: str, names: dict[str, Any]) -> Any:
    """Run a cell of the site's own notebooks. Nothing from an address or an upload ever comes here."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(cell, "<cell>", "exec"), names)
    exec(compile(ast.Module(cell.body[:-1], []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
