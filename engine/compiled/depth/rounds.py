"""The depth-first family as rounds of walks: their bounds, their counts, and their threads."""

from collections.abc import Iterator

from ....rules.puzzle import BLANK
from ...algorithms import Kernel
from ...limits import Budget
from ...outcome import Ending, Outcome
from ...plan import Plan
from ..boards import PAUSED
from . import packed_walk, pattern_walk, redundancy
from .automaton import Automaton, automaton
from .descent import ClassicWalk, GeneralWalk
from .sharing import WalkFrom, in_parallel, split
from .walks import NO_BOUND, Root, Walk

# Nodes generated. `auto` must have left Python by then, or counts would depend on the engine.
_WORTH_PRUNING = 70_000
_WORTH_THREADS = 100_000  # visits in the round before
_DEEPEST_STACK = 2**11


class RoundsSearch:
    def __init__(self, plan: Plan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._root = Root(plan.start, 0, (plan.start.index(BLANK),) if plan.puzzle.classic else ())
        self._outcome = Outcome("compiled")
        self._next_bound = NO_BOUND
        self._rounds = 0
        self._logged: GeneralWalk | None = None

    def run(self) -> None:
        """Search to the end, unless a limit raises."""
        plan, outcome, last_round = self._plan, self._outcome, 0
        for bound in self._bounds():
            outcome.bound = None if bound == NO_BOUND else bound
            outcome.generated += plan.algorithm.kernel is not Kernel.IDA_STAR or not self._rounds
            self._next_bound, before = NO_BOUND, outcome.visited
            self._round(bound, last_round)
            last_round = outcome.visited - before
            if outcome.ending is Ending.SOLVED or self._next_bound == NO_BOUND:
                return

    def outcome(self) -> Outcome:
        outcome = self._outcome
        if outcome.ending is not Ending.SOLVED and self._next_bound < NO_BOUND:
            outcome.ending = Ending.DEPTH_LIMIT
        if self._plan.options.tree_limit and self._logged:
            outcome.log = self._logged.log(self._rounds)
        return outcome

    def _bounds(self) -> Iterator[int]:
        plan = self._plan
        if plan.algorithm.kernel is Kernel.DEPTH_LIMITED:
            yield from (min(limit, NO_BOUND - 2) for limit in plan.depth_limits())
        elif plan.algorithm.kernel is Kernel.IDA_STAR:
            yield int(plan.heuristic.evaluate(plan.start))
            while True:
                yield self._next_bound
        else:
            yield NO_BOUND

    def _round(self, bound: int, last_round: int) -> None:
        plan, budget, outcome = self._plan, self._budget, self._outcome
        if self._rounds:
            self._check(outcome.visited)
        self._rounds += 1
        plain_ida = plan.algorithm.kernel is Kernel.IDA_STAR and plan.options.tree_limit is None
        if not (plain_ida and plan.puzzle.classic):
            self._logged = self._general_walk(bound)
            self._finish(self._logged, self._root)
            return

        kernel = self._fast_kernel(bound)
        worth_it = kernel is pattern_walk.PatternWalk and outcome.generated > _WORTH_PRUNING
        prune_duplicates = (
            plan.may_prune_duplicates and worth_it and redundancy.applies(plan.classic)
        )
        outcome.pruned_duplicates |= prune_duplicates
        with budget.preparing():
            moves = automaton(plan.classic, prune_duplicates)

        def walk_from(root: Root) -> Walk:
            if kernel:
                return kernel(plan, budget, moves, root, bound)
            return ClassicWalk(plan, budget, root, bound)

        if plan.threads > 1 and last_round > _WORTH_THREADS:
            outcome.threads = plan.threads
            self._share(moves, walk_from, bound, last_round)
        else:
            self._finish(walk_from(self._root), self._root)

    def _general_walk(self, bound: int) -> GeneralWalk:
        if self._plan.puzzle.classic:
            return ClassicWalk(self._plan, self._budget, self._root, bound)
        with self._budget.preparing():
            from .extended_walk import ExtendedWalk
        return ExtendedWalk(self._plan, self._budget, self._root, bound)

    def _fast_kernel(
        self, bound: int
    ) -> type[packed_walk.PackedWalk | pattern_walk.PatternWalk] | None:
        plan = self._plan
        cheapest = min(plan.classic.step_costs, default=0)
        if plan.classic.fixed or bound >= cheapest * _DEEPEST_STACK:
            return None
        if packed_walk.serves(plan, bound):
            return packed_walk.PackedWalk
        return pattern_walk.PatternWalk if pattern_walk.serves(plan) else None

    def _finish(self, walk: Walk, root: Root) -> None:
        """Take the walk to its end or to a limit, and count its work either way."""
        outcome, limit = self._outcome, self._budget.limits.nodes
        try:
            while walk.status == PAUSED:
                walk.advance(limit - outcome.visited)
                if walk.status == PAUSED:
                    self._check(outcome.visited + walk.visited)
        finally:
            outcome.visited += walk.visited
            outcome.generated += walk.generated
            self._next_bound = min(self._next_bound, int(walk.counts["next_bound"]))
            if walk.visited:
                peak = root.depth + int(walk.counts["peak_frontier"])
                outcome.peak_frontier = max(outcome.peak_frontier, peak)
        if walk.solved:
            outcome.ending = Ending.SOLVED
            above = self._plan.classic.path_through(root.cells) if root.depth else []
            outcome.path = above + walk.operators()

    def _share(self, moves: Automaton, walk_from: WalkFrom, bound: int, last_round: int) -> None:
        """Threads run ahead, but their work counts in the order that one thread would do it."""
        plan, outcome = self._plan, self._outcome
        subtrees, least_over = split(plan, moves, self._root, bound, last_round)
        self._next_bound = least_over

        def waiting(visits_ahead: int) -> None:
            self._check(min(outcome.visited + visits_ahead, self._budget.limits.nodes - 1))

        allowed = self._budget.limits.nodes - outcome.visited
        with in_parallel(subtrees, walk_from, plan.threads, allowed, waiting) as walks:
            for subtree, walk in walks:
                outcome.generated += subtree.generated_before
                if subtree.root and walk:
                    if outcome.visited + walk.visited > self._budget.limits.nodes:
                        walk = walk_from(subtree.root)  # it ran past the place where it must stop
                    self._finish(walk, subtree.root)
                    if outcome.ending is Ending.SOLVED:
                        return

    def _check(self, visited: int) -> None:
        self._budget.check(visited, self._plan.proven(self._outcome.bound))
