"""Which of a board's legal moves a tap, a drag or an arrow key means."""

import math
from typing import NamedTuple

from ..graphs.pictures.motion import common_step
from ..graphs.pieces import Offset, Tray
from ..rules.boards.obstacles import step_name
from ..rules.operators import BLANK, Operator
from ..rules.puzzle import Board, Puzzle

Vector = tuple[float, float]  # rows down, and columns to the right

_WIDEST_ANGLE = math.radians(35)  # between a drag and the move that it means


class Push(NamedTuple):
    """A move, as one piece's trip. A shift can be made by pushing any piece that it carries."""

    move: Operator
    cell: int  # the piece's first
    target: int
    step: Offset  # where the trip wraps round, the step off the edge


def pushes_of(puzzle: Puzzle, tray: Tray, board: Board, move: Operator) -> list[Push]:
    trips = [(a, b) for a, b in move.effect if a != b and board[a] != BLANK]
    if puzzle.has_blocks:
        trips = trips[:1]
    places = [(puzzle.cells[a], puzzle.cells[b]) for a, b in trips]
    shared = None if puzzle.has_blocks else common_step(tray, places)
    pushes = [
        Push(move, cell, target, shared or (end[0] - start[0], end[1] - start[1]))
        for (cell, target), (start, end) in zip(trips, places, strict=True)
    ]
    if move.blank is None:
        return pushes
    return [push for push in pushes if push.cell == dict(move.effect)[move.blank]]


def move_name(puzzle: Puzzle, board: Board, pushes: list[Push]) -> str:
    """As a player sees it: the piece, and where it goes."""
    move, cell, target, step = pushes[0]
    if move.blank is None and not puzzle.has_blocks:
        return move.label
    has_twins = not puzzle.has_blocks and board.count(board[cell]) > 1
    piece = f"{board[cell]} on {puzzle.labels[cell]}" if has_twins else board[cell]
    return f"{piece} {step_name(step) or f'to cell {puzzle.labels[target]}'}"


def dragged(puzzle: Puzzle, pushes: list[Push], drag: Vector) -> Push | None:
    """Of those that lead the way of the drag, the one that ends nearest to it."""

    def miss(push: Push) -> float:
        (row, column), (to_row, to_column) = puzzle.cells[push.cell], puzzle.cells[push.target]
        ways = {push.step, (to_row - row, to_column - column)}
        near = (math.dist(way, drag) for way in ways if _angle(way, drag) < _WIDEST_ANGLE)
        return min(near, default=math.inf)

    return min((push for push in pushes if miss(push) < math.inf), key=miss, default=None)


def stepped(pushes: list[Push], direction: Offset) -> list[Push]:
    """The shortest of those that lead exactly this way."""
    along = [push for push in pushes if _angle(push.step, direction) < 0.01]
    least = min((math.hypot(*push.step) for push in along), default=0)
    return [push for push in along if math.hypot(*push.step) == least]


def nearest_direction(drag: Vector) -> Offset:
    down, right = (round(each / max(map(abs, drag))) for each in drag)
    return down, right


def _angle(one: Vector, other: Vector) -> float:
    return abs(math.remainder(math.atan2(*one) - math.atan2(*other), math.tau))
