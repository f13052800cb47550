"""How large the tile groups may be, and how much memory their tables take to build."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

from ....rules.puzzle import ClassicPuzzle
from .partition import movable_tiles

THREAD_BYTES = 2**24  # of temporary arrays, for each thread that builds

_MOST_CELLS = 64  # the builder keeps a set of cells in one word
_PROCESS_BYTES = 300 * 2**20  # Python, NumPy and, to compile, Numba
_EDGE_BYTES, _CELL_BYTES, _REORDERING_BYTES = 60, 12, 16  # at the peak of making an Abstraction
_SAMPLES = 200


@lru_cache(maxsize=32)
def affordable_sizes(puzzle: ClassicPuzzle, memory: int | None) -> list[int]:
    """Groups that build in seconds or, given a memory limit, the largest that fit it."""
    cells, tiles = len(puzzle.cells), len(movable_tiles(puzzle))
    if cells > _MOST_CELLS:
        return []
    for largest in range(min(8, tiles), 1, -1):
        full, rest = divmod(tiles, largest)
        sizes = [largest] * full + [rest] * (rest > 0)  # 6-6-3 beats 5-5-5
        entries, cell_sets = math.perm(cells, largest), len(sizes) * math.comb(cells, largest)
        if largest <= min(6, (tiles + 1) // 2) and entries < 7e6 and cell_sets < 6e5:
            return sizes
        lopsided = len(sizes) == 2 and sizes[0] > sizes[1] + 2  # such as 8-3: worse than 6-5
        sensible = not lopsided and entries < 1e9 and cell_sets < 4e6
        if memory and sensible and _PROCESS_BYTES + build_bytes(puzzle, sizes) <= memory:
            return sizes
    return []


def build_bytes(puzzle: ClassicPuzzle, sizes: Sequence[int]) -> int:
    """The tables, and for the largest group its abstraction, with a row of values for each node."""
    cells, size = len(puzzle.cells), max(sizes)
    nodes, edges = _abstraction_per_cell_set(puzzle, size)
    per_set = nodes * math.factorial(size) + edges * _EDGE_BYTES + cells * _CELL_BYTES
    reorderings = _REORDERING_BYTES * size * size * math.factorial(size)
    tables = sum(math.perm(cells, each) for each in sizes)
    return tables + int(per_set * math.comb(cells, size)) + reorderings + THREAD_BYTES


def _abstraction_per_cell_set(puzzle: ClassicPuzzle, size: int) -> tuple[float, float]:
    """The mean number of nodes and of edges for a set of occupied cells, from a seeded sample.

    A node is a region of free cells. With one-way moves, each free cell may be one by itself.
    """
    moves, dice = puzzle.move_between, random.Random(0)
    fixed = {goal.index(tile) for goal in puzzle.goals[:1] for tile in puzzle.fixed}
    cells = [cell for cell in range(len(puzzle.cells)) if cell not in fixed]
    nodes = edges = 0
    for _ in range(_SAMPLES):
        region = {cell: {cell} for cell in dice.sample(cells, len(cells) - size)}
        for a, b in moves:
            if a in region and b in region and (b, a) in moves and region[a] is not region[b]:
                region[a] |= region[b]
                region.update(dict.fromkeys(region[b], region[a]))
        nodes += len(set(map(id, region.values())))
        edges += sum(a in region and b not in region[a] for a, b in moves)
    return nodes / _SAMPLES, edges / _SAMPLES
