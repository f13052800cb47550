"""A board in, five trace files out; and the hardest boards of the home puzzles."""

import statistics
import sys
from collections.abc import Iterator

from .harness import HARDEST_11D, KORF_FIRST, ROOT, Bench, Figure, expect, rows

EXAMPLE = "1 0 3 7 5 2 6 4 9 10 11 8"
OPTIMAL_11D = ROOT / "tests" / "data" / "11d-optimal.tsv"
ASTAR = "solve", "--algorithm", "astar", "--json", "--heuristic"


def example(bench: Bench) -> Iterator[Figure]:
    bench.forget("rules", "tables", "kernels")
    first = bench.tilelogic(stdin=EXAMPLE)
    expect("Building" in first.errors, True)
    yield Figure("five files for the README's board, first run", first.seconds, "s", 12)
    yield Figure("the same, caches warm", bench.warm(stdin=EXAMPLE).seconds, "s", 0.5)
    imports = bench.run([sys.executable, "-X", "importtime", "-m", "tilelogic"], EXAMPLE).errors
    expect([name for name in ("numba", "networkx") if name in imports], [])


def random_board(bench: Bench) -> Iterator[Figure]:
    """A run is the median of several boards, since a few are easy enough to stay in Python."""
    pairs = bench.alternating("idastar_15", KORF_FIRST, lambda: _five_files(bench, 11))
    seconds = [statistics.median(times) for _, times in pairs]
    yield Figure.median("five files for a random 11d board", seconds, "s", 0.3)
    ratios = [statistics.median(times) / in_c.seconds for in_c, times in pairs]
    yield Figure.median("the same", ratios, "yardsticks")


def random_boards(bench: Bench) -> Iterator[Figure]:
    bench.tilelogic("--engine", "compiled", stdin=EXAMPLE)
    times = _five_files(bench, 100)
    work = f"five files for each of {len(times)} random 11d boards"
    yield Figure(f"{work}, median", statistics.median(times), "s", 1.5)
    yield Figure(f"{work}, worst", max(times), "s", 3)


def every_depth(bench: Bench) -> Iterator[Figure]:
    known = rows(OPTIMAL_11D)
    for heuristic in ("h1", "h2"):
        boards = "\n".join(row["tiles"] for row in known)
        run = bench.tilelogic(
            "batch", "-", "--json", f"--algorithm=astar:{heuristic}", stdin=boards
        )
        expect([result["cost"] for result in run.json()], [int(row["optimal"]) for row in known])
        yield Figure(
            f"A* with {heuristic} on {len(known)} 11d boards of every depth", run.seconds, "s"
        )


def hardest_11d(bench: Bench) -> Iterator[Figure]:
    pairs = bench.alternating(
        "astar_11d", HARDEST_11D, lambda: bench.tilelogic(*ASTAR, "distance", stdin=HARDEST_11D)
    )
    for in_c, run in pairs:
        [result] = run.json()
        expect([result["cost"], result["visited"]], list(map(int, in_c.output.split()[:2])))
    theirs, ours = (statistics.median_low(runs).seconds for runs in zip(*pairs, strict=True))
    work = f"A* with distance on the hardest 11d board ({ours:.2f} s, against {theirs:.2f} s)"
    ratios = [run.seconds / in_c.seconds for in_c, run in pairs]
    yield Figure.median(work, ratios, "of astar_11d.c", 0.5)
    yield Figure("its peak memory", max(run.megabytes for _, run in pairs), "MB", 1024)


def hardest_eight(bench: Bench) -> Iterator[Figure]:
    run = bench.warm(*ASTAR, "distance", stdin="8 0 6 5 4 7 2 3 1")
    expect(run.json()[0]["cost"], 31)
    yield Figure("A* with distance on the hardest 8-puzzle", run.seconds, "s", 0.6)


def _five_files(bench: Bench, boards: int) -> list[float]:
    """The seconds for each of the first so many random boards."""
    times = []
    for row in [row for row in rows(OPTIMAL_11D) if row["kind"] == "random"][:boards]:
        run = bench.tilelogic("--json", stdin=row["tiles"])
        expect([result["cost"] for result in run.json()[3:]], [int(row["optimal"])] * 2)
        times.append(run.seconds)
    return times


BENCHMARKS = [example, random_board, random_boards, every_depth, hardest_11d, hardest_eight]
