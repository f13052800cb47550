"""Why a piece cannot move, in words."""

from ..conditions import conjuncts
from ..extended.blocks import BlockPuzzle, Offset
from ..operators import BLANK, Board, Operator
from ..puzzle import Puzzle
from .description import in_words


def piece_name(puzzle: Puzzle, board: Board, cell: int) -> str:
    return f"{'block' if puzzle.has_blocks else 'tile'} {board[cell]}"


def step_name(step: Offset) -> str:
    """Such as `up`, `down-left` or `right 3`; empty unless it is straight or diagonal."""
    down, right = step
    if down and right and abs(down) != abs(right):
        return ""
    words = ("", "down", "up")[_sign(down)], ("", "right", "left")[_sign(right)]
    length = max(abs(down), abs(right))
    return "-".join(filter(None, words)) + f" {length}" * (length > 1)


def obstacle(puzzle: Puzzle, board: Board, cell: int, step: Offset | None = None) -> str:
    """A sentence on why the piece on this cell cannot take the step, or cannot move at all."""
    if board[cell] in puzzle.fixed:
        cause = "the rules say that it is fixed"
    elif isinstance(puzzle, BlockPuzzle):
        cause = _of_block(puzzle, board, cell, step)
    else:
        cause = _of_tile(puzzle, board, cell, step)
    name, way = piece_name(puzzle, board, cell), f" {step_name(step)}" if step else ""
    return f"{name[0].upper()}{name[1:]} cannot move{way}: {cause}."


def _of_tile(puzzle: Puzzle, board: Board, cell: int, step: Offset | None) -> str:
    labels, target = puzzle.labels, _beside(puzzle, cell, step) if step else None
    blanks = [other for other, tile in enumerate(board) if tile == BLANK]

    def is_meant(operator: Operator) -> bool:
        goes = dict(operator.effect)
        if operator.blank is None:
            return cell in goes and (not step or goes[cell] == target)
        is_last = operator.blank in blanks and goes[operator.blank] == cell
        return is_last and (not step or goes[cell] == target)

    if operator := next(filter(is_meant, puzzle.operators), None):
        return _unmet(puzzle, board, operator)
    if step and target is None:
        return "there is no cell on that side"
    if not blanks:
        return f"no shift takes it {'there' if step else 'anywhere'}"
    if target is not None and any(
        each.blank == target and (target, cell) in each.effect for each in puzzle.operators
    ):
        return f"{piece_name(puzzle, board, target)} is in the way"
    if target is None:
        target = min(blanks, key=lambda blank: _steps_between(puzzle, blank, cell))
    trip = f"the blank from cell {labels[target]} to cell {labels[cell]}"
    if _steps_between(puzzle, target, cell) > 1:
        return f"it is not next to a blank, and no move takes {trip}"
    (row, column), (to_row, to_column) = puzzle.cells[target], puzzle.cells[cell]
    way = step_name((to_row - row, to_column - column))
    return f"the rules do not let the blank go {way} from cell {labels[target]}"


def _unmet(puzzle: Puzzle, board: Board, operator: Operator) -> str:
    for test in conjuncts(operator.precondition):
        if not test.is_true(board):
            return f"the rules allow that only if {in_words(puzzle, test)}"
    return "that would change nothing, since the tiles that it moves are alike"


def _of_block(puzzle: BlockPuzzle, board: Board, cell: int, step: Offset | None) -> str:
    own = [other for other, tile in enumerate(board) if tile == board[cell]]
    axes = zip(*(puzzle.cells[other] for other in own), strict=True)
    height, width = (max(axis) - min(axis) + 1 for axis in axes)
    allowed = [each.step for each in puzzle.directions if (height, width) in each.boxes]
    if not (steps := [each for each in allowed if step in (None, each)]):
        return f"no rule lets a {height}x{width} block move{' that way' if step else ''}"
    entered = [[_beside(puzzle, other, each) for other in own] for each in steps]
    in_the_way = dict.fromkeys(
        str(board[other])
        for cells in entered
        for other in cells
        if other is not None and board[other] not in (BLANK, board[cell])
    )
    if not in_the_way:
        return "it would leave the board"
    *others, last = in_the_way
    return f"{', '.join(others)} and {last} are in the way" if others else f"{last} is in the way"


def _beside(puzzle: Puzzle, cell: int, step: Offset) -> int | None:
    row, column = puzzle.cells[cell]
    place = row + step[0], column + step[1]
    return puzzle.cells.index(place) if place in puzzle.cells else None


def _steps_between(puzzle: Puzzle, one: int, other: int) -> int:
    return max(abs(a - b) for a, b in zip(puzzle.cells[one], puzzle.cells[other], strict=True))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
