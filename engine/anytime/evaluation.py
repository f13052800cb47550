"""The evaluation function that ranks the boards of a grid: a weighted sum of features.

A tile's features come from its displacement, the rows and columns between it and its home. Some
describe one tile, and the rest count the pairs of displacements that stand side by side, which
shows whether tiles can travel together or block each other. None depends on the grid's size, its
goal or its orientation, so one set of weights serves all grids. benchmarks/fit_weights.py makes it.

Here a tile is named by its home cell.
"""

from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from ..jit.compiler import Array

WEIGHTS = Path(__file__).with_name("weights.txt")

Offset = tuple[int, int]
OFFSETS: list[Offset] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]

# What a cell holds, as its neighbours see it: a displacement cut down to this reach, or no tile.
_REACH = 2
_SIDE = 2 * _REACH + 1
DISPLACEMENTS = _SIDE**2
BLANK_KIND, EDGE_KIND, KINDS = range(DISPLACEMENTS, DISPLACEMENTS + 3)

_NEAR_HOME = [(low, high) for high in range(1, 4) for low in range(high + 1)]


def kinds(rows: int, columns: int, blank: int) -> Array:
    """[cell, tile]"""
    down, right = _displacements(rows, columns)
    table = _kind(down.clip(-_REACH, _REACH), right.clip(-_REACH, _REACH))
    table[:, blank] = BLANK_KIND
    return table


def tile_features(rows: int, columns: int, blank: int) -> Array:
    """[feature, cell, tile]"""
    down, right = (abs(part).astype(np.float32) for part in _displacements(rows, columns))
    low, high, length = np.minimum(down, right), np.maximum(down, right), np.hypot(down, right)
    side = max(rows, columns)
    of_tile = [low, high, length, length**2 / side]
    of_tile += [(low == a) & (high == b) for a, b in _NEAR_HOME]
    # With these the search can learn to finish the far cells first, and the blank's home last.
    row, column = np.divmod(np.arange(rows * columns), columns)
    from_centre = np.hypot(row - (rows - 1) / 2, column - (columns - 1) / 2).astype(np.float32)
    for place in length[blank] / side, from_centre / side:
        for of_home_or_cell in place[None, :], place[:, None]:
            of_tile += [of_home_or_cell * (length > 0), of_home_or_cell * length]
    is_blank = np.arange(rows * columns) == blank
    return np.array([*(each * ~is_blank for each in of_tile), low * is_blank, high * is_blank])


@cache
def pair_features() -> Array:
    """[offset, kind, kind at that offset]: the number of the feature that counts such pairs.

    Pairs that differ by a rotation, a reflection or their order are counted together.
    """
    numbers = np.arange(len(OFFSETS) * KINDS**2).reshape(-1, KINDS, KINDS)
    opposite = np.roll(numbers, len(OFFSETS) // 2, axis=0)
    least = numbers = np.minimum(numbers, opposite.transpose(0, 2, 1))
    steps = range(-_REACH, _REACH + 1)
    for down, right, order in product((1, -1), (1, -1), (1, -1)):
        offsets = [OFFSETS.index((down * r, right * c)[::order]) for r, c in OFFSETS]
        images = [_kind(*(down * r, right * c)[::order]) for r, c in product(steps, steps)]
        images += [BLANK_KIND, EDGE_KIND]
        least = np.minimum(least, numbers[np.ix_(offsets, images, images)])
    return np.unique(least, return_inverse=True)[1].reshape(numbers.shape)


@cache
def fitted_weights(diagonal: bool) -> Array:
    """Those of the pair features, and then those of the tile features."""
    return np.loadtxt(WEIGHTS, encoding="utf-8")[:, int(diagonal)]


def _displacements(rows: int, columns: int) -> tuple[Array, Array]:
    row, column = np.divmod(np.arange(rows * columns), columns)
    return row[None, :] - row[:, None], column[None, :] - column[:, None]


def _kind(down: Array | int, right: Array | int) -> Array:
    return np.asarray((down + _REACH) * _SIDE + right + _REACH)
