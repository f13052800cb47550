"""`batch --scheduler`, against a real Dask scheduler and two workers that the tests start."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from conftest import PATIENCE, wait_for

distributed = pytest.importorskip("distributed")

LOOPBACK = "127.0.0.1"
BOARDS = "1 2 5 3 4 0 6 7 8\n1 2 5 7 6 8 0 4 3\nnonsense\n0 2 1 3 4 5 6 7 8\n1 0 2 3 4 5 6 7 8\n"
WORKER = ["worker", "--nthreads", 1, "--no-nanny"]
CONNECT = "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"

# At the second board, it stays until the file `go` exists.
GATED = """
import os, time

def h(tiles):
    if tiles == (1, 2, 5, 7, 6, 8, 0, 4, 3):
        open(os.path.join({folder!r}, f"inside-{{os.getpid()}}"), "w").close()
        while not os.path.exists(os.path.join({folder!r}, "go")):
            time.sleep(0.05)
    return 0
"""


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine may need more than the usual few seconds to connect."""
    monkeypatch.setenv(CONNECT, f"{PATIENCE}s")


@pytest.fixture
def gate(cli):
    (cli.folder / "h.py").write_text(GATED.format(folder=str(cli.folder)))
    yield cli.folder / "go"
    (cli.folder / "go").touch()


@contextmanager
def dask(folder, *args):
    command = [sys.executable, "-m", "dask", *map(str, args), "--host", LOOPBACK, "--no-dashboard"]
    command += ["--dashboard-address", f"{LOOPBACK}:0", "--scheduler-file", "scheduler.json"]
    environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder), CONNECT: f"{PATIENCE}s"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        stack.enter_context(dask(folder, "scheduler", "--port", 0))
        cluster = SimpleNamespace(start_worker=lambda: stack.enter_context(dask(folder, *WORKER)))
        cluster.workers = [cluster.start_worker() for _ in range(2)]
        cluster.address = address_in(folder)
        client = distributed.Client(cluster.address, set_as_default=False, timeout=PATIENCE)
        cluster.client = stack.enter_context(client)
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """With two live workers, whatever the last test did."""
    cluster = shared_cluster
    cluster.workers = [w if w.poll() is None else cluster.start_worker() for w in cluster.workers]
    wait_for(lambda: len(cluster.client.nthreads()) == 2 and executing(cluster) == [0, 0])
    return cluster


def address_in(folder):
    file = folder / "scheduler.json"
    wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    return json.loads(file.read_text())["address"]


def executing(cluster):
    """How many tasks each worker is running."""
    counts = cluster.client.run(lambda dask_worker: len(dask_worker.active_threads))
    return sorted(counts.values())


def comparable(rows):
    return [{**row, "seconds": None, "engine": None} for row in rows]


def test_rules_and_heuristics_travel_and_results_equal_the_local_ones(cli, cluster):
    rules = "+ size(3, 3)\n+ goal('blank-first')\nallow(D) <= straight(D)\n+ tile_cost(2, 5)\n"
    (cli.folder / "mine.dl").write_text(rules)
    (cli.folder / "h.py").write_text("def away(tiles):\n    return tiles.index(0) // 3\n")
    command = ["batch", "-", "--rules", "mine.dl", "--engine", "python", "--max-nodes", 300]
    (cli.folder / "s.py").write_text("from tilelogic.engine import astar_search as search\n")
    command += ["--algorithm", "astar:h.py:away", "--algorithm", "ida-star:distance"]
    command += ["--algorithm", "s.py:search:max(misplaced, h.py:away)"]
    local = cli.json(*command, stdin=BOARDS * 8, status=3)
    remote = cli.json(*command, "--scheduler", cluster.address, stdin=BOARDS * 8, status=3)
    assert comparable(remote) == comparable(local)
    assert {row["status"] for row in remote} == {"solved", "unsolvable", "gave-up", "bad-input"}


def test_a_heuristic_s_mistake_comes_back_as_an_error(cli, cluster):
    (cli.folder / "h.py").write_text("def wrong(tiles):\n    return 1 // 0\n")
    options = ["--heuristic", "h.py:wrong", "--scheduler", cluster.address]
    done = cli("batch", "-", *options, stdin=BOARDS)
    assert done.returncode == 2
    assert "h.py, line 2: ZeroDivisionError" in done.stderr


def test_searches_stop_when_their_client_has_gone(cli, cluster):
    (cli.folder / "b.txt").write_text("14 13 15 7 11 12 9 5 6 0 2 1 4 8 3 10\n" * 2)
    blind = ["--algorithm", "iterative-deepening", "--engine", "python"]
    with cli.start("batch", "b.txt", *blind, "--scheduler", cluster.address) as process:
        try:
            wait_for(lambda: executing(cluster) == [1, 1])
        finally:
            process.kill()
    wait_for(lambda: executing(cluster) == [0, 0])


