"""`solve`: a board and some options in, a Result out."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ..rules.boards.fitting import check_board
from ..rules.puzzle import Board, Puzzle, Tile, arrangements, check_puzzle
from ..rules.support.arguments import public
from . import engines
from .algorithms import ALL_OPTIMAL, AlgorithmChoice, Keeps, algorithm_named
from .engines import Allowance
from .explain import describe, describe_all_optimal
from .heuristics import (
    Heuristic,
    HeuristicChoice,
    check_heuristic,
    heuristic_name,
    make_heuristic,
)
from .limits import Budget, Limits, Stopped
from .options import Options
from .outcome import Ending, Interrupted, Outcome
from .plan import Plan
from .progress import SILENT, Progress
from .result import Result
from .solvability import goal_hint, solvability
from .textbook.depth_first import ExploredStates

_MOST_CELLS_TO_EXHAUST = 10  # of distinct tiles
_MOST_LAYOUTS_TO_EXHAUST = 10**6  # of blocks, which seldom have many in reach


@public()
def solve(
    puzzle: Puzzle,
    tiles: Sequence[Tile],
    algorithm: AlgorithmChoice | None = None,
    heuristic: HeuristicChoice | None = None,
    *,
    weight: float | None = None,
    ties: str | None = None,
    width: int | None = None,
    seed: int | None = None,
    depth_limit: int | str | None = None,
    prune: bool = True,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    threads: int | None = None,
    tree_limit: int | None = None,
    all_optimal: bool = False,
    max_solutions: int | None = None,
    steps: int | None = None,
    progress: Progress = SILENT,
) -> Result:
    """Search for a way from `tiles` to a goal. The options are those of `tilelogic solve`.

    Without `algorithm`, this is A*, or IDA* for over 12 distinct tiles; without `heuristic`, h2.
    `depth_limit` is a number, "none", or left out for the rule file's. `tree_limit` records
    that many nodes of the explored tree, and `steps` that many steps. An unsolvable board or a
    search that gives up is a Result like any other; bad input raises a TilelogicError.
    """
    check_puzzle(puzzle)
    start = check_board(puzzle, tiles)
    options = Options(
        algorithm=algorithm,
        heuristic=heuristic,
        weight=weight,
        depth_limit=depth_limit,
        prune=prune,
        max_nodes=max_nodes,
        max_seconds=max_seconds,
        max_memory=max_memory,
        engine=engine,
        threads=threads,
        tree_limit=tree_limit,
        ties=ties,
        width=width,
        seed=seed,
        all_optimal=all_optimal,
        max_solutions=max_solutions,
        steps=steps,
    )
    return run_search(puzzle, start, options.checked(), progress, _allowance_for(puzzle))


def run_search(
    puzzle: Puzzle, start: Board, options: Options, progress: Progress, allowance: Allowance
) -> Result:
    """`solve`, for a board and options that have been checked."""
    result = unsolved(puzzle, start, options)
    if result.heuristic:
        check_heuristic(puzzle, options.heuristic_choice)
    options.check_algorithm(puzzle)
    verdict = solvability(puzzle, start)
    if verdict.solvable is False:
        result.status, result.optimal_solutions = "unsolvable", 0 if options.all_optimal else None
        result.reason = f"{verdict.reason} {goal_hint(puzzle, start)}".strip()
        return result
    try:
        plan = _plan(puzzle, start, options, progress)
        proof = None if verdict.solvable else _exhaust(plan, progress, allowance)
        outcome = proof or _run(plan, progress, allowance, result.notes)
    except Interrupted as interrupt:
        describe(result, plan, interrupt.outcome)
        interrupt.result = result
        raise
    except (Stopped, MemoryError) as error:
        result._ending, result.reason = Stopped.cause(error)
        return result
    describe(result, plan, outcome)
    if options.all_optimal and result.status == "solved":
        _count_optimal(result, plan, progress, allowance)
    elif options.all_optimal and result.status == "unsolvable":
        result.optimal_solutions = 0
    return result


def _run(plan: Plan, progress: Progress, allowance: Allowance, notes: list[str]) -> Outcome:
    if plan.algorithm.keeps is not Keeps.INCUMBENT:
        return engines.run(plan, progress, allowance, notes)
    from .anytime import portfolio

    return portfolio.run(plan, progress, allowance)


def _count_optimal(result: Result, plan: Plan, progress: Progress, allowance: Allowance) -> None:
    """A search of its own, under the same limits, and with a heuristic that is sure to serve."""
    given, heuristic = plan.options, plan.heuristic
    if plan.algorithm.keeps is Keeps.INCUMBENT and not result.optimal:
        result.notes.append("The optimal solutions are not counted: their cost was not found.")
        return
    options = Options(
        "astar",
        max_nodes=given.max_nodes,
        max_seconds=given.max_seconds,
        max_memory=given.max_memory,
        engine=given.engine,
        ties="oldest",
    )
    try:
        if not (
            plan.algorithm.has_tree and plan.algorithm.takes("heuristic") and heuristic.admissible
        ):
            resources = given.limits, given.threads, progress
            heuristic = make_heuristic(plan.puzzle, "pattern", *resources, plan.start)
        counting = Plan(plan.puzzle, plan.start, options, ALL_OPTIMAL, heuristic)
        outcome = engines.run(counting, progress, allowance, [])
        if outcome.costs is None:
            raise Stopped(outcome.reason, outcome.ending)
        budget = Budget(replace(given.limits, nodes=Limits.nodes), ALL_OPTIMAL.name, progress)
        describe_all_optimal(result, plan, outcome.costs, budget)
    except (Stopped, MemoryError) as error:
        why = Stopped.cause(error)[1]
        result.notes.append(f"The optimal solutions are not counted: that search {why}.")


def unsolved(puzzle: Puzzle, start: Board, options: Options) -> Result:
    """The result as far as it is known before the search."""
    algorithm, heuristic = options.algorithm_for(puzzle), options.heuristic_choice
    name, informed = heuristic_name(puzzle, heuristic), algorithm.takes("heuristic")
    result = Result(
        status="gave-up",
        rules=puzzle.name,
        algorithm=algorithm.name,
        heuristic=name if informed else None,
        start=list(start),
        goals=puzzle.shown_goals(),
        weight=None if options.weight is None else float(options.weight),
        ties=options.ties,
        width=options.width_for(algorithm),
        seed=options.seed,
        _puzzle=puzzle,
        _own_algorithm=algorithm.own,
    )
    if options.heuristic is not None and not informed:
        result.notes.append(f"{algorithm.name} uses no heuristic, so {name} played no part.")
    return result


@lru_cache(maxsize=8)
def _allowance_for(puzzle: Puzzle) -> Allowance:
    """A caller's loop over one puzzle's boards is a series of searches, as a batch is."""
    return Allowance()


def _plan(puzzle: Puzzle, start: Board, options: Options, progress: Progress) -> Plan:
    """This is where a heuristic's tables are built."""

    def make(rules: Puzzle, choice: HeuristicChoice) -> Heuristic:
        return make_heuristic(rules, choice, options.limits, options.threads, progress, start)

    algorithm, limit = options.algorithm_for(puzzle), None
    if algorithm.limited and options.depth_limit is None:
        limit = puzzle.depth_limit
    elif algorithm.limited and not options.lifts_depth_limit:
        limit = int(options.depth_limit or 0)

    if not algorithm.has_tree:  # a first lower bound, with no tables to wait for
        heuristic = make(puzzle, "distance")
    elif algorithm.takes("heuristic"):
        heuristic = make(puzzle, options.heuristic_choice)
    elif limit is not None and options.prune:
        try:  # the best lower bound on the number of moves that can be had in seconds
            heuristic = make(puzzle.counting_moves(), "pattern")
        except Stopped:
            heuristic = make(puzzle.counting_moves(), "distance")
    else:
        heuristic = make(puzzle, "zero")
    return Plan(puzzle, start, options, algorithm.under(limit), heuristic, limit)


def _exhaust(plan: Plan, progress: Progress, allowance: Allowance) -> Outcome | None:
    """A search that tried every board in vain, where that is cheap and the plan cannot do it.

    A search that holds only a path would circle for ever on an unsolvable board.
    """
    if plan.algorithm.keeps is not Keeps.PATH or not plan.algorithm.complete:
        return None
    puzzle = plan.puzzle
    options = replace(plan.options, algorithm="best-first", tree_limit=None, steps=None)
    options = replace(options, max_nodes=min(options.limits.nodes, _worth_exhausting(plan)))
    guide = make_heuristic(puzzle, "distance", options.limits, like=plan.start)
    probe = Plan(puzzle, plan.start, options, algorithm_named("best-first"), guide)
    outcome = engines.run(probe, progress, allowance, [])
    return outcome if outcome.ending is Ending.EXHAUSTED else None


def _worth_exhausting(plan: Plan) -> int:
    """How many boards. Even where the tiles have very many orders, the moves may leave few."""
    if plan.puzzle.has_blocks:
        return _MOST_LAYOUTS_TO_EXHAUST
    most = math.factorial(_MOST_CELLS_TO_EXHAUST)
    return most if arrangements(Counter(plan.start).values()) <= most else ExploredStates.MOST
