"""Drives the pattern kernel of IDA*, and makes its tables."""

import math
from functools import lru_cache

import numpy as np

from ...heuristics import Heuristic
from ...heuristics.maximum import Maximum
from ...heuristics.patterns.database import PatternDatabase, View
from ...jit import compiler
from ...jit.compiler import Array
from ...limits import Budget
from ...plan import Plan
from ..estimates import estimator
from .automaton import Automaton
from .pattern_kernel import (
    END,
    FIELDS,
    HIGH,
    MOVE_BITS,
    Rest,
    Tables,
    Tree,
    pattern_ida,
    pattern_max_ida,
)
from .walks import Root, StackWalk

_BATCH = 32
_FIRST_INDEX = 2 * FIELDS  # a node's indexes begin at this half word


def serves(plan: Plan) -> bool:
    return _split(plan.heuristic) is not None


@lru_cache(maxsize=8)
def _split(heuristic: Heuristic) -> tuple[PatternDatabase, Heuristic | None] | None:
    """The largest database that the kernel can use, and the rest of a maximum."""
    databases = [part.patterns for part in heuristic.parts if part.patterns]
    patterns = max(filter(_suits, databases), key=lambda each: len(each.values), default=None)
    if patterns is None:
        return None
    if not (others := tuple(part for part in heuristic.parts if part.patterns is not patterns)):
        return patterns, None
    if patterns.unit > 1 or not heuristic.admissible:  # pruning duplicates could change the path
        return None
    return patterns, Maximum(heuristic.puzzle, heuristic.name, admissible=True, of=others)


def _suits(patterns: PatternDatabase) -> bool:
    """Only where the database alone gives its heuristic's value, and is 0 only at the goal."""
    return (
        patterns.covers_distance
        and sum(map(len, patterns.groups)) == len(patterns.puzzle.cells) - 1
        and len(patterns.values) < 2**31
    )


class PatternWalk(StackWalk):
    def __init__(
        self, plan: Plan, budget: Budget, automaton: Automaton, root: Root, bound: int
    ) -> None:
        split = _split(plan.heuristic)
        assert split
        patterns, others = split
        super().__init__(budget, automaton, bound, patterns.unit)
        with budget.preparing():
            self._tables = _tables(patterns, automaton)
            self._rest = others and Rest(
                estimator(others), _first_tile(patterns), np.zeros(len(root.tiles), np.uint16)
            )
        indexes = patterns.indexes(root.tiles)
        estimates = [sum(map(patterns.values.__getitem__, view)) for view in indexes]
        if len(indexes) == 1:
            indexes.append(patterns.indexes(plan.classic.goals[0])[0][:1])
            estimates.append(0)
        levels = (bound - root.g) // min(plan.classic.step_costs) + 2
        widest, first_tile = _BATCH * automaton.most_moves + 1, _first_tile(patterns)
        nodes = np.empty((levels * widest, math.ceil((first_tile + len(root.tiles)) / 8)), np.int64)
        self._tree = tree = Tree(
            nodes,
            nodes.view(np.uint32),
            nodes.view(np.uint8),
            np.zeros((levels, 2), np.int64),
            np.empty((widest, FIELDS + 1), np.int64),
            np.empty(widest, np.uint32),
            np.zeros(levels, np.int64),
            _BATCH,
        )
        transition = automaton.state_after(root.cells) << MOVE_BITS
        allowance = (bound - root.g) // patterns.unit
        nodes[0, :FIELDS] = transition, 0, allowance, estimates[0] | estimates[1] << HIGH
        both = indexes[0] + indexes[1]
        tree.indexes[0, _FIRST_INDEX : _FIRST_INDEX + len(both)] = both
        tree.tiles[0, first_tile : first_tile + len(root.tiles)] = root.tiles
        tree.levels[0, END] = 1

    def _run(self, pause_at: int) -> int:
        fixed, state = (self._budget, self._tables, self._tree), (self.counts, pause_at)
        if self._rest:
            return compiler.call(pattern_max_ida, *fixed, self._rest, *state)
        return compiler.call(pattern_ida, *fixed, *state)

    def _path(self) -> Array:
        return self._tree.path


def _first_tile(patterns: PatternDatabase) -> int:
    """A node's tiles begin at this byte."""
    return 4 * (_FIRST_INDEX + 2 * len(patterns.groups))


@lru_cache(maxsize=4)
def _tables(patterns: PatternDatabase, automaton: Automaton) -> Tables:
    puzzle, views, cells = patterns.puzzle, patterns.views, len(patterns.puzzle.cells)
    numbers = {pair: number for number, pair in enumerate(puzzle.move_between)}
    arrivals = [numbers.get(route[-2:], 0) for route in automaton.routes]  # type: ignore[arg-type]
    transitions = np.zeros((len(arrivals), automaton.most_moves), np.int64)
    for row, successors in zip(transitions, automaton.successors, strict=True):
        row[: len(successors)] = [state << MOVE_BITS | arrivals[state] for state in successors]
    # Without a second view, every tile's second group is a spare one whose value is always 0.
    groups = np.full((cells, 2), len(patterns.groups), np.uint16)
    place_values = np.zeros((2, cells), np.int64)
    corrections = np.zeros((2, 2, cells, cells), np.int64)
    for side, view in enumerate(views):
        for number, group in enumerate(view.groups):
            groups[list(group), side] = side * len(view.groups) + number
            for place, tile in enumerate(group):
                value = math.perm(cells - 1 - place, len(group) - 1 - place) << side * HIGH
                place_values[side, tile] = value
                corrections[side, 1, tile, list(group[:place])] = -value
                corrections[side, 1, list(group[:place]), tile] = value
    corrections[:, 0] = -corrections[:, 1]  # towards lower cells

    effects = np.zeros((len(numbers), cells, 2), np.int64)
    passes = [_cells_passed(views, cell, blank) for blank, cell in numbers]
    between = np.zeros((len(numbers), max(map(len, passes)), 2), np.uint16)
    for number, ((blank, cell), move) in enumerate(puzzle.move_between.items()):
        effects[number, :, 0] = move.cost * np.array(puzzle.tile_costs) // patterns.unit
        for side, view in enumerate(views):
            effects[number, :, 1] += (view.cells[blank] - view.cells[cell]) * place_values[side]
        padding = [(blank, 0)] * (between.shape[1] - len(passes[number]))  # the blank adds nothing
        between[number] = np.reshape(passes[number] + padding, (-1, 2))
    between[:, :, 0] += _first_tile(patterns)
    return Tables(
        np.array(list(map(len, automaton.successors)), np.uint8),
        transitions,
        np.array(list(numbers), np.uint16) + _first_tile(patterns),
        effects,
        between,
        corrections.reshape(4, cells, cells),
        groups + _FIRST_INDEX,
        np.frombuffer(patterns.values, np.uint8),
    )


def _cells_passed(views: list[View], old: int, new: int) -> list[tuple[int, int]]:
    """The cells that each view numbers between these two, and the corrections for each."""
    return [
        (cell, 2 * side + (view.cells[old] < view.cells[new]))
        for side, view in enumerate(views)
        for cell, number in enumerate(view.cells)
        if (view.cells[old] - number) * (view.cells[new] - number) < 0
    ]