def test_a_worker_killed_midway_loses_nothing(cli, cluster, gate):
    (cli.folder / "b.txt").write_text(BOARDS * 3)
    command = ["batch", "b.txt", "--heuristic", "h.py:h"]
    with cli.start(*command, "--json", "--scheduler", cluster.address) as process:
        try:
            wait_for(lambda: any(cli.folder.glob("inside-*")))
            busy = int(next(cli.folder.glob("inside-*")).name.removeprefix("inside-"))
            pids = cluster.client.run(os.getpid)
            os.kill(busy, getattr(signal, "SIGKILL", signal.SIGTERM))
            wait_for(lambda: len(cluster.client.nthreads()) == len(pids) - 1)
            wait_for(lambda: any(worker.poll() is not None for worker in cluster.workers))
        finally:
            gate.touch()
        remote = list(map(json.loads, process.stdout))
    assert comparable(remote) == comparable(cli.json(*command, status=process.returncode))


def test_only_the_board_that_kills_workers_gives_up_and_not_for_good(cli, tmp_path, monkeypatch):
    """The one worker holds two boards as it dies, and Dask blames both."""
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    (cli.folder / "h.py").write_text(
        "import os, time, distributed\n"
        "def h(tiles):\n"
        "    if tiles == (1, 2, 5, 7, 6, 8, 0, 4, 3) and os.path.exists('storm'):\n"
        "        state = distributed.get_worker().state\n"
        "        while not (os.path.exists('died') or state.ready):\n"
        "            time.sleep(0.05)\n"
        "        open('died', 'w').close()\n"
        "        os._exit(9)\n"
        "    return 0\n"
    )
    (cli.folder / "storm").touch()
    (cli.folder / "b.txt").write_text("1 2 5 7 6 8 0 4 3\n1 0 2 3 4 5 6 7 8\n")
    command = ["batch", "b.txt", "--heuristic", "h.py:h", "--csv", "r.csv", "--resume"]
    with dask(tmp_path, "scheduler", "--port", 0):
        address = address_in(tmp_path)
        with cli.start(*command, "--json", "--scheduler", address) as process:
            while process.poll() is None:
                with dask(tmp_path, *WORKER) as worker:
                    wait_for(lambda: {process.poll(), worker.poll()} != {None})
            assert [json.loads(row)["status"] for row in process.stdout] == ["gave-up", "solved"]
    (cli.folder / "storm").unlink()
    assert [row["status"] for row in cli.json(*command)] == ["solved", "solved"]


def test_a_scheduler_that_stops_answering_leaves_a_file_that_resumes(cli, tmp_path, gate):
    (cli.folder / "b.txt").write_text("".join(BOARDS.splitlines(keepends=True)[:2]))
    command = ["batch", "b.txt", "--heuristic", "h.py:h", "--csv", "r.csv", "--resume"]
    with dask(tmp_path, "scheduler", "--port", 0) as scheduler, dask(tmp_path, *WORKER):
        address = address_in(tmp_path)
        hasty = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__TCP": "11s"}  # the least that Dask takes
        with cli.start(*command, "--json", "--scheduler", address, env=hasty) as process:
            try:
                first = json.loads(process.stdout.readline())
                wait_for(lambda: any(cli.folder.glob("inside-*")))
                launcher = psutil.Process(scheduler.pid)  # on Windows, perhaps of the real one
                for each in [launcher, *launcher.children()]:
                    each.suspend()
                errors = process.communicate(timeout=PATIENCE)[1]
            finally:
                process.kill()
    assert process.returncode == 2
    assert errors.endswith(f"the Dask scheduler at {address}: it has stopped answering\n")
    assert "Traceback" not in errors
    gate.touch()
    old, new = cli.json(*command)
    assert (old, new["cost"]) == (first, 14)


def test_the_scheduler_dies_midway(cli, tmp_path):
    with dask(tmp_path, "scheduler", "--port", 0) as scheduler:
        address = address_in(tmp_path)
        with cli.start("batch", "-", "--scheduler", address, stdin=subprocess.PIPE) as process:
            process.stdin.write(BOARDS)
            process.stdin.flush()
            assert "Waiting for a worker" in process.stderr.readline()
            scheduler.kill()
            errors = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 2
    assert errors == f"tilelogic: lost the connection to the Dask scheduler at {address}\n"


def test_a_malformed_address_is_a_clear_error(cli):
    done = cli("batch", "-", "--scheduler", f"tcp://{LOOPBACK}:port", stdin=BOARDS)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler_is_a_clear_error(cli, listening, monkeypatch):
    monkeypatch.delenv(CONNECT)
    with socket.create_server((LOOPBACK, 0)) if listening else socket.socket() as reserved:
        if not listening:
            reserved.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{reserved.getsockname()[1]}"
        done = cli("batch", "-", "--scheduler", address, stdin=BOARDS)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"cannot reach a Dask scheduler at {address}" in done.stderr
