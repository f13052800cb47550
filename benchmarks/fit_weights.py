"""Fits the weights by which the anytime search ranks boards, and writes their file.

    python -m benchmarks.fit_weights

The beam learns from its own solutions of random boards. In each layer the board that led to the
solution should have had the lowest score, so the loss is that of a softmax over the layer. Adam
minimises it, from small grids to large, and each stage ends on the mean of its later steps.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tilelogic.engine.anytime import evaluation
from tilelogic.engine.anytime.grid import OFFSETS, Grid, full_grid
from tilelogic.engine.anytime.grid_beam import GridBeam
from tilelogic.engine.anytime.kernel import KIND_BITS, PAUSED, SOLVED, Tables
from tilelogic.engine.anytime.tables import UNIT, tables_for
from tilelogic.engine.jit.compiler import Array
from tilelogic.engine.limits import Budget, Limits


class Stage(NamedTuple):
    shapes: list[tuple[int, int]]
    width: int
    steps: int
    rate: float


_SMALL_SHAPES = [(5, 5), (6, 6), (7, 7), (7, 7), (5, 8), (8, 8)]
_LARGE_SHAPES = [(10, 10), (14, 14), (3, 24), (20, 20), (2, 20), (6, 20)]
SMALL = [
    Stage([(4, 4), (5, 5)], 200, 200, 0.02),
    Stage(_SMALL_SHAPES, 300, 600, 0.015),
    Stage(_SMALL_SHAPES, 1000, 600, 0.005),
]
LARGE = [
    Stage([(10, 10), (4, 12), (12, 12), (3, 16)], 200, 120, 0.02),
    Stage(_LARGE_SHAPES, 200, 180, 0.02),
    Stage(_LARGE_SHAPES, 300, 180, 0.007),
]

_HEADER = """Written by benchmarks/fit_weights.py. A row is a feature of evaluation.py.
Columns: small grids, large grids, and the same two with diagonals."""

_BOARDS_A_STEP = 4
_LAYERS_SAMPLED = 40
_RIVALS_A_LAYER = 4
_BUDGET = Budget(Limits(), "Fitting")


def main() -> None:
    columns = []
    for diagonal in False, True:
        weights = first_weights()
        for stages in SMALL, LARGE:
            for stage in stages:
                weights = fit(weights, stage, diagonal)
                print(f"Done: {stage}, {diagonal=}", flush=True)
            columns.append(weights)
    write(columns)


def write(columns: list[Array]) -> None:
    with evaluation.WEIGHTS.open("w", encoding="utf-8", newline="\n") as file:
        np.savetxt(file, np.transpose(columns), "%6.2f", header=_HEADER)


def first_weights() -> Array:
    """The tiles' distances from home, with more stress on the long ones."""
    of_tiles = np.zeros(len(evaluation.tile_features(full_grid(2, 2, False), 0)))
    of_tiles[:2] = 0.8
    return np.concatenate([np.zeros(evaluation.pair_features().max() + 1), of_tiles])


def fit(weights: Array, stage: Stage, diagonal: bool) -> Array:
    dice, history = np.random.default_rng([stage.width, stage.steps]), []
    mean, square = np.zeros((2, len(weights)))
    for step in range(1, stage.steps + 1):
        grid = full_grid(*stage.shapes[step % len(stage.shapes)], diagonal)
        slope = _gradient(grid, weights, stage.width, dice)
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        scale = np.sqrt(square / (1 - 0.99**step)) + 1e-3
        history.append(weights := weights - stage.rate * mean / (1 - 0.9**step) / scale)
    return np.asarray(np.mean(history[stage.steps // 2 :], axis=0))


def features(grid: Grid, blank: int, boards: Array) -> Array:
    """Their mean over the boards."""
    cells, pairs = np.arange(grid.cells), evaluation.pair_features()
    kinds = evaluation.kinds(grid, blank)[cells, boards]
    edged = np.pad(kinds, ((0, 0), (0, 1)), constant_values=evaluation.EDGE_KIND)
    counts = np.zeros(pairs.max() + 1)
    for of_offset, offset in zip(pairs, OFFSETS, strict=True):
        others = edged[:, grid.beside(cells, offset)]
        shares = np.where(others == evaluation.EDGE_KIND, 1, 0.5)  # a pair is met from both ends
        counts += np.bincount(of_offset[kinds, others].ravel(), shares.ravel(), len(counts))
    times = np.bincount((cells * grid.cells + boards).ravel(), minlength=grid.cells**2)
    of_tiles = evaluation.tile_features(grid, blank).reshape(-1, len(times)) @ times
    return np.concatenate([counts / len(boards), of_tiles / len(boards)])


def random_board(grid: Grid, blank: int, dice: np.random.Generator) -> Array:
    """Solvable by straight moves: the permutation's parity is that of the blank's distance."""
    board = dice.permutation(grid.cells)
    inversions = np.triu(board[:, None] > board[None, :]).sum()
    if (inversions + sum(grid.offset(blank, list(board).index(blank)))) % 2:
        two = np.flatnonzero(board != blank)[:2]
        board[two] = board[two[::-1]]
    return board


def _gradient(grid: Grid, weights: Array, width: int, dice: np.random.Generator) -> Array:
    # A search from the start mostly ends in a corner, and one from the goal ends anywhere.
    blank = grid.cells - 1 if dice.random() < 0.5 else int(dice.integers(grid.cells))
    tables = tables_for(grid, blank, weights)
    cases = [case for _ in range(_BOARDS_A_STEP) for case in _cases(grid, tables, width, dice)]
    if not cases:
        return np.zeros_like(weights)
    led, rivals = zip(*cases, strict=True)
    return np.asarray(
        features(grid, blank, np.array(led)) - features(grid, blank, np.vstack(rivals))
    )


def _cases(
    grid: Grid, tables: Tables, width: int, dice: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """For some layers of one search: the board that led on, and others drawn by the softmax."""
    likely_depth = grid.cells * (grid.rows + grid.columns) // (4 if grid.diagonal else 2)
    board, rivals = random_board(grid, tables.blank, dice), {}
    beam = GridBeam(grid, tables, board.tolist(), width, 6 * likely_depth)
    while beam.status == PAUSED:
        layer, size = beam.layer, beam.size
        odds = np.exp((layer.scores[:size].min() - layer.scores[:size]) / UNIT).cumsum()
        drawn = np.searchsorted(odds, dice.random(_RIVALS_A_LAYER) * odds[-1])
        rivals[beam.depth] = layer.boards[drawn, : grid.cells] >> KIND_BITS
        next_sample = beam.depth + 1 + int(dice.integers(1 + 2 * likely_depth // _LAYERS_SAMPLED))
        while beam.status == PAUSED and beam.depth < next_sample:
            beam.advance(_BUDGET, width, next_sample - beam.depth)
    for depth, (old, new) in enumerate(pairwise(beam.way() if beam.status == SOLVED else [])):
        if depth in rivals:
            yield board.copy(), rivals[depth]
        board[old], board[new] = board[new], tables.blank


if __name__ == "__main__":
    main()
