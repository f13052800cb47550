"""run.py and its shell scripts, with real virtual environments and a stand-in for pip."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs sh, signals or a folder's mode")

STAND_INS = {
    "venv.py": """
import os, sys
sys.path.remove(os.path.dirname(__file__))
import venv
venv.main([*sys.argv[1:], "--without-pip"])
""",
    "pip.py": """
import os, shutil, sys, sysconfig, threading
here = os.path.dirname(__file__)
if "install" in sys.argv:
    print("pip read", repr(sys.stdin.read()), flush=True)
    if os.environ.get("PIP_FATE") == "hang":
        threading.Event().wait()
    if os.environ.get("PIP_FATE") == "fail":
        sys.exit(1)
    with open(f"{here}/installs", "a") as log:
        print(os.getcwd(), *sorted(sys.argv[-1][2:-1].split(",")), sep="|", file=log)
    for name in ("tilelogic", "pytest"):
        shutil.copyfile(f"{here}/program", f"{sysconfig.get_path('purelib')}/{name}.py")
""",
    "program": """
import json, os, random, sys, time
try:
    print(json.dumps([os.path.basename(__file__), os.getcwd(), sys.argv[1:], sys.stdin.read()]))
    while "wait" in sys.argv:
        sys.stdout.flush()
        time.sleep(0.01)
except KeyboardInterrupt:
    sys.exit(7)
