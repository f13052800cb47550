"""Drives the frontier kernel: gives it room, keeps it within limits, and reads its results."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ....rules.puzzle import Board
from ...algorithms import Priority
from ...jit import Unavailable, compiler
from ...jit.compiler import Array
from ...limits import Budget
from ...outcome import Ending, LoggedNode, Outcome, SearchLog
from ...plan import Plan
from ...textbook.all_optimal import Costs
from ...textbook.best_first import beam_died
from ...textbook.problem import State
from ...textbook.tiles import TileState
from .. import reached, storage
from ..boards import EXHAUSTED, PAUSED, SOLVED, Packing
from . import buckets
from .kernel import COUNTS, Order

_SLICE_WORDS = 2**17  # boards' words visited between checks
_USUAL_CHILDREN = 8  # of a node; with several times as many, a slice has fewer visits
_TOO_LARGE = "these costs or this weight need numbers of over 63 bits"


class FrontierSearch(ABC):
    """A subclass gives the kernel, and its workspace with the fields that `_shared` makes."""

    _kernel: Callable[..., int]
    _packing: Packing
    _most: int  # children of one node
    _first_room = 2**11  # nodes, before any array must grow

    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._search = self._workspace()
        self._counts = self._search.counts
        self._most_g = min(self._packing.most_g, 2**61 // (self._search.order.g_weight or 1))
        self._status = PAUSED
        self._layer_end = 1 if plan.width else budget.limits.nodes  # a visit's number
        self._dropped = 0

    @abstractmethod
    def _workspace(self) -> Any: ...

    @abstractmethod
    def _decode(self, step: int) -> LoggedNode: ...

    @abstractmethod
    def _pack(self, board: Board) -> Array: ...

    def _shared(self, first_step: int, order: Order) -> dict[str, Any]:
        start, words = self._pack(self._plan.start), self._packing.words
        plan, table = self._plan, reached.empty_table(self._packing, self._first_room, self._most)
        reached.enter(start[None], table, self._packing, self._budget)
        priority = order.h_weight * int(plan.heuristic.evaluate(plan.start)) - order.step
        return {
            "order": order,
            "table": table,
            "queue": buckets.empty_queue(
                words + 1, 2 * self._first_room, plan.ties.newest_first, bool(plan.ties.h_sign)
            ),
            "steps": storage.zeros(self._first_room),
            "node": np.append(start, first_step),
            "counts": np.array([(0, 1, 1, 1, len(table) // 2, priority, 0)], COUNTS)[0],
        }

    def _order(self, distinct_ranks: int, by_move: Array) -> Order:
        plan = self._plan
        priority, weight, heuristic = plan.algorithm.priority, plan.weight, plan.heuristic
        if priority in (Priority.AGE, Priority.DEPTH):  # a stack has only siblings at one depth
            return Order(0, 0, 0 * by_move, 0, True, -(priority is Priority.DEPTH))
        scale = 1 << max(distinct_ranks - 1, 0).bit_length() if plan.ties.by_rank else 1
        # Where h settles ties, it is one more digit, between f and the rank.
        sign = 0 if priority is Priority.H else plan.ties.h_sign
        digit = heuristic.ceiling + 1 if sign else 1
        g_weight = 0 if priority is Priority.H else scale * digit * weight.denominator
        h_weight = 0 if not heuristic.ceiling else scale * (digit * weight.numerator + sign)
        if max(g_weight, h_weight * heuristic.ceiling) > 2**61:
            raise Unavailable(_TOO_LARGE)
        # A beam's layer waits this far below all that its children can have.
        step = h_weight * heuristic.ceiling + scale if plan.width else 0
        ranks = by_move & scale - 1
        return Order(g_weight, h_weight, ranks, scale - 1, heuristic.is_sum_over_tiles, step)

    def run(self, far_enough: Callable[[], bool] = lambda: False) -> None:
        """Search to a goal or to the end, unless a limit raises."""
        budget, counts = self._budget, self._counts
        visits = _SLICE_WORDS // self._packing.words  # or until the first arrays are full
        while True:
            most = min(budget.limits.nodes, len(self._search.steps) - 1, self._layer_end)
            pause_at = min(int(counts["visited"]) + budget.slice(visits), most)
            self._status = compiler.call(self._kernel, budget, self._search, pause_at)
            if counts["highest_g"] > self._most_g:
                raise Unavailable(_TOO_LARGE)
            if self._status != PAUSED or far_enough():
                return
            if self._plan.width and counts["visited"] == self._layer_end:
                self._next_layer(self._plan.width)
            budget.check(int(counts["visited"]), self._proven_cost())
            # The mean so far, since no board may come near the most that the rules allow.
            children = int(counts["generated"]) // max(int(counts["visited"]), 1)
            words = self._packing.words * max(children // _USUAL_CHILDREN, 1)
            visits = max(_SLICE_WORDS // words, 1)
            self._make_room(visits, min(self._most, 2 * max(children, _USUAL_CHILDREN)))

    def outcome(self) -> Outcome:
        visited, generated, peak_frontier, *_ = self._counts.item()
        solution = self._solution() if self._status == SOLVED else []
        stuck = self._status == EXHAUSTED and self._dropped
        return Outcome(
            "compiled",
            Ending.STUCK if stuck else Ending.of(solved=bool(solution)),
            [operator for _, operator in solution[1:]],
            beam_died(self._plan.width or 0) if stuck else "",
            visited=visited,
            generated=generated,
            peak_frontier=peak_frontier,
            bound=self._proven_cost(),
            log=self._log(visited, solution),
        )

    def all_optimal(self) -> Costs:
        """`exhaustive_astar`: run on past each goal, until f is above the first one's cost."""
        plan, goals, optimum = self._plan, list[State](), math.inf
        while True:
            self.run(lambda: (self._proven_cost() or 0) > optimum)  # noqa: B023
            if self._status != SOLVED or (cost := self._proven_cost() or 0) > optimum:
                return Costs(goals, lambda state: self._cost_of(state.tiles))
            board = plan.start
            for _, operator in self._solution()[1:]:
                board = plan.puzzle.apply(board, operator)[1]
            goals.append(TileState(plan.puzzle, board))
            optimum = cost
            self._search.node[-2] ^= 1 << self._packing.g_shift  # so that it passes for outdated

    def _cost_of(self, board: Board) -> int | None:
        table, packed = self._search.table, self._pack(board)
        g = compiler.call(reached.look_up, self._budget, table, self._packing, packed)
        return None if g < 0 else g

    def _next_layer(self, width: int) -> None:
        """Only a beam's candidates are waiting, and the best of them is already popped."""
        queue, step = self._search.queue, self._search.order.step
        others = min(width - 1, waiting := int(queue.counts["waiting"]))
        kept = storage.zeros(others, queue.pool.shape[1] + 1)
        compiler.call(buckets.keep_first, self._budget, queue, kept, -step)
        self._counts["priority"] -= step
        self._dropped += waiting - others
        self._layer_end += 1 + others

    def _make_room(self, visits: int, children: int) -> None:
        """For so many visits, with up to so many children each."""
        search, counts, budget = self._search, self._counts, self._budget
        if counts["visited"] >= visits // 8:  # a small search need not ask
            budget.reserve(visits * search.node.nbytes * children // 2)
        # One at a time, since growing an array uses up the old one.
        steps = storage.with_room(search.steps, counts["visited"] + 2, budget)
        self._search = search = search._replace(steps=steps)
        self._search = search = search._replace(
            queue=buckets.with_room(search.queue, self._most, budget)
        )
        if (held := counts["reached"]) >= counts["capacity"]:
            table, counts["capacity"] = reached.enlarged(search.table, self._packing, held, budget)
            self._search = search._replace(table=table)

    def _proven_cost(self) -> float | None:
        order, priority = self._search.order, int(self._counts["priority"])
        if self._plan.ties.h_sign < 0:  # its digit borrows from f
            priority += self._plan.heuristic.ceiling * (order.rank_mask + 1)
        return self._plan.proven(priority // order.g_weight) if order.g_weight else None

    def _solution(self) -> list[LoggedNode]:
        steps, order = [], int(self._counts["visited"])
        while order:
            parent, operator = self._decode(self._search.steps.item(order))
            steps.append((order, operator))
            order = parent
        return steps[::-1]

    def _log(self, visited: int, solution: list[LoggedNode]) -> SearchLog | None:
        if (limit := self._plan.options.tree_limit) is None:
            return None
        turned_away = [self._search.node.item(-1)] if self._status == PAUSED else []

        def waiting() -> Iterator[LoggedNode]:
            yield from map(self._decode, turned_away)
            yield from map(self._decode, buckets.last_words(self._search.queue))

        visits = list(map(self._decode, self._search.steps[1 : min(visited, limit) + 1].tolist()))
        totals = visited, len(turned_away) + int(self._search.queue.counts["waiting"]), 1
        return SearchLog.assemble(self._plan.puzzle, limit, visits, waiting(), solution, totals)
