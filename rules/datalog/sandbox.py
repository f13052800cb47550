"""Evaluating a rule file in a child process, since only a process can be stopped for certain."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from ..shipped import FOLDER
from ..support.errors import OptionError, RuleError
from .clauses import NO_LINE, OVERRIDE

MAX_SECONDS = 10  # of processor time, so that a busy machine refuses no more than an idle one
MAX_BYTES = 1 << 30
_LAST_RESORT_SECONDS = 300  # by the clock: the child then ends itself, even if nobody watches it
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 0.25  # most files are done by then, and need not pay for importing psutil

# The child takes the rules folder as a package of its own, and so skips the rest of tilelogic.
_START = """
import sys, types
sys.modules["rules"] = package = types.ModuleType("rules")
package.__path__ = sys.argv[1:2]
sys.path += sys.argv[2:]
from rules.datalog.worker import main
main()
"""


def evaluate(name: str, job: dict[str, Any]) -> dict[str, Any]:
    """What the rule file means, as `meaning.interpret` gives it."""
    try:
        output, limit = _run(job)
    except OSError as error:
        raise RuleError(f"cannot start Python to evaluate {name}: {error}") from error
    finished = not limit and output and output[-1].startswith("{") and output[-1].endswith("\n")
    outcome: dict[str, Any] = json.loads(output[-1]) if finished else {"limit": limit}
    if "puzzle" in outcome:
        return outcome
    line = next((int(text) for text in reversed(output) if text.strip().isdigit()), NO_LINE)
    if "mistake" in outcome:
        line, cause = outcome["line"], outcome["mistake"]
    elif outcome["limit"]:
        bound = f"{MAX_SECONDS} s" if outcome["limit"] == "time" else f"{MAX_BYTES >> 30} GB"
        cause = (
            f"evaluation was stopped at the {outcome['limit']} limit of {bound}. Use smaller "
            "ranges, and put first the conditions that leave the fewest choices."
        )
    else:
        last_words = (text.strip() for text in reversed(output) if not text.strip().isdigit())
        cause = f"evaluation ended unexpectedly ({next(last_words, 'it was killed')[:200]!r})."
    if line == OVERRIDE:
        raise OptionError(cause)
    if line == NO_LINE:
        raise RuleError(f"{name}: {cause}")
    raise RuleError(f"{name}, line {line}: {cause}", line)


def _run(job: dict[str, Any]) -> tuple[list[str], str | None]:
    """The child's lines of output, and the limit that stopped it, if any."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    child = subprocess.Popen(_command(), stderr=subprocess.STDOUT, **pipes)
    assert child.stdin and child.stdout
    output: list[bytes] = []
    reader = threading.Thread(target=output.extend, args=[child.stdout], daemon=True)
    try:
        reader.start()
        with suppress(OSError):  # a child that died has said why in its output
            child.stdin.write(json.dumps([_LAST_RESORT_SECONDS, job]).encode() + b"\n")
            child.stdin.flush()
        limit = _watch(child.pid, reader)
    finally:
        child.kill()
        with suppress(OSError):
            child.stdin.close()
        child.wait()
    reader.join()
    child.stdout.close()
    return [line.decode(errors="replace") for line in output], limit


def _command() -> list[str]:
    """Isolated mode and a filtered path keep the files in the user's folder from being imported."""
    paths = [path for path in sys.path if os.path.isabs(path) and not _is_current(path)]
    return [sys.executable, "-I", "-c", _START, str(FOLDER), *paths]


def _is_current(path: str) -> bool:
    with suppress(OSError):
        return os.path.samefile(path, os.curdir)
    return False


def _watch(pid: int, reader: threading.Thread) -> str | None:
    reader.join(_PATIENCE_SECONDS)
    at_first = None
    while reader.is_alive():
        seconds, size = _usage(pid)
        at_first = at_first or seconds  # until now, mostly Python's own start
        if seconds - at_first > MAX_SECONDS:
            return "time"
        if size > MAX_BYTES:
            return "memory"
        reader.join(_POLL_SECONDS)
    return None


def _usage(pid: int) -> tuple[float, int]:
    """Processor seconds and resident bytes."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows a virtual environment's python.exe only launches the real one.
        family = [process, *process.children()] if os.name == "nt" else [process]
        seconds = sum(times.user + times.system for times in map(psutil.Process.cpu_times, family))
        return seconds, sum(member.memory_info().rss for member in family)
    return 0, 0
