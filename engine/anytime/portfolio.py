"""The anytime search's rounds. In each, the default search raises the bound and beams look for a
cheaper solution. A round is eight times as long as the one before, so starting afresh costs little.
"""

import math
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from ...rules.support.errors import OptionError
from .. import engines
from ..engines import Allowance
from ..heuristics import Heuristic, HeuristicChoice, make_heuristic
from ..jit import Unavailable, loading
from ..limits import Budget, Limits, Stopped, thread_count
from ..outcome import Ending, Interrupted, Outcome
from ..plan import Plan
from ..progress import Progress
from ..quick import quick_path
from .incumbent import Incumbent, Share
from .widening import WideningSearch

DEFAULT_SECONDS = 10

_GROWTH = 8
_SHORTEST_ROUND = Limits(nodes=100_000, seconds=0.1)
_HOPEFUL, _HOPELESS = 0.5, 0.04  # the exact search's part of a round
_PROVABLE_CELLS = 16
_PROVABLE_GAP = 4  # moves between the bound and the cost


class Improver(Protocol):
    spent: bool
    crowded: bool  # whether it ran out of memory on several threads

    def run(self, share: Share, worker: int, memory: int) -> None:
        """Look for cheaper solutions. Each thread calls this, with its own share and bytes."""


def run(plan: Plan, progress: Progress, allowance: Allowance) -> Outcome:
    limits = plan.options.limits
    if plan.options.max_nodes is None and plan.options.max_seconds is None:
        limits = replace(limits, seconds=DEFAULT_SECONDS)
    incumbent = Incumbent(plan, Budget(limits, plan.algorithm.name, progress))
    portfolio = _Portfolio(incumbent, allowance)
    try:
        portfolio.search()
    except (Stopped, MemoryError) as error:
        return _outcome(incumbent, *Stopped.cause(error))
    except KeyboardInterrupt as interrupt:
        if incumbent.cost == math.inf:
            raise
        best = _outcome(incumbent, Ending.SOLVED, "")
        raise Interrupted(best).with_traceback(interrupt.__traceback__) from None
    return _outcome(incumbent, *Stopped.cause(portfolio.limit_reached()))


def _outcome(incumbent: Incumbent, ending: Ending, reason: str) -> Outcome:
    """The ending is for a run that has found nothing."""
    if incumbent.cost < math.inf or incumbent.settled:
        ending, reason = Ending.of(solved=incumbent.cost < math.inf), ""
    return replace(
        incumbent.work,
        ending=ending,
        reason=reason,
        path=incumbent.path,
        bound=min(incumbent.lower_bound, incumbent.cost),
        seconds=incumbent.budget.elapsed(),
        notes=list(dict.fromkeys(incumbent.work.notes)),
    )


