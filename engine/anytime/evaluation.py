"""The evaluation function that ranks the boards of a grid: a weighted sum of features.

A tile's features come from its displacement, the rows and columns between it and its home. Some
describe one tile, and the rest count the pairs of displacements that stand side by side, which
shows whether tiles can travel together or block each other. None is tied to one size, goal or
orientation, so a few sets of weights serve all grids. benchmarks/fit_weights.py makes them.

Here a tile is named by its home cell.
"""

from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from ..jit.compiler import Array
from .grid import OFFSETS, Grid

WEIGHTS = Path(__file__).with_name("weights.txt")

_LONGEST_SMALL_SIDE = 8

# What a cell holds, as its neighbours see it: a displacement cut down to this reach, or no tile.
_REACH = 2
_SIDE = 2 * _REACH + 1
DISPLACEMENTS = _SIDE**2
BLANK_KIND, EDGE_KIND, KINDS = range(DISPLACEMENTS, DISPLACEMENTS + 3)

_NEAR_HOME = [(low, high) for high in range(1, 4) for low in range(high + 1)]


def kinds(grid: Grid, blank: int) -> Array:
    """[cell, tile]"""
    down, right = grid.offsets()
    table = _kind(down.clip(-_REACH, _REACH), right.clip(-_REACH, _REACH))
    table[:, blank] = BLANK_KIND
    return table


def tile_features(grid: Grid, blank: int) -> Array:
    """[feature, cell, tile]"""
    down, right = (abs(part).astype(np.float32) for part in grid.offsets())
    low, high, length = np.minimum(down, right), np.maximum(down, right), np.hypot(down, right)
    side = max(grid.rows, grid.columns)
    of_tile = [length, length**2 / side, np.sqrt(length), low, high]
    of_tile += [(low == a) & (high == b) for a, b in _NEAR_HOME]
    # With these the search can learn to finish the far cells first, and the blank's home last.
    from_centre = np.hypot(down[0] - (grid.rows - 1) / 2, right[0] - (grid.columns - 1) / 2)
    for place in length[blank] / side, from_centre / side:
        for of_home_or_cell in place[None, :], place[:, None]:
            of_tile += [of_home_or_cell * (length > 0), of_home_or_cell * length]
    is_blank = np.arange(grid.cells) == blank
    of_blank = [length, np.sqrt(length), from_centre[:, None], from_centre[:, None] ** 2 / side]
    return np.array(
        [each * ~is_blank for each in of_tile]
        + [np.broadcast_to(each * is_blank, length.shape) for each in of_blank]
    )


@cache
def pair_features() -> Array:
    """[offset, kind, kind at that offset]: the number of the feature that counts such pairs.

    Pairs that differ by a rotation, a reflection or their order are counted together.
    """
    numbers = np.arange(len(OFFSETS) * KINDS**2).reshape(-1, KINDS, KINDS)
    opposite = np.roll(numbers, len(OFFSETS) // 2, axis=0)
    least = numbers = np.minimum(numbers, opposite.transpose(0, 2, 1))
    displacements = np.array(list(product(range(-_REACH, _REACH + 1), repeat=2)))
    for down, right, order in product((1, -1), repeat=3):
        symmetry = np.diag([down, right])[::order]
        offsets = [OFFSETS.index((row, column)) for row, column in OFFSETS @ symmetry]
        images = np.append(_kind(*(displacements @ symmetry).T), [BLANK_KIND, EDGE_KIND])
        least = np.minimum(least, numbers[offsets][:, images][:, :, images])
    return np.unique(least, return_inverse=True)[1].reshape(numbers.shape)


def fitted_weights(grid: Grid) -> Array:
    """Those of the pair features, and then those of the tile features."""
    large = max(grid.rows, grid.columns) > _LONGEST_SMALL_SIDE
    return np.loadtxt(WEIGHTS, encoding="utf-8")[:, 2 * grid.diagonal + large]


def _kind(down: Array, right: Array) -> Array:
    return np.asarray((down + _REACH) * _SIDE + right + _REACH)
