"""The kernel's tables: how each move changes a board's evaluation, and its key."""

from itertools import accumulate

import numpy as np

from ..jit.compiler import Array
from . import evaluation
from .evaluation import BLANK_KIND, DISPLACEMENTS, KINDS
from .grid import OFFSETS, Grid, Offset
from .kernel import AROUND_DIAGONAL, AROUND_STRAIGHT, KIND_BITS, Tables

UNIT = 128  # a score of 1 in the kernel's whole numbers


def tables_for(grid: Grid, blank: int, weights: Array) -> Tables:
    """For a goal whose blank is on that cell, and moves that all cost the same."""
    cells = grid.cells
    moves = [(cell, other) for cell in range(cells) for other in grid.links[cell]]
    origin, target = np.array(moves).T.copy()
    offsets = np.array([OFFSETS.index(grid.offset(*move)) for move in moves])
    used = [OFFSETS[number] for number in set(offsets.tolist())]
    touching = AROUND_DIAGONAL if grid.diagonal else AROUND_STRAIGHT
    around = np.full((len(moves), touching), cells, np.uint16)
    for offset in used:
        alike = offsets == OFFSETS.index(offset)
        for at, place in enumerate(_AROUND[offset]):
            around[alike, at] = grid.beside(origin[alike], place)
    features = evaluation.tile_features(grid, blank)
    tile_score = np.einsum("f,fct", (UNIT * weights[-len(features) :]).astype(np.float32), features)
    pair_score = np.rint(UNIT * weights[evaluation.pair_features()]).astype(np.int16)
    content = np.arange(cells) << KIND_BITS | evaluation.kinds(grid, blank)
    tile_key, cell_key = np.random.PCG64(0).random_raw((2, cells)).view(np.int64)
    tile_key[blank] = 0
    return Tables(
        first_move=np.array([0, *accumulate(map(len, grid.links))]),
        target=target,
        offset=offsets,
        around=around,
        toll=np.zeros(len(moves), np.int16),
        content=content.astype(np.uint16),
        tile_score=np.rint(tile_score).astype(np.int32, order="C"),
        pair_change=_pair_changes(pair_score, used, touching),
        tile_key=tile_key,
        cell_key=cell_key,
        blank=blank,
        goal_key=int(tile_key @ cell_key),
    )


def _pair_changes(score: Array, offsets: list[Offset], touching: int) -> Array:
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
