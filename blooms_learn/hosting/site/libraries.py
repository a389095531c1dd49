"""In the browser: fetching a library when it is first imported, and compiling the archives for the next start."""

import json
import marshal
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from blooms_learn.errors import BloomsError
from blooms_learn.language import tr

LATE_ARCHIVES = "late.json"  # the archive of each library that is not in the course's

_SITE = Path(__file__).parents[3]


class _Fetcher:
    """The last place that an import looks in."""

    def __init__(self, fetch: Callable[[str], Any]) -> None:
        self._fetch, self._archives = fetch, json.loads((_SITE / LATE_ARCHIVES).read_bytes())

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        if not (content := self._fetch(self._archives[name])):
            raise BloomsError(tr("a part of the site could not be fetched. Check your connection, and try again"))
        ZipFile(BytesIO(content.to_bytes())).extractall(_SITE)
        invalidate_caches()
        return PathFinder.find_spec(name)


def fetch_when_imported(fetch: Callable[[str], Any]) -> None:
    sys.meta_path.append(_Fetcher(fetch))


def archives() -> list[str]:
    """Those to compile. The standard library is last, so that what the others use of it is known."""
    for name in ("Lesson", "demonstration_page", "front_page", "homework_page", "play_page", "trainer_page"):
        getattr(import_module("blooms_learn"), name)
    for name in ("blooms_learn.hosting.site.bridge", "numpy"):
        import_module(name)
    return ["course.zip", *set(json.loads((_SITE / LATE_ARCHIVES).read_bytes()).values()), "standard.zip"]


def compiled(name: str, content: Any) -> bytes:
    """The same archive, unpacked, with bytecode for source. Only this Python can make that, and it saves seconds."""
    source, result = ZipFile(BytesIO(content.to_bytes())), BytesIO()
    with ZipFile(result, "w") as archive:
        for entry in source.namelist():
            data, module = source.read(entry), entry.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if entry.endswith(".py") and (name != "standard.zip" or module in sys.modules):
                code = compile(data, entry, "exec", dont_inherit=True)
                entry, data = entry + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(entry, data)
    return result.getvalue()
