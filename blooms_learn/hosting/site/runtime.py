"""The parts of the site that come from elsewhere: Python for the browser, and its libraries.

They are fetched once for each set of versions, and kept in the user's cache. Nothing is built from them.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from filelock import FileLock
from platformdirs import user_cache_path

from blooms_learn.errors import BloomsError
from blooms_learn.hosting.site.languages import babel_licence
from blooms_learn.hosting.site.libraries import LATE_ARCHIVES

WEB = Path(__file__).with_name("web")

_PYODIDE, _PYTHON, _PLATFORM = "pyodide@314.0.7", "3.14", "pyemscripten_2026_0_wasm32"
_PYODIDE_FILES = {name: name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")}
_PYODIDE_FILES["python_stdlib.zip"] = "standard.zip"
_LIBRARIES = [
    "attrs==26.1.0",
    "cattrs==26.2.1",
    "chardet==7.8.0",
    "jinja2==3.1.6",
    "lazy-loader==0.6",
    "numpy==2.6.*",  # its first series for the browser. pip takes the latest, and never one that has been withdrawn
    "openskill==6.2.0",
    "pyuca==1.2",
    "tomli==2.5.0",
    "tomlkit==0.15.3",
    "tqdm==4.70.2",
    "traitlets==5.16.1",
    "typing-extensions==4.16.0",
]
_ONLY_BUILT_FOR_LINUX = "markupsafe==3.0.4"  # it works without its compiled part
# Each has an archive, fetched when it is first imported.
_LATE = ("chardet", "numpy", "pyuca", "tomlkit", "tqdm", "traitlets")
_WITH_NUMPY = "weights.npz", "prepared.txt"
_NEVER_USED = shutil.ignore_patterns(
    *("tests", "testing", "bin", "include", "f2py", "_pyinstaller", "__pycache__", "*.dist-info"),
    *("*.pyi", "*.pxd", "*.[cha]", "*linux*.so", "fft", "ma", "polynomial", "random", "allkeys-[569].*", "allkeys-8.*"),
)


class Runtime:
    """Fetches what is missing as it is made."""

    def __init__(self) -> None:
        versions = repr([_PYODIDE, _LIBRARIES, _ONLY_BUILT_FOR_LINUX]).encode()
        self._folder = user_cache_path("blooms-learn", appauthor=False) / hashlib.sha256(versions).hexdigest()[:12]
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder.with_suffix(".lock")):
            if not self._folder.exists():
                self._fetch()

    def put_in(self, assets: Path, course: Path) -> None:
        """With the `course`, a folder of Python."""
        shutil.copytree(self._folder / "pyodide", assets)
        shutil.copytree(self._folder / "libraries", course, ignore=_NEVER_USED, dirs_exist_ok=True)
        (course / LATE_ARCHIVES).write_text(json.dumps({name: f"{name}.zip" for name in _LATE}), "utf-8")
        archives: dict[str, list[Path]] = {}
        for file in sorted(file for file in course.rglob("*") if file.is_file()):
            library = "numpy" if file.name in _WITH_NUMPY else file.relative_to(course).parts[0]
            archives.setdefault(library if library in _LATE else "course", []).append(file)
        for name, files in archives.items():
            pack(assets / f"{name}.zip", {it.relative_to(course).as_posix(): it.read_bytes() for it in files})

    def licences(self) -> str:
        notices = [(WEB / "notice.txt").read_text("utf-8")]
        for info in sorted(self._folder.glob("libraries/*.dist-info")):
            files = (
                it for it in sorted(info.rglob("*")) if it.is_file() and "licen" in str(it.relative_to(info)).lower()
            )
            notices += [f"=== {info.name.removesuffix('.dist-info')} ===", *(it.read_text("utf-8") for it in files)]
        return "\n\n".join([*notices, babel_licence()])

    def _fetch(self) -> None:
        if not (npm := shutil.which("npm")):
            raise BloomsError("the first build needs npm, from nodejs.org, only to fetch Python for the browser")
        print("Fetching Python for the browser. This is done once, and takes a minute or two.", flush=True)
        with TemporaryDirectory(dir=self._folder.parent) as scratch:
            (pyodide := Path(scratch, "ready", "pyodide")).mkdir(parents=True)
            _run("npm", scratch, npm, "pack", _PYODIDE)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                for name, ours in _PYODIDE_FILES.items():
                    content = archive.extractfile(f"package/{name}")
                    (pyodide / ours).write_bytes(content.read() if content else b"")
            pip = [sys.executable, "-m", "pip", "install", "--target=ready/libraries", f"--python-version={_PYTHON}"]
            pip += "--no-deps", "--no-compile", "--only-binary=:all:", "--ignore-requires-python", "--pre", "--quiet"
            _run("pip", scratch, *pip, f"--platform={_PLATFORM}", *_LIBRARIES)
            _run("pip", scratch, *pip, "--platform=manylinux2014_x86_64", _ONLY_BUILT_FOR_LINUX)
            pyodide.parent.rename(self._folder)


def has_library(name: str) -> bool:
    return name in (*sys.stdlib_module_names, "blooms_learn", *(each.partition("=")[0] for each in _LIBRARIES))


def pack(path: Path, files: Mapping[str, bytes]) -> None:
    """With no dates, so that the same files make the same archive."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def _run(program: str, folder: str, *command: str) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        said = result.stderr.strip().splitlines()[-6:]
        raise BloomsError(
            "\n".join([f"could not fetch packages with {program}, which needs the internet. It said:", *said])
        )
