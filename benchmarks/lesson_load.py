"""How much longer than an empty Voilà page each lesson takes to open, in real Chromium.

A lesson counts as open when its first board has been painted. Each visit follows a visit to the empty page, and the
figure is the median of the differences. The processor time of the server, the kernel and the browser together is
given too, since other work on the machine hardly changes it.
"""

import argparse
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn.course import lesson_files
from tests.support.servers import Server, folder_server, write_notebook
from tests.support.visitor import Visitor, launch

FIRST_BOARD_IS_PAINTED = """() => {
  const canvas = document.querySelector(".blooms-board canvas");
  return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
}"""


def processor_seconds() -> dict[int, float]:
    """Of each process that this one has started."""
    used = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


def time_to_open(visitor: Visitor, server: Server, name: str) -> np.ndarray:
    """Seconds on the clock, and of processor time."""
    before, start = processor_seconds(), time.perf_counter()
    page = visitor.open(server, name)
    if name != "empty":
        page.wait_for_function(FIRST_BOARD_IS_PAINTED)
    clock = time.perf_counter() - start
    processor = sum(seconds - before.get(pid, 0) for pid, seconds in processor_seconds().items())
    visitor.close()
    server.end_kernels()
    return np.array([clock, processor])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="numbers such as 05; by default, all")
    parser.add_argument("--visits", type=int, default=3)
    arguments = parser.parse_args()
    paths = [path for path in lesson_files() if path.name[:2] in arguments.lessons or not arguments.lessons]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as folder:
        write_notebook(Path(folder, "empty.ipynb"), "pass")
        with sync_playwright() as tools, folder_server(folder, scratch) as server, launch(tools) as browser:
            visitor = Visitor(browser)
            time_to_open(visitor, server, "empty")  # the server's first page is slower than the rest
            for path in paths:
                shutil.copy(path, folder)
                names = ("empty", path.stem) * arguments.visits
                times = np.array([time_to_open(visitor, server, name) for name in names])
                empty, extra = np.median(times[::2], axis=0), np.median(times[1::2] - times[::2], axis=0)
                print(
                    f"{path.stem}: {extra[0]:+.2f} s on the empty page's {empty[0]:.2f} s; "
                    f"processor time {extra[1]:+.2f} s on {empty[1]:.2f} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
