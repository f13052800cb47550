"""Real processes meet real faults, and end with a clear message and no damaged file."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import (
    at_start_up,
    disk_of,
    ends_promptly,
    limited,
    once_busy,
    sends_ctrl_c,
    sets_limits,
)

EXAMPLE = "1 0 3 7 5 2 6 4 9 10 11 8"
HARDEST = "0 11 10 9 8 7 6 5 4 3 2 1"
HUGE_SEARCH = "solve", HARDEST, "--algorithm=breadth-first"
ENDLESS_IDA = "solve", " ".join(map(str, [0, *range(24, 0, -1)])), "--heuristic=distance"
TABLE_BUILD = "solve", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "--heuristic=pattern-large"
MB = 2**20

ENDINGS = [pytest.param("ctrl-c", marks=sends_ctrl_c), "kill"]
locks_folders = pytest.mark.skipif(os.name == "nt", reason="Windows ignores a folder's mode")
needs_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no openpty")

# The process tells its own peak, which sampling could miss. On Linux, getrusage would include what
# the test's process held at the fork.
TELL_PEAK = """
import atexit, pathlib, sys

@atexit.register
def tell():
    if sys.platform == "linux":
        status = pathlib.Path("/proc/self/status").read_text()
        peak = 1024 * int(status.split("VmHWM:")[1].split()[0])
    elif sys.platform == "win32":
        peak = __import__("psutil").Process().memory_info().peak_wset
    else:
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pathlib.Path("peak").write_text(str(peak))
"""


@pytest.fixture
def own_cache(cli):
    """A cache for this test alone, though it starts with whatever kernels are compiled."""
    folder = cli.folder / "cache"
    if (kernels := Path(os.environ["TILELOGIC_CACHE"], "kernels")).exists():
        drafts = shutil.ignore_patterns(".*")
        shutil.copytree(kernels, folder / "kernels", ignore=drafts, copy_function=shutil.copy)
    return {"TILELOGIC_CACHE": str(folder)}


def as_ordinary_user():
    """Root may write anywhere, unless it gives up that right before it starts the program."""
    if os.geteuid() == 0:
        import ctypes

        drop_from_bounding_set, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


def interrupt(process):
    process.send_signal(signal.SIGINT)
    _, errors = ends_promptly(process)
    assert (process.returncode, errors.splitlines()[-1]) == (130, "Interrupted."), errors
    assert "Traceback" not in errors


def stop(process, ending):
    if ending == "ctrl-c":
        interrupt(process)
    else:
        process.kill()
        process.communicate()


def with_peak(cli, *args):
    """The finished command, and the most megabytes that it held."""
    done = cli(*args, env=at_start_up(cli, TELL_PEAK))
    return done, int((cli.folder / "peak").read_text()) / MB


def assert_out_of_memory(status, output, errors):
    assert status == 3, errors
    assert "ran out of memory" in output
    assert re.search(r"visited nodes: \d{4}", output)
    assert "--algorithm ida-star" in errors and "Traceback" not in errors


@sends_ctrl_c
@pytest.mark.parametrize(
    "search",
    [
        (*HUGE_SEARCH, "--engine=python"),
        (*HUGE_SEARCH, "--engine=compiled"),
        (*ENDLESS_IDA, "--threads=1"),
        (*ENDLESS_IDA, "--threads=2"),
    ],
)
def test_ctrl_c_during_a_search(cli, search):
    if "--engine=python" not in search:
        cli(*search, "--max-nodes=100000")  # so that any compiling is over
    interrupt(once_busy(cli.start(*search), 1.5))


@sends_ctrl_c
def test_ctrl_c_while_a_kernel_compiles(cli):
    process = cli.start(*HUGE_SEARCH, "--engine=compiled", env={"TILELOGIC_CACHE": "cache"})
    assert "Compiling" in process.stderr.readline()
    interrupt(once_busy(process, 0.3))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stopped_search_leaves_the_old_traces_whole(cli, ending):
    cli(stdin=EXAMPLE)
    before = {file: file.read_bytes() for file in cli.folder.iterdir()}
    stop(once_busy(cli.start(HARDEST, "--engine=python"), 1), ending)
    assert {file: file.read_bytes() for file in cli.folder.iterdir()} == before


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stopped_build_leaves_no_table_and_no_lock(cli, own_cache, ending):
    for _ in range(2):
        process = cli.start(*TABLE_BUILD, "--max-memory=1G", env=own_cache)
        assert "Building" in process.stderr.readline()
        stop(once_busy(process, 1), ending)
        assert not list(cli.folder.rglob("*.table"))


@sets_limits
def test_a_full_disk_leaves_the_old_traces_whole(cli):
    cli(stdin=EXAMPLE)
    before = {file: file.read_bytes() for file in cli.folder.iterdir()}
    done = cli(stdin="1 2 3 4 5 6 7 8 9 10 0 11", **disk_of(500))
    assert done.returncode == 2
    assert "cannot write puzzleDFS.txt" in done.stderr
    assert {file: file.read_bytes() for file in cli.folder.iterdir()} == before


@sets_limits
def test_a_full_disk_under_the_cache_only_costs_time(cli, own_cache):
    done = cli("solve", EXAMPLE, **disk_of(100_000, own_cache))
    assert done.returncode == 0
    assert "Cannot write to the cache" in done.stderr
    assert not [*cli.folder.rglob("*.table"), *cli.folder.rglob("*.part")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_standard_output(cli):
    with open("/dev/full", "w") as full:
        process = cli.start("solve", EXAMPLE, stdout=full)
        errors = process.communicate()[1]
    assert process.returncode == 2
    assert "No space left" in errors and "Traceback" not in errors


@pytest.mark.parametrize(
    ("folder", "cause"),
    [pytest.param("locked", "denied", marks=locks_folders), ("absent", "no folder")],
)
def test_an_unusable_output_folder_is_noticed_before_the_search(cli, folder, cause):
    (cli.folder / "locked").mkdir(mode=0o555)
    user = as_ordinary_user if folder == "locked" else None
    process = cli.start(HARDEST, "--engine=python", "--out", folder, preexec_fn=user)
    _, errors = ends_promptly(process)
    assert process.returncode == 2
    assert cause in errors and folder in errors and "Traceback" not in errors


@locks_folders
def test_a_read_only_cache_and_install_folder(cli):
    package = cli.folder / "site" / "tilelogic"
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "docs", "tests")
    shutil.copytree(Path(__file__).parents[1], package, ignore=unwanted)
    (cli.folder / "cache").mkdir()
    for folder, _, _ in os.walk(cli.folder):
        os.chmod(folder, 0o555)
    env = {"TILELOGIC_CACHE": "cache", "PYTHONPATH": str(package.parent)}
    search = "solve", EXAMPLE, "--algorithm=ida-star", "--engine=compiled"
    done = cli(*search, env=env, preexec_fn=as_ordinary_user)
    assert "The path cost is 5" in done.stdout
    assert "Compiling" in done.stderr and "Set TILELOGIC_CACHE" in done.stderr


@pytest.mark.parametrize("damage", ["flip", "truncate", "empty", "foreign"])
def test_damaged_cache_files_are_rebuilt(cli, damage):
    env = {"TILELOGIC_CACHE": "cache"}
    search = "solve", "8 0 6 5 4 7 2 3 1", "--heuristic=pattern"
    [before] = cli.json(*search, env=env)
    [table] = cli.folder.rglob("*.table")
    sound = table.read_bytes()
    cli("solve", "1 2 3 4 5 6 7 8 0", "--heuristic=pattern", "--goal=blank-last", env=env)
    [foreign] = [file.read_bytes() for file in cli.folder.rglob("*.table") if file != table]
    for file in cli.folder.glob("cache/*/*"):
        data = file.read_bytes()
        flipped = data[:-9] + bytes(byte ^ 1 for byte in data[-9:])
        ruined = {"flip": flipped, "truncate": data[:-9], "empty": b"", "foreign": foreign}
        file.write_bytes(ruined[damage])
    assert "damaged" in cli(*search, env=env).stderr
    [after] = cli.json(*search, env=env)
    assert {**after, "seconds": 0} == {**before, "seconds": 0}
    assert table.read_bytes() == sound


def test_a_damaged_kernel_is_compiled_again(cli):
    env, search = {"TILELOGIC_CACHE": "cache"}, ("solve", "1 2 5 7 6 8 0 4 3", "--algorithm=ida*")
    cli(*search, "--engine=compiled", env=env)
    [kernel] = cli.folder.rglob("*.kernel")
    kernel.write_bytes(kernel.read_bytes()[:-100] + bytes(100))
    done = cli(*search, "--engine=compiled", env=env)
    assert "Compiling" in done.stderr and "The path cost is 14" in done.stdout
    other_rules = "--engine=compiled", "--rules=torus", "--heuristic=distance"
    assert "Compiling" not in cli(*search, *other_rules, env=env).stderr


def test_eight_first_runs_at_once_build_the_table_once(cli):
    env = {"TILELOGIC_CACHE": "cache"}
    processes = [cli.start(EXAMPLE, env=env) for _ in range(8)]
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0] * 8, errors
    assert sum("Building" in text for text in errors) == 1
    assert len(cli.json("check", ".")) == 5
    assert not list(cli.folder.rglob("*.part"))


@pytest.mark.parametrize(
    ("search", "megabytes"),
    [
        ((*HUGE_SEARCH, "--engine=python"), 100),
        ((*HUGE_SEARCH, "--engine=auto"), 80),
        ((*HUGE_SEARCH, "--engine=compiled"), 300),
        (("solve", HARDEST, "--algorithm=a*", "--heuristic=h1", "--engine=compiled"), 500),
    ],
)
def test_the_peak_stays_within_the_memory_limit(cli, search, megabytes):
    done, peak = with_peak(cli, *search, f"--max-memory={megabytes}M")
    assert_out_of_memory(done.returncode, done.stdout, done.stderr)
    assert 0.7 * megabytes < peak < 1.15 * megabytes


def test_unlimited_depth_first_search_stays_within_the_memory_limit(cli):
    board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "--goal=blank-first"
    search = "solve", *board, "--algorithm=dfs", "--depth-limit=none"
    done, peak = with_peak(cli, *search, "--max-memory=300M")
    assert peak < 1.15 * 300
    assert "ran out of memory" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize(
    ("engine", "megabytes"), [("python", 200), ("auto", 200), ("compiled", 1000)]
)
def test_ulimit_v(cli, engine, megabytes):
    done = cli(*HUGE_SEARCH, "--engine", engine, **limited("AS", megabytes * MB))
    assert_out_of_memory(done.returncode, done.stdout, done.stderr)
    assert ("Numba does not fit" in done.stderr) == (engine == "auto")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize("command", [("solve", EXAMPLE), ("census", "--rules=eight")])
def test_ulimit_v_too_low_for_numpy(cli, own_cache, command):
    done = cli(*command, env=own_cache, **limited("AS", 100 * MB))
    assert done.returncode == 3
    assert "no room to load NumPy" in done.stdout + done.stderr


LEAVE_NO_ROOM = """
import psutil, resource, threading

