"""`tilelogic play` as a process and a server: how it starts, whom it answers, and how it ends."""

import http.client
import os
import re
import signal
import socket
import sys

import psutil
import pytest
import test_explorer
from conftest import Cli, at_start_up, ends_promptly, processor_seconds, sends_ctrl_c, wait_for
from test_explorer import MILLISECONDS

browser = test_explorer.browser

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def port_of(process):
    return int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", process.stdout.readline())[1])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    process = Cli(tmp_path_factory.mktemp("play")).start("play", "--no-browser")
    process.port = port_of(process)
    yield process
    process.kill()
    process.wait()


def status(port, path, headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize(
    ("path", "headers", "welcome"),
    [
        ("/", {}, 200),
        ("/panels/board.js", {}, 200),
        ("/files/none/default/tree.svg", {}, 404),
        (f"{SOCKET}polling", {}, 200),
        (f"{SOCKET}websocket", UPGRADE, 101),
    ],
)
def test_only_its_own_host_and_origin_are_answered(server, path, headers, welcome):
    port = server.port
    for host in f"127.0.0.1:{port}", f"localhost:{port}":
        assert status(port, path, headers | {"Host": host, "Origin": f"http://{host}"}) == welcome
    other = f"other.invalid:{port}"
    for foreign in (
        {"Host": other},
        {"Host": other, "Origin": f"http://{other}"},
        {"Origin": f"http://{other}"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ):
        assert status(port, path, headers | foreign) == 403, foreign


def test_it_listens_on_loopback_only(server):
    parent = psutil.Process(server.pid)
    sockets = [each for p in (parent, *parent.children()) for each in p.net_connections()]
    assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [
        ("127.0.0.1", server.port)
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["1", "1", "2", "3"], "1"),
        (["--rules", "klotsky"], "Did you mean 'klotski'?"),
        (["--heuristic", "absent.py:h"], "cannot read the heuristic file absent.py"),
        (["--algorithm", "bfs"], "ambiguous"),
        (["--port", "70000"], "a port is a number from 1 to 65535"),
    ],
)
def test_bad_input_is_refused_before_the_server_starts(cli, words, cause):
    done = cli("play", "--no-browser", *words)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_a_port_in_use_is_named(cli, server):
    done = cli("play", "--no-browser", "--port", server.port)
    assert done.returncode == 2 and f"port {server.port}: it is in use" in done.stderr


def test_without_the_extra_it_says_how_to_install_it(cli):
    missing = "dict.fromkeys(['nicegui', 'fastapi', 'starlette', 'uvicorn'])"
    done = cli("play", env=at_start_up(cli, f"import sys; sys.modules.update({missing})"))
    assert (done.returncode, done.stdout) == (2, "")
    assert 'pip install ".[play]"' in done.stderr


@sends_ctrl_c
def test_it_opens_the_browser_at_the_given_port_and_ctrl_c_ends_all_its_work(cli, browser):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (cli.folder / "open.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    (cli.folder / "mine.py").write_text("def forever(tiles):\n    while True: pass")
    words = "--rules=eight", "--heuristic=mine.py:forever", f"--port={port}"
    env = {"BROWSER": f"'{sys.executable}' open.py %s"}
    process = cli.start("play", *words, env=env, start_new_session=True)
    assert port_of(process) == port
    opened = cli.folder / "opened"
    page = browser.new_page()
    page.set_default_timeout(MILLISECONDS)
    page.goto(wait_for(lambda: opened.exists() and opened.read_text()))
    page.get_by_role("tab", name="Search").click()
    page.get_by_role("button", name="Run 2 searches").click()
    family = psutil.Process(process.pid).children
    wait_for(lambda: any(processor_seconds(child) > 1 for child in family()))
    children = family(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = ends_promptly(process, 3)
    assert (process.returncode, errors.splitlines()[1:]) == (130, ["Interrupted."])
    wait_for(lambda: not any(map(_is_alive, children)))


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
