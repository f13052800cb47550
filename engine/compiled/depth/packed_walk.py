"""A round of IDA* where the board fits one word and the heuristic is a sum over tiles.

Here time goes to branches that the processor cannot predict, so the loop has none: children are
made three at a time, all are pushed, and the top moves on only for those within the bound.

A node is two words. One addition updates all the fields of the second, and a child is over the
bound exactly when that word is negative:

    board   | 4: cell 15 | ...                                      | 4: cell 1 | 4: cell 0 |
    fields  | 17: slack, the bound less g + h | 17: slack | 12: depth | 18: state's record |

The second slack is for a maximum of two such sums, and is otherwise 0.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ....rules.puzzle import Board
from ...heuristics import Heuristic
from ...jit import compiler
from ...jit.compiler import Array, inlined, kernel
from ...jit.intrinsics import select
from ...limits import Budget
from ...plan import Plan
from ..boards import EXHAUSTED, PAUSED, SOLVED, as_signed64
from .automaton import Automaton
from .walks import Root, StackWalk

_RECORD_MASK, _DEPTH_SHIFT, _DEPTH_MASK = 2**18 - 1, 18, 2**12 - 1
_SLACK_SHIFT, _SECOND_SHIFT = _SHIFTS = 47, 30
_NEVER = -(2**62)  # the change of a move that only pads a state's list


# The table has a record for each state: two words, then its moves, worst rank first.
_DEGREE, _END, _FIRST_MOVE = range(3)
# A move is its change to the fields word for each of 16 tiles, then two words about its cells.
_SHIFT, _BOTH_CELLS, _MOVE_WORDS = range(16, 19)

Node = tuple[int, int]


def serves(plan: Plan, bound: int) -> bool:
    puzzle, heuristic = plan.classic, plan.heuristic
    return (
        len(puzzle.cells) <= 16
        and len(puzzle.goals) == 1
        and len(heuristic.parts) <= len(_SHIFTS)
        and all(part.is_sum_over_tiles for part in heuristic.parts)
        and bound + heuristic.ceiling + max(puzzle.step_costs, default=0) < 2**14
    )


class Workspace(NamedTuple):
    table: Array
    goal: int
    stack: Array
    path: Array  # by depth: the latest node's record, plus 1
    counts: Any


@kernel
def packed_ida(walk: Workspace, narrow: bool, pause_at: int) -> int:
    """`narrow` promises three children at most. Without a loop over them, registers suffice."""
    return _walk(walk, False, True, pause_at) if narrow else _walk(walk, False, False, pause_at)


@kernel
def packed_max_ida(walk: Workspace, narrow: bool, pause_at: int) -> int:
    return _walk(walk, True, True, pause_at) if narrow else _walk(walk, True, False, pause_at)


@inlined
def _walk(walk: Workspace, two_sums: bool, narrow: bool, pause_at: int) -> int:
    """Go on from the node on top of the stack. Below all nodes lies a negative fields word."""
    table, goal, stack, path, counts = walk
    top, visits_left, generated = counts.top, pause_at - counts.visited, counts.generated
    node, least_over = (stack[top], stack[top + 1]), np.uint64(0)
    status = EXHAUSTED
    while node[1] >= 0:
        record = node[1] & _RECORD_MASK
        if not visits_left:
            status = PAUSED
            break
        visits_left -= 1
        if node[0] == goal:
            status = SOLVED
            break
        parent, top = node, top - 2
        node = stack[top], stack[top + 1]
        generated += table[record + _DEGREE]
        move, end = record + _FIRST_MOVE, table[record + _END]
        while True:
            a = _child(table, two_sums, move, parent)
            b = _child(table, two_sums, move + _MOVE_WORDS, parent)
            c = _child(table, two_sums, move + 2 * _MOVE_WORDS, parent)
            top, node = _push_if_within(stack, top, node, a)
            top, node = _push_if_within(stack, top, node, b)
            top, node = _push_if_within(stack, top, node, c)
            # Read as unsigned, the negative fields word that is nearest 0 is the greatest.
            least_over = max(least_over, np.uint64(a[1]), np.uint64(b[1]), np.uint64(c[1]))
            move += 3 * _MOVE_WORDS
            if narrow or move == end:
                break
        path[parent[1] >> _DEPTH_SHIFT & _DEPTH_MASK] = record + 1
    stack[top], stack[top + 1] = node
    counts.top, counts.visited, counts.generated = top, pause_at - visits_left, generated
    if _NEVER // 2 < np.int64(least_over) < 0:
        slack = np.int64(least_over) >> _SLACK_SHIFT
        counts.least_over = max(slack, counts.least_over or slack)
    return status


@inlined
def _child(table: Array, two_sums: bool, move: int, parent: Node) -> Node:
    board, fields = parent
    tile = board >> table[move + _SHIFT] & 15
    fields += table[move + tile]
    if two_sums:  # a negative second slack has borrowed 1 from the first, and the lower one counts
        second = fields << _SLACK_SHIFT - _SECOND_SHIFT
        fields = min(fields + (1 << _SLACK_SHIFT), second) if second < 0 else fields
    return board ^ tile * table[move + _BOTH_CELLS], fields


@inlined
def _push_if_within(stack: Array, top: int, first: Node, child: Node) -> tuple[int, Node]:
    """The stack's first node is kept apart, in registers, because it is needed at once."""
    stack[top], stack[top + 1] = first
    within = child[1] >= 0
    first = select(within, child[0], first[0]), select(within, child[1], first[1])
    return top + 2 * within, first


