"""Putting the site together. All but the pages lie in a folder named for its content, so that no two builds mix."""

import hashlib
import json
import re
import shutil
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import tomli
from PIL import Image, ImageDraw

from blooms_learn.course import FOR_PROGRAMMERS, Page
from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import write_whole
from blooms_learn.fronts.script import script
from blooms_learn.host import shipped_folder
from blooms_learn.hosting.frame import FRAME, web_style
from blooms_learn.hosting.site.extras import Extras
from blooms_learn.hosting.site.languages import language_files
from blooms_learn.hosting.site.pages import SitePage
from blooms_learn.hosting.site.runtime import WEB, Runtime, pack
from blooms_learn.language import ENGLISH, Language, language_for, on_offer, reading

_PACKAGE = Path(__file__).parents[2]
_ICON = 512  # pixels
_HELPER = "service-worker.js"
_LEFT_OUT = shutil.ignore_patterns(
    "__pycache__", "catalogues", "cli", "jupyter", "live", "live_class", "miner", "shipped", "static", "web", "*.js"
)


def build_site(folder: Path, added: Sequence[Path] = (), usual: Language | None = None) -> None:
    """`added` are a teacher's notebooks and puzzle files. Of what is in `folder`, only an earlier build is replaced.

    Until a reader chooses a language, the site is in the `usual` one or, with none, in their browser's.
    """
    earlier, extras = _earlier_files(folder), Extras(added)
    notebooks = [
        file for file in sorted(shipped_folder("notebooks").glob("*.ipynb")) if file.stem not in FOR_PROGRAMMERS
    ]
    pages = [*map(SitePage, notebooks), *extras.pages]
    runtime = Runtime()
    with TemporaryDirectory() as scratch:
        site, course = Path(scratch, "site"), Path(scratch, "course")
        _gather_course(course / "blooms_learn", notebooks, extras)
        runtime.put_in(assets := site / "assets", course)
        _add_frame(assets)
        (site / "licences.txt").write_text(runtime.licences(), "utf-8")
        _add_languages(assets)
        content = json.dumps([_hashes(site), _written(pages, "", usual)])
        build = assets.rename(site / f"build-{hashlib.sha256(content.encode()).hexdigest()[:10]}").name
        for name, html in _written(pages, build, usual).items():
            write_whole(site / name, html)
        (site / "manifest.json").write_text(_manifest(build), "utf-8")
        facts = f"const BUILD = {json.dumps(build)};\nconst FILES = {json.dumps(_hashes(site))};\n"
        (site / _HELPER).write_text(facts + (WEB / _HELPER).read_text("utf-8"), "utf-8")
        _publish(site, folder, earlier)


def _earlier_files(folder: Path) -> list[str]:
    try:
        helper = (folder / _HELPER).read_text("utf-8", "replace") if (folder / _HELPER).exists() else ""
        if listed := re.search(r"(?m)^const FILES = (.*);$", helper):
            return list(map(unquote, json.loads(listed[1])))
        if folder.exists() and any(not file.name.startswith(".") for file in folder.iterdir()):
            raise BloomsError("this folder has other files in it; choose a new or empty one", at=folder)
    except OSError as error:
        raise BloomsError(f"the folder cannot be used ({error.strerror})", at=folder) from None
    return []


def _gather_course(package: Path, notebooks: list[Path], extras: Extras) -> None:
    shutil.copytree(_PACKAGE, package, ignore=_LEFT_OUT)
    for file in shipped_folder("puzzles").rglob("*.toml"):
        copy = package / "shipped" / "puzzles" / file.relative_to(shipped_folder("puzzles")).with_suffix(".json")
        write_whole(copy, json.dumps(tomli.loads(file.read_text("utf-8"))))
    (package / "shipped" / "notebooks").mkdir()
    for notebook in notebooks:  # without their stored pictures
        cells = [{**cell, "outputs": []} for cell in json.loads(notebook.read_bytes())["cells"]]
        (package / "shipped" / "notebooks" / notebook.name).write_text(json.dumps({"cells": cells}), "utf-8")
    (package / "shipped" / "added.json").write_text(json.dumps(extras.links), "utf-8")


def _add_frame(assets: Path) -> None:
    for file in (FRAME / "static" / "icon.svg", WEB / "worker.js", WEB / "product.wasm"):
        shutil.copy(file, assets)
    (assets / "page.js").write_text(script(WEB / "keeping.js", WEB / "site.js"), "utf-8")
    (assets / "page.css").write_text(web_style() + (WEB / "site.css").read_text("utf-8"), "utf-8")
    picture = Image.new("RGB", (_ICON, _ICON), "white")  # a phone's home screen takes no SVG
    for circle in ElementTree.parse(assets / "icon.svg").getroot():
        x, y, radius = (float(circle.attrib[key]) * _ICON / 40 for key in ("cx", "cy", "r"))
        ImageDraw.Draw(picture).circle((x + _ICON / 10, y + _ICON / 10), radius, circle.attrib["fill"])
    picture.save(assets / "icon.png")


def _add_languages(assets: Path) -> None:
    for code in on_offer():
        if files := language_files(language_for(code)):
            (folder := assets / "languages" / code).mkdir(parents=True)
            pack(folder / "words.zip", files)


def _written(pages: Sequence[SitePage], build: str, usual: Language | None) -> dict[str, str]:
    """Each page in each language, by its address. Those in one language are at the top, and fetch the others."""
    written: dict[str, str] = {}
    for language in map(language_for, on_offer()):
        folder = "" if language is (usual or ENGLISH) else f"{build}/languages/{language.code}/"
        with reading(language):
            written |= {folder + page.name: page.html(build, usual) for page in pages}
    return written


def _manifest(build: str) -> str:
    """It lets the site be installed, after which a browser keeps its storage."""
    icon = {"src": f"{build}/icon.png", "sizes": f"{_ICON}x{_ICON}", "type": "image/png"}
    return json.dumps({"name": Page.HOME.title, "start_url": ".", "display": "standalone", "icons": [icon]})


def _hashes(site: Path) -> dict[str, str]:
    """By each file's address, in the form that a browser checks."""
    files = (file for file in sorted(site.rglob("*")) if file.is_file())
    digests = {quote(file.relative_to(site).as_posix()): hashlib.sha256(file.read_bytes()).digest() for file in files}
    return {name: f"sha256-{b64encode(digest).decode()}" for name, digest in digests.items()}


def _publish(site: Path, folder: Path, earlier: list[str]) -> None:
    try:
        shutil.copytree(site, folder, dirs_exist_ok=True)
        for file in (folder / name for name in earlier if not (site / name).exists()):
            if folder.resolve() in file.resolve().parents:
                file.unlink(missing_ok=True)
        for old in sorted(folder.glob("build-*/**/"), reverse=True):
            if not any(old.iterdir()):
                old.rmdir()
    except OSError as error:
        raise BloomsError(f"the folder cannot be written ({error.strerror or error})", at=folder) from None
