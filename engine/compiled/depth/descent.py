"""Drives a depth-first kernel that serves every algorithm and heuristic."""

from abc import abstractmethod

import numpy as np

from ....rules.puzzle import BLANK
from ...algorithms import Kernel
from ...jit import compiler
from ...limits import Budget
from ...outcome import LoggedNode, SearchLog
from ...plan import Plan
from .. import boards, estimates, reached, storage
from ..boards import Packing
from . import descent_kernel
from .descent_kernel import COUNTS, NEVER_VISITED, VISIT_ORDER, WITHIN_COST, WITHIN_DEPTH
from .walks import NO_BOUND, Root, Walk

_SLICE_CELLS = 2**22  # boards' cells visited between checks
_FOLLOWS: dict[Kernel | None, int] = {
    Kernel.DEPTH_FIRST: NEVER_VISITED,
    Kernel.DEPTH_LIMITED: WITHIN_DEPTH,
    Kernel.IDA_STAR: WITHIN_COST,
}


class GeneralWalk(Walk):
    def __init__(self, plan: Plan, budget: Budget, packing: Packing, effort: int) -> None:
        """`effort` is that of a visit, in cells."""
        self._plan, self._budget, self._packing = plan, budget, packing
        self._tree_limit, self._slice = plan.options.tree_limit or 0, 1 + _SLICE_CELLS // effort
        self._follows = _FOLLOWS[plan.algorithm.kernel]
        self._path = storage.zeros(2**8, VISIT_ORDER + 1)
        self._closed = reached.empty_table(packing)
        self._log = storage.zeros(0)
        self.counts = np.array([(0, 0, 0, NO_BOUND, 0, 0, len(self._closed) // 2)], COUNTS)[0]

    @abstractmethod
    def _run(self, pause_at: int) -> int: ...

    @abstractmethod
    def _decode(self, step: int) -> LoggedNode: ...

    def advance(self, pause_at: int) -> None:
        pause_at = min(pause_at, self.visited + self._budget.slice(self._slice))
        self._make_room(pause_at)
        self.status = self._run(pause_at)

    def log(self, rounds: int) -> SearchLog:
        logged = self._log[: min(self.visited, self._tree_limit)]
        orders = self._path[: self.counts["depth"] + 1 if self.solved else 0, VISIT_ORDER]
        solution = list(zip(orders.tolist(), [-1, *self.operators()], strict=False))
        visits, totals = list(map(self._decode, logged.tolist())), (self.visited, 0, rounds)
        return SearchLog.assemble(self._plan.puzzle, self._tree_limit, visits, [], solution, totals)

    def _make_room(self, pause_at: int) -> None:
        counts, budget = self.counts, self._budget
        if max(counts["depth"], len(self._log)) > 2**15:  # a small search need not ask
            budget.reserve(self._slice * self._path.strides[0])
        self._path = storage.with_room(self._path, counts["depth"] + 2, budget)
        self._log = storage.with_room(self._log, min(pause_at, self._tree_limit), budget)
        if (held := counts["closed"]) >= counts["capacity"]:
            self._closed, counts["capacity"] = reached.enlarged(
                self._closed, self._packing, held, budget
            )


class ClassicWalk(GeneralWalk):
    def __init__(self, plan: Plan, budget: Budget, root: Root, bound: int) -> None:
        with budget.preparing():
            packing = boards.packing_of(plan.classic)
            moves, estimator = boards.moves_of(plan.classic), estimates.estimator(plan.heuristic)
        super().__init__(plan, budget, packing, len(root.tiles))
        came_from = root.cells[-2] if len(root.cells) > 1 else -1
        sums = plan.heuristic.is_sum_over_tiles, estimator.terms.first_table_is_floor
        rule = descent_kernel.Rule(self._follows, bound, *sums, came_from)
        tiles, packed = np.array(root.tiles, np.uint16), boards.pack(packing, root.tiles)
        position = descent_kernel.Position(tiles, tiles.argsort().astype(np.uint16), packed)
        self._fixed = moves, packing, estimator, rule, position
        total = estimator.tables[0, range(len(tiles)), tiles].sum()
        self._path[0, :3] = root.tiles.index(BLANK), root.g, total

    def operators(self) -> list[int]:
        cells = self._path[: self.counts["depth"] + 1, descent_kernel.BLANK_CELL]
        return self._plan.classic.path_through(cells.tolist())

    def _run(self, pause_at: int) -> int:
        state = self._path, self._closed, self._log, self.counts
        return compiler.call(descent_kernel.descend, self._budget, *self._fixed, *state, pause_at)

    def _decode(self, step: int) -> LoggedNode:
        return boards.decode_step(self._plan.classic, step)
