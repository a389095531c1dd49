"""What stands in for Jupyter's kernel in the browser: it runs a notebook's cells, and carries the widgets' messages."""

import ast
import gc
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import comm
from comm.base_comm import BaseComm

from blooms_learn import host
from blooms_learn.hosting.site.jobs import Jobs
from blooms_learn.hosting.site.product import product
from blooms_learn.rules.showing import DrawsItself

_DATA = Path("/data")
_DISPLAYED: list[object] = []  # by the cell that is running


class Bridge:
    """`worker` is the JavaScript side, with `post`, `inbox`, `wakeIn` and `product`."""

    def __init__(self, worker: Any) -> None:
        self._worker, self._heard = worker, 0
        self._kept: dict[str, bytes] = {}  # the data folder, as the page last knew it
        self._may_have_written = False
        sys.addaudithook(self._notice_writing)
        self.jobs = Jobs(self._hear_meanwhile, worker.wakeIn)
        logging.basicConfig()  # to the browser's console
        os.environ["BLOOMS_LEARN_DATA"] = str(_DATA)
        host.in_background, host.give_way = self.jobs.start, self.jobs.give_way
        host.matrix_product = partial(product, worker.product)
        vars(sys.modules["IPython.display"]).update(display=lambda *values, **_: _DISPLAYED.extend(values))
        comm.create_comm = partial(_PageComm, self)

    def post(self, buffers: Sequence[Any] = (), **message: object) -> None:
        """What has been written goes first, so that nothing is shown as done before it is saved."""
        if self._may_have_written:
            self._save()
        self._worker.post(json.dumps(message), [bytes(each) for each in buffers])

    def hear(self, text: str, buffers: Sequence[Any] = ()) -> None:
        message = json.loads(text)
        if message["number"] != self._heard + 1:  # it came by the inbox first, or must wait for an earlier one
            return
        self._heard += 1
        match message:
            case {"files": files}:
                self._take(files)
            case {"cells": cells, "address": address, "query": query}:
                self._open(cells, address, query)
            case {"comm": name, "data": data} if target := comm.get_comm_manager().comms.get(name):
                views = [memoryview(each.to_bytes()) for each in buffers]
                target.handle_msg({"content": {"comm_id": name, "data": data}, "buffers": views})
            case {"rescue": True}:
                from blooms_learn.pupils.register import Register

                file = Register(host.data_folder()).download()
                host.download(*file, lambda download, content: self.post(content, **download))
        self.post(heard=message["number"])

    def wake(self) -> None:
        self.jobs.run()
        self.post()

    def _hear_meanwhile(self) -> None:
        for text in json.loads(self._worker.inbox()):
            self.hear(text)

    def _open(self, cells: list[str], address: str, query: str) -> None:
        from ipywidgets import Widget

        self.jobs.leave_page()
        Widget.close_all()
        os.environ.update(VOILA_REQUEST_URL=address, QUERY_STRING=query)
        names: dict[str, Any] = {"__name__": "__main__"}
        for number, source in enumerate(cells):
            _DISPLAYED.clear()
            try:
                with redirect_stdout(StringIO()) as printed:
                    _DISPLAYED.append(_last_value(source, names))
                outputs = [_output(each) for each in _DISPLAYED if each is not None]
            except Exception:
                logging.getLogger(__name__).exception("A cell failed")
                self.post(page=self._heard, cell=number, failed=True)
                break
            words = [{"words": printed.getvalue()}] if printed.tell() else []
            self.post(page=self._heard, cell=number, outputs=words + outputs)
        self.post(page=self._heard)
        if not gc.isenabled():  # it was off while Python started
            gc.freeze()
            gc.enable()

    def _take(self, files: dict[str, str | None]) -> None:
        """From the browser's storage: all of it at the start, and then whatever another tab changes."""
        for name, content in files.items():
            if content is None:
                (_DATA / name).unlink(missing_ok=True)
                self._kept.pop(name, None)
                continue
            changed, _, text = content.partition(" ")
            (_DATA / name).parent.mkdir(parents=True, exist_ok=True)
            self._kept[name] = text.encode("latin-1")
            (_DATA / name).write_bytes(self._kept[name])
            os.utime(_DATA / name, (float(changed),) * 2)
        host.changed_elsewhere()

    def _notice_writing(self, event: str, _arguments: object) -> None:
        """Every file is written by renaming a draft."""
        if event in ("os.rename", "os.remove"):
            self._may_have_written = True

    def _save(self) -> None:
        self._may_have_written = False
        now = {str(path.relative_to(_DATA)): path.read_bytes() for path in _DATA.rglob("[!.]*") if path.is_file()}
        changed = {
            name: f"{(_DATA / name).stat().st_mtime} {now[name].decode('latin-1')}" if name in now else None
            for name in {*now, *self._kept}
            if now.get(name) != self._kept.get(name)
        }
        self._kept = now
        if changed:
            self._worker.post(json.dumps({"files": changed}), [])


class _PageComm(BaseComm):
    def __init__(self, bridge: Bridge, **options: Any) -> None:
        self._bridge = bridge
        super().__init__(**options)

    def publish_msg(self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any) -> None:
        self._bridge.post(buffers or (), kind=msg_type, comm=self.comm_id, data=data or {}, metadata=metadata or {})


def _output(value: Any) -> dict[str, str]:
    if isinstance(value, DrawsItself):
        from blooms_learn.drawing.portraits import portrait_drawing
        from blooms_learn.drawing.svg import svg_of

        return {"picture": svg_of(portrait_drawing(value), str(value))}
    return {"widget": value.model_id} if hasattr(value, "model_id") else {"words": repr(value)}


def _last_value(source: str, names: dict[str, Any]) -> Any:
    """Run a cell of the site's own notebooks. Nothing from an address or an upload ever comes here."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(cell, "<cell>", "exec"), names)
    exec(compile(ast.Module(cell.body[:-1], []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
