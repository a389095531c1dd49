"""The parts of the site that come from elsewhere: Python for the browser, its libraries, and the widgets' scripts.

They are fetched and compiled once for each set of versions, and kept in the user's cache.
"""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from blooms_learn.errors import BloomsError

WEB = Path(__file__).with_name("web")

_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of the Pyodide in package.json
_LIBRARIES = [
    "anywidget==0.11.0",
    "attrs==26.1.0",
    "cattrs==26.2.1",
    "chardet==7.8.0",
    "comm==0.2.3",
    "ipycanvas==0.14.3",
    "ipywidgets==8.1.9",
    "jinja2==3.1.6",
    "lazy-loader==0.6",
    "numpy==2.6.0rc1",
    "psygnal==0.17.0",
    "pyuca==1.2",
    "tomli==2.5.0",
    "tomlkit==0.15.3",
    "tqdm==4.70.2",
    "traitlets==5.16.1",
    "typing-extensions==4.16.0",
]
_ONLY_BUILT_FOR_LINUX = "markupsafe==3.0.4"  # it works without its compiled part
_NEVER_USED = (
    *("tests", "testing", "bin", "share", "etc", "include", "f2py", "_pyinstaller", "nbextension", "labextension"),
    *("__pycache__", "licenses", "RECORD", "*.pyi", "*.pxd", "*.[cha]", "*linux*.so"),
)
_NUMPY_NEVER_USED = ("fft", "ma", "polynomial", "random")  # it imports these only when they are asked for
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_RECIPE = ("package.json", "compile.mjs", "site_libraries.py")
_LEAST_NODE = 20
_PINNED_ON = "2026-12-29"  # npm takes the packages that ours depend on as they were that day


class Runtime:
    """Fetches what is missing as it is made."""

    def __init__(self) -> None:
        pins = [_LIBRARIES, _ONLY_BUILT_FOR_LINUX, _PINNED_ON, _NEVER_USED, _NUMPY_NEVER_USED, _PYODIDE_FILES]
        recipe = repr([*pins, *((WEB / name).read_bytes() for name in _RECIPE)]).encode()
        self._folder = user_cache_path("blooms-learn", appauthor=False) / hashlib.sha256(recipe).hexdigest()[:12]
        self._node, self._npm = _node_and_npm()
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            if not (self._folder / "ready").exists():
                self._fetch()

    def put_in(self, assets: Path, course: Path) -> None:
        """With the `course`, a folder of Python, compiled."""
        shutil.copytree(self._folder / "ready", assets)
        with TemporaryDirectory(dir=self._folder) as scripts:  # from here Node finds its packages
            shutil.copytree(WEB, scripts, dirs_exist_ok=True)
            _run("bundle the scripts", scripts, self._node, "bundle.mjs", assets)
            _run("compile the course", scripts, self._node, "compile.mjs", course, assets / "course.zip")
        shutil.copy(WEB / "worker.js", assets)

    def _fetch(self) -> None:
        print("Fetching Python for the browser. This is done once, and takes a minute or two.", flush=True)
        for name in ("package.json", "compile.mjs"):
            shutil.copy(WEB / name, self._folder)
        options = "--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", f"--before={_PINNED_ON}"
        _run("fetch packages with npm, which needs the internet", self._folder, self._npm, "install", *options)
        with TemporaryDirectory(dir=self._folder) as name:
            scratch, pyodide = Path(name), self._folder / "node_modules" / "pyodide"
            wheels, ready = scratch / "wheels", scratch / "ready"
            _install(wheels, _PLATFORM, *_LIBRARIES)
            _install(wheels, "manylinux2014_x86_64", _ONLY_BUILT_FOR_LINUX)
            ready.mkdir()
            for file in _PYODIDE_FILES:
                shutil.copy(pyodide / file, ready)
            for widget in ("anywidget", "ipycanvas"):
                shutil.copy(wheels / "share/jupyter/nbextensions" / widget / "index.js", ready / f"{widget}.js")
            (ready / "python-licences.txt").write_text(_licences(wheels), "utf-8")
            shutil.unpack_archive(pyodide / "python_stdlib.zip", scratch / "standard")
            shutil.copytree(wheels, scratch / "libraries", ignore=shutil.ignore_patterns("numpy", *_NEVER_USED))
            shutil.copy(WEB / "site_libraries.py", scratch / "libraries")
            unused = shutil.ignore_patterns(*_NEVER_USED, *_NUMPY_NEVER_USED)
            shutil.copytree(wheels / "numpy", scratch / "numpy" / "numpy", ignore=unused)
            pairs = [(scratch / part, ready / f"{part}.zip") for part in ("standard", "libraries", "numpy")]
            _run("compile Python's libraries", self._folder, self._node, "compile.mjs", *sum(pairs, ()))
            ready.rename(self._folder / "ready")


def _node_and_npm() -> tuple[str, str]:
    node, npm = shutil.which("node"), shutil.which("npm")
    need = f"building the site needs Node {_LEAST_NODE} or later, with npm, from nodejs.org"
    if not (node and npm):
        raise BloomsError(f"{need}; {'npm' if node else 'node'} was not found")
    version = _run("ask Node for its version", Path(), node, "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < _LEAST_NODE:
        raise BloomsError(f"{need}; this one is {version}")
    return node, npm


def _install(target: Path, platform: str, *requirements: str) -> None:
    options = "--no-deps", "--no-compile", "--only-binary=:all:", "--ignore-requires-python", "--quiet"
    browser = f"--python-version={_PYTHON}", f"--platform={platform}"
    pip = sys.executable, "-m", "pip", "install", f"--target={target}", *options, *browser
    _run("fetch packages with pip, which needs the internet", Path(), *pip, *requirements)


def _run(purpose: str, folder: Path | str, *command: object) -> str:
    result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise BloomsError("\n".join([f"could not {purpose}. It said:", *result.stderr.strip().splitlines()[-6:]]))
    return result.stdout


def _licences(wheels: Path) -> str:
    notices = []
    for info in sorted(wheels.glob("*.dist-info")):
        files = (
            file
            for file in sorted(info.rglob("*"))
            if file.is_file() and "licen" in str(file.relative_to(info)).lower()
        )
        notices += [f"=== {info.name.removesuffix('.dist-info')} ===", *(file.read_text("utf-8") for file in files)]
    return "\n\n".join(notices)
