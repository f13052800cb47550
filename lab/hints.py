"""A best way on from a board, or else bounds on its cost, within a person's patience."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from ..engine.progress import SILENT, Progress
from ..engine.quick import two_way_links
from ..engine.result import Result
from ..engine.solvability.verdict import goals_in_reach
from ..engine.solver import solve
from ..rules.loader import load_rules
from ..rules.puzzle import Board, Puzzle
from ..rules.support.errors import OptionError

Search = dict[str, Any]  # keywords of `solve`

_WITHOUT_TABLES: Search = {"algorithm": "astar", "heuristic": "distance"}
IN_PYTHON = _WITHOUT_TABLES | {"engine": "python"}
_GLANCES = [
    IN_PYTHON | {"max_seconds": 0.03},
    _WITHOUT_TABLES | {"max_seconds": 1, "max_nodes": 50_000},
]
_HASTY_SECONDS, _EXACT_SECONDS, _ANYTIME_SECONDS = 1, 2, 3
_HARD_24 = (*range(24, 0, -1), 0)
_MOST_CELLS_FOR_ASTAR = 9
_MOST_CELLS_FOR_TABLES = 16  # beyond, they take long to build and seldom bring an exact answer


@dataclass(frozen=True)
class Hint:
    lower_bound: int = 0
    cost: int | None = None  # of the best solution found
    path: tuple[int, ...] = ()  # that solution's operators
    unsolvable: str = ""  # the reason, if that is proved
    other_goals: tuple[str, ...] = ()  # the named ones that an unsolvable board can reach

    @classmethod
    def of(cls, result: Result) -> "Hint":
        reason = str(result.reason) if result.status == "unsolvable" else ""
        return cls(result.lower_bound or 0, result.cost, tuple(result._path), reason)

    @property
    def is_exact(self) -> bool:
        return bool(self.unsolvable) or self.cost == self.lower_bound

    def joined(self, other: "Hint") -> "Hint":
        """The closer of each bound, from two hints for one board, or else the later reason."""
        keeps = self.cost is not None and (other.cost is None or self.cost <= other.cost)
        best = self if (keeps or self.unsolvable) and not other.unsolvable else other
        return replace(best, lower_bound=max(self.lower_bound, other.lower_bound))

    def after_first_move(self, cost: int) -> "Hint":
        """What is known of the next board on the path."""
        assert self.cost is not None
        return Hint(max(0, self.lower_bound - cost), self.cost - cost, self.path[1:])


UNKNOWN = Hint()


def glances(
    puzzle: Puzzle, board: Board, max_memory: int | None = None, progress: Progress = SILENT
) -> Iterator[Hint]:
    """The first of `hints`. They settle easy boards, and most unsolvable ones."""
    return _narrowing(puzzle, board, _GLANCES, max_memory=max_memory, progress=progress)


def hints(
    puzzle: Puzzle,
    board: Board,
    max_memory: int | None = None,
    progress: Progress = SILENT,
    after_glances: bool = False,
) -> Iterator[Hint]:
    """Ever closer bounds. They end when they meet, or after a few seconds of search."""
    searches = islice(_searches(puzzle), len(_GLANCES) * after_glances, None)
    return _narrowing(puzzle, board, searches, max_memory=max_memory, progress=progress)


def warm_up(
    puzzle: Puzzle, board: Board, max_memory: int | None = None, progress: Progress = SILENT
) -> None:
    """Load the kernels and tables that hints will need, on this board and on harder ones."""
    briefly = partial(solve, max_memory=max_memory, progress=progress, engine="compiled")
    for search in _WITHOUT_TABLES, exact_search(puzzle):
        briefly(puzzle, board, **search, max_nodes=1)
    if len(puzzle.cells) > _MOST_CELLS_FOR_TABLES and _suits_quick(puzzle):
        # Only a hard board gets as far as the beams, and their kernel serves every grid.
        briefly(load_rules("twenty-four"), _HARD_24, "anytime", "distance", max_nodes=10_000)


def exact_search(puzzle: Puzzle) -> Search:
    """The one that gives an optimal solution soonest."""
    cells = len(puzzle.cells)
    deepening = puzzle.classic and puzzle.step_costs == {1} and cells > _MOST_CELLS_FOR_ASTAR
    return {
        "algorithm": "ida-star" if deepening else None,
        "heuristic": "pattern" if cells <= _MOST_CELLS_FOR_TABLES else "distance",
    }


def _narrowing(
    puzzle: Puzzle, board: Board, searches: Iterable[Search], **shared: Any
) -> Iterator[Hint]:
    hint = UNKNOWN
    for search in searches:
        with suppress(OptionError):  # `quick` refuses some boards of rules that suit it
            hint = hint.joined(Hint.of(solve(puzzle, board, **search, **shared)))
        yield replace(hint, other_goals=goals_in_reach(puzzle, board)) if hint.unsolvable else hint
        if hint.is_exact:
            return


def _searches(puzzle: Puzzle) -> Iterator[Search]:
    yield from _GLANCES
    exact = exact_search(puzzle)
    if puzzle.has_blocks or len(puzzle.cells) <= _MOST_CELLS_FOR_TABLES:
        yield exact | {"max_seconds": _EXACT_SECONDS}
    # The anytime search gives its solution only at the end, so one to show until then comes first.
    if _suits_quick(puzzle):
        yield {"algorithm": "quick", "max_seconds": _ANYTIME_SECONDS}
    else:
        yield {"algorithm": "best-first", "heuristic": "distance", "max_seconds": _HASTY_SECONDS}
    yield exact | {"algorithm": "anytime", "max_seconds": _ANYTIME_SECONDS}


def _suits_quick(puzzle: Puzzle) -> bool:
    try:
        return bool(puzzle.classic and two_way_links(puzzle.classic))
    except OptionError:
        return False
