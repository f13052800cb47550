"""For full grids: beams from either end, each as wide as its share of the limits allows."""

import numpy as np

from ...rules.puzzle import BLANK, Board, ClassicPuzzle
from .evaluation import fitted_weights
from .grid import Grid, grid_of
from .grid_beam import FIXED_BYTES, GridBeam, bytes_a_node
from .incumbent import Incumbent, Share
from .kernel import PAUSED, SOLVED, Tables
from .tables import UNIT, tables_for

_NARROWEST, _WIDEST = 16, 2**22
_VISITS_A_CALL = 2**16  # or one layer, between looks at the clock
_FIRST_RATE = 3e6  # visits a second, until a beam has been timed
_MARGIN = 0.1  # of the expected depth, kept in hand to the end
_NOISE = UNIT // 8  # makes beams of one width and direction differ
_MOVE_SCORE = UNIT  # about what a move on the way to the goal takes off the score


class GridSearch:
    """It starts from the incumbent, which must be the solution of `quick`."""

    def __init__(self, puzzle: ClassicPuzzle, incumbent: Incumbent) -> None:
        self._puzzle, self._incumbent, self._grid = puzzle, incumbent, grid_of(puzzle)
        self._opening = _parity_moves(puzzle, self._grid, incumbent.path)
        start = _after(puzzle, incumbent.plan.start, self._opening)
        goal = _after(puzzle, incumbent.plan.start, incumbent.path)
        self._ends = [self._problem(start, goal, False), self._problem(goal, start, True)]
        self._rate, self._beams = _FIRST_RATE, dict[int, int]()
        self.has_all_moves = sum(map(len, self._grid.links)) == len(puzzle.operators)
        self.spent = self.crowded = False
        GridBeam(self._grid, *self._ends[0], 1, 1).load_kernels(incumbent.budget.progress)

    def run(self, share: Share, worker: int, memory: int) -> None:
        """Beam after beam, until the share is too small for another."""
        while not share.is_over():
            count = self._beams[worker] = self._beams.get(worker, 0) + 1
            backward = bool((worker + count) % 2)
            tables, start = self._ends[backward]
            expected = len(self._incumbent.path)
            deepest = expected * (1 if len(self._puzzle.step_costs) == 1 else 2)
            fitting = min((memory - FIXED_BYTES) // bytes_a_node(tables, deepest), _WIDEST)
            if (width := min(self._width(share, 0, expected), fitting)) < _NARROWEST:
                return
            widest = min(width + width // 4, fitting)
            beam = GridBeam(self._grid, _with_noise(tables, worker, count), start, widest, deepest)
            try:
                self._finish(beam, share, expected, widest)
                if beam.status == SOLVED:
                    way = beam.way()[:: -1 if backward else 1]
                    self._incumbent.offer(self._opening + self._puzzle.path_through(way))
            finally:
                self._incumbent.add(beam.counts())
            share = share.after(beam.visited)
            del beam  # two would not fit

    def _finish(self, beam: GridBeam, share: Share, expected: int, widest: int) -> None:
        """The width follows what is left of the share, so that the beam ends just inside it."""
        began = share.elapsed()
        while beam.status == PAUSED and not share.is_over(beam.visited + beam.size):
            width = self._width(share, beam.visited + beam.size, expected, beam.depth)
            width = min(max(width, 1), widest)
            beam.advance(share, width, max(min(_VISITS_A_CALL // width, expected - beam.depth), 1))
            self._incumbent.show(beam.visited)
            share.reserve(0)  # other boards of a batch may have taken the memory since
            if beam.visited > _VISITS_A_CALL:
                self._rate = beam.visited / (share.elapsed() - began)

    def _width(self, share: Share, visited: int, expected: int, depth: int = 0) -> int:
        in_time = self._rate * (share.limits.seconds - share.elapsed())
        layers = max(expected - depth, 0) + _MARGIN * expected + 1
        return int(min(share.limits.nodes - visited, in_time) / layers)

    def _problem(self, start: Board, goal: Board, backward: bool) -> tuple[Tables, list[int]]:
        puzzle, grid = self._puzzle, self._grid
        tables = tables_for(grid, goal.index(BLANK), fitted_weights(grid))
        moves = ((b, a) if backward else (a, b) for a, row in enumerate(grid.links) for b in row)
        costs = np.array([puzzle.move_between[move].cost for move in moves], np.float64)
        # All of a layer have made as many moves, so only the difference from the mean counts.
        # A tile's own cost is left out: it must get home anyway, and a toll would only delay it.
        tolls = np.rint(_MOVE_SCORE * (costs / (costs.mean() or 1) - 1)).clip(max=2**14)
        homes = {tile: cell for cell, tile in enumerate(goal)}
        return tables._replace(toll=tolls.astype(np.int16)), [homes[tile] for tile in start]


def _with_noise(tables: Tables, worker: int, count: int) -> Tables:
    dice, scores = np.random.default_rng([worker, count]), tables.tile_score
    noise = dice.integers(-_NOISE, _NOISE + 1, scores.shape, np.int32)
    return tables._replace(tile_score=scores + noise)


def _parity_moves(puzzle: ClassicPuzzle, grid: Grid, path: list[int]) -> list[int]:
    """As much of the path as leaves a board that the grid's own moves can solve."""
    offsets = (grid.offset(*puzzle.operators[number].effect[1]) for number in path)
    flips = [at for at, offset in enumerate(offsets) if sum(offset) % 2 == 0]
    return path[: flips[0] + 1] if len(flips) % 2 and not grid.diagonal else []


def _after(puzzle: ClassicPuzzle, board: Board, path: list[int]) -> Board:
    """Quicker than `walk`, which makes every board on the way."""
    tiles = list(board)
    for number in path:
        blank, cell = puzzle.operators[number].effect[1]
        tiles[blank], tiles[cell] = tiles[cell], BLANK
    return tuple(tiles)
