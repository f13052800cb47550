"""Searches side by side. They run one at a time, so that their times can be compared."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..engine.result import Result
from ..rules.support.errors import TilelogicError
from . import jobs
from .searches import LIMITS, Search
from .worker import Message
from .workers import Superseded, Worker

TIME_LIMITS = (2, 10, 60, 600)  # seconds


@dataclass(eq=False)
class Run:
    search: Search
    activity: str = ""  # while it runs
    result: Result | None = None
    failure: str = ""
    key: str = field(default_factory=partial(secrets.token_hex, 4))

    @property
    def has_files(self) -> bool:
        """Not if it was stopped before its first visit, or the board needed no search."""
        return bool(self.result and self.result.engine)

    @property
    def is_over(self) -> bool:
        return bool(self.result or self.failure)


class Comparison:
    def __init__(self, worker: Worker, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self.runs: list[Run] = []
        self.algorithms = ["best-first", "astar"]
        self.heuristics: list[str] | None = None  # until the user chooses, the rules' h1 and h2
        self.seconds = TIME_LIMITS[1]

    @property
    def is_running(self) -> bool:
        return not all(run.is_over for run in self.runs)

    @property
    def is_stuck(self) -> bool:
        """Whether a search met a limit, and neither a proof nor the anytime search has come."""
        results = [run.result for run in self.runs if run.result]
        return any(each._ending in LIMITS for each in results) and not any(
            each.optimal or each.algorithm == "anytime" for each in results
        )

    async def run(self, searches: list[Search]) -> None:
        """Earlier results stay, if they are for the same board and rules."""
        if self.is_running or not searches:
            return
        task, titles = searches[0], {search.title for search in searches}
        self.runs = [r for r in self.runs if r.search.shares(task) and r.search.title not in titles]
        self.runs += (runs := list(map(Run, searches)))
        for run in runs:
            if not run.is_over:
                await self._carry_out(run)

    def stop(self, key: str | None = None) -> None:
        """One of the runs, or all. The one under way keeps its counts."""
        for run in (run for run in self.runs if key in (None, run.key)):
            if run.activity:
                self._worker.stop()
            elif not run.is_over:
                run.failure = "stopped before it began"

    async def _carry_out(self, run: Run) -> None:
        listener, seconds = partial(self._report, run), run.search.max_seconds or 0
        listener(Message.ACTIVITY, "starting")
        try:
            result = await self._worker.run(
                jobs.search, run.search, seconds=seconds, listener=listener
            )
            run.result, run.search = result, run.search.repeating(result)
        except Superseded:
            run.failure = "the work was stopped"
        except TilelogicError as error:
            run.failure = str(error)
        run.activity = ""

    def _report(self, run: Run, _: Message, activity: str) -> None:
        run.activity = activity
        self._changed()
