"""The Python engine: a plan carried out by its algorithm's own function, under limits."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import cast

from ...rules.support.errors import OptionError
from ..algorithms import Strategy
from ..limits import Budget, Stopped
from ..outcome import Ending, Outcome
from ..plan import Plan
from ..textbook.all_optimal import Costs
from ..textbook.monitor import SearchResult
from ..textbook.problem import Node
from ..textbook.tiles import TileState
from .supervisor import OnCheck, Supervisor

_MOST_GOALS = 50_000
_PRUNE_INFINITY = Strategy.COST_BOUND, Strategy.BACKED_UP


def run(plan: Plan, budget: Budget, on_check: OnCheck = lambda monitor: None) -> Outcome:
    """`on_check` is called now and then, and may raise to abandon the search."""
    monitor = _supervisor_for(plan)(plan, budget, on_check)
    outcome, goal = Outcome("python"), None
    try:
        if isinstance(found := _search(plan, monitor), Costs):
            outcome.costs = found
        else:
            goal = found.node
        outcome.ending = Ending.of(solved=goal is not None, cut_off=monitor.cut_off)
        if monitor.stuck and goal is None:
            _note_where_stuck(outcome, *monitor.stuck)
    except (Stopped, MemoryError) as error:
        if isinstance(error, MemoryError):
            monitor.frontier = ()
        outcome.ending, outcome.reason = Stopped.cause(error)
    outcome.path = [node.state.operator for node in goal.path()[1:]] if goal else []
    outcome.seconds = budget.elapsed()
    monitor.report(outcome, goal)
    return outcome


def _supervisor_for(plan: Plan) -> type[Supervisor]:
    if not plan.algorithm.own:
        return Supervisor
    from .own import OwnSupervisor

    return OwnSupervisor


def _search(plan: Plan, monitor: Supervisor) -> SearchResult | Costs:
    evaluate, weight, options = plan.heuristic.evaluate, plan.weight, plan.options
    ruled_out = False

    def h(state: TileState) -> float:
        return evaluate(state.tiles)

    def noting_infinity(state: TileState) -> float:
        nonlocal ruled_out
        ruled_out |= (value := evaluate(state.tiles)) == math.inf
        return value

    if plan.algorithm.own:
        from .own import OwnSupervisor, run_own

        return run_own(plan, h, cast(OwnSupervisor, monitor))
    # To run out of boards proves nothing if an unproven heuristic has ruled some out.
    doubted = plan.algorithm.strategy in _PRUNE_INFINITY and not plan.heuristic.admissible
    offered = {
        "heuristic": lambda: noting_infinity if doubted else h,
        "weight": lambda: weight.numerator if weight.denominator == 1 else weight,  # is quicker
        "ties": lambda: options.ties or "rank",
        "width": lambda: plan.width,
        "seed": lambda: options.seed,
        "limits": plan.depth_limits,
        "moves_needed": lambda: h,
        "goals": lambda: _goals(plan),
        "cheapest_move": lambda: min(plan.puzzle.step_costs, default=0),
    }
    needed = {name: offered[name]() for name in plan.algorithm.needs}
    start = TileState(plan.puzzle, plan.start)
    found: SearchResult | Costs = plan.algorithm.search(start, monitor=monitor, **needed)
    if ruled_out and isinstance(found, SearchResult) and found.node is None:
        return monitor.give_up(
            f"every way leads to a board where {plan.heuristic.name} is infinite"
        )
    return found


def _goals(plan: Plan) -> Iterator[TileState]:
    """The goal boards that have the start's tiles, as states whose moves run backwards."""
    from ...rules.extended.filling import boards_where
    from ...rules.extended.puzzle import ExtendedPuzzle

    puzzle, boards = plan.puzzle, plan.puzzle.goals
    if isinstance(puzzle, ExtendedPuzzle):
        boards = tuple(islice(boards_where(puzzle.goal, plan.start), _MOST_GOALS + 1))
        if len(boards) > _MOST_GOALS:
            raise OptionError(
                f"the {plan.algorithm.name} algorithm must list the goal boards, and {puzzle.name} "
                f"has over {_MOST_GOALS:,} with these tiles. Use astar."
            )
    backwards = puzzle.reversed()
    return (TileState(backwards, board) for board in boards)


def _note_where_stuck(outcome: Outcome, why: str, node: Node | None) -> None:
    outcome.ending, outcome.reason = Ending.STUCK, str(why)
    if node is not None and isinstance(node.state, TileState):
        outcome.stuck_at = node.state.tiles
        board, moves = " ".join(map(str, node.state.tiles)), "move" + "s" * (node.depth != 1)
        outcome.reason = f"stuck at {board}, after {node.depth:,} {moves}: {why}"
