"""`graph_search` over flat tables: every search that takes its next node from one frontier.

A node is a packed board with its g, then its step. Only the step is kept of a visited node, in
`steps` at its visit order. A move back to the parent is counted, but never looked up.
"""

from typing import Any, NamedTuple

from ...jit.compiler import Array, inlined, kernel, record_type
from ...jit.intrinsics import assume, prefetch
from .. import boards, reached
from ..boards import EXHAUSTED, PAUSED, SOLVED, Moves, Packing
from ..estimates import Estimator, estimate
from . import buckets
from .buckets import Buckets

COUNTS = record_type(
    "visited", "generated", "peak_frontier", "reached", "capacity", "priority", "highest_g"
)


class Order(NamedTuple):
    """A node's priority is g * g_weight + h * h_weight, with its move's rank in the lowest bits."""

    g_weight: int  # 0 keeps g at 0, so that no board is queued again
    h_weight: int
    rank: Array  # by move
    rank_mask: int
    sum_over_tiles: bool  # whether h changes only by the share of the tile that moves
    step: int = 0  # what each move adds besides, where a priority follows from the parent's


class Workspace(NamedTuple):
    moves: Moves
    packing: Packing
    estimator: Estimator
    order: Order
    table: Array
    queue: Buckets
    steps: Array
    node: Array  # the one last popped
    child: Array  # a board
    tiles: Array
    cell_of: Array
    counts: Any


@kernel
def graph_search(search: Workspace, pause_at: int) -> int:
    """Go on from `search.node`, which is popped but not yet visited."""
    if len(search.child) == 1:  # knowing this, the compiler makes a copy with no loops over words
        assume(search.table.shape[1] == 1)
        assume(search.packing.goals.shape[1] == 1)
        assume(search.queue.pool.shape[1] == 2)
        assume(len(search.node) == 2)
        assume(search.queue.heap.shape[1] == 3)
        assume(search.queue.cache.shape[1] == 2)
        return _graph_search(search, pause_at)
    return _graph_search(search, pause_at)


@inlined
def _graph_search(search: Workspace, pause_at: int) -> int:
    packing, table, queue, counts = search.packing, search.table, search.queue, search.counts
    node = search.node
    board = node[: len(search.child)]
    while True:
        code = reached.hash_code(packing, board)
        known = table[reached.find(table, packing, board, code)]
        if boards.g_of(packing, known) == boards.g_of(packing, board):  # or else it is outdated
            if (
                counts.visited == pause_at
                or counts.reached >= counts.capacity
                or not buckets.has_room(queue, search.moves.most)
            ):
                return PAUSED
            counts.visited += 1
            search.steps[counts.visited] = node[-1]
            if boards.is_goal(packing, board):
                return SOLVED
            _expand(search, board, code)
        if not queue.counts.waiting:
            return EXHAUSTED
        counts.peak_frontier = max(counts.peak_frontier, queue.counts.waiting)
        lookahead = queue.pool[buckets.lookahead_row(queue)]
        if lookahead[-1]:
            _prefetch_children(search, lookahead)
        counts.priority = buckets.pop(queue, node)


@inlined
def _prefetch_children(search: Workspace, node: Array) -> None:
    """Prefetch the table's rows that visiting this node will read."""
    moves, packing, table = search.moves, search.packing, search.table
    board, (came_from, blank) = node[: len(search.child)], boards.cells_of(node[-1])
    code = reached.hash_code(packing, board)
    prefetch(table, reached.first_probe(table, code) * len(board))
    for move in range(moves.first[blank], moves.first[blank + 1]):
        cell = moves.cell[move]
        tile = boards.tile_at(packing, board, cell) * (cell != came_from)  # cheaper than a branch
        row = reached.first_probe(table, reached.code_after(packing, code, tile, cell, blank))
        prefetch(table, row * len(board))


@inlined
def _expand(search: Workspace, board: Array, code: int) -> None:
    moves, packing, order, counts = search.moves, search.packing, search.order, search.counts
    child, g = search.child, boards.g_of(packing, board)
    came_from, blank = boards.cells_of(search.node[-1])
    if not order.sum_over_tiles:
        boards.unpack(packing, board, search.tiles, search.cell_of)
    for move in range(moves.first[blank], moves.first[blank + 1]):
        cell = moves.cell[move]
        tile = boards.tile_at(packing, board, cell)
        if not moves.factor[tile]:
            continue
        counts.generated += 1
        if cell == came_from:
            continue
        cost = moves.cost[move] * moves.factor[tile] if order.g_weight else 0
        boards.copy(board, child)
        boards.slide(packing, child, tile, cell, blank)
        child_code = reached.code_after(packing, code, tile, cell, blank)
        known = search.table[reached.find(search.table, packing, child, child_code)]
        if known[0] and boards.g_of(packing, known) <= g + cost:
            continue
        counts.reached += not known[0]
        counts.highest_g = max(counts.highest_g, g + cost)
        child[-1] ^= (g ^ g + cost) << packing.g_shift
        boards.copy(child, known)
        priority = _priority(search, g, cost, tile, cell, blank) + order.rank[move]
        row = buckets.push(search.queue, priority)
        queued = search.queue.pool[row]
        boards.copy(child, queued)
        queued[-1] = boards.step(counts.visited, blank, cell)
        if buckets.missed_by_prefetch(search.queue, row):
            _prefetch_children(search, queued)


@inlined
def _priority(search: Workspace, g: int, cost: int, tile: int, cell: int, blank: int) -> int:
    """Of the child in which the tile has gone from `cell` to `blank`; without its rank."""
    order, tiles, cell_of = search.order, search.tiles, search.cell_of
    if order.sum_over_tiles:
        tile_table = search.estimator.tables[0]
        change: int = tile_table[blank, tile] - tile_table[cell, tile]
        parent: int = search.counts.priority & ~order.rank_mask
        return parent + order.step + cost * order.g_weight + change * order.h_weight
    tiles[blank], tiles[cell], cell_of[tile] = tile, 0, blank
    h = estimate(search.estimator, tiles, cell_of)
    tiles[blank], tiles[cell], cell_of[tile] = 0, tile, cell
    return (g + cost) * order.g_weight + h * order.h_weight
