"""One beam search on a grid: its memory, and the kernel's calls. A tile is named by its home."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from ..compiled import storage
from ..jit.compiler import Array, call, ready
from ..limits import Budget
from ..outcome import Ending, Outcome
from ..progress import Progress
from . import kernel
from .evaluation import EDGE_KIND
from .grid import Grid
from .kernel import BLOCK, BUCKETS, PAUSED, PROGRESS, Layer, Tables, Work
from .tables import UNIT

FIXED_BYTES = 2**24  # besides those for each node: tables, and arrays rounded up to whole pages

_REVIEW_LAYERS = 16
_PENALTY, _PENALTY_RADIUS, _FADING = 10 * UNIT, 2, 0.9

_SEEN_PER_NODE = 8  # at least; in slots
_FEWEST_SEEN = 2**18  # a narrow beam needs a long memory to leave a local minimum


class GridBeam:
    def __init__(
        self, grid: Grid, tables: Tables, start: Sequence[int], widest: int, deepest: int
    ) -> None:
        self._tables = tables = tables._replace(tile_score=tables.tile_score.copy())
        self._grid, self._blank = grid, list(start).index(tables.blank)
        self._penalties, self._lowest_score = np.zeros(len(start), np.int32), 0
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

    def load_kernels(self, progress: Progress) -> None:
        ready(
            kernel.advance, (self._tables, self.layers, self._work, self.progress, 1, 1), progress
        )
        ready(kernel.trace_back, (self._work, self.progress, self._work.layer_starts), progress)

    def advance(self, budget: Budget, width: int, most_layers: int) -> None:
        layers = min(most_layers, _REVIEW_LAYERS - self.depth % _REVIEW_LAYERS)
        arguments = self._tables, self.layers, self._work, self.progress, width, layers
        self.status = call(kernel.advance, budget, *arguments)
        if self.status == PAUSED and self.depth % _REVIEW_LAYERS == 0:
            self._review()

    @property
    def depth(self) -> int:
        return int(self.progress["depth"])

    @property
    def size(self) -> int:
        return int(self.progress["size"])

    @property
    def visited(self) -> int:
        return int(self.progress["visited"])

    @property
    def layer(self) -> Layer:
        return self.layers[self.depth % 2]

    def counts(self) -> Outcome:
        _, _, visited, generated, peak, _ = self.progress.item()
        return Outcome(
            "compiled", Ending.STUCK, visited=visited, generated=generated, peak_frontier=peak
        )

    def _review(self) -> None:
        """Guided local search. While the scores stall, the cells where the blank lingers cost more.

        On a large grid the blank would otherwise stay in a corner that it has tidied.
        """
        blanks, scores = self.layer.blanks[: self.size], self.layer.scores[: self.size]
        lowest = (scores - self._penalties[blanks]).min()
        penalties = _FADING * self._penalties
        if lowest >= self._lowest_score:
            share = np.bincount(blanks, minlength=len(penalties)) / self.size
            penalties += _nearness(self._grid.rows, self._grid.columns) @ (_PENALTY * share)
        self._lowest_score = min(self._lowest_score, lowest)
        change = penalties.astype(np.int32) - self._penalties
        self._penalties += change
        self._tables.tile_score[:, self._tables.blank] += change
        scores += change[blanks]

    def way(self) -> list[int]:
        """The blank's way in the solution, from the cell where it starts."""
        choices = np.zeros(self.depth + 1, np.int64)
        kernel.trace_back(self._work, self.progress, choices)
        first_move, target = self._tables.first_move.tolist(), self._tables.target.tolist()
        cells = [self._blank]
        for choice in choices.tolist():
            cells.append(target[first_move[cells[-1]] + choice])
        return cells


def bytes_a_node(tables: Tables, deepest: int) -> int:
    """The most that each unit of width takes."""
    layers = 2 * (8 * _words(len(tables.cell_key)) + 16)
    return layers + 16 * _most_moves(tables) + 8 * _SEEN_PER_NODE + deepest


@cache
def _nearness(rows: int, columns: int) -> Array:
    down, right = Grid(rows, columns, False).offsets()
    return np.asarray(np.exp(-(down**2 + right**2) / (2 * _PENALTY_RADIUS**2)))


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
