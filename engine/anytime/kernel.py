"""Beam search on a grid, layer by layer. Only two layers of boards are held at a time.

All that is kept of the earlier ones is a byte for each node, with a bit for each of its moves
that led into the next layer. A layer is in its parents' order, so these bits give the path.
"""

from typing import Any, NamedTuple

from ..jit.compiler import Array, inlined, kernel, record_type, vectorized
from ..jit.intrinsics import lowest_bit, popcount, prefetch

PAUSED, SOLVED, FAILED = range(3)

KIND_BITS = 5  # a cell holds its tile, and below that the tile's kind
AROUND_STRAIGHT, AROUND_DIAGONAL = 10, 12  # cells that touch the two of a move
BUCKETS = 512
BLOCK = 32  # parents whose children's look-ups in `seen` are in flight together

_KIND = 2**KIND_BITS - 1
_MOVE_BITS = 3  # a child's link is its parent, and below that which of the blank's moves made it
_MOVE = 2**_MOVE_BITS - 1

PROGRESS = record_type("depth", "size", "visited", "generated", "peak_size", "last_link")


class Tables(NamedTuple):
    first_move: Array  # [cell]: the blank's moves from there end where the next cell's begin
    target: Array  # [move]: where the blank arrives
    offset: Array  # [move]
    around: Array  # [move, neighbour]: a cell, or the one past the last, which is the edge
    toll: Array  # [move]: for what it costs
    content: Array  # [cell, tile]
    tile_score: Array  # [cell, tile]
    pair_change: Array  # [offset, the tile's old kind, its new kind, neighbour, neighbour's kind]
    tile_key: Array  # a board's key is the sum of tile_key * cell_key over its tiles
    cell_key: Array
    blank: int
    goal_key: int


class Layer(NamedTuple):
    boards: Array  # [node, cell]
    words: Array  # the same memory, in pieces that are quicker to copy
    keys: Array
    scores: Array
    blanks: Array
    came_from: Array  # the blank's cell in the parent


class Work(NamedTuple):
    links: Array  # [child]
    scores: Array  # [child]
    keys: Array  # [child]
    seen: Array  # part of a key in each slot. A new board evicts an old one.
    seen_shift: int
    histogram: Array
    survivors: Array  # [node of any layer]: a bit for each move
    layer_starts: Array  # [depth]: in `survivors`


@kernel
def advance(
    tables: Tables,
    layers: tuple[Layer, Layer],
    work: Work,
    progress: Any,
    width: int,
    count_of_layers: int,
) -> int:
    for _ in range(count_of_layers):
        parents, children = layers[progress.depth & 1], layers[~progress.depth & 1]
        work.layer_starts[progress.depth] = progress.visited
        count = 0
        for first in range(0, progress.size, BLOCK):
            end = count
            for parent in range(first, min(first + BLOCK, progress.size)):
                end = _expand(tables, parents, parent, work, end)
            progress.generated += end - count
            for child in range(count, end):
                if work.keys[child] == tables.goal_key:
                    progress.last_link = work.links[child]
                    progress.visited += min(first + BLOCK, progress.size)
                    return SOLVED
            count = _keep_unseen(work, count, end)
        if count > width:
            count = _keep_lowest(work, count, width)
        for child in range(count):
            _make_child(tables, parents, children, child, work, progress.visited)
        progress.visited += progress.size
        progress.size, progress.peak_size = count, max(progress.peak_size, count)
        progress.depth += 1
        if count == 0 or progress.depth == len(work.layer_starts):
            return FAILED
    return PAUSED


@kernel
def trace_back(work: Work, progress: Any, choices: Array) -> None:
    """Which of the blank's moves was made at each depth."""
    node = progress.last_link >> _MOVE_BITS
    choices[progress.depth] = progress.last_link & _MOVE
    for depth in range(progress.depth - 1, -1, -1):
        parent = work.layer_starts[depth]
        while node >= popcount(work.survivors[parent]):
            node -= popcount(work.survivors[parent])
            parent += 1
        moves = work.survivors[parent] + 0
        for _ in range(node):
            moves &= moves - 1
        choices[depth], node = lowest_bit(moves), parent - work.layer_starts[depth]


