"""Solve one board with one search, and draw every step.

examples:
  tilelogic solve 1 0 3 7 5 2 6 4 9 10 11 8
  tilelogic solve 1 2 5 7 6 8 0 4 3 --algorithm breadth-first
  tilelogic solve 1 2 5 3 4 0 6 7 8 --heuristic misplaced --ties lowest-h --steps
  tilelogic solve --input board.txt --heuristic mine.py:estimate --json
  tilelogic solve 1 2 5 3 4 0 6 7 8 --picture tree.svg --html tree.html --graphml tree.graphml
  tilelogic solve --rules klotski BAAC/BAAC/DEEF/DGHF/I..J --gif solution.gif
"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext, redirect_stdout

from ..engine.engines import Allowance
from ..engine.outcome import Interrupted
from ..engine.result import Result
from ..engine.solver import run_search
from ..rules.boards.drawing import draw_board
from ..rules.puzzle import Puzzle
from ..rules.support.errors import OptionError
from . import board_input, exports, options, status, steps, terminal

_STEPS_IN_THE_TABLE = 30
_MOST_STEPS_DRAWN = 100
_STEPS_AT_EACH_END = 10


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    default = "default: astar, or ida-star for puzzles like the 15-puzzle"
    add("--algorithm", metavar="NAME", help=f"{options.algorithm_names()} ({default})")
    add("--heuristic", metavar="H", help=f"h1, h2 (the default), {options.heuristic_names()}")
    add("--weight", type=float, metavar="W", help="astar orders by g + W*h")
    add("--all-steps", action="store_true", help="draw every board of a long solution")
    add("--compact", action="store_true", help="print only the moves, such as ULL")
    options.add_json(parser)
    board_input.add_arguments(parser)
    options.add_tuning(parser)
    options.add_depth_limit(parser)
    options.add_all_optimal(parser)
    add = parser.add_argument_group("the table of steps").add_argument
    add("--steps", action="store_true", help="show each node taken, with OPEN and CLOSED")
    length = f"cut the table after N steps (default: {_STEPS_IN_THE_TABLE})"
    add("--max-steps", type=options.count, metavar="N", help=length)
    options.add_limits(parser)
    exports.add_arguments(
        parser, "--graphml", "--yed", "--picture", "--full-size", "--gif", "--html"
    )


def run(args: Namespace) -> int:
    if args.compact and (args.json or args.steps or args.all_steps or args.all_optimal):
        raise OptionError(
            "--compact prints only the moves, so it cannot go with --json, --steps, --all-steps "
            "or --all-optimal"
        )
    puzzle, board, about_goal = board_input.read_with_notes(args)
    exports.check_paths(args)
    tree_limit = exports.tree_limit(args, puzzle)
    search = options.search_options(args, tree_limit=tree_limit, steps=_steps_wanted(args))
    # Whatever a user's own code prints must stay out of the data.
    try:
        with redirect_stdout(sys.stderr) if args.json or args.compact else nullcontext():
            result = run_search(puzzle, board, search, terminal.PROGRESS, Allowance())
    except Interrupted as interrupt:
        _show(args, puzzle, interrupt.result)
        for note in interrupt.result.notes:
            terminal.PROGRESS.note(note)
        raise
    result.notes += steps.shortfall(result) if args.json else []
    result.notes[:0] = about_goal
    notes = list(result.notes)
    try:  # the export comes first, lest a closed pipe stop it; its failure must not lose the result
        if tree_limit is not None:
            notes += exports.write(args, {"": result}, {"": args.graphml} if args.graphml else {})
        notes += exports.write_animations(args, result, result.status == "solved")
    finally:
        _show(args, puzzle, result)
        for note in notes:
            terminal.PROGRESS.note(note)
    if args.all_optimal and result.optimal_solutions is None:
        return status.GAVE_UP
    return status.OF_RESULT[result.status]


def _steps_wanted(args: Namespace) -> int | None:
    if args.max_steps is None:
        return _STEPS_IN_THE_TABLE if args.steps else None
    if not args.steps:
        raise OptionError("--max-steps limits the table of --steps, so it needs that")
    return int(args.max_steps)


def _show(args: Namespace, puzzle: Puzzle, result: Result) -> None:
    terminal.show_puzzle(puzzle, args.json or args.compact)
    if args.compact:
        _show_compact(result)
    elif args.json:
        terminal.say_json(result.as_dict())
    else:
        if result.steps:
            steps.show(puzzle, result)
        if result.status == "solved":
            _show_solution(puzzle, result, args.all_steps)
        else:
            show_failure(result)


def _show_compact(result: Result) -> None:
    from ..lab.check.actions import compact

    if result.status == "solved":
        terminal.say(compact(result))
    else:
        with redirect_stdout(sys.stderr):
            show_failure(result)


def show_failure(result: Result) -> None:
    if result.status == "unsolvable":
        terminal.say(f"This board is unsolvable. {result.reason}")
        return
    terminal.say(f"The search gave up: {result.reason}.")
    if result.visited is not None:
        terminal.say(f"Number of generated nodes: {result.generated}")
        _show_work(result)


def _show_solution(puzzle: Puzzle, result: Result, all_steps: bool) -> None:
    actions, moves = result.actions or [], result.moves or []
    search = f"{result.algorithm} with {result.heuristic}" if result.heuristic else result.algorithm
    quality = "optimal" if result.optimal else "not guaranteed optimal"
    terminal.say(f"Search: {search}, {quality}.")
    terminal.say(f"The Solution is: {_quoted(actions)}")

    hidden = range(_STEPS_AT_EACH_END + 1, len(actions) - _STEPS_AT_EACH_END + 1)
    if all_steps or len(actions) <= _MOST_STEPS_DRAWN:
        hidden = range(0)
    for step, board in enumerate(result.boards()):
        if step not in hidden:
            title = f"Move {step}: {actions[step - 1]} ({moves[step - 1]})" if step else "Start"
            terminal.say(f"\n{title}\n{draw_board(puzzle, board, terminal.ascii_only())}")
        elif step == hidden.start:
            terminal.say(f"\n... {len(hidden):,} moves are left out; --all-steps shows them ...")
    if result.optimal_solutions:
        _show_all_optimal(result.optimal_solutions, result)
    terminal.say(f"\nThe Solution is at depth {result.depth}")
    terminal.say(f"The path cost is {result.cost}")
    _show_work(result)


def _quoted(actions: list[str]) -> str:
    quoted = ", ".join(f"'{action}'" for action in actions)
    return quoted or "no moves, since the board is already solved"


def _show_all_optimal(count: int, result: Result) -> None:
    solutions = result.solutions or []
    there = (
        "There is 1 optimal solution" if count == 1 else f"There are {count:,} optimal solutions"
    )
    terminal.say(f"\n{there}, of cost {result.lower_bound}{':' if solutions else '.'}")
    if solutions:
        # A direction alone does not say which block, or which of several blanks, is meant.
        words = "actions" if result._puzzle and result._puzzle.classic else "moves"
        lines = (" ".join(each[words]) or "no moves" for each in solutions)
        terminal.table(["", words], enumerate(lines, 1))
    if 0 < len(solutions) < count:
        terminal.say(f"These are the first {len(solutions):,}; --max-solutions N lists more.")


def _show_work(result: Result) -> None:
    terminal.say(f"Number of visited nodes: {result.visited or 0}")
    terminal.say(f"The execution time is {result.seconds:.4f} seconds.")
