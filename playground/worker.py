"""A process that runs one job at a time, and stays warm between them.

Pickles come on standard input: a job with its arguments, or None to stop the last one. Pickles go
to standard output: each a Message and its content. The process ends when its input closes.
"""

import gc
import os
import pickle
import threading
import time
import traceback
from enum import Enum, auto
from queue import SimpleQueue
from typing import Any, BinaryIO

from ..engine.limits import OUT_OF_MEMORY, Stopped
from ..engine.outcome import Ending
from ..engine.progress import Progress
from ..rules.support.errors import LimitError, TilelogicError

_UPDATE_SECONDS = 0.1


class Message(Enum):
    ACTIVITY = auto()
    NOTE = auto()
    SO_FAR = auto()
    RESULT = auto()
    ERROR = auto()


class Reporter(Progress):
    """A job's line to the page. Once told to stop, it ends the search at its next update."""

    def __init__(self, output: BinaryIO, max_memory: int) -> None:
        self.max_memory, self.must_stop = max_memory, False
        self._output, self._writing = output, threading.Lock()
        self._last_update = time.monotonic()

    def update(self, activity: str, done: float | None = None) -> None:
        if self.must_stop:
            raise _stopped()
        if time.monotonic() - self._last_update > _UPDATE_SECONDS:
            self._last_update = time.monotonic()
            self.send(Message.ACTIVITY, activity if done is None else f"{activity}: {done:.0%}")

    def note(self, message: str) -> None:
        self.send(Message.NOTE, message)

    def share(self, so_far: object) -> None:
        if self.must_stop:
            raise _stopped()
        self.send(Message.SO_FAR, so_far)

    def send(self, kind: Message, content: object) -> None:
        data = pickle.dumps((kind, content))
        with self._writing:
            self._output.write(len(data).to_bytes(8) + data)
            self._output.flush()


def _stopped() -> Stopped:
    return Stopped("stopped", Ending.TIME_LIMIT)


def main(max_memory: int) -> None:
    # The pipes move aside: a user's heuristic may print, and on Windows a library cannot load
    # while a thread waits for standard input.
    requests, output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.set_threshold(400_000)  # search nodes form no cycles, so collecting is wasted
    jobs: SimpleQueue[tuple[Reporter, Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                if request := pickle.load(requests):
                    jobs.put((reporter := Reporter(output, max_memory), request))
                else:
                    reporter.must_stop = True
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        reporter, (job, arguments) = jobs.get()
        try:
            reporter.send(Message.RESULT, job(reporter, *arguments))
        except TilelogicError as error:
            reporter.send(Message.ERROR, error)
        except MemoryError:
            reporter.send(Message.ERROR, LimitError(OUT_OF_MEMORY))
        except BrokenPipeError:
            return
        except Exception as error:  # a fault of ours must not leave the page waiting
            traceback.print_exc()
            reporter.send(Message.ERROR, TilelogicError(f"tilelogic failed with {error!r}"))
