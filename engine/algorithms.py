"""The table of algorithms. Options, help, both engines, trees and reports all read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from ..rules.puzzle import Puzzle, refusal
from ..rules.support.errors import OptionError, did_you_mean
from .heuristics.user import load_function
from .quick import quick_path
from .textbook.all_optimal import exhaustive_astar
from .textbook.best_first import (
    astar_search,
    beam_search,
    best_first_search,
    breadth_first_search,
    depth_first_graph_search,
    uniform_cost_search,
)
from .textbook.bidirectional import bidirectional_search
from .textbook.depth_first import depth_first_search, ida_star_search, iterative_deepening_search
from .textbook.local import annealing_search, hill_climbing_search
from .textbook.recursive import recursive_best_first_search

AlgorithmChoice = str | Callable[..., Any]

# The only other colon that a path may have is a drive's.
_OWN = re.compile(r"((?:[a-z]:)?[^:]+\.py(?::[^:]*)?)(?::(.*))?", re.IGNORECASE)


class Keeps(Enum):
    """What a search holds in memory."""

    FRONTIER = auto()  # every board reached, and the nodes that wait
    VISITED = auto()  # one path, and every board visited
    PATH = auto()
    NO_TREE = auto()  # it constructs a solution, and has no nodes to count or to export
    INCUMBENT = auto()  # the best solution of the many searches that it runs, and none of the trees


class Optimal(Enum):
    """When a solution is sure to be a cheapest one."""

    NEVER = auto()
    IF_COSTS_ARE_EQUAL = auto()
    IF_ADMISSIBLE = auto()  # and if the heuristic is not weighted


class Priority(Enum):
    """Which waiting node is next: the oldest, the deepest, or the one with the lowest h or f."""

    AGE = "age"
    DEPTH = "depth"
    H = "h"
    G_PLUS_H = "f"


class Strategy(Enum):
    """How a search comes to its next node. The table of steps and the explorer follow it."""

    QUEUE = "queue"  # the head of a frontier, by the row's priority
    STACK = "stack"
    BEAM = "beam"
    BOTH_ENDS = "both-ends"
    DESCENT = "descent"  # the deepest node's first child that was never visited
    DEPTH_BOUND = "depth-bound"  # its first child that is not on the path, within a depth
    COST_BOUND = "cost-bound"  # its first child that undoes no move, within a bound on g + h
    BACKED_UP = "backed-up"  # the lowest backed-up f
    STEEPEST = "steepest"
    RANDOM = "random"


class Kernel(Enum):
    """The compiled loop that gives the same path and counts as a row's function."""

    FRONTIER = auto()  # ordered by the row's priority
    EXHAUSTIVE = auto()  # the same, carried on past the first goal
    DEPTH_FIRST = auto()
    DEPTH_LIMITED = auto()
    IDA_STAR = auto()
    SEVERAL = auto()  # those of the searches that it runs


@dataclass(frozen=True)
class Algorithm:
    """`search` takes a State, a `monitor` and the keywords in `needs`, and gives a SearchResult.

    It may need `heuristic`, `weight`, `ties`, `width`, `seed`, a depth limit's `limits` and
    `moves_needed`, or `goals` and `cheapest_move`. To give no node, other than by
    `monitor.give_up`, is to claim that every board in reach was tried. With NO_TREE, it takes the
    puzzle, the board and a function to call now and then, and gives the operators' numbers.
    """

    name: str
    search: Callable[..., Any]
    keeps: Keeps
    needs: tuple[str, ...] = ()
    optimal: Optimal = Optimal.NEVER
    priority: Priority | None = None
    kernel: Kernel | None = None
    aliases: tuple[str, ...] = ()
    title: str = ""  # where the name with a capital will not do
    limited: "Algorithm | None" = None  # what runs in its place under a depth limit
    strategy: Strategy | None = None
    complete: bool = True  # whether, within no limits, it finds a solution wherever there is one
    refusal: Callable[[Puzzle], str] = lambda puzzle: ""  # why it does not suit the rules, if so
    own: bool = False  # a user's: `search` takes nothing and gives their function, to be checked

    @property
    def has_tree(self) -> bool:
        return self.keeps not in (Keeps.NO_TREE, Keeps.INCUMBENT)

    def takes(self, option: str) -> bool:
        """Whether it has a use for one of the Options, such as `heuristic` or `depth_limit`."""
        return self.limited is not None if option == "depth_limit" else option in self.needs

    def under(self, depth_limit: int | None) -> "Algorithm":
        return self.limited if self.limited and depth_limit is not None else self


def _unless_blocks(puzzle: Puzzle) -> str:
    why = "must list the goal boards, and the goal of {} leaves most of the blocks free. Use astar."
    return why.format(puzzle.name) if puzzle.has_blocks else ""


