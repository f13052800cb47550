"""`audit_heuristic`: every board where that can be done, and a sample where it cannot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...engine.heuristics import Heuristic, HeuristicChoice, check_heuristic, make_heuristic
from ...engine.jit import Unavailable, loading
from ...engine.limits import Budget, Limits, thread_count, whole_number
from ...engine.progress import SILENT, Progress
from ...engine.solvability import solvability, solvable_count
from ...rules.boards.fitting import check_board
from ...rules.extended.puzzle import ExtendedPuzzle
from ...rules.puzzle import Board, Puzzle, Tile, check_puzzle, in_order
from ...rules.support.arguments import public
from ...rules.support.errors import OptionError
from ..census.backwards import FROM_A_BOARD, UNSOLVABLE
from ..census.costs import CostTable, check_room
from ..census.graph import TooMany
from ..census.orders import Array
from ..census.rows import RowSpace
from ..census.space import TooLarge
from ..census.spaces import solvable_space, space_from
from . import estimates
from .exhaustive import Exhaustive
from .findings import Audit, Counterexample, Evidence, Inconsistency, Shortfall
from .sampled import Sampled

_WORTH_COMPILING = 400_000  # boards
_MOST_IN_PYTHON = 2_000_000
_MOST_EXTENDED_BYTES = 2**29
_TOO_LONG = "the whole space would take too long under these rules"
_AS_GOOD_AS_INFINITE = 1e100
_TILES_IN_A_SAMPLE = 240_000  # by default, so that large boards take no longer than small


class _OnlySample(Exception):
    """Why not every board can be tested, worded to follow "because"."""


@public()
def audit_heuristic(
    puzzle: Puzzle,
    heuristic: HeuristicChoice = "h2",
    against: HeuristicChoice | None = None,
    *,
    start: Sequence[Tile] | None = None,
    sample: int | None = None,
    seed: int = 0,
    max_seconds: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress = SILENT,
) -> Audit:
    """Test a heuristic, and compare it with another. The options are those of `tilelogic audit`."""
    check_puzzle(puzzle)
    board = None if start is None else check_board(puzzle, start)
    if board and sample is not None and puzzle.has_blocks:
        raise OptionError("an audit of blocks tests every board in reach, so it takes no sample")
    likes = [board] if board else [puzzle.tiles]
    if not board and isinstance(puzzle, ExtendedPuzzle):
        likes = list(puzzle.goal_inventories("an audit", FROM_A_BOARD))
    limits = Limits.of(None, max_seconds, max_memory)
    size = max(2, _TILES_IN_A_SAMPLE // len(puzzle.cells))
    size = size if sample is None else whole_number(sample, "the sample's size", least=2)
    seed = whole_number(seed, "the seed", least=0)
    threads = thread_count(threads)
    if against is not None:
        check_heuristic(puzzle, against)  # before any tables are built for the first
    ours = _make(puzzle, heuristic, likes, limits, threads, progress)
    theirs = None if against is None else _make(puzzle, against, likes, limits, threads, progress)
    budget = Budget(limits, "Auditing", progress)

    evidence, reason = None, "a sample was asked for"
    if sample is None:
        try:
            evidence = _test_all(ours, theirs, board, threads, budget)
        except _OnlySample as cause:
            reason = str(cause)
    if not evidence and board and isinstance(puzzle, ExtendedPuzzle):
        puzzle = replace(puzzle, inventories=(tuple(in_order(board)),))
    evidence = evidence or Sampled(puzzle, seed, budget).run(size, ours, theirs)
    return Audit(
        rules=puzzle.name,
        heuristic=ours.name,
        against=theirs.name if theirs else None,
        states=evidence.states,
        exhaustive=evidence.exhaustive,
        reason=None if evidence.exhaustive else reason,
        seed=None if evidence.exhaustive else seed,
        admissible=Counterexample not in evidence.nearest,
        consistent=Inconsistency not in evidence.nearest,
        dominates=Shortfall not in evidence.nearest if theirs else None,
        counterexample=evidence.nearest.get(Counterexample),
        inconsistency=evidence.nearest.get(Inconsistency),
        shortfall=evidence.nearest.get(Shortfall),
        averaged=evidence.averaged,
        mean_cost=evidence.mean(evidence.cost),
        mean_estimate=evidence.mean(evidence.estimate),
        against_mean_estimate=evidence.mean(evidence.against_estimate) if theirs else None,
        share_exact=evidence.mean(evidence.exact),
        share_over=evidence.mean(evidence.over),
    )


def _make(
    puzzle: Puzzle,
    choice: HeuristicChoice,
    likes: list[Board],
    limits: Limits,
    threads: int,
    progress: Progress,
) -> Heuristic:
    """The heuristic, for the boards that hold what any of `likes` does.

    A user's values are kept within bounds where sums of them stay numbers.
    """
    made = [make_heuristic(puzzle, choice, limits, threads, progress, like) for like in likes]
    heuristic, by_inventory = made[0], dict(zip(likes, made, strict=True))
    if len(made) > 1:

        def evaluate(tiles: Board) -> float:
            return by_inventory[tuple(in_order(tiles))].evaluate(tiles)

        heuristic = Heuristic(puzzle, heuristic.name, heuristic.admissible, function=evaluate)
    if heuristic.note and heuristic.admissible:
        progress.note(heuristic.note)
    if (function := heuristic.function) is None:
        return heuristic

    def bounded(tiles: Board) -> float:
        value = function(tiles)
        return math.inf if value > _AS_GOOD_AS_INFINITE else max(value, -_AS_GOOD_AS_INFINITE)

    return replace(heuristic, function=bounded)


def _test_all(
    ours: Heuristic, theirs: Heuristic | None, start: Board | None, threads: int, budget: Budget
) -> Evidence:
    puzzle = ours.puzzle
    try:
        if start and solvability(puzzle, start).solvable is False:
            raise OptionError(UNSOLVABLE)
        room = budget.limits.memory_left() // 2  # for the costs, and as much for the estimates
        if not (puzzle.classic or puzzle.has_blocks):
            room = min(room, _MOST_EXTENDED_BYTES)
        space = (
            space_from(puzzle, start, room, budget)
            if start
            else solvable_space(puzzle, room, budget)
        )
        in_rows = isinstance(space, RowSpace)
        boards = (in_rows and solvable_count(puzzle)) or len(space.moves) * space.width
        if boards > _MOST_IN_PYTHON and not puzzle.has_blocks:
            if ours.function or (theirs and theirs.function):
                raise _OnlySample("a Python function would take too long on the whole space")
            if not puzzle.classic:
                raise _OnlySample(_TOO_LONG)
        tuned = puzzle.classic and in_rows
        compiling = tuned and boards > _WORTH_COMPILING and _load_numba(boards, budget)
        table = CostTable(space, budget)
        if start and not table.layers:
            raise OptionError(UNSOLVABLE)
        check_room(puzzle, table.costs.nbytes, budget.limits)
    except (TooLarge, TooMany):
        if puzzle.has_blocks:  # nothing says where blocks may stand, so there is no sample to draw
            raise
        no_room = "the whole space does not fit in the memory limit"
        raise _OnlySample(no_room if puzzle.classic else _TOO_LONG) from None

    def rows(heuristic: Heuristic) -> Iterator[Array]:
        if compiling and not heuristic.function:
            return estimates.compiled(heuristic, table, threads, budget.progress)
        return estimates.in_python(heuristic, table, budget)

    try:
        return Exhaustive(table, budget).run(rows(ours), rows(theirs) if theirs else None)
    except Unavailable as cause:  # Numba loaded, but cannot compile
        raise _OnlySample(str(cause)) from None


def _load_numba(boards: int, budget: Budget) -> bool:
    try:
        loading.load(budget.limits, budget.progress)
    except Unavailable as cause:
        if boards > _MOST_IN_PYTHON:
            raise _OnlySample(str(cause)) from None
        return False
    return True
