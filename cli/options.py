"""Options that several commands share. The layers below check their values."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..engine.algorithms import ALGORITHMS
from ..engine.explain import MOST_SOLUTIONS_LISTED
from ..engine.heuristics import heuristic_name
from ..engine.heuristics.table import HEURISTICS
from ..engine.options import Options
from ..engine.textbook.best_first import DEFAULT_WIDTH
from ..engine.textbook.ties import TIES
from ..rules.boards.fitting import Fitter
from ..rules.boards.names import shape_from_goal
from ..rules.boards.single import read_board
from ..rules.loader import fitter_for, load_rules
from ..rules.puzzle import Board, Puzzle
from ..rules.support.errors import BoardError
from . import terminal


def algorithm_names() -> str:
    return ", ".join([*(algorithm.name for algorithm in ALGORITHMS), "or your own FILE.py:NAME"])


def heuristic_names() -> str:
    others = "a rule file's estimate, FILE.py:NAME, max(H, H) or pattern(TILES, TILES)"
    return ", ".join([*(row.name for row in HEURISTICS), others])


def search_options(args: Namespace, **changes: Any) -> Options:
    """Those of a search's options that the command has, checked."""
    given = {name: value for name, value in vars(args).items() if name in Options.__annotations__}
    return Options(**given | changes).checked()


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_puzzle(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the puzzle").add_argument
    add("--rules", metavar="NAME|FILE", help="shipped rules or a rule file (default: by shape)")
    add("--size", metavar="RxC", help="rows and columns, such as 3x4")
    add("--goal", metavar="GOAL", help='blank-last, blank-first, snail, in-order, or "TILES"')
    add("--viewpoint", metavar="blank|tile", help="whose movement the directions describe")
    add("--metric", metavar="step|line|piece", help="what counts as one move")


def fitter(args: Namespace) -> Fitter:
    """For the puzzle's options. Any line of its file that does nothing is pointed out."""
    size = args.size
    if args.goal and args.rules is None and size is None:
        size = shape_from_goal(args.goal)
    chosen = fitter_for(args.rules, size, **changes(args))
    for remark in chosen.given.remarks if chosen.given else ():
        terminal.PROGRESS.note(remark)
    return chosen


def changes(args: Namespace) -> dict[str, Any]:
    return {"goal": args.goal, "viewpoint": args.viewpoint, "metric": args.metric}


def puzzle_without_board(args: Namespace) -> Puzzle:
    return fitter(args).given or load_rules("11d", **changes(args))


def add_start(parser: ArgumentParser, work: str) -> None:
    explanation = f"{work} only the boards that this one leads to"
    parser.add_argument("--from", dest="start", nargs="+", metavar="BOARD", help=explanation)


def puzzle_and_start(args: Namespace) -> tuple[Puzzle, Board | None]:
    if args.start is None:
        return puzzle_without_board(args), None
    return typed_board(" ".join(args.start), fitter(args), "Give the board itself after --from.")


def typed_board(text: str, chosen: Fitter, advice: str) -> tuple[Puzzle, Board]:
    """A board from the command line. `advice` is for whoever gave a file's name in its place."""
    try:
        return read_board(text, chosen)
    except BoardError:
        if os.path.isfile(text):
            raise BoardError(f"{text} is a file. {advice}") from None
        raise


def add_h1_h2(parser: ArgumentParser) -> None:
    parser.add_argument("--h1", metavar="H", help=f"what h1 stands for: {heuristic_names()}")
    parser.add_argument("--h2", metavar="H", help="what h2 stands for")


def with_h1_h2(puzzle: Puzzle, args: Namespace) -> Puzzle:
    if args.h1 is None and args.h2 is None:
        return puzzle
    h1, h2 = (heuristic_name(puzzle, name) for name in (args.h1 or "h1", args.h2 or "h2"))
    return replace(puzzle, h1=h1, h2=h2)


def add_ties(add: Callable[..., object]) -> None:
    orders = f"{', '.join(TIES)} (default: rank)"
    add("--ties", metavar="ORDER", help=f"which of equally good nodes goes first: {orders}")


def add_tuning(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for some algorithms").add_argument
    add_ties(add)
    add("--width", type=count, metavar="N", help=f"of the beam (default: {DEFAULT_WIDTH:,})")
    add("--seed", type=count, metavar="N", help="for annealing, and for hill-climbing's ties")


def add_all_optimal(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("every optimal solution").add_argument
    add("--all-optimal", action="store_true", help="count them, and list the first")
    listed = f"list at most N (default: {MOST_SOLUTIONS_LISTED})"
    add("--max-solutions", type=count, metavar="N", help=listed)


def add_depth_limit(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("depth-first search").add_argument
    add("--depth-limit", type=_count_or_none, metavar="N|none", help="default: the rule file's")
    blindly = "search blindly within the depth limit"
    add("--no-prune", action="store_false", dest="prune", help=blindly)


def add_limits(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("limits, for each search").add_argument
    add("--max-nodes", type=count, metavar="N", help="give up after visiting N nodes")
    add_time_and_memory(add)
    add("--engine", default="auto", metavar="auto|python|compiled", help="default: auto")
    add("--threads", type=count, metavar="N", help="default: all cores; 1 if you name ida-star")


def add_time_and_memory(add: Callable[..., object], span: str = "") -> None:
    add("--max-seconds", type=float, metavar="S", help=f"give up after S seconds{span}")
    add("--max-memory", metavar="500M|4G", help="for the whole process (default: 3/4 of free)")


def count(text: str) -> int:
    """A whole number, also as 30,000,000 or 3e7."""
    try:
        plain = text.replace(",", "") if all(len(p) == 3 for p in text.split(",")[1:]) else text
        if plain.lstrip("-").isdigit():
            return int(plain)
        if float(plain).is_integer():
            return int(float(plain))
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a whole number")


def _count_or_none(text: str) -> int | str:
    return "none" if text.lower() == "none" else count(text)