def start(thread, real=threading.Thread.start):
    limit = psutil.Process().memory_info().vms + (4 << 20)
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    threading.stack_size(8 << 20)
    real(thread)

threading.Thread.start = start
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize("command", [("solve", EXAMPLE), ("batch", "-", "--jobs=2")])
def test_ulimit_v_too_low_for_a_thread(cli, own_cache, command):
    done = cli(*command, stdin=EXAMPLE, env=own_cache | at_start_up(cli, LEAVE_NO_ROOM))
    assert done.returncode == 3
    assert "ran out of memory" in done.stderr


def test_no_other_runtime_error_passes_for_a_lack_of_memory(monkeypatch):
    from tilelogic.cli import main

    def fail(words):
        raise RuntimeError("a fault of ours")

    monkeypatch.setattr(main.process, "tune", lambda: None)
    monkeypatch.setattr(main.gc, "freeze", lambda: None)
    monkeypatch.setattr(main, "_dispatch", fail)
    with pytest.raises(RuntimeError, match="a fault of ours"):
        main.main([])


def test_a_table_that_cannot_fit_is_refused_with_a_way_out(cli, own_cache):
    done = cli("solve", *range(1, 25), 0, "--max-memory=60M", env=own_cache)
    assert done.returncode == 3
    assert "Raise --max-memory, or use the distance heuristic" in done.stdout


