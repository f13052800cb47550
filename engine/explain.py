"""Turns an engine's outcome into the Result: what was found, what is proven, what to try next."""

import math
from itertools import islice

from .algorithms import Keeps
from .heuristics import stronger_than
from .limits import Budget
from .outcome import Ending, Outcome
from .plan import Plan
from .result import Result
from .textbook.all_optimal import Costs, optimal_paths, ways_to_finish
from .textbook.tiles import TileState

MOST_SOLUTIONS_LISTED = 100

_SECOND_TRIES = {"width": "a larger --width", "seed": "another --seed"}


def describe(result: Result, plan: Plan, outcome: Outcome) -> None:
    result.engine, result.seconds = outcome.engine, round(outcome.seconds, 6)
    result.threads, result._ending = outcome.threads, outcome.ending
    if plan.algorithm.keeps is not Keeps.NO_TREE:
        result.visited, result.generated = outcome.visited, outcome.generated
        result.peak_frontier = outcome.peak_frontier
    if outcome.log:
        result._log = outcome.log
        result._estimate = plan.heuristic.evaluate if result.heuristic else None
    result.steps, result.stuck_at = outcome.steps, list(outcome.stuck_at or ()) or None
    result.notes += outcome.notes
    if plan.heuristic.note:
        result.notes.append(plan.heuristic.note)
    if plan.depth_limit is not None:
        _describe_depth_limit(result, plan, outcome)
    if outcome.pruned_duplicates:
        result.notes.append(
            "Duplicate move sequences were skipped, so the counts may be below the textbook's; "
            "the path is the same. --algorithm ida-star gives the textbook's counts."
        )
    if outcome.ending is Ending.SOLVED:
        _describe_solution(result, plan, outcome)
    elif outcome.ending is Ending.EXHAUSTED:
        result.status = "unsolvable"
        result.reason = "The search tried every board that can be reached, and none is a goal."
        if plan.algorithm.takes("goals"):
            result.reason = "One of the two searches ran out of boards without meeting the other."
    else:
        _describe_giving_up(result, plan, outcome)


def _describe_solution(result: Result, plan: Plan, outcome: Outcome) -> None:
    path, anytime = outcome.path, plan.algorithm.keeps is Keeps.INCUMBENT
    result.status, result.depth, result._path = "solved", len(path), path
    operators, result.cost = plan.operators_and_cost(path)
    result.moves = [operator.label for operator in operators]
    result.actions = [operator.action for operator in operators]
    result.optimal = outcome.bound == result.cost if anytime else plan.optimal
    if result.optimal:
        result.lower_bound, result.bound = result.cost, 1.0
    elif anytime:
        result.lower_bound = least = int(outcome.bound or 0)
        result.bound = math.ceil(1000 * result.cost / least) / 1000 if least else None
        result.notes.append(
            f"This is the best solution that {result.algorithm} found: it costs {result.cost}, "
            f"and none costs less than {least}. A longer search may narrow the gap."
        )
    elif plan.bounds_cost:
        result.bound = float(plan.weight)
        result.lower_bound = max(_at_start(plan), math.ceil(result.cost / plan.weight))
        result.notes.append(
            f"With a weight of {result.bound:g}, the cost is at most {result.bound:g} times the "
            f"optimum, which is at least {result.lower_bound}."
        )
    elif plan.algorithm.keeps is Keeps.NO_TREE:
        result.lower_bound = _at_start(plan)
        result.notes.append(
            f"{result.algorithm} is not optimal: this solution costs {result.cost}, and the lower "
            f"bound is {result.lower_bound}."
        )


def describe_all_optimal(result: Result, plan: Plan, costs: Costs, budget: Budget) -> None:
    start, backwards = TileState(plan.puzzle, plan.start), plan.puzzle.reversed()
    ways = ways_to_finish(costs, lambda s: TileState(backwards, s.tiles), lambda: budget.check(0))
    most = plan.options.max_solutions
    solutions = []
    for goal in islice(
        optimal_paths(start, costs, ways), MOST_SOLUTIONS_LISTED if most is None else most
    ):
        budget.check(0)
        operators, _ = plan.operators_and_cost([node.state.operator for node in goal.path()[1:]])
        moves, actions = [each.label for each in operators], [each.action for each in operators]
        solutions.append({"moves": moves, "actions": actions})
    result.optimal_solutions, result.solutions = ways[start], solutions
    result.lower_bound = int(costs.g(costs.goals[0]) or 0)


def _describe_depth_limit(result: Result, plan: Plan, outcome: Outcome) -> None:
    result.depth_limit = plan.depth_limit if outcome.bound is None else int(outcome.bound)
    result.pruned = plan.heuristic.name != "zero"
    note = f"{result.algorithm} was limited to {result.depth_limit} moves"
    if result.depth_limit != plan.depth_limit:
        note += f" (the rules' limit of {plan.depth_limit}, doubled because no solution fitted)"
    if result.pruned:
        note += f" and pruned by the {plan.heuristic.name} bound, which changes its counts but "
        note += "not its path; --no-prune gives the blind search"
    result.notes.append(f"{note}.")


def _describe_giving_up(result: Result, plan: Plan, outcome: Outcome) -> None:
    result.reason = outcome.reason or f"no solution within the depth limit of {plan.depth_limit}"
    anytime = plan.algorithm.keeps is Keeps.INCUMBENT
    if plan.bounds_cost or anytime:
        reached = int(outcome.bound or 0) if anytime or (plan.optimal and plan.weight == 1) else 0
        result.lower_bound = max(_at_start(plan), reached)
        result.notes.append(
            f"The search proved that no solution costs less than {result.lower_bound}."
        )
    result.notes.append(_advice(plan, outcome.ending))


def _at_start(plan: Plan) -> int:
    return int(plan.heuristic.evaluate(plan.start))


def _advice(plan: Plan, ending: Ending) -> str:
    if ending is Ending.DEPTH_LIMIT:
        return "Raise --depth-limit."
    if ending is Ending.STUCK:
        again = [advice for option, advice in _SECOND_TRIES.items() if plan.algorithm.takes(option)]
        sure = "--algorithm astar, which finds a solution if there is one"
        return (
            f"This does not show that the board is unsolvable. Try {', or '.join([*again, sure])}."
        )
    options = []
    if not plan.algorithm.takes("heuristic"):
        options.append("an informed search (--algorithm astar)")
    elif plan.algorithm.has_tree and (stronger := stronger_than(plan.heuristic)):
        options.append(f"a stronger heuristic (--heuristic {stronger})")
    if ending is Ending.MEMORY_LIMIT:
        if plan.algorithm.keeps is Keeps.FRONTIER and not plan.puzzle.has_blocks:
            options.append("--algorithm ida-star (which needs almost no memory)")
        options.append("a higher --max-memory")
    else:
        options.append("a higher limit")
    if plan.algorithm.name in ("anytime", plan.hasty_algorithm):
        return f"Try {', or '.join(options)}."
    hasty = f"--algorithm anytime or --algorithm {plan.hasty_algorithm}"
    return f"Try {', or '.join(options)}. For a solution that may be longer, try {hasty}."