class PackedWalk(StackWalk):
    def __init__(
        self, plan: Plan, budget: Budget, automaton: Automaton, root: Root, bound: int
    ) -> None:
        super().__init__(budget, automaton, bound)
        with budget.preparing():
            table, self._records, self._narrow = _table(plan.heuristic, automaton)
        self._expanded = np.zeros(bound + 2, np.int64)
        self._stack = np.zeros(2 * (bound + 3) * max(3, automaton.most_moves), np.int64)
        goal, parts = _pack(plan.classic.goals[0]), plan.heuristic.parts
        self._walk = Workspace(table, goal, self._stack, self._expanded, self.counts)
        self._below_start = bool(root.depth)
        self._kernel = packed_ida if len(parts) == 1 else packed_max_ida
        slacks = _as_slacks(bound - root.g - int(part.evaluate(root.tiles)) for part in parts)
        record = self._records[automaton.state_after(root.cells)]
        self._stack[:4] = 0, -1, _pack(root.tiles), slacks | record
        self.counts["top"] = 2

    def _run(self, pause_at: int) -> int:
        counts, narrow = self.counts, self._narrow and (self._below_start or self.visited > 0)
        status = compiler.call(self._kernel, self._budget, self._walk, narrow, pause_at)
        counts["depth"] = self._stack[counts["top"] + 1] >> _DEPTH_SHIFT & _DEPTH_MASK
        to_goal = counts["depth"] + 1 if status == SOLVED else 0
        counts["peak_frontier"] = max(np.count_nonzero(self._expanded), to_goal)
        return status

    def _path(self) -> Array:
        last = self._stack[self.counts["top"] + 1] & _RECORD_MASK
        return np.searchsorted(self._records, [*self._expanded[: self.counts["depth"]] - 1, last])


def _pack(tiles: Board) -> int:
    return as_signed64(sum(tile << 4 * cell for cell, tile in enumerate(tiles)))


def _as_slacks(values: Iterable[Any]) -> Any:
    """A number, or an array of them, for each sum."""
    return sum(value << shift for value, shift in zip(values, _SHIFTS, strict=False))


@lru_cache(maxsize=4)
def _table(heuristic: Heuristic, automaton: Automaton) -> tuple[Array, list[int], bool]:
    """The table, where each state's record begins, and whether only a start has over 3 moves."""
    puzzle, h = heuristic.classic, np.array([part.tables[0] for part in heuristic.parts], np.int64)
    factors = np.array(puzzle.tile_costs)
    widths = [3 * max(1, math.ceil(len(moves) / 3)) for moves in automaton.successors]
    records = [0, *accumulate(_FIRST_MOVE + _MOVE_WORDS * width for width in widths)]
    table = np.zeros(records[-1], np.int64)
    for state, successors in enumerate(automaton.successors):
        record = table[records[state] : records[state + 1]]
        record[_DEGREE], record[_END] = len(successors), records[state + 1]
        moves = record[_FIRST_MOVE:].reshape(-1, _MOVE_WORDS)
        moves[:, :_SHIFT] = _NEVER
        for move, successor in zip(moves, reversed(successors), strict=False):
            blank, cell = automaton.routes[successor][-2:]
            rises = puzzle.move_between[blank, cell].cost * factors + h[:, blank] - h[:, cell]
            onward = (1 << _DEPTH_SHIFT) + records[successor] - records[state]
            move[: len(factors)] = onward - _as_slacks(rises)
            move[_SHIFT], move[_BOTH_CELLS] = 4 * cell, 1 << 4 * cell | 1 << 4 * blank
    return table, records, all(widths[s] == 3 for moves in automaton.successors for s in moves)