def test_a_closed_pipe_is_no_error(cli):
    long_solution = "solve", "1 0 2 3 4 5 6 7 8", "--algorithm=dfs", "--engine=python"
    process = cli.start(*long_solution, "--all-steps")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


def on_a_terminal(cli, *args, until=None, **env):
    """What the command shows. It is killed as soon as that matches `until`."""
    screen, terminal = os.openpty()
    process = cli.start(*args, stdout=terminal, stderr=terminal, env=env)
    os.close(terminal)
    shown = b""
    try:
        while chunk := os.read(screen, 4096):
            shown += chunk
            if until and re.search(until, shown):
                process.kill()
    except OSError:  # how Linux says that the terminal has closed
        pass
    os.close(screen)
    process.wait()
    return shown


@needs_terminal
def test_a_terminal_without_utf_8_or_colour_gets_plain_ascii(cli):
    plain = {"PYTHONIOENCODING": "ascii", "TERM": "dumb", "NO_COLOR": "1"}
    for command, sign in [("traces", b"puzzleDFS.txt"), ("solve", b"+----+")]:
        shown = on_a_terminal(cli, command, EXAMPLE, **plain)
        assert sign in shown and shown.isascii()
        assert b"\x1b" not in shown and b"\\u" not in shown


@needs_terminal
def test_a_long_search_shows_progress_on_a_terminal_only(cli):
    search = *ENDLESS_IDA, "--algorithm=ida-star", "--engine=python", "--max-nodes=5000000"
    line = rb"nodes visited, cost at least \d+"
    assert re.search(line, on_a_terminal(cli, *search, until=line, TERM="xterm", COLUMNS="120"))
    assert "nodes visited" not in cli(*search, "--max-seconds=1").stderr