ALGORITHMS = [
    Algorithm(
        "depth-first",
        depth_first_search,
        Keeps.VISITED,
        kernel=Kernel.DEPTH_FIRST,
        aliases=("dfs",),
        strategy=Strategy.DESCENT,
        limited=Algorithm(
            "depth-first",
            iterative_deepening_search,
            Keeps.PATH,
            needs=("limits", "moves_needed"),
            kernel=Kernel.DEPTH_LIMITED,
            strategy=Strategy.DEPTH_BOUND,
        ),
    ),
    Algorithm(
        "depth-first-graph",
        depth_first_graph_search,
        Keeps.FRONTIER,
        priority=Priority.DEPTH,
        kernel=Kernel.FRONTIER,
        aliases=("dfs-graph",),
        title="Depth-first graph search",
        strategy=Strategy.STACK,
    ),
    Algorithm(
        "breadth-first",
        breadth_first_search,
        Keeps.FRONTIER,
        optimal=Optimal.IF_COSTS_ARE_EQUAL,
        priority=Priority.AGE,
        kernel=Kernel.FRONTIER,
        strategy=Strategy.QUEUE,
    ),
    Algorithm(
        "best-first",
        best_first_search,
        Keeps.FRONTIER,
        needs=("heuristic", "ties"),
        priority=Priority.H,
        kernel=Kernel.FRONTIER,
        aliases=("greedy",),
        strategy=Strategy.QUEUE,
    ),
    Algorithm(
        "astar",
        astar_search,
        Keeps.FRONTIER,
        needs=("heuristic", "weight", "ties"),
        optimal=Optimal.IF_ADMISSIBLE,
        priority=Priority.G_PLUS_H,
        kernel=Kernel.FRONTIER,
        aliases=("a*", "a-star"),
        title="A*",
        strategy=Strategy.QUEUE,
    ),
    Algorithm(
        "uniform-cost",
        uniform_cost_search,
        Keeps.FRONTIER,
        needs=("ties",),
        optimal=Optimal.IF_ADMISSIBLE,
        priority=Priority.G_PLUS_H,
        kernel=Kernel.FRONTIER,
        aliases=("ucs",),
        strategy=Strategy.QUEUE,
    ),
    Algorithm(
        "bidirectional",
        bidirectional_search,
        Keeps.FRONTIER,
        needs=("goals", "cheapest_move"),
        optimal=Optimal.IF_ADMISSIBLE,
        strategy=Strategy.BOTH_ENDS,
        refusal=_unless_blocks,
    ),
    Algorithm(
        "iterative-deepening",
        iterative_deepening_search,
        Keeps.PATH,
        optimal=Optimal.IF_COSTS_ARE_EQUAL,
        kernel=Kernel.DEPTH_LIMITED,
        strategy=Strategy.DEPTH_BOUND,
    ),
    Algorithm(
        "ida-star",
        ida_star_search,
        Keeps.PATH,
        needs=("heuristic",),
        optimal=Optimal.IF_ADMISSIBLE,
        kernel=Kernel.IDA_STAR,
        aliases=("ida*", "idastar"),
        title="IDA*",
        strategy=Strategy.COST_BOUND,
    ),
    Algorithm(
        "rbfs",
        recursive_best_first_search,
        Keeps.PATH,
        needs=("heuristic",),
        optimal=Optimal.IF_ADMISSIBLE,
        aliases=("recursive-best-first",),
        title="RBFS",
        strategy=Strategy.BACKED_UP,
    ),
    Algorithm(
        "beam",
        beam_search,
        Keeps.FRONTIER,
        needs=("heuristic", "width"),
        priority=Priority.H,
        kernel=Kernel.FRONTIER,
        strategy=Strategy.BEAM,
        complete=False,
    ),
    Algorithm(
        "hill-climbing",
        hill_climbing_search,
        Keeps.PATH,
        needs=("heuristic", "seed"),
        priority=Priority.H,
        strategy=Strategy.STEEPEST,
        complete=False,
    ),
    Algorithm(
        "annealing",
        annealing_search,
        Keeps.PATH,
        needs=("heuristic", "seed"),
        priority=Priority.H,
        aliases=("simulated-annealing",),
        strategy=Strategy.RANDOM,
        complete=False,
    ),
    Algorithm("quick", quick_path, Keeps.NO_TREE, refusal=refusal),
    Algorithm("anytime", beam_search, Keeps.INCUMBENT, ("heuristic",), kernel=Kernel.SEVERAL),
]

# What counts the optimal solutions. Its function gives Costs, in place of a SearchResult.
ALL_OPTIMAL = Algorithm(
    "counting the optimal solutions",
    exhaustive_astar,
    Keeps.FRONTIER,
    needs=("heuristic",),
    optimal=Optimal.IF_ADMISSIBLE,
    priority=Priority.G_PLUS_H,
    kernel=Kernel.EXHAUSTIVE,
)


def split_search(text: str) -> tuple[str, str]:
    """The two parts of ALGORITHM:HEURISTIC, either of which may be a FILE.py:NAME."""
    if own := _OWN.fullmatch(text):
        return own[1], own[2] or ""
    algorithm, _, heuristic = text.partition(":")
    return algorithm, heuristic


def algorithm_named(name: AlgorithmChoice) -> Algorithm:
    """A row of the table, or one made for a user's function. No file is read yet."""
    if callable(name):
        return _own(getattr(name, "__name__", type(name).__name__), lambda: name)
    if (own := _OWN.fullmatch(str(name))) and not own[2]:
        return _own(own[1], partial(load_function, own[1], "algorithm"))
    word = str(name).strip().lower().replace("_", "-").replace(" ", "-")
    for algorithm in ALGORITHMS:
        if word == algorithm.name or word in algorithm.aliases:
            return algorithm
    if word == "bfs":
        raise OptionError(f"{name!r} is ambiguous: say breadth-first or best-first")
    if ":" in word:
        raise OptionError(f"there is no algorithm {name!r}. One of your own is named FILE.py:NAME.")
    known = [algorithm.name for algorithm in ALGORITHMS]
    advice = did_you_mean(word, known) or f" Choose {', '.join(known)} or FILE.py:NAME."
    raise OptionError(f"there is no algorithm {name!r}.{advice}")


def _own(name: str, load: Callable[[], Callable[..., Any]]) -> Algorithm:
    return Algorithm(name, load, Keeps.FRONTIER, ("heuristic",), complete=False, own=True)


def takers(option: str) -> str:
    """The names of the algorithms that have a use for the option."""
    *others, last = (algorithm.name for algorithm in ALGORITHMS if algorithm.takes(option))
    return f"{', '.join(others)} or {last}" if others else last
