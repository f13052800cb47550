"""The anytime search's lengths in its default ten seconds, on all cores."""

import random
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from tilelogic import load_rules
from tilelogic.engine.solvability import random_solvable

from .harness import Bench, Figure, expect

_PUBLISHED_BOARDS, _RANDOM_BOARDS = 20, 5


def five(bench: Bench) -> Iterator[Figure]:
    return _published(bench, "5x5", 92.5)


def six(bench: Bench) -> Iterator[Figure]:
    return _published(bench, "6x6", 129)


def seven(bench: Bench) -> Iterator[Figure]:
    return _published(bench, "7x7", 256)


def ten(bench: Bench) -> Iterator[Figure]:
    return _random(bench, "eight", "10x10", 0.62)


def twenty(bench: Bench) -> Iterator[Figure]:
    return _random(bench, "eight", "20x20", 0.8)


def diagonals(bench: Bench) -> Iterator[Figure]:
    return _random(bench, "11d", "10x10", None)


def first_use(bench: Bench) -> Iterator[Figure]:
    bench.forget("rules", "tables", "kernels")
    board = random_solvable(load_rules("twenty-four"), random.Random(0))
    run = bench.tilelogic("solve", *board, "--algorithm=anytime", "--json")
    waited = run.seconds - run.json()[0]["seconds"]
    yield Figure("anytime's tables and kernels for 5x5, from empty caches", waited, "s", 60)


def _published(bench: Bench, size: str, at_most: float) -> Iterator[Figure]:
    known = [row for row in bench.data("deepcubea.tsv") if row["size"] == size][:_PUBLISHED_BOARDS]
    results = _solve_each(bench, [row["tiles"].split() for row in known], "eight", size, "anytime")
    for row, result in zip(known, results, strict=True):
        expect(result["lower_bound"] <= int(row["deepcubea"]), True)
    theirs = fmean(int(row["deepcubea"]) for row in known)
    work = f"anytime's mean length on {size} (DeepCubeA: {theirs:.1f})"
    yield Figure(work, _mean_cost(results), f"moves ({_mean_cost(results):.2f})", at_most)
    yield _overrun(results)


def _random(bench: Bench, rules: str, size: str, at_most: float | None) -> Iterator[Figure]:
    puzzle, dice = load_rules(rules, size=size, goal="blank-last"), random.Random(0)
    boards = [random_solvable(puzzle, dice) for _ in range(_RANDOM_BOARDS)]
    quick = _mean_cost(_solve_each(bench, boards, rules, size, "quick"))
    results = _solve_each(bench, boards, rules, size, "anytime")
    work = f"anytime on random {size} boards, rules {rules} ({_mean_cost(results):,.0f} moves)"
    yield Figure(work, _mean_cost(results) / quick, "of quick", at_most)
    yield _overrun(results)


def _solve_each(
    bench: Bench, boards: Sequence[Sequence[Any]], rules: str, size: str, algorithm: str
) -> list[Any]:
    """One process each, since a batch gives each board one thread."""
    options = f"--rules={rules}", f"--size={size}", "--goal=blank-last", f"--algorithm={algorithm}"
    return [bench.tilelogic("solve", *board, *options, "--json").json()[0] for board in boards]


def _mean_cost(results: list[Any]) -> float:
    return fmean(result["cost"] for result in results)


def _overrun(results: list[Any]) -> Figure:
    return Figure("its longest search", max(result["seconds"] for result in results), "s", 10.5)


BENCHMARKS = [five, six, seven, ten, twenty, diagonals, first_use]
