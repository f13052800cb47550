"""A full grid, and those of its moves that join neighbouring cells both ways."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ...rules.puzzle import ClassicPuzzle
from ..jit.compiler import Array
from ..quick import has_diagonal_in_each_square, two_way_links

Offset = tuple[int, int]
OFFSETS: list[Offset] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


class Grid(NamedTuple):
    rows: int
    columns: int
    diagonal: bool
    links: tuple[tuple[int, ...], ...] = ()  # for each cell, those that it is joined to

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def offset(self, cell: int, other: int) -> Offset:
        columns = self.columns
        return other // columns - cell // columns, other % columns - cell % columns

    def offsets(self) -> tuple[Array, Array]:
        """[cell, other]: the rows down to it, and the columns to the right."""
        row, column = np.divmod(np.arange(self.cells), self.columns)
        return row - row[:, None], column - column[:, None]

    def beside(self, cells: Array, offset: Offset) -> Array:
        """The cell past the last stands for all that is off the grid."""
        row, column = cells // self.columns + offset[0], cells % self.columns + offset[1]
        inside = (row >= 0) & (row < self.rows) & (column >= 0) & (column < self.columns)
        return np.where(inside, row * self.columns + column, self.cells)


def full_grid(rows: int, columns: int, diagonal: bool) -> Grid:
    grid, offsets = Grid(rows, columns, diagonal), OFFSETS[:: 1 if diagonal else 2]
    beside = np.transpose([grid.beside(np.arange(grid.cells), offset) for offset in offsets])
    return grid._replace(links=tuple(tuple(row[row < grid.cells].tolist()) for row in beside))


def grid_of(puzzle: ClassicPuzzle) -> Grid:
    """Scattered diagonals are left out: the beam would end far from one, with the wrong parity."""
    links = two_way_links(puzzle)
    diagonal = has_diagonal_in_each_square(puzzle, links) and _diagonals_pay(puzzle)
    grid = full_grid(puzzle.rows, puzzle.columns, diagonal)
    shared = (tuple(b for b in row if b in links[a]) for a, row in enumerate(grid.links))
    return grid._replace(links=tuple(shared))


def _diagonals_pay(puzzle: ClassicPuzzle) -> bool:
    """One saves about two straight moves."""
    grid, costs = Grid(puzzle.rows, puzzle.columns, True), defaultdict(list)
    for cells, move in puzzle.move_between.items():
        if (offset := grid.offset(*cells)) in OFFSETS:
            costs[all(offset)].append(move.cost)
    return bool(costs[True]) and fmean(costs[True]) <= 2 * fmean(costs[False])
