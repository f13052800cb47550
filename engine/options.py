"""A search's options. They are checked once, and go as they are to the engines and to workers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..rules.puzzle import Puzzle
from ..rules.support.errors import OptionError, did_you_mean
from .algorithms import Algorithm, AlgorithmChoice, Keeps, algorithm_named, split_search, takers
from .heuristics import HeuristicChoice, check_heuristic, files_of, heuristic_name, needs_python
from .heuristics.user import file_of
from .limits import Limits, positive_number, thread_count, whole_number
from .textbook.best_first import DEFAULT_WIDTH
from .textbook.ties import ties_name

ENGINES = ("auto", "python", "compiled")

_MOST_CELLS_FOR_ASTAR = 12  # beyond this its frontier outgrows memory
_NOT_FOR_ALL = {
    "weight": "a weight",
    "depth_limit": "a depth limit",
    "ties": "a tie order",
    "width": "a width",
    "seed": "a seed",
}
_COUNTS = {  # what each is called, and the least that it may be
    "tree_limit": ("the tree limit", 1),
    "width": ("the width", 1),
    "steps": ("the number of steps", 1),
    "max_solutions": ("the number of solutions to list", 0),
}


@dataclass(frozen=True)
class Options:
    """The keywords of `solve`. What a user gave goes through `checked` before anything else."""

    algorithm: AlgorithmChoice | None = None
    heuristic: HeuristicChoice | None = None
    weight: float | None = None
    depth_limit: int | str | None = None
    prune: bool = True
    max_nodes: int | None = None
    max_seconds: float | None = None
    max_memory: int | str | None = None
    engine: str = "auto"
    threads: int | None = None
    tree_limit: int | None = None
    ties: str | None = None
    width: int | None = None
    seed: int | None = None
    all_optimal: bool = False
    max_solutions: int | None = None
    steps: int | None = None

    def checked(self) -> "Options":
        """The same options, with each name in its one spelling and the memory limit in bytes."""
        memory, engine = self.limits.memory, str(self.engine).strip().lower()
        if engine not in ENGINES:
            advice = did_you_mean(engine, ENGINES) or f" Choose from {', '.join(ENGINES)}."
            raise OptionError(f"there is no engine {self.engine!r}.{advice}")
        settled: dict[str, Any] = {"engine": engine, "max_memory": memory}
        if self.algorithm is not None:
            self._check_use(row := algorithm_named(self.algorithm))
            settled["algorithm"] = self.algorithm if row.own else row.name
        if self.depth_limit is not None and not self.lifts_depth_limit:
            whole_number(self.depth_limit, "the depth limit", least=0)
        if self.weight is not None:
            positive_number(self.weight, "the weight")
        if self.max_solutions is not None and not self.all_optimal:
            raise OptionError("--max-solutions limits the list of --all-optimal, so it needs that")
        for name, settle in ("threads", thread_count), ("ties", ties_name), ("seed", _seed):
            if (value := getattr(self, name)) is not None:
                settled[name] = settle(value)
        for name, (what, least) in _COUNTS.items():
            if (value := getattr(self, name)) is not None:
                settled[name] = whole_number(value, what, least)
        return replace(self, **settled)

    def for_each(self, names: Iterable[AlgorithmChoice]) -> list["Options"]:
        """Options for each NAME or NAME:HEURISTIC, with those of these that it has a use for."""
        searches = []
        for name in names:
            word, own = (name, "") if callable(name) else split_search(str(name))
            algorithm = algorithm_named(word)
            unused = {o: None for o in ("heuristic", *_NOT_FOR_ALL) if not algorithm.takes(o)}
            choice = word if algorithm.own else algorithm.name
            search = replace(self, algorithm=choice, **unused)  # type: ignore[arg-type]
            searches.append(replace(search, heuristic=own) if own else search)
        if not searches:  # no default search takes these
            default = replace(self, depth_limit=None, width=None, seed=None)
            searches = [self if self.algorithm else default]
        for option, what in _NOT_FOR_ALL.items():
            used = any(getattr(search, option) is not None for search in searches)
            if getattr(self, option) is not None and not used:
                raise OptionError(
                    f"{what} is for {takers(option)}, which is not among the algorithms"
                )
        return searches

    def algorithm_for(self, puzzle: Puzzle) -> Algorithm:
        """The one that is named, or else the default."""
        if self.algorithm:
            return algorithm_named(self.algorithm)
        # Alike tiles, loose goals and runs reach each board in many ways, which IDA* would all try.
        few_ways = puzzle.is_permutation_puzzle and puzzle.metric == "step"
        large = few_ways and len(puzzle.cells) > _MOST_CELLS_FOR_ASTAR
        deepening = large and self.weight is None and self.ties is None
        default = algorithm_named("ida-star" if deepening else "astar")
        self._check_use(default)
        return default

    def fitted(self, puzzle: Puzzle) -> "Options":
        """The same options with the heuristic checked, and under its own name, not h1 or h2."""
        self.check_algorithm(puzzle)
        if self.heuristic is None and not self.informed:
            return self
        check_heuristic(puzzle, choice := self.heuristic_choice)
        return self if callable(choice) else replace(self, heuristic=heuristic_name(puzzle, choice))

    def width_for(self, algorithm: Algorithm) -> int | None:
        return (self.width or DEFAULT_WIDTH) if algorithm.takes("width") else None

    def check_algorithm(self, puzzle: Puzzle) -> None:
        """Raise now if it does not suit the rules, or is a user's own and cannot be loaded."""
        if self.algorithm and (algorithm := algorithm_named(self.algorithm)).own:
            algorithm.search()
        elif self.algorithm and (refusal := algorithm.refusal(puzzle)):
            raise OptionError(f"the {algorithm.name} algorithm {refusal}")

    @cached_property
    def limits(self) -> Limits:
        return Limits.of(self.max_nodes, self.max_seconds, self.max_memory)

    @property
    def informed(self) -> bool:
        return self.algorithm is None or algorithm_named(self.algorithm).takes("heuristic")

    @property
    def heuristic_choice(self) -> HeuristicChoice:
        return "h2" if self.heuristic is None else self.heuristic

    @property
    def heuristic_files(self) -> list[Path]:
        """Each FILE.py that the heuristic names."""
        return files_of(self.heuristic) if self.informed else []

    @property
    def algorithm_file(self) -> Path | None:
        """The FILE of an algorithm named FILE.py:NAME."""
        return file_of(self.algorithm)

    @property
    def lifts_depth_limit(self) -> bool:
        return str(self.depth_limit).lower() == "none" or self.depth_limit == math.inf

    @property
    def in_python(self) -> bool:
        """Whether the search is sure to run on the Python engine."""
        no_kernel = self.algorithm is not None and not algorithm_named(self.algorithm).kernel
        own_function = self.informed and needs_python(self.heuristic)
        return self.engine == "python" or no_kernel or own_function

    def _check_use(self, algorithm: Algorithm) -> None:
        for option, what in _NOT_FOR_ALL.items():
            if getattr(self, option) is not None and not algorithm.takes(option):
                raise OptionError(f"{what} is for {takers(option)}, not {algorithm.name}")
        if not algorithm.has_tree and (self.tree_limit, self.steps) != (None, None):
            lacks = "steps to show" if self.tree_limit is None else "tree to export"
            builds = algorithm.keeps is Keeps.NO_TREE
            why = "builds its solution piece by piece" if builds else "runs many searches"
            raise OptionError(f"{algorithm.name} {why}, so it has no {lacks}")


def _seed(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < 0:
        raise OptionError(f"the seed must be a whole number from 0, not {value!r}")
    return int(value)


# Those of a function that runs many searches.
KEYWORDS = [name for name in Options.__annotations__ if name not in ("tree_limit", "steps")]
