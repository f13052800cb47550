"""Searches as the page offers them, and the commands that make the same files."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..engine.algorithms import ALGORITHMS, Keeps, algorithm_named
from ..engine.heuristics import relocated
from ..engine.heuristics.table import HEURISTICS, Patterns
from ..engine.outcome import Ending
from ..engine.result import Result
from ..rules.boards.drawing import as_typed
from ..rules.puzzle import Board, Puzzle
from .source import Source

TREE_LIMIT = 20_000  # nodes: a tree that opens in a second or two
_LEAST_ANYTIME_NODES = 1_000_000  # it divides them among its searches, so the same few may not do
LIMITS = Ending.TIME_LIMIT, Ending.MEMORY_LIMIT  # where a search ends depends on the machine
RULES, TRACES = "rules.dl", "traces.zip"
EXPLORER, ANIMATION = "explorer.html", "solution.gif"


class Export(NamedTuple):
    option: str  # of `solve`
    title: str


FILES = {  # of one search
    "tree.graphml": Export("--graphml", "The tree, as GraphML"),
    "tree.svg": Export("--picture", "A picture of the tree (SVG)"),
    "tree.png": Export("--picture", "A picture of the tree (PNG)"),
    "tree.pdf": Export("--picture", "A picture of the tree (PDF)"),
    EXPLORER: Export("--html", "The explorer page (HTML)"),
    ANIMATION: Export("--gif", "The solution, animated (GIF)"),
}


@dataclass(frozen=True)
class Search:
    source: Source
    puzzle: Puzzle
    board: Board
    algorithm: str | None = None  # none for the five traces
    heuristic: str | None = None
    max_seconds: float | None = None
    max_nodes: int | None = None
    max_memory: int | None = None
    threads: int | None = None

    @property
    def title(self) -> str:
        title = algorithm_title(self.algorithm or "")
        return f"{title} with {short_name(self.heuristic)}" if self.heuristic else title

    @property
    def has_tree(self) -> bool:
        return algorithm_named(self.algorithm or "").has_tree

    @property
    def options(self) -> dict[str, Any]:
        """Keywords of `solve`."""
        names = "algorithm", "heuristic", "max_seconds", "max_nodes", "max_memory", "threads"
        return {name: value for name in names if (value := getattr(self, name))}

    def shares(self, other: "Search") -> bool:
        """Whether both have the same rules and board."""
        return (self.source, self.board) == (other.source, other.board)

    def within(self, max_seconds: int, max_memory: int) -> "Search":
        """The memory limit is stated only where it decides how large the tables are."""
        used = [self.heuristic] if self.algorithm else [self.puzzle.h1, self.puzzle.h2]
        filling = [each.name for each in HEURISTICS if each.patterns is Patterns.FILLING_MEMORY]
        decides = any(name in (choice or "") for name in filling for choice in used)
        return replace(self, max_seconds=max_seconds, max_memory=max_memory if decides else None)

    def repeating(self, result: Result) -> "Search":
        """With limits under which it gives the same files each time, however busy the machine."""
        if result.visited is None:
            return self
        if algorithm_named(self.algorithm or "").keeps is Keeps.INCUMBENT:
            nodes = max(result.visited, _LEAST_ANYTIME_NODES)
            return replace(self, max_seconds=None, max_nodes=nodes, threads=1)
        if result._ending not in LIMITS:
            return replace(self, max_seconds=None)
        return replace(self, max_seconds=None, max_nodes=max(1, min(result.visited, TREE_LIMIT)))

    def command(self, file: str) -> str:
        words = ["traces" if file == TRACES else "solve", as_typed(self.puzzle, self.board)]
        words += ["--rules", self.source.name, *self.source.options]
        for option, value in self.options.items():
            words += [f"--{option.replace('_', '-')}", str(value)]
        if file != TRACES:
            words += [FILES[file].option, file]
        if needs_tree(file):
            words += ["--tree-limit", str(TREE_LIMIT)]
        return command(words)


def command(words: list[str]) -> str:
    return " ".join(map(_quoted, [*_program(), *words]))


def needs_tree(file: str) -> bool:
    return file not in (TRACES, ANIMATION)


def algorithm_title(name: str) -> str:
    algorithm = algorithm_named(name)
    return algorithm.title or (short_name(name) if algorithm.own else name.capitalize())


def short_name(choice: str) -> str:
    """Without the folder of any FILE.py:NAME."""
    return relocated(choice, lambda file: file.name)


def algorithms_for(puzzle: Puzzle) -> list[str]:
    return [each.name for each in ALGORITHMS if not each.refusal(puzzle)]


@lru_cache(maxsize=8)  # some refusals look at every move of the rules
def heuristics_for(puzzle: Puzzle) -> list[str]:
    built_in = [each.name for each in HEURISTICS if not each.refusal(puzzle)]
    return list(dict.fromkeys([*built_in, *dict(puzzle.estimates), puzzle.h1, puzzle.h2]))


@cache
def _program() -> list[str]:
    """After `./run play`, the command is not on the path."""
    return ["tilelogic"] if shutil.which("tilelogic") else [sys.executable, "-m", "tilelogic"]


def _quoted(word: str) -> str:
    """Double quotes mean the same to sh, cmd and PowerShell, but for a few characters."""
    windows = os.name == "nt"
    if re.fullmatch(r"[\w./:\\-]+" if windows else r"[\w./:-]+", word):
        return word
    if not re.search(r'["$`\\!]', word):
        return f'"{word}"'
    return subprocess.list2cmdline([word]) if windows else shlex.quote(word)
