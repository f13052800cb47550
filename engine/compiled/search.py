"""The compiled engine's front door: a plan in, an outcome out."""

from typing import TYPE_CHECKING

from ..algorithms import Kernel
from ..limits import Budget, Stopped
from ..outcome import Outcome
from ..plan import Plan
from .frontier.classic import ClassicSearch
from .frontier.driver import FrontierSearch

if TYPE_CHECKING:
    from .depth.rounds import RoundsSearch


def run(plan: Plan, budget: Budget) -> Outcome:
    search, cause, costs = _search_for(plan, budget), None, None
    try:
        if isinstance(search, FrontierSearch) and plan.algorithm.kernel is Kernel.EXHAUSTIVE:
            costs = search.all_optimal()
        else:
            search.run()
    except (Stopped, MemoryError) as error:
        cause = Stopped.cause(error)
    seconds = budget.elapsed()
    outcome = search.outcome()
    outcome.seconds, outcome.costs = seconds, costs
    if cause:
        outcome.ending, outcome.reason = cause
    return outcome


def _search_for(plan: Plan, budget: Budget) -> "FrontierSearch | RoundsSearch":
    """Each family is imported when it is needed, since that takes as long as a short search."""
    if plan.algorithm.kernel not in (Kernel.FRONTIER, Kernel.EXHAUSTIVE):
        with budget.preparing():
            from .depth.rounds import RoundsSearch
        return RoundsSearch(plan, budget)
    if plan.puzzle.classic:
        return ClassicSearch(plan, budget)
    with budget.preparing():
        from .frontier.extended import ExtendedSearch
    return ExtendedSearch(plan, budget)
