"""`run.py`, in a stand-in project that installs in a moment and needs no network."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cases import ROOT
from tests.support.servers import PATIENCE, Process, wait_until

pytestmark = pytest.mark.slow

RUN = ROOT / "run.py"

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
COMMAND = "import os, sys; print(sys.argv[1:], os.getcwd(), os.environ['BLOOMS_LEARN_COMMAND']); sys.exit(7)"
BACKEND = """
import pathlib, time, zipfile

def build_editable(folder, *arguments, **options):
    pathlib.Path("building").touch()
    while pathlib.Path("slow").exists():
        time.sleep(0.05)
    assert not pathlib.Path("broken").exists()
    name = "stand_in-1-py3-none-any.whl"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        wheel.writestr("_editable_impl_blooms_learn.pth", str(pathlib.Path.cwd()))
        wheel.writestr("stand_in-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: stand-in\\nVersion: 1\\n")
        wheel.writestr("stand_in-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("stand_in-1.dist-info/RECORD", "")
    return name
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Zoë Łuk"
    (folder / "blooms_learn").mkdir(parents=True)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "blooms_learn/cli.py": COMMAND}
    for name, text in (files | {"blooms_learn/__init__.py": ""}).items():
        (folder / name).write_text(text)
    shutil.copy(RUN, folder)
    return folder


def run(project, *arguments):
    """In a locale whose encoding is not UTF-8, as on Windows."""
    command = [sys.executable, project / "run.py", *arguments]
    variables = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "utf-8", "PYTHONPATH": ""}
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 2 * PATIENCE}
    return subprocess.run(command, cwd=project.parent, env=variables, **options)


@pytest.mark.skipif(os.name != "posix", reason="on Windows a child does not inherit the lock")
def test_it_sets_up_once_and_recovers_from_a_set_up_that_was_killed(project, tmp_path):
    (project / "slow").touch()
    with Process([sys.executable, project / "run.py"], tmp_path) as first:
        wait_until((project / "building").exists, "pip to start")
        first.process.kill()  # which leaves pip running
        first.process.wait(PATIENCE)
    with Process([sys.executable, project / "run.py"], tmp_path) as second:
        try:
            second.wait_for_log("Waiting for it")
        finally:
            (project / "slow").unlink()
        assert second.process.wait(2 * PATIENCE) == 7
        assert "cut short" in second.log()

    later = run(project, "check", "my file.toml")
    assert (later.returncode, later.stderr) == (7, "")
    assert later.stdout.strip() == f"['check', 'my file.toml'] {project.parent} python3 '{project / 'run.py'}'"

    (project / "pyproject.toml").write_text(PYPROJECT + "# a new version\n")
    (project / "broken").touch()
    failed = run(project)
    assert failed.returncode == 1
    assert failed.stderr.endswith("run the same command again.\n")

    (project / "broken").unlink()
    updated = run(project)
    assert updated.returncode == 7
    assert "Installing" in updated.stderr and "Making" not in updated.stderr


def test_it_and_its_kernels_find_the_clone_when_python_skips_the_link(project):
    assert run(project).returncode == 7
    (link,) = project.glob(".environment/**/*blooms_learn.pth")
    link.unlink()  # to Python, the same as one that iCloud has hidden
    assert run(project).returncode == 7
    python = project / ".environment/python" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    code = "import blooms_learn; print(ascii(blooms_learn.__file__))"
    found = subprocess.check_output([python, "-I", "-c", code], text=True)
    assert ast.literal_eval(found) == str(project / "blooms_learn/__init__.py")


def test_a_folder_that_cannot_be_written_is_named(project):
    (project / ".environment").write_text("in the way")
    result = run(project)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Blooms Learn cannot be set up in {project / '.environment'}")


def test_an_old_python_is_told_what_to_get(project):
    ast.parse(RUN.read_text("utf-8"), feature_version=(3, 7))
    pretend = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path('run.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", pretend], cwd=project, capture_output=True, text=True)
    assert result.stderr.startswith("Blooms Learn needs Python 3.11 or later")
    assert not (project / ".environment").exists()
