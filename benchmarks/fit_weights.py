"""Fits the weights of the anytime search's evaluation function, and writes their file.

    python -m benchmarks.fit_weights

The beam learns from its own solutions of random boards. In each layer the board that led to the
solution should have had the lowest score, so the loss is that of a softmax over the layer. Adam
minimises it, from small grids to large, and the weights of the last steps are averaged.
"""

import numpy as np

from tilelogic.engine.anytime import evaluation
from tilelogic.engine.anytime.grid_beam import GridBeam
from tilelogic.engine.anytime.kernel import KIND_BITS, PAUSED, SOLVED
from tilelogic.engine.anytime.tables import UNIT, Grid, tables_for
from tilelogic.engine.jit.compiler import Array
from tilelogic.engine.limits import Budget, Limits

LAYERS_SAMPLED = 64
BOARDS_A_LAYER = 4
BOARDS_A_STEP = 4

BUDGET = Budget(Limits(), "Fitting")


def full_grid(rows: int, columns: int, diagonal: bool) -> Grid:
    grid, cells = Grid(rows, columns, [], diagonal), rows * columns
    offsets = evaluation.OFFSETS[:: 1 if diagonal else 2]
    beside = ([grid.beside(cell, offset) for offset in offsets] for cell in range(cells))
    return grid._replace(links=[[cell for cell in row if cell < cells] for row in beside])


def random_board(grid: Grid, blank: int, dice: np.random.Generator) -> Array:
    """Solvable by straight moves: the permutation's parity is that of the blank's distance."""
    board = dice.permutation(len(grid.links))
    inversions = np.triu(board[:, None] > board[None, :]).sum()
    if (inversions + sum(grid.offset(blank, list(board).index(blank)))) % 2:
        two = np.flatnonzero(board != blank)[:2]
        board[two] = board[two[::-1]]
    return board


def mean_features(grid: Grid, blank: int, boards: Array) -> Array:
    cells, pairs = np.arange(len(grid.links)), evaluation.pair_features()
    kinds = evaluation.kinds(grid.rows, grid.columns, blank)[cells, boards]
    edged = np.pad(kinds, ((0, 0), (0, 1)), constant_values=evaluation.EDGE_KIND)
    counts = np.zeros(pairs.max() + 1)
    for of_offset, offset in zip(pairs, evaluation.OFFSETS, strict=True):
        others = edged[:, [grid.beside(cell, offset) for cell in range(len(cells))]]
        shares = np.where(others == evaluation.EDGE_KIND, 1, 0.5)  # else it is met from both ends
        counts += np.bincount(of_offset[kinds, others].ravel(), shares.ravel(), len(counts))
    of_tiles = evaluation.tile_features(grid.rows, grid.columns, blank)[:, cells, boards]
    return np.concatenate([counts, of_tiles.sum(axis=(1, 2), dtype=float)]) / len(boards)


def gradient(grid: Grid, weights: Array, width: int, dice: np.random.Generator):
    cells = len(grid.links)
    blank = cells - 1 if dice.random() < 0.5 else int(dice.integers(cells))
    tables = tables_for(grid, blank, weights)
    likely_depth = cells * (grid.rows + grid.columns) // (4 if grid.diagonal else 2)
    led, rivals, lengths = [], [], []
    for _ in range(BOARDS_A_STEP):
        board, samples = random_board(grid, blank, dice), {}
        beam = GridBeam(tables, board, width, 4 * likely_depth)
        while beam.status == PAUSED:
            depth, size, visited = (int(beam.progress[f]) for f in ("depth", "size", "visited"))
            layer = beam.layers[depth % 2]
            odds = np.exp((layer.scores[:size].min() - layer.scores[:size]) / UNIT)
            drawn = np.searchsorted(odds.cumsum(), dice.random(BOARDS_A_LAYER) * odds.sum())
            samples[depth] = layer.boards[drawn, :cells] >> KIND_BITS
            gap = dice.integers(2 * width * likely_depth // LAYERS_SAMPLED)
            beam.advance(BUDGET, width, visited + int(gap))
        if beam.status == SOLVED:
            way = beam.cells(BUDGET)
            lengths.append(len(way) - 1)
            for depth, (old, new) in enumerate(zip(way, way[1:])):
                if depth in samples:
                    led.append(board.copy())
                    rivals.extend(samples[depth])
                board[old], board[new] = board[new], blank
    if not led:
        return None, lengths
    return mean_features(grid, blank, np.array(led)) - mean_features(grid, blank, np.array(rivals)), lengths


def fit(weights, shapes, diagonal, width, steps, rate, dice, log=True):
    mean, square, total = np.zeros_like(weights), np.zeros_like(weights), np.zeros_like(weights)
    seen = {}
    for step in range(1, steps + 1):
        shape = shapes[step % len(shapes)]
        slope, lengths = gradient(full_grid(*shape, diagonal), weights, width, dice)
        seen.setdefault(shape, []).extend(lengths + [np.nan] * (BOARDS_A_STEP - len(lengths)))
        if slope is not None:
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights = weights - rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-3)
        total += weights * (step > steps // 2)
        if step % (steps // 4) == 0:
            print(step, {k: (round(float(np.nanmean(v)), 1), round(float(np.isnan(v).mean()), 2)) for k, v in seen.items()}, flush=True)
            seen = {}
    return total / (steps - steps // 2)


def first_weights():
    tiles = np.zeros(len(evaluation.tile_features(2, 2, 0)))
    tiles[2:4] = 0.8
    return np.concatenate([np.zeros(evaluation.pair_features().max() + 1), tiles])
