"""Count the solvable boards at each distance from the goal, and find the hardest.

examples:
  tilelogic census --rules eight
  tilelogic census --size 2x4 --json
  tilelogic census --rules klotski BAACBAACDEEFDGHFI..J
  tilelogic census --rules 11d --picture census.svg
"""

from argparse import ArgumentParser, Namespace

from ..graphs.style import check_picture_path
from ..lab.census.counts import Census, take_census
from ..lab.census.picture import save_histogram
from ..rules.boards.drawing import draw_board
from ..rules.puzzle import Puzzle
from . import board_input, options, outputs, status, terminal

_MOST_LINES = 300
_MOST_LISTED = 20


def add_arguments(parser: ArgumentParser) -> None:
    board_input.add_board(parser, "count only the boards that this one leads to")
    parser.add_argument("--picture", metavar="FILE", help="save a histogram: .svg, .png or .pdf")
    options.add_json(parser)
    options.add_puzzle(parser)
    add = parser.add_argument_group("limits").add_argument
    options.add_time_and_memory(add)


def run(args: Namespace) -> int:
    puzzle, board = board_input.read_if_given(args)
    outputs.check(args, [args.picture])
    if args.picture is not None:
        check_picture_path(args.picture)
    terminal.show_puzzle(puzzle, args.json)
    census = take_census(
        puzzle,
        board,
        max_seconds=args.max_seconds,
        max_memory=args.max_memory,
        progress=terminal.PROGRESS,
    )
    if args.json:
        terminal.say_json(census.as_dict())
    else:
        _show_start(census)
        if census.layers:
            _show_counts(census)
            _show_hardest(puzzle, census)
    if args.picture is not None and not census.layers:
        terminal.note("There is no histogram to draw, since no board is solvable.")
    elif args.picture is not None:
        save_histogram(census, args.picture)
        terminal.note(f"Wrote {args.picture}.")
    return status.DONE


def _show_start(census: Census) -> None:
    if census.reachable is not None:
        terminal.say(f"Boards in reach: {census.reachable:,}")
        unsolvable = "none, since it is unsolvable, as are all in reach"
        cost = unsolvable if census.cost is None else f"{census.cost:,}"
        terminal.say(f"Optimal cost of this board: {cost}")


def _show_counts(census: Census) -> None:
    terminal.say(f"Solvable boards: {census.states:,}")
    terminal.say(f"Mean optimal cost: {census.mean_cost:,.2f}")
    terminal.say(f"Diameter: {census.diameter:,}\n")
    if len(census.layers) <= _MOST_LINES:
        terminal.table(["cost", "boards"], census.layers.items())
    else:
        rows = [(band[0], band[-1], boards) for band, boards in census.bands(50).items()]
        terminal.table(["cost from", "to", "boards"], rows)


def _show_hardest(puzzle: Puzzle, census: Census) -> None:
    terminal.say(f"\nThe hardest boards, at cost {census.diameter:,}:")
    for board in census.hardest[:_MOST_LISTED]:
        terminal.say(" ".join(map(str, board)))
    if (more := census.layers[census.diameter] - _MOST_LISTED) > 0:
        terminal.say(f"... and {more:,} more")
    terminal.say(f"\nThe first:\n{draw_board(puzzle, census.hardest[0], terminal.ascii_only())}")
