"""What every benchmark needs: real processes, their time and memory, and the C baselines."""

import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

Measured = TypeVar("Measured")

ROOT = Path(__file__).parents[1]
HARDEST_11D = "0 11 10 9 8 7 6 5 4 3 2 1"
KORF_FIRST = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"  # Korf (1985), board 1

_ALTERNATIONS = 5
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}  # an install has its bytecode ready

# A child's peak memory includes its parent's, so a small process starts each command.
_MEASURE = """import os, sys, time
began = time.perf_counter()
_, ending, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
figures = os.waitstatus_to_exitcode(ending), time.perf_counter() - began, usage.ru_maxrss
with open(sys.argv[1], "w") as file:
    print(*figures, file=file)
"""


class Run(NamedTuple):
    seconds: float  # the whole process
    megabytes: float  # its peak resident memory
    output: str
    errors: str

    def json(self) -> list[Any]:
        return [json.loads(line) for line in self.output.splitlines()]


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @classmethod
    def median(
        cls, work: str, values: Sequence[float], unit: str, at_most: float | None = None
    ) -> "Figure":
        """The target is for the median, and the range is shown beside it."""
        spread = f"{min(values):.3g} to {max(values):.3g} in {len(values)} runs"
        return cls(work, statistics.median(values), f"{unit} ({spread})", at_most)

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)


class Skipped(Exception):
    """The benchmark needs something that is not here."""


def expect(found: object, wanted: object) -> None:
    """A fast wrong answer is no result."""
    if found != wanted:
        raise AssertionError(f"expected {wanted!r:.300}, but found {found!r:.300}")


def rows(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Bench:
    """A benchmark is a generator of Figures that takes one of these."""

    def __init__(self, folder: Path, cache: Path, data: Path | None, repeats: int) -> None:
        self.folder, self.cache, self._data, self.repeats = folder, cache, data, repeats

    def data(self, name: str) -> list[dict[str, str]]:
        """The rows of a published data set, from the folder that --data names."""
        if self._data is None or not (self._data / name).exists():
            raise Skipped(f"needs {name} in the folder that --data names")
        return rows(self._data / name)

    def forget(self, *kinds: str) -> None:
        """Remove these kinds of cache entry."""
        for kind in kinds:
            shutil.rmtree(self.cache / kind, ignore_errors=True)

    def tilelogic(self, *args: object, stdin: str = "", status: int = 0) -> Run:
        return self.run([sys.executable, "-m", "tilelogic", *map(str, args)], stdin, status)

    def warm(self, *args: object, stdin: str = "", status: int = 0) -> Run:
        """The median run, after one that fills the caches."""
        runs = [self.tilelogic(*args, stdin=stdin, status=status) for _ in range(self.repeats + 1)]
        return statistics.median_low(runs[1:])

    def baseline(self, name: str, board: str) -> Run:
        """The median run of a C program in baseline/."""
        return statistics.median_low(self._in_c(name, board) for _ in range(self.repeats))

    def alternating(
        self, name: str, board: str, ours: Callable[[], Measured]
    ) -> list[tuple[Run, Measured]]:
        """Pairs of a C program's run and ours, in turn, so that a drift in speed slows both."""
        ours()  # fills the caches
        return [(self._in_c(name, board), ours()) for _ in range(max(_ALTERNATIONS, self.repeats))]

    def _in_c(self, name: str, board: str) -> Run:
        if not (program := self.folder / name).exists():
            source = ROOT / "benchmarks" / "baseline" / f"{name}.c"
            subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        return self.run([program], board)

    @cached_property
    def yardstick(self) -> float:
        """The seconds that idastar_15.c takes on Korf's first board."""
        return self.baseline("idastar_15", KORF_FIRST).seconds

    def in_yardsticks(self, work: str, seconds: float, at_most: float | None = None) -> Figure:
        return Figure(f"{work} ({seconds:.2f} s)", seconds / self.yardstick, "yardsticks", at_most)

    def run(self, command: Sequence[Any], stdin: str = "", status: int = 0) -> Run:
        streams = [self.folder / name for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(stdin, "utf-8")
        with open(streams[0]) as source, open(streams[1], "w") as out, open(streams[2], "w") as err:
            subprocess.run(
                [sys.executable, "-S", "-c", _MEASURE, self.folder / "usage", *command],
                stdin=source,
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env={**os.environ, **_AS_INSTALLED, "TILELOGIC_CACHE": str(self.cache)},
                check=True,
            )
        ending, seconds, peak = map(float, (self.folder / "usage").read_text().split())
        output, errors = (stream.read_text("utf-8") for stream in streams[1:])
        if ending != status:
            raise AssertionError(f"{command} ended with status {ending:g}:\n{errors}")
        peak_bytes = peak * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, peak_bytes / 2**20, output, errors)
