"""A walk is one depth-first search under one bound, from one node. It can pause and go on."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from ....rules.puzzle import Board
from ...jit.compiler import Array, record_type
from ...limits import Budget
from ..boards import EXHAUSTED, PAUSED, SOLVED
from .automaton import Automaton

NO_BOUND = 2**62

_SLICE = 2**20  # visits
_STACK_COUNTS = record_type(
    "visited", "generated", "peak_frontier", "next_bound", "depth", "top", "least_over"
)


class Root(NamedTuple):
    """Where a walk starts: the search's start, or a node below it."""

    tiles: Board
    g: int = 0
    cells: tuple[int, ...] = ()  # on a classic board, the blank's from the start to here

    @property
    def depth(self) -> int:
        return max(len(self.cells) - 1, 0)


class Walk(ABC):
    """`counts` has visited, generated, peak_frontier and next_bound, all from the root down.

    The root is not counted as generated, and next_bound is the least value that was cut off.
    """

    status = PAUSED
    counts: Any

    @abstractmethod
    def advance(self, pause_at: int) -> None:
        """Go on, but pause before a visit past this count, or sooner."""

    @abstractmethod
    def operators(self) -> list[int]:
        """Those from the root to the goal, or if paused, to the next node to visit."""

    @property
    def solved(self) -> bool:
        return self.status == SOLVED

    @property
    def visited(self) -> int:
        return int(self.counts["visited"])

    @property
    def generated(self) -> int:
        return int(self.counts["generated"])


class StackWalk(Walk):
    """A round of IDA* by a kernel that makes all of a node's children at once."""

    def __init__(self, budget: Budget, automaton: Automaton, bound: int, unit: int = 1) -> None:
        self._budget, self._automaton, self._bound, self._unit = budget, automaton, bound, unit
        self.counts = np.zeros(1, _STACK_COUNTS)[0]
        self.counts["next_bound"] = NO_BOUND

    @abstractmethod
    def _run(self, pause_at: int) -> int:
        """Call the kernel, which sets `least_over` to the negative slack that is nearest 0."""

    @abstractmethod
    def _path(self) -> Array:
        """The automaton's state at each depth."""

    def advance(self, pause_at: int) -> None:
        self.status = self._run(min(pause_at, self.visited + self._budget.slice(_SLICE)))
        if (slack := self.counts["least_over"]) < 0:
            self.counts["next_bound"] = self._bound - slack * self._unit

    def operators(self) -> list[int]:
        automaton = self._automaton
        return automaton.puzzle.path_through(automaton.routes[s][-1] for s in self._states())

    @property
    def generated(self) -> int:
        """The textbook makes children one at a time, and so never makes those still untried."""
        return super().generated - self._automaton.untried(self._states())

    def _states(self) -> list[int]:
        return [] if self.status == EXHAUSTED else self._path()[: self.counts["depth"] + 1].tolist()
