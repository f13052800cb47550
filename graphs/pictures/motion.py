"""The way that each piece takes during a move. A place is a row and a column."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...rules.operators import Effect
from ..pieces import Offset, Piece, Tray, pieces_of

Place = tuple[float, float]

ARC = 0.42  # in cells: how far a piece swerves, to pass others

_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Slide(NamedTuple):
    piece: Piece
    way: list[Offset]  # with both ends
    leaps: bool = False  # over other pieces, and so in an arc

    def place(self, progress: float) -> Place:
        """Where the piece is when this share of the move is done."""
        leg = min(int(progress * (len(self.way) - 1)), len(self.way) - 2)
        share = progress * (len(self.way) - 1) - leg
        (row, column), (next_row, next_column) = self.way[leg : leg + 2]
        down, right = next_row - row, next_column - column
        swerve = ARC * math.sin(math.pi * share) / math.hypot(down, right) if self.leaps else 0
        return row + down * share - right * swerve, column + right * share + down * swerve


def slides(tray: Tray, board: Sequence[str], effect: Effect) -> tuple[list[Piece], list[Slide]]:
    """The pieces that stay, and the slides of the others. `board` is the one before the move."""
    goes = {origin: target for origin, target in effect if origin != target}
    pieces = pieces_of(tray, board)
    still = [piece for piece in pieces if piece.cell not in goes]
    trips = [(p, tray.cells[p.cell], tray.cells[goes[p.cell]]) for p in pieces if p.cell in goes]
    if tray.pieces == "blocks":
        free = set(tray.cells).difference(*(_covered(p, tray.cells[p.cell]) for p in still))
        routes = [(piece, _route(piece, start, end, free)) for piece, start, end in trips]
        if all(route for _, route in routes):
            return still, [Slide(piece, route) for piece, route in routes]
    elif step := common_step(tray, [(start, end) for _, start, end in trips]):
        # One that wraps round is drawn twice: as it leaves at one edge, and enters at the other.
        ways = [
            (piece, way)
            for piece, start, end in trips
            for way in {(start, _plus(start, step)), (_plus(end, step, -1), end)}
        ]
        return still, [Slide(piece, list(way)) for piece, way in ways]
    ends = {(start, end) for _, start, end in trips}
    return still, [
        Slide(piece, [start, end], math.dist(start, end) >= 2 or (end, start) in ends)
        for piece, start, end in trips
    ]


def common_step(tray: Tray, trips: list[tuple[Offset, Offset]]) -> Offset | None:
    """The straight step that all these trips are, if the board's opposite edges are joined."""

    def wrapped(place: Offset) -> Offset:
        return place[0] % tray.rows, place[1] % tray.columns

    steps = [s for s in _STEPS if all(wrapped(_plus(start, s)) == end for start, end in trips)]
    return steps[0] if len(steps) == 1 else None  # across two cells, either way round would do


def _route(block: Piece, start: Offset, end: Offset, free: set[Offset]) -> list[Offset]:
    """A shortest way by straight steps, so that it never slides through another; empty if none."""
    ways = {start: [start]}
    waiting = [start]
    for place in waiting:
        for near in (_plus(place, step) for step in _STEPS):
            if near not in ways and _covered(block, near) <= free:
                ways[near] = [*ways[place], near]
                waiting.append(near)
    return ways.get(end, [])


def _covered(piece: Piece, place: Offset) -> set[Offset]:
    return {_plus(place, offset) for offset in piece.shape}


def _plus(place: Offset, step: Offset, times: int = 1) -> Offset:
    return place[0] + times * step[0], place[1] + times * step[1]
