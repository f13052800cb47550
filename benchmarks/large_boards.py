"""The 15-puzzle and the 24-puzzle, on the published boards."""

import random
import statistics
from collections.abc import Iterator

from .harness import KORF_FIRST, Bench, Figure, Run, expect

KORF_ORDER = "+ size(4, 4)\n+ goal('blank-first')\nallow(D) <= straight(D)\n"
KORF_ORDER += "+ order(['up', 'left', 'right', 'down'])\n"
BLANK_FIRST = "--goal", "blank-first", "--json"


def first_board(bench: Bench) -> Iterator[Figure]:
    (bench.folder / "korf.dl").write_text(KORF_ORDER)
    options = "--rules=korf.dl", "--algorithm=ida-star", "--heuristic=distance", "--json"

    def search() -> float:
        [result] = bench.tilelogic("solve", *options, stdin=KORF_FIRST).json()
        expect((result["cost"], result["generated"], result["threads"]), (57, 276_361_933, 1))
        return float(result["seconds"])

    pairs = bench.alternating("idastar_15", KORF_FIRST, search)
    ours = statistics.median(seconds for _, seconds in pairs)
    ratios = [seconds / in_c.seconds for in_c, seconds in pairs]
    work = f"IDA* with distance on Korf's first board ({ours:.2f} s)"
    yield Figure.median(work, ratios, "yardsticks", 0.7)


def published_counts(bench: Bench) -> Iterator[Figure]:
    known = bench.data("korf100.tsv")
    (bench.folder / "korf.dl").write_text(KORF_ORDER)
    run = _batch(bench, known, "--rules=korf.dl", "--algorithm=ida-star:distance")
    misprints = []
    for row, result in zip(known, run.json(), strict=True):
        if result["generated"] != int(row["idastar_generated"]):  # then the C program decides
            in_c = bench.baseline("idastar_15", row["tiles"]).output.split()[1]
            expect(result["generated"], int(in_c))
            misprints.append(
                f"no. {row['id']} {int(in_c):,}, not {int(row['idastar_generated']):,}"
            )
    yield bench.in_yardsticks("Korf's 100 with distance, in Korf's order", run.seconds)
    work = f"listed counts that both tilelogic and idastar_15.c contradict ({'; '.join(misprints)})"
    yield Figure(work, len(misprints), "boards")


def korf_100(bench: Bench) -> Iterator[Figure]:
    known = bench.data("korf100.tsv")
    _batch(bench, known)
    bench.forget("tables")
    run = _batch(bench, known)
    yield bench.in_yardsticks("Korf's 100 with pattern, from no tables", run.seconds, 3.5)


def korf_100_large(bench: Bench) -> Iterator[Figure]:
    known = bench.data("korf100.tsv")
    yield from _build(bench, "fifteen", "7-8", 25)
    options = "--heuristic=pattern-large", "--threads=1", "--engine=compiled"
    runs = [_batch(bench, known, *options) for _ in range(bench.repeats)]
    seconds = sorted(sum(result["seconds"] for result in run.json()) for run in runs)
    work = "Korf's 100 with pattern-large, one thread, sum of seconds"
    yield bench.in_yardsticks(work, seconds[len(seconds) // 2], 0.15)


def twenty_four(bench: Bench) -> Iterator[Figure]:
    [board] = [row for row in bench.data("korf-felner-24.tsv") if row["id"] == "38"]
    yield from _build(bench, "twenty-four", "6-6-6-6", 70)
    run = bench.warm("solve", "--heuristic=pattern-large", *BLANK_FIRST, stdin=board["tiles"])
    expect(run.json()[0]["cost"], int(board["optimal"]))
    yield bench.in_yardsticks("24-puzzle no. 38 with pattern-large", run.seconds, 4)


def quick(bench: Bench) -> Iterator[Figure]:
    tiles = list(range(400))
    random.Random(1).shuffle(tiles)
    options = "--rules=11d", "--size=20x20", "--algorithm=quick", "--json"
    bench.forget("rules")
    run = bench.tilelogic("solve", *options, *tiles)
    yield Figure(
        f"quick on 20x20 with diagonals ({run.json()[0]['cost']:,} moves)", run.seconds, "s", 5
    )


def _batch(bench: Bench, known: list[dict[str, str]], *options: str) -> Run:
    boards = "\n".join(row["tiles"] for row in known)
    run = bench.tilelogic("batch", "-", *BLANK_FIRST, *options, stdin=boards)
    expect([result["cost"] for result in run.json()], [int(row["optimal"]) for row in known])
    return run


def _build(bench: Bench, rules: str, groups: str, at_most: float) -> Iterator[Figure]:
    bench.forget("tables")
    goal = range({"fifteen": 16, "twenty-four": 25}[rules])
    run = bench.tilelogic(
        "solve", "--heuristic=pattern-large", "--max-memory=4G", *BLANK_FIRST, *goal
    )
    expect(sorted(run.errors.split("Building the ")[1].split()[0].split("-")), groups.split("-"))
    yield bench.in_yardsticks(f"building the {groups} tables", run.seconds, at_most)
    yield Figure("its peak memory", run.megabytes, "MB", 4096)


BENCHMARKS = [first_board, published_counts, korf_100, korf_100_large, twenty_four, quick]
