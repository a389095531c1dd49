"""When a kernel ends: its page has gone, or the host finds it idle."""

import asyncio
import os
import shutil
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from traitlets.config import Config

from blooms_learn.hosting.kernels import PageKernelManager
from tests.support.cases import ROOT
from tests.support.hosts import Binder
from tests.support.servers import PATIENCE, wait_until, write_notebook
from tests.support.visitor import wait_for_page

PAGE = {"VOILA_REQUEST_URL": "http://127.0.0.1/voila/render/index.ipynb"}
BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="Press")
button.on_click(lambda _: setattr(button, "description", "Pressed"))
button
"""
SOON = 30  # seconds, on a busy machine; a page that says nothing keeps its kernel for 300


def with_kernels(test, **culling):
    async def run():
        kernels = PageKernelManager(config=Config({"MappingKernelManager": culling}), keeps_a_spare=False)
        try:
            await asyncio.wait_for(test(kernels), PATIENCE)
        finally:
            await kernels.shutdown_all(now=True)

    asyncio.run(run())


def make_idle(kernels, kernel_id, time):
    kernels.stop_watching_activity(kernel_id)  # or its start-up messages would count as activity
    kernels.get_kernel(kernel_id).last_activity -= time


def test_only_a_page_that_has_long_been_gone_loses_its_kernel(tmp_path, monkeypatch):
    deep = tmp_path / ("too-long-for-a-socket" * 4)
    deep.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))

    async def test(kernels):
        in_lab = await kernels.start_kernel(env=dict(os.environ))
        just_dropped, came_back, gone = [await kernels.start_kernel(env=os.environ | PAGE) for _ in range(3)]
        for kernel_id in (in_lab, just_dropped, came_back, gone):
            kernels.notify_connect(kernel_id)
            make_idle(kernels, kernel_id, timedelta(hours=3))
        kernels.notify_disconnect(just_dropped)
        monkeypatch.setattr("blooms_learn.hosting.kernels._SECONDS_TO_RECONNECT", 0)
        for kernel_id in (in_lab, came_back, gone):
            kernels.notify_disconnect(kernel_id)
        kernels.notify_connect(came_back)
        never_came = await kernels.start_kernel(env=os.environ | PAGE)
        while gone in kernels or never_came in kernels:
            await asyncio.sleep(0.05)
        assert kernels.list_kernel_ids() == [in_lab, just_dropped, came_back]
        assert not any(kernels.get_kernel(kernel_id).shutting_down for kernel_id in kernels.list_kernel_ids())

    with_kernels(test)


def test_the_hosts_culling_applies_to_open_pages_and_to_notebooks():
    async def test(kernels):
        ids = [await kernels.start_kernel(env=os.environ | page) for page in (PAGE, PAGE, {})]
        for kernel_id, idle_minutes in zip(ids, (9, 11, 11), strict=True):
            kernels.notify_connect(kernel_id)
            make_idle(kernels, kernel_id, timedelta(minutes=idle_minutes))
        await kernels.cull_kernels()
        assert kernels.list_kernel_ids() == ids[:1]

    with_kernels(test, cull_idle_timeout=600, cull_connected=True)


@pytest.mark.skipif(os.name != "posix", reason="Binder's postBuild is a shell script")
def test_a_forgotten_tab_lets_binder_stop_its_server(visitor, tmp_path):
    home = tmp_path / "home"
    shutil.copytree(ROOT / "binder", home / "binder")
    (home / "notebooks").mkdir()
    write_notebook(home / "notebooks" / "index.ipynb", BUTTON)
    with Binder(home, tmp_path, idle_seconds=15) as server:
        page = visitor.open(server, "index")
        wait_until(lambda: len(server.processes_of_kernels()) == 2, "the spare")
        spare = max(server.processes_of_kernels(), key=lambda kernel: kernel.create_time())
        wait_until(lambda: not spare.cpu_percent(0.5), "the spare to be ready")
        page.get_by_role("button", name="Press").click()
        expect(page.get_by_role("button", name="Pressed")).to_be_visible()
        last_activity = server.api("api/status")["last_activity"]
        with page.expect_response("**/api/kernels/*") as look:
            page.evaluate("window.dispatchEvent(new Event('online'))")
        assert look.value.ok

        expect(page.get_by_role("alert")).to_contain_text("Binder forgets everything", timeout=SOON * 1000)
        wait_until(lambda: not server.processes_of_kernels(), "the idle kernel and the spare to end")
        assert server.api("api/status")["last_activity"] == last_activity


def test_quick_reloads_leave_one_kernel_and_no_traceback(visitor, server_of):
    server = server_of("voila")
    write_notebook(server.folder / "reloaded.ipynb", BUTTON)
    page, logged = visitor.new_page(), len(server.log())
    page.goto(server.address("reloaded"), wait_until="commit")
    for _ in range(4):
        page.get_by_role("banner").wait_for()
        page.reload(wait_until="commit")
    wait_for_page(page)
    wait_until(lambda: len(server.kernels()) == 1, "the other kernels to end", SOON)
    page.get_by_role("button", name="Press").click()
    expect(page.get_by_role("button", name="Pressed")).to_be_visible()
    assert "Traceback" not in server.log()[logged:]


def test_of_pages_that_are_still_loading_only_those_that_are_left_lose_their_kernels(visitor, server_of):
    server = server_of("voila")
    write_notebook(server.folder / "slow.ipynb", BUTTON)
    slow, left, held = visitor.new_page(), visitor.new_page(), []
    for page in (slow, left):
        page.route("**/voila-style.js*", lambda route: held.append(route))  # the first script that a page fetches
        with page.expect_request_finished(lambda request: request.is_navigation_request()):
            page.goto(server.address("slow"), wait_until="commit")
    left.goto("about:blank")
    hung_up = HTTPConnection(urlsplit(server.origin).netloc, timeout=PATIENCE)  # before the page has run any script
    hung_up.request("GET", server.address("slow").removeprefix(server.origin))
    assert hung_up.getresponse().status == 200
    hung_up.close()

    wait_until(lambda: len(server.kernels()) == 1, "two kernels to end", SOON)
    held[0].continue_()
    wait_for_page(slow).get_by_role("button", name="Press").click()
    expect(slow.get_by_role("button", name="Pressed")).to_be_visible()


def test_a_spare_kernel_serves_the_next_page_in_its_own_folder_unless_it_has_died(visitor, server_of):
    server = server_of("voila")
    (server.folder / "class 1").mkdir()
    cell = "import os, blooms_learn.host as it; print(os.getpid(), it.current().serves_pages, os.getcwd()[-7:])"
    write_notebook(server.folder / "class 1" / "where.ipynb", cell)

    def spare():
        return wait_until(lambda: {*server.processes_of_kernels()} - {*server.kernels()}, "a spare").pop()

    def visit(query):
        return visitor.open(server, f"class 1/where?{query}").locator("pre").inner_text().split(maxsplit=1)

    visit("")
    waiting = spare()
    assert visit("a=%27%22%5C%C3%A9") == [str(waiting.pid), "True class 1\n"]
    spare().kill()
    assert visit("b=2")[1] == "True class 1\n"
