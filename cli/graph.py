"""Build the graph of boards and moves, analyse it, and show where a heuristic gets stuck.

examples:
  tilelogic graph --size 2x3 --all
  tilelogic graph --rules eight --heuristic manhattan --graphml eight.graphml
  tilelogic graph 1 2 5 7 6 8 0 4 3 --radius 4 --heuristic misplaced --picture near.svg
  tilelogic graph --rules frogs TTT.FFF --html frogs.html
"""

from argparse import ArgumentParser, Namespace
from itertools import zip_longest
from pathlib import Path

from ..engine.limits import Budget, Limits
from ..graphs.pieces import move_name
from ..graphs.style import check_picture_path
from ..lab.states.analysis import Analysis, Example, analyse
from ..lab.states.graph import StateGraph
from ..rules.boards.drawing import draw_board
from ..rules.puzzle import Puzzle, Tile
from ..rules.support.errors import LimitError, OptionError
from . import board_input, options, outputs, status, terminal

_MOST_DRAWN = 5000  # boards in a picture or a page
_MOST_FOR_YED = 50_000  # its graphics triple a file's size, and few would open more boards in it
_MOST_SUCCESSORS, _LINE = 11, 80


def add_arguments(parser: ArgumentParser) -> None:
    board_input.add_board(parser, "take what this board reaches (default: all that reach a goal)")
    add = parser.add_argument
    add("--radius", type=options.count, metavar="N", help="keep the boards within N moves")
    add("--all", action="store_true", help="take every arrangement, solvable or not")
    explanation = f"find its local minima and plateaus: h1, h2, {options.heuristic_names()}"
    add("--heuristic", metavar="H", help=explanation)
    options.add_json(parser)
    options.add_puzzle(parser)
    add = parser.add_argument_group("the graph").add_argument
    add("--graphml", type=Path, metavar="FILE", help="save it for Gephi, yEd or networkx")
    explanation = f"keep yEd's graphics in the GraphML beyond {_MOST_FOR_YED:,} boards"
    add("--yed", action="store_true", help=explanation)
    add("--picture", type=Path, metavar="FILE.svg|png|pdf", help="draw a small one")
    add("--full-size", action="store_true", help="draw every board, however large the picture")
    add("--html", type=Path, metavar="FILE", help="write a page on which to explore a small one")
    options.add_time_and_memory(parser.add_argument_group("limits").add_argument)


def run(args: Namespace) -> int:
    puzzle, board = board_input.read_if_given(args)
    if args.yed and not args.graphml:
        raise OptionError("--yed changes a GraphML file, so it needs --graphml FILE")
    if args.full_size and not args.picture:
        raise OptionError("--full-size changes a picture, so it needs --picture FILE")
    outputs.check(args, paths := [args.graphml, args.picture, args.html])
    if args.picture:
        check_picture_path(args.picture)
    limits = Limits.of(None, args.max_seconds, args.max_memory)
    budget = Budget(limits, "Building the graph", terminal.PROGRESS)
    terminal.show_puzzle(puzzle, args.json)
    graph = StateGraph(puzzle, board, args.heuristic, args.radius, args.all, budget)
    _check_size(args, graph)
    analysis = analyse(graph)
    if args.picture or args.html:
        _draw(args, graph, analysis)
    if args.graphml:
        _save(args, graph)
    if args.json:
        terminal.say_json(analysis.as_dict())
    else:
        _show(graph, analysis)
    if analysis.caveat:
        terminal.note(analysis.caveat)
    for path in filter(None, paths):
        terminal.note(f"Wrote {path}.")
    return status.DONE


def _check_size(args: Namespace, graph: StateGraph) -> None:
    if (args.picture or args.html) and len(graph) > _MOST_DRAWN:
        raise LimitError(
            f"the state graph of {graph.puzzle.name} is too large to draw: it has {len(graph):,} "
            f"boards, and a picture or a page takes {_MOST_DRAWN:,}. {graph.scope.advice}, or "
            "write it with --graphml."
        )
    if args.graphml:
        from ..lab.states.network import check_room

        check_room(graph)


def _draw(args: Namespace, graph: StateGraph, analysis: Analysis) -> None:
    from ..lab.states.page import save_page
    from ..lab.states.scene import Scene

    terminal.PROGRESS.update("Drawing the graph")
    scene = Scene(graph, analysis)
    if args.picture:
        from ..lab.states.picture import save_picture

        save_picture(scene, args.picture, args.full_size)
    if args.html:
        save_page(scene, args.html)


def _save(args: Namespace, graph: StateGraph) -> None:
    from ..lab.states.network import save_graphml

    if not (yed := args.yed or len(graph) <= _MOST_FOR_YED):
        terminal.note("The GraphML of so large a graph has yEd's graphics only with --yed.")
    terminal.PROGRESS.update("Writing the GraphML")
    save_graphml(graph, args.graphml, yed)


def _show(graph: StateGraph, analysis: Analysis) -> None:
    heuristic = f" Heuristic: {analysis.heuristic}." if analysis.heuristic else ""
    terminal.say(f"The {graph.scope}.{heuristic}\n")
    for name, figure in analysis.figures:
        terminal.say(f"{name}: {figure}")
    terminal.say()
    out, into = analysis.degrees, analysis.in_degrees
    rows = [(degree, out.get(degree, 0), into.get(degree, 0)) for degree in sorted(out | into)]
    if out == into:
        terminal.table(["degree", "boards"], [row[:2] for row in rows])
    else:
        terminal.table(["degree", "boards, by moves out", "by moves in"], rows)
    if example := analysis.local_minimum_example:
        why = "every move raises h" if example.successors else "it has no move at all"
        _show_example(graph.puzzle, f"A local minimum: {why}.", example)
    if example := analysis.plateau_example:
        _show_example(graph.puzzle, "On a plateau: the best move leaves h as it is.", example)


def _show_example(puzzle: Puzzle, title: str, example: Example) -> None:
    """The board, and beside it its successors from the lowest h."""
    cost = (
        "" if example.cost_to_goal is None else f" Its cost to a goal is {example.cost_to_goal:,}."
    )
    terminal.say(f"\n{title}{cost}")
    successors = sorted(example.successors, key=lambda successor: successor.h)
    cards = [_card(puzzle, "this board", example.board, example.h)]
    for each in successors[:_MOST_SUCCESSORS]:
        cards.append(
            _card(puzzle, f"after {move_name(each.action, each.move)}", each.board, each.h)
        )
    across = max(1, _LINE // max(len(card[0]) for card in cards))
    for first in range(0, len(cards), across):
        for lines in zip_longest(*cards[first : first + across], fillvalue=""):
            terminal.say("".join(lines).rstrip())
    if (more := len(successors) - _MOST_SUCCESSORS) > 0:
        terminal.say(f"... and {more:,} more, none with a lower h")


def _card(puzzle: Puzzle, caption: str, board: list[Tile], h: float) -> list[str]:
    """Lines that are equally wide on a terminal, with a gap on their right."""
    drawing = draw_board(puzzle, board, terminal.ascii_only()).splitlines()
    captions = [caption, f"h = {h:,.10g}"]
    width = max(map(len, [drawing[0], *captions])) + 3
    padding = " " * (width - len(drawing[0]))
    return [*(text.ljust(width) for text in captions), *(line + padding for line in drawing)]
