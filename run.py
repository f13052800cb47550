"""Runs tilelogic from this checkout, in the caller's folder. The first run sets up .venv here.

    python run.py [ARGUMENTS]            the arguments go to tilelogic
    python run.py --tests [ARGUMENTS]    runs the tests; the arguments go to pytest

Every run pays for this file, so it imports late. Python 3.6 must get as far as its refusal.
"""

import os
import sys

WINDOWS = sys.platform == "win32"
ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, r"Scripts\python.exe" if WINDOWS else "bin/python")
RECEIPT = os.path.join(VENV, "installed")  # a line of extras, and then the stamp
PYTEST = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def main(words: "list[str]") -> int:
    testing = words[:1] == ["--tests"]
    extras = set((os.environ.get("TILELOGIC_EXTRAS") or "report").replace(",", " ").split())
    if testing:
        extras |= {"report", "play", "cluster", "test"}
    if "play" in [word.lower() for word in words[:1]]:
        extras.add("play")
    if not extras <= installed():
        try:
            lock = open_lock(ROOT)
        except OSError:  # read-only, as on a lab machine
            return hand_over(sys.executable, os.path.join(writable_copy(), "run.py"), *words)
        install(extras, lock)
        os.close(lock)
    elif os.path.realpath(sys.prefix) == VENV and not testing:  # saves a second interpreter
        import runpy

        runpy.run_module("tilelogic", run_name="__main__", alter_sys=True)
        return 0
    if testing:
        os.chdir(ROOT)
        return hand_over(PYTHON, "-P", *PYTEST, *words[1:])
    return hand_over(PYTHON, "-P", "-m", "tilelogic", *words)


def stamp() -> bytes:
    """A moved checkout or a changed setup.py voids the receipt."""
    with open(os.path.join(ROOT, "setup.py"), "rb") as file:
        return os.fsencode(ROOT) + b"\n" + file.read()


def installed() -> "set[str]":
    if not (os.path.exists(RECEIPT) and os.path.exists(PYTHON)):
        return set()
    with open(RECEIPT, "rb") as file:
        extras = file.readline()
        return set(extras.decode().split()) if file.read() == stamp() else set()


def open_lock(folder: str) -> int:
    """Waits for its turn. The system frees the lock when it is closed, or its holder is killed."""
    import errno

    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), folder)
    lock = os.open(os.path.join(folder, ".venv.lock"), os.O_RDWR | os.O_CREAT, 0o666)
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                msvcrt.locking(lock, msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # it gives up every ten seconds
                    raise
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX)
    return lock


def install(extras: "set[str]", lock: int) -> None:
    import subprocess

    def succeeds(python: str, *words: str, output: int = 2) -> bool:
        return not subprocess.call(
            [python, "-P", "-m", *words],
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=() if WINDOWS else (lock,),  # a pip that outlives this process keeps the lock
        )

    if extras <= installed():  # by the run that this one waited for
        return
    fresh = not (os.path.exists(PYTHON) and succeeds(PYTHON, "pip", output=subprocess.DEVNULL))
    if fresh:
        check_version()
    say(f"Installing tilelogic's packages into {VENV}. This happens once, and takes a minute.")
    if fresh and not succeeds(os.path.realpath(sys.executable), "venv", "--clear", VENV):
        raise OSError("cannot make a virtual environment. On Debian or Ubuntu, get python3-venv.")
    extras = extras | installed()
    quietly = "--quiet", "--disable-pip-version-check"
    if not succeeds(PYTHON, "pip", "install", *quietly, "--editable", f".[{','.join(extras)}]"):
        raise OSError("pip could not install the packages.")
    layers = [name for name in os.listdir(ROOT) if os.path.exists(f"{ROOT}/{name}/__init__.py")]
    succeeds(PYTHON, "compileall", "-q", *layers)
    with open(RECEIPT, "wb") as file:
        file.write(" ".join(extras).encode() + b"\n" + stamp())


def check_version() -> None:
    import platform

    version, found = sys.version_info[:2], f"and this is {platform.python_version()}."
    if version < (3, 11):
        raise OSError(f"tilelogic needs Python 3.11 or later, {found}")
    if version > (3, 13) and (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        raise OSError(f"on an Intel Mac, Numba needs Python 3.11 to 3.13, {found}")


def writable_copy() -> str:
    """This checkout, in the user's own cache. Each state of its files has a copy of its own."""
    import shutil
    import zlib

    files = []
    for folder, below, names in os.walk(ROOT):
        below[:] = [name for name in below if name[0] != "." and name != "__pycache__"]
        files += [os.path.join(folder, name) for name in names if name[0] != "."]
    files = sorted(filter(os.path.isfile, files))
    state = [(file, os.path.getsize(file), os.path.getmtime(file)) for file in files]
    cache = os.environ.get("LOCALAPPDATA" if WINDOWS else "XDG_CACHE_HOME") or "~/.cache"
    name = f"checkout-{zlib.crc32(ascii(state).encode())}"
    copy = os.path.join(os.path.expanduser(cache), "tilelogic", name)
    try:
        os.makedirs(copy, exist_ok=True)
        lock = open_lock(copy)
        if not os.path.exists(os.path.join(copy, ".copied")):
            for file in files:
                target = os.path.join(copy, os.path.relpath(file, ROOT))
                os.makedirs(os.path.dirname(target), exist_ok=True)
                shutil.copyfile(file, target)
            open(os.path.join(copy, ".copied"), "wb").close()
        os.close(lock)
    except OSError as error:
        raise OSError(f"cannot write in {ROOT}, nor copy it to {copy}: {error}") from error
    return copy


def hand_over(*command: str) -> int:
    """The command takes this process's place, or on Windows, which has no exec, seems to."""
    if not WINDOWS:
        os.execv(command[0], command)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # the console sends Ctrl-C to the child too
    return subprocess.call(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    if os.path.realpath(sys.path[0]) == ROOT:
        del sys.path[0]  # or a user's random.py here would hide Python's own
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        say(f"run: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        say("Interrupted.")
        sys.exit(130)
