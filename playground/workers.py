"""The server's side of a worker process: it starts one, watches its limits, and ends it."""

import asyncio
import pickle
import subprocess
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import psutil

from ..engine.limits import OUT_OF_MEMORY
from ..engine.memory import format_bytes
from ..rules.support.errors import LimitError
from .worker import Message

T = TypeVar("T")
Listener = Callable[[Message, Any], None]

_START = f"""
import sys
sys.path[:] = sys.argv[2:]
from {__package__}.worker import main
main(int(sys.argv[1]))
"""
_POLL_SECONDS = 0.1
# For a job to stop by itself, which keeps its counts and the process warm. On a busy machine, the
# processor's time passes more slowly than the clock's.
_GRACE_PROCESSOR_SECONDS, _GRACE_SECONDS = 1, 10
_SPARE_SECONDS = 300  # over a job's own limit, which leaves out compiling and building tables
_SPARE_MEMORY = 1.25  # a search keeps to the limit itself, and then says more


class Clocks(NamedTuple):
    wall: float
    processor: float


class Superseded(Exception):
    """A newer job has taken this one's place, or the tab has closed."""


class Worker:
    """Runs jobs in turn. The process starts with the first, and again after it has been ended."""

    def __init__(self, max_memory: int) -> None:
        self._max_memory = max_memory
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._round = 0  # jobs of earlier rounds are no longer wanted
        self._stopped_at: Clocks | None = None

    async def run(
        self,
        job: Callable[..., T],
        *arguments: object,
        seconds: float = 0,
        listener: Listener = lambda kind, content: None,
    ) -> T:
        """The job's result. Raises its TilelogicError, or Superseded."""
        asked_in = self._round
        async with self._turn:
            if asked_in != self._round:
                raise Superseded
            self._stopped_at = None
            process = self._process = self._process or await self._start()
            if asked_in != self._round:
                self._kill()
                raise Superseded
            self._send((job, arguments))
            watch = asyncio.create_task(self._watch(process, seconds + _SPARE_SECONDS))
            try:
                kind, content = await self._answer(process, listener)
            except asyncio.IncompleteReadError:
                reason = watch.result() if watch.done() else "ended unexpectedly"
                kind, content = Message.ERROR, LimitError(f"the work {reason}")
                self._kill()
            except BaseException:
                self._kill()
                raise
            finally:
                watch.cancel()
        if asked_in != self._round:
            raise Superseded
        if kind is Message.ERROR:
            raise content
        return content  # type: ignore[no-any-return]

    def stop(self) -> None:
        """Ask the running job to end with what it has. If it does not, its process is ended."""
        if self._turn.locked() and self._stopped_at is None:
            self._stopped_at = _clocks(self._process)
            self._send(None)

    def supersede(self) -> None:
        """Drop the running job and those that wait."""
        self._round += 1
        self.stop()

    async def close(self) -> None:
        self._round += 1
        process = self._process
        self._kill()
        if process:
            await process.wait()

    async def _start(self) -> Process:
        # In a group of its own, Ctrl-C does not reach it: the server ends it.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        command = sys.executable, "-P", "-c", _START, str(self._max_memory), *sys.path
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, **apart)

    def _send(self, request: object) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(pickle.dumps(request))

    async def _answer(self, process: Process, listener: Listener) -> tuple[Message, Any]:
        assert process.stdout
        while True:
            size = int.from_bytes(await process.stdout.readexactly(8))
            kind, content = pickle.loads(await process.stdout.readexactly(size))
            if kind in (Message.RESULT, Message.ERROR):
                return kind, content
            if self._stopped_at is None:
                listener(kind, content)

    async def _watch(self, process: Process, seconds: float) -> str:
        """Ends a job that does not end itself, as with a user's endless loop, and says why."""
        began, reason = time.monotonic(), ""
        while not reason:
            await asyncio.sleep(_POLL_SECONDS)
            if self._stopped_at and _has_overstayed(self._stopped_at, _clocks(process)):
                reason = "was stopped"
            elif time.monotonic() - began > seconds:
                reason = f"was stopped after {seconds:g} seconds"
            elif _resident_bytes(process) > self._max_memory * _SPARE_MEMORY:
                reason = f"{OUT_OF_MEMORY} at the limit of {format_bytes(self._max_memory)}"
        self._kill()
        return reason

    def _kill(self) -> None:
        process, self._process = self._process, None
        for member in _family(process):
            with suppress(psutil.Error):
                member.kill()


def _family(process: Process | None) -> list[psutil.Process]:
    """With the sandbox of its rules, and on Windows the Python behind a launcher."""
    with suppress(psutil.Error):
        if process and process.returncode is None:
            parent = psutil.Process(process.pid)
            return [parent, *parent.children(recursive=True)]
    return []


def _clocks(process: Process | None) -> Clocks:
    seconds = 0.0
    with suppress(psutil.Error):
        seconds = sum(sum(member.cpu_times()[:2]) for member in _family(process))
    return Clocks(time.monotonic(), seconds)


def _has_overstayed(stopped_at: Clocks, now: Clocks) -> bool:
    worked = now.processor - stopped_at.processor
    return worked > _GRACE_PROCESSOR_SECONDS or now.wall - stopped_at.wall > _GRACE_SECONDS


def _resident_bytes(process: Process) -> int:
    with suppress(psutil.Error):
        return max((member.memory_info().rss for member in _family(process)), default=0)
    return 0
