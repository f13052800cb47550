"""The kernel's tables: how each move changes a board's evaluation, and its key."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..jit.compiler import Array
from . import evaluation
from .evaluation import BLANK_KIND, DISPLACEMENTS, KINDS, OFFSETS, Offset
from .kernel import AROUND_DIAGONAL, AROUND_STRAIGHT, KIND_BITS, Tables

UNIT = 128  # a score of 1 in the kernel's whole numbers


class Grid(NamedTuple):
    rows: int
    columns: int
    links: Sequence[Sequence[int]]  # for each cell, those of its eight neighbours that it is joined to
    diagonal: bool

    def offset(self, cell: int, other: int) -> Offset:
        columns = self.columns
        return other // columns - cell // columns, other % columns - cell % columns

    def beside(self, cell: int, offset: Offset) -> int:
        """The cell past the last stands for all that is off the grid."""
        row, column = cell // self.columns + offset[0], cell % self.columns + offset[1]
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else self.rows * self.columns


def tables_for(grid: Grid, blank: int, weights: Array) -> Tables:
    """For a goal whose blank is on that cell, and moves that all cost the same."""
    cells = grid.rows * grid.columns
    moves = [(cell, other) for cell in range(cells) for other in grid.links[cell]]
    offsets = [grid.offset(*move) for move in moves]
    touching = AROUND_DIAGONAL if grid.diagonal else AROUND_STRAIGHT
    around = np.full((len(moves), touching), cells, np.uint16)
    for row, (cell, _), offset in zip(around, moves, offsets, strict=True):
        row[: len(_AROUND[offset])] = [grid.beside(cell, place) for place in _AROUND[offset]]
    features = evaluation.tile_features(grid.rows, grid.columns, blank)
    tile_score = np.einsum("f,fct", (UNIT * weights[-len(features) :]).astype(np.float32), features)
    pair_score = np.rint(UNIT * weights[evaluation.pair_features()]).astype(np.int16)
    content = np.arange(cells) << KIND_BITS | evaluation.kinds(grid.rows, grid.columns, blank)
    tile_key, cell_key = np.random.PCG64(0).random_raw((2, cells)).view(np.int64)
    tile_key[blank] = 0
    return Tables(
        first_move=np.array([0, *accumulate(map(len, grid.links))]),
        target=np.array([other for _, other in moves]),
        offset=np.array(list(map(OFFSETS.index, offsets))),
        around=around,
        toll=np.zeros(len(moves), np.int64),
        factor=np.ones(cells, np.int64),
        content=content.astype(np.uint16),
        tile_score=np.rint(tile_score).astype(np.int32, order="C"),
        pair_change=_pair_changes(pair_score, set(offsets), touching),
        tile_key=tile_key,
        cell_key=cell_key,
        blank=blank,
        goal_key=int(tile_key @ cell_key),
    )


def _pair_changes(score: Array, offsets: set[Offset], touching: int) -> Array:
    """The blank goes from (0, 0) to the offset, and the tile the other way."""
    shape = len(OFFSETS), DISPLACEMENTS, DISPLACEMENTS, touching, 2**KIND_BITS
    changes = np.zeros(shape, np.int16)
    tiles = slice(DISPLACEMENTS)
    for down, right in offsets:
        forth, back = OFFSETS.index((down, right)), OFFSETS.index((-down, -right))
        change = changes[forth, :, :, :, :KINDS]  # [old kind, new kind, neighbour, its kind]
        for at, (row, column) in enumerate(_AROUND[down, right]):
            if (row, column) in OFFSETS:
                pairs = score[OFFSETS.index((row, column))]
                change[:, :, at] += pairs[None, tiles] - pairs[BLANK_KIND]
            if (row - down, column - right) in OFFSETS:
                pairs = score[OFFSETS.index((row - down, column - right))]
                change[:, :, at] += pairs[BLANK_KIND] - pairs[tiles, None]
        # The pair of the tile and the blank themselves rides on the first neighbour.
        own = score[forth, None, tiles, BLANK_KIND] - score[back, tiles, None, BLANK_KIND]
        change[:, :, 0] += own[:, :, None]
    return changes


def _touching(step: Offset) -> list[Offset]:
    beyond = [(step[0] + down, step[1] + right) for down, right in OFFSETS]
    return sorted({*OFFSETS, *beyond} - {(0, 0), step})


_AROUND = {step: _touching(step) for step in OFFSETS}
