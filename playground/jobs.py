"""The slow work, as worker processes do it. Each job takes its Reporter first."""

import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import graphs
from ..engine.options import Options
from ..engine.result import Result
from ..engine.solver import solve
from ..lab import hints, scrambles, traces
from ..rules.boards.fitting import check_board
from ..rules.puzzle import Board, Puzzle
from ..rules.shipped import example_board
from ..rules.support.errors import BoardError, OptionError, RuleError
from ..rules.support.text import read_limited
from .searches import TREE_LIMIT, Search
from .source import Source
from .worker import Reporter


def load(_: Reporter, source: Source, boards: list[Board]) -> tuple[Puzzle, Board]:
    """The puzzle, and the first of these boards that fits it, or else one of its own."""
    puzzle = source.load()
    return puzzle, first_board(source, puzzle, boards)


def first_board(source: Source, puzzle: Puzzle, boards: list[Board]) -> Board:
    for board in filter(None, [*boards, example_board(source.text)]):
        with suppress(BoardError):
            return check_board(puzzle, board)
    return scrambles.opening_board(puzzle)


def read_file(_: Reporter, name: str, data: bytes) -> Source:
    return Source.of_file(name, read_limited(io.BytesIO(data), f"the rule file {name}", RuleError))


def read_board(_: Reporter, source: Source, text: str) -> tuple[Source, Puzzle, Board]:
    source, board = source.read(text)
    return source, source.load(), board


def glance(reporter: Reporter, puzzle: Puzzle, board: Board) -> None:
    for found in hints.glances(puzzle, board, reporter.max_memory, reporter):
        reporter.share(found)


def hint(reporter: Reporter, puzzle: Puzzle, board: Board, after_glances: bool) -> None:
    for found in hints.hints(puzzle, board, reporter.max_memory, reporter, after_glances):
        reporter.share(found)


def warm_up(reporter: Reporter, puzzle: Puzzle, board: Board) -> None:
    hints.warm_up(puzzle, board, reporter.max_memory, reporter)


def scramble(
    reporter: Reporter, puzzle: Puzzle, like: Board, depth: int | None
) -> tuple[Board, int | None]:
    return scrambles.scramble(puzzle, like, depth, reporter.max_memory, reporter)


def search(reporter: Reporter, wanted: Search) -> Result:
    """Without the solution, which may have millions of moves."""
    result = _solve(reporter, wanted, engine="compiled")  # so that the times can be compared
    return replace(result, moves=None, actions=None, _path=[], _puzzle=None)


def write_traces(reporter: Reporter, wanted: Search, path: Path) -> None:
    limits: dict[str, Any] = {"max_nodes": traces.MAX_NODES, "max_memory": reporter.max_memory}
    options = Options(**limits | wanted.options)
    results = traces.run_searches(wanted.puzzle, wanted.board, options.checked(), reporter)
    for result in results.values():
        _refuse_unsolvable(result)
    traces.write_files(path.parent, results)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in results:
            archive.write(path.with_name(name), name)
            path.with_name(name).unlink()


def write_animation(reporter: Reporter, wanted: Search, path: Path) -> None:
    _refuse_unsolvable(result := _solve(reporter, wanted))
    if result.status != "solved":
        raise OptionError(f"there is no solution to animate. The search gave up: {result.reason}")
    graphs.write_gif(result, path)


def write_tree(reporter: Reporter, wanted: Search, path: Path) -> None:
    """The search runs again, since recording its tree would have slowed it the first time."""
    from ..graphs.tree import has_tree

    if not has_tree(result := _solve(reporter, wanted, tree_limit=TREE_LIMIT)):
        _refuse_unsolvable(result)
    writers: dict[str, Callable[..., None]] = {
        ".graphml": graphs.write_graphml,
        ".html": graphs.write_html,
    }
    writers.get(path.suffix, graphs.write_picture)(graphs.search_tree(result), path)


def _solve(reporter: Reporter, wanted: Search, **more: Any) -> Result:
    options: dict[str, Any] = {"max_memory": reporter.max_memory} | wanted.options | more
    return solve(wanted.puzzle, wanted.board, **options, progress=reporter)


def _refuse_unsolvable(result: Result) -> None:
    if result.status == "unsolvable":
        raise BoardError(f"this board is unsolvable. {result.reason}")
