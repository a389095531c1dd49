"""What every page gets from the template and the server: its frame, its theme, and its kernel's life."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.board import BoardOnPage
from tests.support.servers import folder_server, wait_until, write_notebook
from tests.support.visitor import PHONE, wait_for_page

COUNTER = """
import threading, ipywidgets
button, label, lock = ipywidgets.Button(description="Count"), ipywidgets.Label("0"), threading.Lock()
def count():
    with lock:
        label.value = str(int(label.value) + 1)
button.on_click(lambda _: threading.Thread(target=count).start())
label.add_class("count")
ipywidgets.VBox([button, label])
"""
CLICK_MANY_TIMES = """async (button) => {
    for (let click = 0; click < 200; click++) {
        button.click();
        await new Promise((resolve) => setTimeout(resolve, click % 4));
    }
}"""


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_frame_on_a_phone_and_a_link_to_a_page_that_takes_the_whole_window(open_cells, server_of):
    server = server_of("voila")
    whole = """<div class='blooms-fullscreen' style='height: 100dvh'>$1 and $2</div>"""
    write_notebook(server.folder / "whole.ipynb", f'import ipywidgets; ipywidgets.HTML("{whole}")')
    page = open_cells("# Three eyes\n\n[Next](whole.ipynb?theme=net)", COUNTER, viewport=PHONE)
    assert page.title() == "Three eyes · Blooms Learn"
    assert "token" not in page.url
    assert page.get_by_role("navigation").get_by_role("link").all_inner_texts() == ["Learn", "Puzzles", "Play", "Teach"]
    assert page.get_by_role("banner").bounding_box()["height"] < 50
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert background(page) == "rgb(255, 255, 255)"
    page.emulate_media(color_scheme="dark")
    assert background(page) == "rgb(17, 17, 17)"
    [first_kernel] = server.kernels()

    page.get_by_role("main").get_by_role("link", name="Next").click()
    expect(page.locator(".blooms-fullscreen")).to_have_text("$1 and $2")
    expect(page).to_have_url(re.compile(r"\?theme=net$"))
    wait_for_page(page)
    expect(page.get_by_role("banner")).to_be_hidden()
    assert page.locator(".site-main").bounding_box()["width"] == PHONE[0]
    wait_until(lambda: not first_kernel.is_running(), "the kernel of the page that was left to end")

    page.close()
    wait_until(lambda: not server.kernels(), "the kernel of the closed tab to end")


@pytest.mark.parametrize("host", ["voila", "lab"])
def test_no_click_and_no_update_from_a_thread_is_lost(open_cells, host):
    page = open_cells(COUNTER, host=host)
    page.get_by_role("button", name="Count", exact=True).evaluate(CLICK_MANY_TIMES)
    expect(page.locator(".count")).to_have_text("200")


def test_a_page_says_what_to_do_when_its_kernel_dies_and_when_its_server_stops(visitor, tmp_path):
    write_notebook(tmp_path / "index.ipynb", COUNTER)
    with folder_server(tmp_path, tmp_path) as server:
        page = visitor.open(server, "index")
        notice = page.get_by_role("alert")
        expect(notice).to_be_empty()

        server.kernels()[0].kill()
        expect(notice).to_contain_text(re.compile("stopped working.*progress is safe"))
        page.get_by_role("button", name="Load the page again").click()
        expect(notice).to_be_empty()
        wait_for_page(page).get_by_role("button", name="Count").click()
        expect(page.locator(".count")).to_have_text("1")
        wait_until(lambda: len(server.kernels()) == 1, "the dead page's kernel to be given back")
    expect(notice).to_contain_text(re.compile("cannot reach Blooms Learn.*start it again"))
    # Jupyter's client throws this if the page is left while it is still trying to reach the dead kernel.
    visitor.faults[:] = [fault for fault in visitor.faults if "Kernel connection disconnected" not in fault]


def test_a_page_outlives_a_break_in_its_connection(open_cells):
    page = open_cells(COUNTER)
    page.context.set_offline(True)  # which leaves open sockets alone, so the next line drops the page's
    page.evaluate("() => { window.jupyterapp.widgetManager.kernel.reconnect().catch(() => {}); }")
    expect(page.get_by_role("alert")).to_contain_text("check your connection")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_be_empty()
    page.get_by_role("button", name="Count").click()
    expect(page.locator(".count")).to_have_text("1")


# Jupyter looks for dead kernels every three seconds and Voilà every second. Either may be the first to notice.
@pytest.mark.parametrize("seconds", [0, 1, 2])
def test_a_kernel_that_dies_while_the_page_loads(visitor, server_of, seconds):
    server = server_of("voila")
    write_notebook(server.folder / "dies.ipynb", f"import os, time; time.sleep({seconds}); os._exit(1)")
    page = visitor.new_page()
    page.goto(server.address("dies"))
    expect(page.get_by_role("link", name="Load the page again")).to_be_visible()


def test_a_board_that_is_slow_to_start_still_gets_its_updates(open_cells, visitor):
    slow = "PageWidget._esm = 'await new Promise((go) => setTimeout(go, 2500));' + str(PageWidget._esm)"
    page = open_cells(
        f"from blooms_learn import *\nfrom blooms_learn.fronts.jupyter import PageWidget\n{slow}\nshow_board()"
    )
    BoardOnPage(page).play("Ye5")
    BoardOnPage(page).expect_painted({"e5": "Y"})
    # anywidget throws this after two seconds, and then passes on no update. Ours go by another way.
    visitor.faults[:] = [fault for fault in visitor.faults if "[anywidget] Failed to initialize model" not in fault]


def test_a_page_whose_widget_was_not_found_loads_again_once(visitor, server_of):
    server, view = server_of("voila"), {"application/vnd.jupyter.widget-view+json": {"model_id": "0" * 32}}
    cell = f"""
from pathlib import Path
import ipywidgets
is_first = not Path("came").exists()
Path("came").touch()
display({view}, raw=True) if is_first else display(ipywidgets.HTML("Mended"))
"""
    write_notebook(server.folder / "lost.ipynb", cell)
    page = visitor.new_page()
    page.goto(server.address("lost"), wait_until="commit")
    expect(page.get_by_text("Mended")).to_be_visible()
