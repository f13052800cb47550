"""One beam search on a grid: its memory, and the kernel's calls. A tile is named by its home."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..compiled import storage
from ..jit.compiler import Array, call
from ..limits import Budget
from . import kernel
from .evaluation import EDGE_KIND
from .kernel import BLOCK, BUCKETS, PAUSED, PROGRESS, Layer, Tables, Work

_SEEN_PER_NODE = 8  # at least; in slots
_FEWEST_SEEN = 2**18  # a narrow beam needs a long memory to leave a local minimum


class GridBeam:
    def __init__(self, tables: Tables, start: Sequence[int], widest: int, deepest: int) -> None:
        self._tables, self._blank = tables, list(start).index(tables.blank)
        self.status = PAUSED
        self.progress: Any = np.zeros(1, PROGRESS)[0]
        self.progress["size"] = 1
        self.layers = _layer(widest, len(start)), _layer(widest, len(start))
        children, slots = _most_children(tables, widest), _slots(widest)
        self._work = Work(
            links=_zeros(np.int32, children),
            scores=_zeros(np.int32, children),
            keys=_zeros(np.int64, children),
            seen=_zeros(np.int32, slots),
            seen_shift=65 - slots.bit_length(),  # a product's high bits are the most random
            histogram=_zeros(np.int32, BUCKETS),
            survivors=_zeros(np.uint8, widest * deepest),
            layer_starts=_zeros(np.int64, deepest),
        )
        first, cells = self.layers[0], np.arange(len(start))
        first.boards[0, : len(start) + 1] = *tables.content[cells, start], EDGE_KIND
        first.keys[0] = tables.tile_key[list(start)] @ tables.cell_key
        first.blanks[0] = first.came_from[0] = self._blank

    def advance(self, budget: Budget, width: int, pause_at: int) -> None:
        arguments = self._tables, self.layers, self._work, self.progress, width, pause_at
        self.status = call(kernel.advance, budget, *arguments)

    def cells(self, budget: Budget) -> list[int]:
        """The blank's way in the solution, from the cell where it starts."""
        choices = np.zeros(self.progress["depth"] + 1, np.int64)
        call(kernel.trace_back, budget, self._work, self.progress, choices)
        first_move, target = self._tables.first_move.tolist(), self._tables.target.tolist()
        cells = [self._blank]
        for choice in choices.tolist():
            cells.append(target[first_move[cells[-1]] + choice])
        return cells


def bytes_a_node(tables: Tables, deepest: int) -> int:
    """The most that each unit of width takes."""
    layers = 2 * (8 * _words(len(tables.cell_key)) + 16)
    return layers + 16 * _most_moves(tables) + 8 * _SEEN_PER_NODE + deepest


def _layer(width: int, cells: int) -> Layer:
    words = storage.zeros(width, _words(cells))
    columns = (_zeros(kind, width) for kind in (np.int64, np.int32, np.int16, np.int16))
    return Layer(words.view(np.uint16), words, *columns)


def _words(cells: int) -> int:
    return cells // 4 + 1


def _most_moves(tables: Tables) -> int:
    return int(np.diff(tables.first_move).max())


def _most_children(tables: Tables, width: int) -> int:
    return _most_moves(tables) * (width + BLOCK)


def _slots(width: int) -> int:
    return max(_FEWEST_SEEN, 1 << (_SEEN_PER_NODE * width - 1).bit_length())


def _zeros(kind: type, count: int) -> Array:
    return storage.zeros(-(-count * np.dtype(kind).itemsize // 8)).view(kind)[:count]