def test_input_past_a_limit_is_refused_without_reading_it_all(cli):
    ones = [sys.executable, "-c", "while True: print('1\\n' * 4096)"]
    with subprocess.Popen(ones, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as endless:
        process = cli.start(stdin=endless.stdout)
        _, errors = ends_promptly(process)
    assert process.returncode == 2 and "1 MB" in errors
    process = cli.start("solve", EXAMPLE, "--size=1000x1000")
    _, errors = ends_promptly(process)
    assert process.returncode == 2 and "400 cells" in errors


@pytest.mark.parametrize("error", ["ModuleNotFoundError('no numba')", "OSError('bad library')"])
def test_without_numba_the_python_engine_runs_and_says_so(cli, error):
    (cli.folder / "site").mkdir()
    (cli.folder / "site" / "numba.py").write_text(f"raise {error}")
    env = {"PYTHONPATH": "site", "TILELOGIC_CACHE": "cache"}
    [result] = cli.json("solve", EXAMPLE, "--engine=compiled", env=env)
    assert (result["engine"], result["cost"]) == ("python", 5)
    assert "Numba could not be loaded" in result["notes"][0]
    process = cli.start(*TABLE_BUILD, "--max-memory=1G", env=env)
    assert "--h2 distance" in process.stderr.readline() + process.stderr.readline()
    process.kill()
    process.communicate()


def test_a_numba_that_cannot_compile_is_treated_as_missing(cli):
    code = "import numba.core.dispatcher as d\nd.Dispatcher.compile = lambda *_: 1 / 0"
    env = {**at_start_up(cli, code), "TILELOGIC_CACHE": "cache"}
    [result] = cli.json("solve", *TABLE_BUILD[1:2], "--engine=compiled", env=env)
    assert (result["engine"], result["cost"]) == ("python", 1)
    assert "Numba could not compile" in result["notes"][0]
