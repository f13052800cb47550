import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, settings

# Seconds after which a wait counts as a hang. No test asks for speed by the clock, since a busy
# machine has none to give: those that need promptness count processor time.
PATIENCE = 900

sends_ctrl_c = pytest.mark.skipif(
    os.name == "nt", reason="Windows cannot aim Ctrl-C at one process"
)
sets_limits = pytest.mark.skipif(os.name == "nt", reason="Windows has no setrlimit")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """One throw-away cache serves the whole run, unless TILELOGIC_TEST_CACHE names one to keep."""
    if "TILELOGIC_TEST_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="tilelogic-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["TILELOGIC_TEST_CACHE"] = folder.name
    os.environ["TILELOGIC_CACHE"] = os.environ["TILELOGIC_TEST_CACHE"]
    gc.set_threshold(100_000, 50, 100)  # by default, collecting takes a seventh of a test's time
    # A shell starts its background jobs deaf to Ctrl-C, and their children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def wait_for(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the wait has hung"
        time.sleep(0.005)
    return value


def processor_seconds(process):
    """With its children's, since on Windows a virtual environment's Python is only a launcher."""
    seconds = 0
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        for member in (parent, *parent.children()):
            seconds += sum(member.cpu_times()[:2])
    return seconds


def once_busy(process, seconds):
    """The process, when it has used that much more processor time."""
    goal = processor_seconds(process) + seconds
    wait_for(lambda: process.poll() is not None or processor_seconds(process) > goal)
    assert process.poll() is None, process.communicate()
    return process


def ends_promptly(process, seconds=20):
    """The output and errors of a process that must end within that much more processor time."""
    limit = processor_seconds(process) + seconds

    def streams():
        assert processor_seconds(process) < limit, "the process works on"
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=0.1)

    return wait_for(streams)


def limited(name, amount):
    """Arguments that start a process under one of setrlimit's limits, such as "FSIZE"."""
    import resource

    kind = getattr(resource, f"RLIMIT_{name}")
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def disk_of(size, env=None):
    """Like a full disk, a limit on the size of files makes a write fail part of the way."""
    # Before 3.12.8, Python would keep a module's bytecode cut short, and break every later import.
    return {"env": {**(env or {}), "PYTHONDONTWRITEBYTECODE": "1"}, **limited("FSIZE", size)}


def at_start_up(cli, code):
    """An environment in which Python runs this code first."""
    (cli.folder / "site").mkdir()
    (cli.folder / "site" / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(cli.folder / "site")}


class Cli:
    """Runs tilelogic as a real process in a folder of its own."""

    command = (sys.executable, "-m", "tilelogic")

    def __init__(self, folder: Path):
        self.folder = folder
        self.started = []

    def __call__(self, *args, stdin="", env=None, timeout=PATIENCE, **more):
        done = subprocess.run(
            [*self.command, *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.environment(env),
            timeout=timeout,
            **more,
        )
        done.stdout, done.stderr = (
            stream.decode().replace(os.linesep, "\n") for stream in (done.stdout, done.stderr)
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *args, status=0, **more):
        """The objects that the command prints with --json."""
        done = self(*args, "--json", **more)
        assert done.returncode == status, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def start(self, *args, env=None, **more):
        """A running process, for tests that interrupt it."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*self.command, *map(str, args)],
            cwd=self.folder,
            env=self.environment(env),
            encoding="utf-8",
            **{**pipes, **more},
        )
        self.started.append(process)
        return process

    @staticmethod
    def environment(changes):
        merged = {**os.environ, "PYTHONIOENCODING": "utf-8", **(changes or {})}
        # The inherited path may be what leads to the tilelogic under test.
        if "PYTHONPATH" in (changes or {}) and os.environ.get("PYTHONPATH"):
            merged["PYTHONPATH"] += os.pathsep + os.environ["PYTHONPATH"]
        return merged


@pytest.fixture
def cli(tmp_path):
    yield (runner := Cli(tmp_path))
    for process in runner.started:  # or a failed test's endless search would slow all the others
        process.kill()
        process.wait()
