"""All that one browser tab holds. It outlives the page, and so survives a reload."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..engine.algorithms import algorithm_named
from ..engine.options import Options
from ..rules.puzzle import Board, Puzzle
from . import jobs
from .comparison import TIME_LIMITS, Comparison
from .editor import Editor
from .game import Game
from .player import Player
from .searches import ANIMATION, TRACES, Search, algorithms_for, heuristics_for
from .source import Source
from .workers import Worker

_SECONDS_FOR_FILES = 60  # of each search that has not been run in the page
_MOST_CLOSED_TABS = 20  # whose state is kept, for the browser's "reopen closed tab"


@dataclass(frozen=True)
class Opening:
    """What the command gave. No FILE.py:NAME ever comes from anywhere else."""

    source: Source
    puzzle: Puzzle
    board: Board
    algorithms: list[str]
    heuristics: list[str]
    max_memory: int  # of each worker


class Tab:
    def __init__(self, opening: Opening) -> None:
        self._opening, self.key = opening, secrets.token_urlsafe(12)
        self.listeners: list[Callable[[], None]] = []  # its open pages
        self.panel = "rules"
        # One each, so that no kind of work waits for another.
        self._workers = [Worker(opening.max_memory) for _ in range(5)]
        hints, builder, rules, searches, self._files = self._workers
        self.player = Player(
            Game.starting(opening.puzzle, opening.board), hints, builder, self.changed
        )
        self.editor = Editor(opening.source, self.player, rules, self.changed)
        self.comparison = Comparison(searches, self.changed)
        self.comparison.algorithms = opening.algorithms or self.comparison.algorithms
        self.comparison.heuristics = opening.heuristics or None
        self._is_stale = self._is_stopped = False

    def changed(self) -> None:
        """The pages hear of it once, when the event in hand has been dealt with."""
        if not self._is_stale:
            self._is_stale = True
            asyncio.get_running_loop().call_soon(self._tell_pages)

    async def resume(self) -> None:
        """For a page that has opened. The last one may have closed before its edit was tried."""
        self._is_stopped = False
        if self.editor.is_pending:
            await self.editor.load(same_board=True)
        if not self._is_stopped:
            await asyncio.gather(self.player.look(ahead=True), self.editor.warm_up())

    async def stop_work(self) -> None:
        """End its processes. They start again if the tab comes back."""
        self._is_stopped = True
        self.player.pause()
        self.comparison.stop()
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def algorithms(self) -> dict[str, bool]:
        """Those on offer, and whether each is chosen."""
        names = [*algorithms_for(self.player.game.puzzle), *self._opening.algorithms]
        return {name: name in self.comparison.algorithms for name in names}

    def heuristics(self) -> dict[str, bool]:
        puzzle, chosen = self.player.game.puzzle, self.comparison.heuristics
        names = [*heuristics_for(puzzle), *self._opening.heuristics]
        chosen = [puzzle.h1, puzzle.h2] if chosen is None else chosen
        return {name: name in chosen for name in names}

    def choose_algorithm(self, name: str, on: bool) -> None:
        self.comparison.algorithms = _toggled(self.algorithms(), name, on)

    def choose_heuristic(self, name: str, on: bool) -> None:
        self.comparison.heuristics = _toggled(self.heuristics(), name, on)

    def choose_limit(self, seconds: int) -> None:
        if seconds in TIME_LIMITS:
            self.comparison.seconds = seconds

    def chosen_searches(self) -> list[Search]:
        heuristics = _chosen(self.heuristics())
        return [
            self._search(algorithm, heuristic, self.comparison.seconds)
            for algorithm in _chosen(self.algorithms())
            for heuristic in (heuristics if _is_informed(algorithm) else [None])
        ]

    def anytime_search(self) -> Search:
        """For a board on which other searches gave up. It has no tables to wait for."""
        return self._search("anytime", "distance", self.comparison.seconds)

    def exports(self) -> dict[str, Search]:
        """The searches whose files are on offer, each by its part of their addresses."""
        puzzle = self.player.game.puzzle
        default = Options().algorithm_for(puzzle).name
        runs = {run.key: run.search for run in self.comparison.runs if run.has_files}
        return runs | {
            "default": self._search(default, puzzle.h2, _SECONDS_FOR_FILES),
            "traces": self._search(None, None, _SECONDS_FOR_FILES),
        }

    async def file(self, search: Search, name: str) -> bytes:
        job = {TRACES: jobs.write_traces, ANIMATION: jobs.write_animation}.get(
            name, jobs.write_tree
        )
        with TemporaryDirectory(prefix="tilelogic-", ignore_cleanup_errors=True) as folder:
            await self._files.run(job, search, path := Path(folder, name), seconds=TIME_LIMITS[-1])
            return await asyncio.to_thread(path.read_bytes)

    def _search(self, algorithm: str | None, heuristic: str | None, seconds: int) -> Search:
        game = self.player.game
        search = Search(self.editor.source, game.puzzle, game.now.board, algorithm, heuristic)
        return search.within(seconds, self._opening.max_memory)

    def _tell_pages(self) -> None:
        self._is_stale = False
        for listener in self.listeners:
            listener()


class Tabs:
    """The open ones and the latest closed, each under the identity that its browser gave it."""

    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._tabs: dict[str, Tab] = {}

    def __iter__(self) -> Iterator[Tab]:
        return iter(self._tabs.values())

    def claim(self, identity: str, earlier: str | None = None) -> Tab:
        """A tab has an earlier identity if the browser copied it, or unloaded it to save memory."""
        tabs = self._tabs
        if earlier in tabs and not tabs[earlier].listeners:
            tabs[identity] = tabs.pop(earlier)
        tab = tabs.pop(identity, None) or Tab(self._opening)
        for closed in [key for key in tabs if not tabs[key].listeners][:-_MOST_CLOSED_TABS]:
            del tabs[closed]
        return tabs.setdefault(identity, tab)


def _is_informed(algorithm: str) -> bool:
    return algorithm_named(algorithm).takes("heuristic")


def _chosen(offered: dict[str, bool]) -> list[str]:
    return [name for name, is_chosen in offered.items() if is_chosen]


def _toggled(offered: dict[str, bool], name: str, on: bool) -> list[str]:
    """A name that is not on offer is ignored."""
    return _chosen(offered | {name: on} if name in offered else offered)
