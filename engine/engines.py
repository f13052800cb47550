"""The choice between the Python engine and the compiled one. Both give the same answers."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from . import interpreted
from .algorithms import Keeps
from .jit import Unavailable, loading
from .limits import Budget, Limits
from .outcome import Ending, Outcome
from .plan import Plan
from .progress import Progress
from .textbook.monitor import Monitor

_SMALL_BOARD = 9  # cells; on larger ones, a search that is not over soon mostly goes on for long
_EXTENDED_EFFORT = 3  # how much slower Python is without the classic view

_WAY_OUT = (
    "A board this hard may take hours or far longer to solve optimally. --algorithm anytime gives "
    "a short solution in seconds, --algorithm {} a longer one {}, and --max-seconds sets a limit."
)


class _Outgrown(Exception):
    """The search is long enough to be worth starting again in the compiled engine."""


class Allowance:
    """The nodes that a series of searches may still generate in Python, under the engine `auto`.

    They last no longer than loading the kernels, so the series never waits much longer than it
    would have with the better choice. This is the ski rental rule.
    """

    def __init__(self) -> None:
        self._left = loading.worth_nodes()

    def spend(self, plan: Plan, budget: Budget) -> Outcome:
        cells = len(plan.start)
        tables = sum(bool(part.patterns) for part in plan.heuristic.parts)
        effort = (1 if cells <= _SMALL_BOARD else cells // 4) + 3 * tables
        effort *= 1 if plan.puzzle.classic else _EXTENDED_EFFORT

        def on_check(monitor: Monitor) -> None:
            if effort * monitor.generated > self._left:
                raise _Outgrown

        outcome = interpreted.run(plan, budget, on_check)
        self._left -= effort * outcome.generated
        return outcome


def run(plan: Plan, progress: Progress, allowance: Allowance, notes: list[str]) -> Outcome:
    algorithm, heuristic = plan.algorithm, plan.heuristic
    if algorithm.keeps is Keeps.NO_TREE:
        clock = Budget(plan.options.limits, algorithm.name, progress)
        path = algorithm.search(plan.puzzle, plan.start, lambda: clock.check(0))
        return Outcome("python", Ending.SOLVED, path, seconds=clock.elapsed())
    activity = algorithm.name + ("" if heuristic.name == "zero" else f", {heuristic.name}")
    advice = _WAY_OUT.format(plan.hasty_algorithm, "at once" if plan.puzzle.classic else "sooner")
    way_out = advice if plan.may_prune_duplicates else ""
    budget = Budget(plan.options.limits, activity, progress, way_out)
    return run_within(plan, budget, allowance, notes)


def run_within(plan: Plan, budget: Budget, allowance: Allowance, notes: list[str]) -> Outcome:
    engine = plan.options.engine
    if engine == "compiled" and (obstacle := _obstacle(plan)):
        notes.append(f"The Python engine ran, because {obstacle}.")
    if engine == "python" or _obstacle(plan):
        return interpreted.run(plan, budget)
    if engine == "auto" and not loading.is_loaded():
        with suppress(_Outgrown):
            return allowance.spend(plan, budget)
    try:
        with budget.preparing():
            loading.load(plan.options.limits, budget.progress)
            from .compiled import search
        budget.restart()
        outcome = search.run(plan, budget)
        outcome.steps = _first_steps(plan, outcome.visited)
        return outcome
    except Unavailable as cause:
        note_fallback(cause, budget.progress, notes)
    budget.restart()
    return interpreted.run(plan, budget)


def note_fallback(cause: Unavailable, progress: Progress, notes: list[str]) -> None:
    notes.append(message := f"The slower Python engine is used, because {cause}.")
    progress.note(message)


def _first_steps(plan: Plan, visited: int) -> list[dict[str, Any]] | None:
    """Kernels record none. The Python engine takes the same steps, and stops after those wanted."""
    if not plan.options.steps:
        return None
    limits = Limits(nodes=min(plan.options.steps, visited))
    brief = replace(plan, options=replace(plan.options, tree_limit=None))
    return interpreted.run(brief, Budget(limits, plan.algorithm.name)).steps


def _obstacle(plan: Plan) -> str | None:
    """Why no kernel serves the plan, if none does."""
    if plan.heuristic.function:
        return "the heuristic is a Python function"
    return None if plan.algorithm.kernel else f"{plan.algorithm.name} has no kernel"