sys.exit(3)
""",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def as_ordinary_user():
    """Root may write anywhere, unless it gives up that right before it starts the program."""
    if os.geteuid() == 0:
        import ctypes

        drop_from_bounding_set, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


class Launcher:
    def __init__(self, home):
        self.home, self.checkout, self.tools = home, home / "my tilelogic-main", home / "tools"
        write(self.tools, STAND_INS)
        write(self.checkout, {"setup.py": "", "a/__init__.py": "", "a/b/c/d/deep.dl": "1"})
        for name in ("run", "run-tests", "run.py"):
            shutil.copy(ROOT / name, self.checkout)
        for name in ("random.py", "subprocess.py", "runpy.py", "tilelogic.py"):
            for folder in (home, self.checkout):
                write(folder, {name: "raise SystemExit('a file of the user was imported')"})

    def start(self, *words, by=(sys.executable, "run.py"), **env):
        board, writer = os.pipe()
        os.write(writer, b"1 0 2 3")
        os.close(writer)
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        own = {"PATH": path, "PYTHONPATH": str(self.tools), "TILELOGIC_EXTRAS": ""}
        own |= dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(self.home / "cache"))
        with open(board) as stdin:
            return subprocess.Popen(
                [*by[:-1], self.checkout / by[-1], *words],
                cwd=self.home,
                env={**os.environ, **own, **env},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=None if os.name == "nt" else as_ordinary_user,
            )

    def check(self, process, *words):
        """What the process wrote to standard error, if all else reached the program and back."""
        output, errors = process.communicate()
        assert process.returncode == 3, errors
        assert json.loads(output) == ["tilelogic.py", str(self.home), list(words), "1 0 2 3"]
        return errors

    def run(self, *words, **more):
        return self.check(self.start(*words, **more), *words)

    def refusal(self, **more):
        process = self.start(**more)
        output, errors = process.communicate()
        assert (process.returncode, output) == (2, "") and "Traceback" not in errors
        return errors

    def installs(self):
        return (self.tools / "installs").read_text().splitlines()


@pytest.fixture
def launcher(tmp_path):
    return Launcher(tmp_path)


def test_first_runs_install_once_and_pass_everything_on(launcher):
    words = "two words", "", 'a "quote" & *', "--tests"
    for process in [launcher.start(*words) for _ in range(6)]:
        launcher.check(process, *words)
    assert launcher.installs() == [f"{launcher.checkout}|report"]
    assert launcher.run() == ""


@posix_only
@pytest.mark.parametrize("by", [["run"], ["sh", "run"]])
def test_the_shell_script_before_and_after_the_install(launcher, by):
    assert "Installing" in launcher.run("two words", by=by)
    assert launcher.run("two words", by=by) == ""


@pytest.mark.parametrize(
    ("by", "words"),
    [([sys.executable, "run.py"], ["--tests"]), pytest.param(["run-tests"], [], marks=posix_only)],
)
def test_the_tests_run_in_the_checkout_with_their_extras(launcher, by, words):
    launcher.run(TILELOGIC_EXTRAS="lint report")
    process = launcher.start(*words, "-k", "a or b", by=by)
    program, folder, given, _ = json.loads(process.communicate()[0])
    assert (program, folder, given[-2:]) == ("pytest.py", str(launcher.checkout), ["-k", "a or b"])
    assert process.returncode == 3
    assert launcher.installs()[1].endswith("|cluster|lint|play|report|test")
    assert launcher.run(TILELOGIC_EXTRAS="lint") == ""


def test_play_installs_its_extra_on_first_use(launcher):
    launcher.run("solve", "--rules", "play")
    launcher.run("play")
    assert [line.split("|")[1:] for line in launcher.installs()] == [["report"], ["play", "report"]]
    assert launcher.run("play") == ""


def test_a_changed_setup_or_a_moved_checkout_installs_again(launcher):
    launcher.run()
    write(launcher.checkout, {"setup.py": "# changed"})
    assert "Installing" in launcher.run()
    launcher.checkout = launcher.checkout.rename(launcher.home / "moved")
    launcher.run()
    assert launcher.installs()[2:] == [f"{launcher.checkout}|report"]


def test_a_killed_install_is_done_again(launcher):
    import psutil

    process = launcher.start(PIP_FATE="hang")
    assert "pip read ''\n" in iter(process.stderr.readline, "")
    for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.communicate()
    assert "Installing" in launcher.run()


def test_a_failed_install_spoils_nothing(launcher):
    assert "pip could not install" in launcher.refusal(PIP_FATE="fail")
    assert "Installing" in launcher.run()
    launcher.refusal(PIP_FATE="fail", TILELOGIC_EXTRAS="cluster")
    assert launcher.run() == ""


@posix_only
@pytest.mark.parametrize("by", [["run"], [sys.executable, "run.py"]])
def test_ctrl_c_reaches_the_program(launcher, by):
    launcher.run()
    process = launcher.start("wait", by=by)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 7)


def test_a_read_only_checkout_runs_from_a_copy_that_follows_it(launcher):
    if os.name == "nt":  # a folder has no mode there, but this too cannot be opened for writing
        (launcher.checkout / ".venv.lock").mkdir()
    else:
        launcher.checkout.chmod(0o555)
    for process in [launcher.start() for _ in range(3)]:
        launcher.check(process)
    write(launcher.checkout, {"a/b/c/d/deep.dl": "22"})
    launcher.run()
    copies = [Path(line.split("|")[0]) for line in launcher.installs()]
    assert [(copy / "a/b/c/d/deep.dl").read_text() for copy in copies] == ["1", "22"]
    assert {copy.parent for copy in copies} == {launcher.home / "cache" / "tilelogic"}
    nowhere = dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(launcher.tools / "program"))
    assert "nor copy it to" in launcher.refusal(**nowhere)


@pytest.mark.parametrize(
    ("version", "by", "cause"),
    [
        (10, [sys.executable, "run.py"], "needs Python 3.11 or later"),
        pytest.param(10, ["run"], "needs Python 3.11 or later", marks=posix_only),
        (14, [sys.executable, "run.py"], "Intel Mac, Numba needs Python 3.11 to 3.13"),
    ],
)
def test_an_unfit_python_is_named_as_the_cause(launcher, version, by, cause):
    disguise = f"""
import platform, subprocess, sys
sys.version_info = 3, {version}, 0
platform.system, platform.machine = lambda: "Darwin", lambda: "x86_64"
"""
    write(launcher.tools, {"sitecustomize.py": disguise})
    assert cause in launcher.refusal(by=by)
