"""What an engine hands back: why it ended, any path, its counts, and a log if asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from ..rules.puzzle import Board, Puzzle
from .textbook.all_optimal import Costs

LoggedNode = tuple[int, int]  # a visit order, and the operator that led to the node


class Ending(Enum):
    """Why a search ended."""

    SOLVED = auto()
    EXHAUSTED = auto()  # it tried every board in reach
    STUCK = auto()  # it could go no further, though there may be a solution
    DEPTH_LIMIT = auto()
    NODE_LIMIT = auto()
    TIME_LIMIT = auto()
    MEMORY_LIMIT = auto()

    @classmethod
    def of(cls, solved: bool, cut_off: bool = False) -> "Ending":
        """For a search that ran to its end. `cut_off` is whether a depth limit hid anything."""
        return cls.SOLVED if solved else cls.DEPTH_LIMIT if cut_off else cls.EXHAUSTED


@dataclass(frozen=True)
class SearchLog:
    """The explored tree in its barest form. Node 0 is the start, and parents precede children.

    First come the visited nodes in order, then the waiting ones, up to the limit; then whatever
    part of the solution lies beyond it. Of a search in rounds, only the last round is logged.
    """

    parents: list[int]  # -1 for the start
    operators: list[int]  # the number of the one that leads to each node; -1 for the start
    visit_orders: list[int]  # from 1; 0 for a node left waiting
    goal: int | None  # the node that ends the solution
    visited: int  # in the whole round, logged or not
    waiting: int
    rounds: int

    @classmethod
    def assemble(
        cls,
        puzzle: Puzzle,
        limit: int,
        visits: Sequence[LoggedNode],
        waiting: Iterable[LoggedNode],
        solution: Sequence[LoggedNode],
        totals: tuple[int, int, int],
    ) -> "SearchLog":
        """`visits` and `waiting` give each node's parent by visit order, `solution` its own.

        The solution may end in nodes that were never visited, whose order is 0.
        """
        nodes = list(visits[:limit])
        orders = list(range(1, len(nodes) + 1))
        logged = len(nodes)
        if logged < limit:
            # A classic puzzle's siblings go by the blank's cell, and others by their operators.
            cells = [operator.effect for operator in puzzle.operators] if puzzle.classic else None
            by_cell = (lambda node: (node[0], cells[node[1]])) if cells else None
            nodes += sorted(waiting, key=by_cell)[: limit - logged]
            orders += [0] * (len(nodes) - logged)
        parents, operators = [order - 1 for order, _ in nodes], [number for _, number in nodes]
        node = -1
        for order, number in solution:
            if 0 < order <= logged:
                node = order - 1
            elif not order and node < logged and (node + 1, number) in nodes[logged:]:
                node = nodes.index((node + 1, number), logged)
            else:
                parents.append(node)
                operators.append(number)
                orders.append(order)
                node = len(parents) - 1
        return cls(parents, operators, orders, node if solution else None, *totals)


@dataclass
class Outcome:
    engine: str
    ending: Ending = Ending.EXHAUSTED
    path: list[int] = field(default_factory=list)  # the operators' numbers
    reason: str = ""  # the limit that ended the search, or why it got stuck, in words
    stuck_at: Board | None = None
    visited: int = 0
    generated: int = 0
    peak_frontier: int = 0
    bound: float | None = None  # the last round's limit, or g + h of A*'s next node
    threads: int = 1
    pruned_duplicates: bool = False
    seconds: float = 0.0
    log: SearchLog | None = None
    steps: list[dict[str, Any]] | None = None  # as the Result has them
    costs: Costs | None = None  # from the search for all optimal solutions
    notes: list[str] = field(default_factory=list)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, in a search that had a solution by then. `solve` adds the `result`."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome
        self.result: Any = None