class _Portfolio:
    def __init__(self, incumbent: Incumbent, allowance: Allowance) -> None:
        self._incumbent, self._allowance = incumbent, allowance
        self._plan, self._budget = incumbent.plan, incumbent.budget
        self._threads = thread_count(self._plan.options.threads)
        self._on_grid = False
        self._out_of_memory = ""  # why the exact search cannot go on

    def search(self) -> None:
        incumbent, plan = self._incumbent, self._plan
        incumbent.prove(plan.heuristic.evaluate(plan.start))
        with suppress(OptionError):  # not a grid that it solves
            incumbent.offer(quick_path(plan.puzzle, plan.start, lambda: self._budget.check(0)))
            self._on_grid = min(plan.puzzle.rows, plan.puzzle.columns) > 1
        incumbent.show()
        for until in self._round_ends():
            self._prove(incumbent.share(until, self._part_for_proof()))
            if not incumbent.share(until).is_over():
                improvers = [each for each in self._improvers if not each.spent]
                for done, improver in enumerate(improvers):
                    self._improve(improver, until, 1 / (len(improvers) - done))
        self._prove(incumbent.share(1))

    def limit_reached(self) -> Stopped:
        limits = self._budget.limits
        if self._out_of_memory and not self._incumbent.share(1).is_over():
            return Stopped(self._out_of_memory)
        nodes_spent = self._incumbent.work.visited / limits.nodes
        by_nodes = nodes_spent > self._budget.elapsed() / limits.seconds
        return limits.out_of_nodes() if by_nodes else limits.out_of_time()

    def _round_ends(self) -> list[float]:
        """As fractions of the limits."""
        limits = self._budget.limits
        length = min(limits.nodes / _SHORTEST_ROUND.nodes, limits.seconds / _SHORTEST_ROUND.seconds)
        earlier = int(math.log(max(length, 1), _GROWTH))
        return [1 / _GROWTH**count for count in range(earlier, -1, -1)]

    def _part_for_proof(self) -> float:
        incumbent, puzzle = self._incumbent, self._plan.puzzle
        gap = incumbent.cost - incumbent.lower_bound
        close = gap <= _PROVABLE_GAP * min(puzzle.step_costs, default=1)
        small = len(puzzle.cells) <= _PROVABLE_CELLS
        return _HOPEFUL if close or small or not self._on_grid else _HOPELESS

    def _prove(self, share: Share) -> None:
        if self._out_of_memory or share.is_over():
            return
        incumbent, plan = self._incumbent, self._exact_plan
        outcome = engines.run_within(plan, share, self._allowance, incumbent.work.notes)
        incumbent.add(outcome)
        incumbent.prove(incumbent.cost if outcome.ending is Ending.SOLVED else outcome.bound)
        if outcome.ending is Ending.MEMORY_LIMIT:
            self._out_of_memory = outcome.reason

    def _improve(self, improver: Improver, until: float, part: float) -> None:
        incumbent = self._incumbent
        compiled = loading.is_loaded() and not self._plan.options.in_python
        threads = self._threads if compiled and not improver.crowded else 1
        incumbent.work.threads = max(incumbent.work.threads, threads)
        share = incumbent.share(until, part, threads)
        memory = self._budget.limits.memory_left() // threads
        with ThreadPoolExecutor(threads) as pool:
            try:
                others = [pool.submit(improver.run, share, n, memory) for n in range(1, threads)]
                improver.run(share, 0, memory)
                while wait(others, timeout=0.1).not_done:
                    incumbent.show()
            except BaseException:
                incumbent.abandoned = True
                raise
        for other in others:
            other.result()
        if improver.crowded and threads > 1:
            self._improve(improver, until, part)

    @cached_property
    def _improvers(self) -> list[Improver]:
        plan, incumbent = self._plan, self._incumbent
        general = WideningSearch(replace(plan, heuristic=self._guide), incumbent, self._allowance)
        if plan.options.engine == "python":
            return [general]
        try:
            with self._budget.preparing():
                loading.load(plan.options.limits, self._budget.progress)
                if not self._on_grid:
                    return [general]
                from .grid_search import GridSearch

                on_grid = GridSearch(plan.classic, incumbent)
        except Unavailable as cause:
            engines.note_fallback(cause, self._budget.progress, incumbent.work.notes)
            return [general]
        return [on_grid] if on_grid.has_all_moves else [on_grid, general]

    @cached_property
    def _guide(self) -> Heuristic:
        return self._heuristic(self._plan.options.heuristic_choice)

    @cached_property
    def _exact_plan(self) -> Plan:
        plan, options = self._plan, replace(self._plan.options, algorithm=None)
        heuristic = self._guide if self._guide.admissible else self._heuristic("pattern")
        self._incumbent.prove(heuristic.evaluate(plan.start))
        return Plan(plan.puzzle, plan.start, options, options.algorithm_for(plan.puzzle), heuristic)

    def _heuristic(self, choice: HeuristicChoice) -> Heuristic:
        plan, budget = self._plan, self._budget
        try:
            with budget.preparing():
                resources = plan.options.limits, plan.options.threads, budget.progress
                return make_heuristic(plan.puzzle, choice, *resources, plan.start)
        except Stopped:
            note = (
                f"{plan.heuristic.name} gave the bound, since larger tables do not fit in memory."
            )
            self._incumbent.work.notes.append(note)
            return plan.heuristic