@inlined
def _expand(tables: Tables, layer: Layer, parent: int, work: Work, child: int) -> int:
    """Score the children without making their boards. Gives the next free child."""
    blank = layer.blanks[parent]
    first = tables.first_move[blank]
    base = layer.scores[parent] - tables.tile_score[blank, tables.blank]
    for move in range(first, tables.first_move[blank + 1]):
        cell = tables.target[move]
        if cell == layer.came_from[parent]:
            continue
        tile = layer.boards[parent, cell] >> KIND_BITS
        key = layer.keys[parent] + _key_change(tables, tile, cell, blank)
        prefetch(work.seen, _slot(work, key))
        score = base + tables.toll[move] + tables.tile_score[cell, tables.blank]
        score += tables.tile_score[blank, tile] - tables.tile_score[cell, tile]
        old, new = layer.boards[parent, cell] & _KIND, tables.content[blank, tile] & _KIND
        work.scores[child] = score + _pairs_change(tables, layer.boards, parent, move, old, new)
        work.keys[child], work.links[child] = key, parent << _MOVE_BITS | move - first
        child += 1
    return child


@vectorized
def _pairs_change(tables: Tables, boards: Array, node: int, move: int, old: int, new: int) -> int:
    changes, around = tables.pair_change[tables.offset[move], old, new], tables.around[move]
    board, total = boards[node], 0
    for at in range(AROUND_STRAIGHT):
        total += changes[at, board[around[at]] & _KIND]
    if len(around) > AROUND_STRAIGHT:
        for at in range(AROUND_STRAIGHT, AROUND_DIAGONAL):
            total += changes[at, board[around[at]] & _KIND]
    return total


@inlined
def _key_change(tables: Tables, tile: int, old_cell: int, new_cell: int) -> int:
    change: int = tables.tile_key[tile] * (tables.cell_key[new_cell] - tables.cell_key[old_cell])
    return change


@inlined
def _slot(work: Work, key: int) -> int:
    return key >> work.seen_shift & len(work.seen) - 1


@inlined
def _keep_unseen(work: Work, first: int, end: int) -> int:
    """Close up the children from `first`. This and the next do without branches, for speed."""
    kept = first
    for child in range(first, end):
        key = work.keys[child]
        slot, mark = _slot(work, key), key & 0x7FFFFFFF
        work.links[kept], work.scores[kept] = work.links[child], work.scores[child]
        kept += work.seen[slot] != mark
        work.seen[slot] = mark
    return kept


@inlined
def _keep_lowest(work: Work, count: int, width: int) -> int:
    """Select by a histogram of the scores. Within one bucket, the earlier children win."""
    lowest, highest = _extremes(work.scores, count)
    shift = 0
    while highest - lowest >> shift >= BUCKETS:
        shift += 1
    for bucket in range((highest - lowest >> shift) + 1):
        work.histogram[bucket] = 0
    for child in range(count):
        work.histogram[work.scores[child] - lowest >> shift] += 1
    last, room = 0, width
    while work.histogram[last] < room:
        room -= work.histogram[last]
        last += 1
    kept = 0
    for child in range(count):
        bucket = work.scores[child] - lowest >> shift
        work.links[kept], work.scores[kept] = work.links[child], work.scores[child]
        room -= bucket == last
        kept += bucket < last + (room >= 0)
    return kept


@vectorized
def _extremes(scores: Array, count: int) -> tuple[int, int]:
    lowest = highest = scores[0]
    for child in range(count):
        lowest, highest = min(lowest, scores[child]), max(highest, scores[child])
    return lowest, highest


@inlined
def _make_child(
    tables: Tables, parents: Layer, children: Layer, child: int, work: Work, layer_start: int
) -> None:
    parent, choice = work.links[child] >> _MOVE_BITS, work.links[child] & _MOVE
    work.survivors[layer_start + parent] |= 1 << choice
    blank = parents.blanks[parent]
    cell = tables.target[tables.first_move[blank] + choice]
    tile = parents.boards[parent, cell] >> KIND_BITS
    _copy(parents.words, parent, children.words, child)
    children.boards[child, blank] = tables.content[blank, tile]
    children.boards[child, cell] = tables.content[cell, tables.blank]
    children.keys[child] = parents.keys[parent] + _key_change(tables, tile, cell, blank)
    children.scores[child] = work.scores[child]
    children.blanks[child], children.came_from[child] = cell, blank


@vectorized
def _copy(source: Array, row: int, target: Array, to_row: int) -> None:
    for word in range(source.shape[1]):
        target[to_row, word] = source[row, word]
