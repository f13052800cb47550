"""What the searches of an anytime run have in common: the best so far, and the limits."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..limits import Budget, Stopped
from ..outcome import Ending, Outcome
from ..plan import Plan

_WINDING_UP = 0.02  # of the time, to read a path and to free memory


class Incumbent:
    """The cheapest solution found, the highest bound proved, and the work that it all took."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self.plan, self.budget = plan, budget
        self.path: list[int] = []
        self.cost: float = math.inf
        self.lower_bound: float = 0
        self.work = Outcome("python", Ending.TIME_LIMIT)
        self.abandoned = False
        self._lock, self._owner = threading.Lock(), threading.current_thread()

    @property
    def settled(self) -> bool:
        """Whether there is nothing left to look for. With no solution at all, both are infinite."""
        return self.cost <= self.lower_bound

    def offer(self, path: list[int]) -> None:
        cost = self.plan.operators_and_cost(path)[1]
        with self._lock:
            if cost < self.cost:
                self.path, self.cost = path, cost

    def prove(self, bound: float | None) -> None:
        with self._lock:
            self.lower_bound = max(self.lower_bound, bound or 0)

    def add(self, outcome: Outcome) -> None:
        """Take in all that one search did."""
        if outcome.ending is Ending.SOLVED:
            self.offer(outcome.path)
        elif outcome.ending is Ending.EXHAUSTED:
            self.prove(math.inf)
        with self._lock:
            work = self.work
            work.visited += outcome.visited
            work.generated += outcome.generated
            work.peak_frontier = max(work.peak_frontier, outcome.peak_frontier)
            work.threads = max(work.threads, outcome.threads)
            if outcome.engine == "compiled":
                work.engine = outcome.engine

    def show(self, visits_under_way: int = 0) -> None:
        """Progress is told only on the caller's thread, where it may raise to end the run."""
        if threading.current_thread() is self._owner and self.lower_bound < math.inf:
            limits, visited = self.budget.limits, self.work.visited + visits_under_way
            best = f"best {self.cost:,}" if self.cost < math.inf else "no solution yet"
            done = max(self.budget.elapsed() / limits.seconds, visited / limits.nodes)
            activity = f"{self.plan.algorithm.name}: {best}, lower bound {int(self.lower_bound):,}"
            self.budget.progress.update(activity, min(done, 1))

    def share(self, until: float, part: float = 1, among: int = 1) -> "Share":
        """A part of what is left before that fraction of the limits is spent, for each thread."""
        limits, now = self.budget.limits, self.budget.elapsed()
        nodes = int(part * (until * limits.nodes - self.work.visited) / among)
        seconds = part * (until * limits.seconds * (1 - _WINDING_UP) - now)
        return Share(self, max(nodes, 0), now + seconds, among)


class Share(Budget):
    """The budget of one search. It goes by the run's clock, and ends when the run is settled."""

    def __init__(self, incumbent: Incumbent, nodes: int, deadline: float, among: int) -> None:
        whole = incumbent.budget
        super().__init__(replace(whole.limits, nodes=nodes, seconds=deadline), "", whole.progress)
        self._incumbent, self._since = incumbent, whole.elapsed()
        self.among = among  # the threads that have such a share

    def elapsed(self) -> float:
        return self._incumbent.budget.elapsed()

    @contextmanager
    def preparing(self) -> Iterator[None]:
        with self._incumbent.budget.preparing():
            yield

    def after(self, visited: int) -> "Share":
        """What that many visits leave to the next search."""
        return Share(self._incumbent, self.limits.nodes - visited, self.limits.seconds, self.among)

    def is_over(self, visited: int = 0) -> bool:
        spent = visited >= self.limits.nodes or self.elapsed() >= self.limits.seconds
        return spent or self._incumbent.settled or self._incumbent.abandoned

    def check(self, visited: int, lower_bound: float | None = None) -> None:
        self._keep_pace(visited, self.elapsed() - self._since)
        self._incumbent.prove(lower_bound)
        self._incumbent.show(visited)
        if self.is_over(visited):
            raise Stopped("used up its share of the limits", Ending.TIME_LIMIT)

    def reserve(self, size: int) -> None:
        """The other threads may be asking for as much at this moment."""
        super().reserve(size * self.among)
