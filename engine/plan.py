"""One search of one board, as both engines take it: the options, settled against the rules."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ..rules.operators import Operator
from ..rules.puzzle import Board, ClassicPuzzle, Puzzle, need_classic
from .algorithms import Algorithm, Optimal
from .heuristics import Heuristic
from .limits import core_count
from .options import Options
from .textbook.ties import TIES, Ties


@dataclass(frozen=True)
class Plan:
    puzzle: Puzzle
    start: Board
    options: Options
    algorithm: Algorithm
    heuristic: Heuristic  # zero for a blind search; under a depth limit, what prunes it
    depth_limit: int | None = None

    @property
    def classic(self) -> ClassicPuzzle:
        return need_classic(self.puzzle, "a tuned kernel")

    @property
    def weight(self) -> Fraction:
        """A fraction keeps ties exact where a float would round them apart."""
        weight = self.options.weight
        return _UNWEIGHTED if weight is None else Fraction(str(float(weight)))

    @property
    def ties(self) -> Ties:
        return TIES[self.options.ties or "rank"]

    @property
    def width(self) -> int | None:
        return self.options.width_for(self.algorithm)

    @property
    def threads(self) -> int:
        return self.options.threads or (1 if self.options.algorithm else core_count())

    @property
    def may_prune_duplicates(self) -> bool:
        """Whether counts may differ from the textbook's, to save time."""
        return self.options.algorithm is None and self.options.tree_limit is None

    @property
    def hasty_algorithm(self) -> str:
        """What to advise for any solution, soon."""
        return "quick" if self.puzzle.classic else "best-first"

    def operators_and_cost(self, path: list[int]) -> tuple[list[Operator], int]:
        view = self.puzzle.classic
        if view and set(view.tile_costs) == {1}:  # no boards needed, and a path may have millions
            operators = [view.operators[number] for number in path]
            return operators, sum(operator.cost for operator in operators)
        operators, total = [], 0
        for operator, _, cost in self.puzzle.walk(self.start, path):
            operators.append(operator)
            total += cost
        return operators, total

    def depth_limits(self) -> Iterator[int]:
        """The limit of each round. The rules' own doubles until a solution fits."""
        if self.depth_limit is None:
            yield from itertools.count()
            return
        yield (limit := self.depth_limit)
        while self.options.depth_limit is None:
            yield (limit := max(1, 2 * limit))

    @property
    def optimal(self) -> bool:
        """Whether a solution that this plan finds is sure to be a cheapest one."""
        if self.algorithm.optimal is Optimal.IF_COSTS_ARE_EQUAL:
            return len(self.puzzle.step_costs) <= 1
        return self.bounds_cost and self.weight <= 1

    @property
    def bounds_cost(self) -> bool:
        """Whether the search is ordered by a cost that never overestimates, but for its weight."""
        return self.algorithm.optimal is Optimal.IF_ADMISSIBLE and self.heuristic.admissible

    def proven(self, bound: float | None) -> float | None:
        """The bound that the search has reached, if no solution can cost less."""
        return bound if self.bounds_cost and self.optimal else None


_UNWEIGHTED = Fraction(1)
