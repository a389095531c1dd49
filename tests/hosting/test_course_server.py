"""What the server of `blooms-learn` lets in, and what it keeps out."""

import json
import os
import re
import signal
import socket
import stat
import sys
import uuid
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

from blooms_learn.cli import main
from tests.support.servers import PATIENCE, Server, folder_server, wait_until, write_notebook

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals and file modes")

PAGE = "/voila/render/index.ipynb"


def fetch(server, route, method="GET", token=None, **headers):
    connection = HTTPConnection(urlsplit(server.origin).netloc, timeout=PATIENCE)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, route, headers=headers | ({"Authorization": f"token {token}"} if token else {}))
    with connection.getresponse() as reply:
        reply.text = reply.read().decode(errors="replace")
    connection.close()
    return reply


def connect(server, page, **options):
    address = f"{server.origin.replace('http', 'ws')}/api/kernels/{page.kernel_id}/channels?session_id={uuid.uuid4()}"
    return websocket.create_connection(address, timeout=PATIENCE, http_no_proxy=["127.0.0.1"], **options)


def send(channel, kind, **content):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "username": "", "version": "5.3"}
    channel.send(
        json.dumps({"channel": "shell", "header": header, "parent_header": {}, "metadata": {}, "content": content})
    )


def is_private(path):
    return not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def connection_file(kernel):
    return Path(kernel.cmdline()[kernel.cmdline().index("-f") + 1])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, scratch = tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("server")
    cells = [
        "import os  # hidden code",
        "print('<b>', os.environ.get('QUERY_STRING'))",
        "raise KeyError('hidden cause')",
    ]
    write_notebook(folder / "index.ipynb", *cells)
    (folder / "picture.png").write_text("private")
    write_notebook(folder.parent / "outside.ipynb", "print('private')")
    with folder_server(folder, scratch) as server:
        yield server


@pytest.fixture(scope="module")
def page(server):
    """The front page, opened once with the token, and the cookies that a browser would then hold."""
    page = fetch(server, f"{PAGE}?theme=net&token={server.token}&template=lab")
    page.kernel_id = re.search(r'"kernelId": "([\w-]+)"', page.text)[1]
    page.cookie = "; ".join(cookie.partition(";")[0] for cookie in page.headers.get_all("Set-Cookie"))
    return page


def test_the_printed_address_leads_to_the_front_page(server):
    reply = fetch(server, server.printed_address.removeprefix(server.origin))
    assert reply.getheader("Location") == f"{PAGE}?token={server.token}"


def test_a_page_gets_its_query_without_the_token_and_cannot_change_the_template(page):
    assert "&lt;b&gt; None\n" in page.text
    assert 'class="site-header"' in page.text


def test_a_page_shows_neither_code_nor_a_traceback(server, page):
    assert "hidden" not in page.text
    assert "could not be shown" in page.text
    assert "hidden cause" in server.log()


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("GET", "/"),
        ("GET", PAGE),
        ("GET", "/api/kernels/KERNEL"),
        ("DELETE", "/api/kernels/KERNEL"),
        ("POST", "/voila/api/shutdown/KERNEL"),
        ("GET", "/voila/static/voila.js"),
        ("GET", "/voila/templates/blooms/static/page.js"),
        ("GET", "/voila/labextensions/ipycanvas/package.json"),
        ("GET", "/voila/api/themes/@jupyterlab/theme-dark-extension/index.css"),
    ],
)
@pytest.mark.parametrize("token", [None, "wrong"])
def test_every_route_asks_for_the_token(server, page, method, route, token):
    reply = fetch(server, route.replace("KERNEL", page.kernel_id), method, token)
    assert reply.status == 403
    assert "needs its key" in reply.text
    assert len(server.kernels()) == 1


@pytest.mark.parametrize(
    "route",
    [
        "/voila/files/picture.png",
        "/voila/api/contents/index.ipynb",
        "/voila/tree",
        "/api/kernels",
        "/api/contents",
        "/login",
        "/voila/render/missing.ipynb",
        "/voila/render/../outside.ipynb",
        "/voila/render/%2e%2e%2foutside.ipynb",
    ],
)
def test_even_the_token_gets_only_the_pages(server, route):
    reply = fetch(server, route, token=server.token)
    assert reply.status == 404
    assert "no such page" in reply.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Sec_Fetch_Site": "same-origin", "Sec_Fetch_Dest": "script"}, 200),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}, 200),
        ({"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "image"}, 403),
        ({"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.invalid"}, 403),
    ],
)
def test_another_site_can_link_to_the_course_and_no_more(server, page, headers, status):
    assert fetch(server, "/voila/static/voila.js", Cookie=page.cookie, **headers).status == status


def test_a_kernel_talks_only_to_a_signed_in_page_of_the_course(server, page):
    for options in ({}, {"cookie": page.cookie, "origin": "http://127.0.0.1:1"}):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            connect(server, page, **options)


def test_not_even_a_signed_in_page_can_run_code(server, page, tmp_path):
    channel = connect(server, page, cookie=page.cookie)
    send(channel, "execute_request", code=f"open({str(tmp_path / 'ran')!r}, 'w')", silent=False)
    send(channel, "comm_info_request")  # a kernel answers in order
    while json.loads(channel.recv())["header"]["msg_type"] != "comm_info_reply":
        pass
    channel.close()
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(os.name == "nt", reason="the process that was started is only a launcher, and has no sockets")
def test_it_listens_on_loopback_alone(server):
    listening = [link.laddr for link in server.process.net_connections() if link.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", urlsplit(server.origin).port)]


@posix_only
def test_another_user_can_find_neither_the_token_nor_a_kernel(server, page):
    [kernel] = server.kernels()
    assert server.token not in str([server.process.cmdline(), kernel.cmdline(), kernel.environ()])
    file = connection_file(kernel)
    connection = json.loads(file.read_text())
    assert (connection["transport"], Path(connection["ip"]).parent) == ("ipc", file.parent)
    assert is_private(file.parent)


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_the_command_from_start_to_stop(tmp_path, stop):
    (tmp_path / "voila.py").write_text("open('voila-py-ran', 'w')")
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$@" > draft && mv draft opened\n')
    browser.chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [sys.executable, "-P", "-m", "blooms_learn.cli", "--port", port]
        server = Server(command, tmp_path, environment={"BROWSER": browser, "JUPYTER_TOKEN": "weak"})
    with server:
        assert f"Port {port} is not free" in server.log()
        assert len(server.token) == 48
        wait_until((tmp_path / "opened").exists, "the browser")
        opened = Path(urlsplit((tmp_path / "opened").read_text().strip()).path)
        assert server.printed_address in opened.read_text()
        assert is_private(opened.parent)
        assert fetch(server, PAGE, token=server.token).status == 200
        [kernel] = server.kernels()

        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(PATIENCE) == 0
    assert not kernel.is_running()
    assert not opened.parent.exists()
    assert not (tmp_path / "voila-py-ran").exists()
    assert "Traceback" not in server.log()


@pytest.mark.parametrize("port", ["-1", "65536", "eighty", "²"])
def test_a_port_that_cannot_be_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main([f"--port={port}"])
    assert "a port is a whole number from 0 to 65535" in capsys.readouterr().err
