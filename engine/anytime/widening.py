"""For any rules: the `beam` algorithm, twice as wide each time."""

import threading
from dataclasses import replace

from .. import engines
from ..algorithms import algorithm_named
from ..engines import Allowance
from ..outcome import Ending
from ..plan import Plan
from .incumbent import Incumbent, Share

_NARROWEST = 16


class WideningSearch:
    def __init__(self, plan: Plan, incumbent: Incumbent, allowance: Allowance) -> None:
        self._plan = replace(plan, algorithm=algorithm_named("beam"))
        self._incumbent, self._allowance = incumbent, allowance
        self._lock, self._next_width = threading.Lock(), _NARROWEST
        self._unfinished: list[int] = []
        self.spent = False  # whether a wider beam is of no use, or does not fit in memory
        self.crowded = False

    def run(self, share: Share, worker: int, memory: int) -> None:
        while not (self.spent or share.is_over() or (self.crowded and share.among > 1)):
            width = self._take_width()
            plan = replace(self._plan, options=replace(self._plan.options, width=width))
            outcome = engines.run_within(plan, share, self._allowance, self._incumbent.work.notes)
            self._incumbent.add(outcome)
            share = share.after(outcome.visited)
            if outcome.ending is Ending.TIME_LIMIT:
                self._unfinished.append(width)
            elif outcome.ending is Ending.MEMORY_LIMIT and share.among > 1:
                self._unfinished.append(width)
                self.crowded = True
            elif outcome.ending is Ending.MEMORY_LIMIT or outcome.peak_frontier < width:
                self.spent = True

    def _take_width(self) -> int:
        with self._lock:
            if self._unfinished:
                self._unfinished.remove(width := min(self._unfinished))
                return width
            self._next_width *= 2
            return self._next_width // 2
