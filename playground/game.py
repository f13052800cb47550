"""The moves made from a starting board. A Game never changes: each move gives a new one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..graphs.pieces import Tray
from ..rules.operators import Operator, Transition, rearranged
from ..rules.puzzle import Board, Puzzle
from .gestures import Push, move_name, pushes_of


class Position(NamedTuple):
    board: Board
    origins: Board  # for each cell, where its piece began: that tells alike pieces apart
    cost: int = 0
    move: Operator | None = None  # the one that led here


@dataclass(frozen=True, eq=False)
class Game:
    puzzle: Puzzle
    positions: tuple[Position, ...]  # those past `depth` can be redone
    depth: int = 0

    @classmethod
    def starting(cls, puzzle: Puzzle, board: Board) -> "Game":
        return cls(puzzle, (Position(board, tuple(range(len(board)))),))

    @property
    def now(self) -> Position:
        return self.positions[self.depth]

    @property
    def is_won(self) -> bool:
        return self.puzzle.is_goal(self.now.board)

    @cached_property
    def moves(self) -> dict[int, Transition]:
        """The legal ones, by their operators' numbers."""
        return {move[0].number: move for move in self.puzzle.expand(self.now.board)}

    @cached_property
    def pushes(self) -> dict[int, list[Push]]:
        """The ways to make each legal move by hand."""
        tray, board = Tray.of(self.puzzle), self.now.board
        return {n: pushes_of(self.puzzle, tray, board, m) for n, (m, _, _) in self.moves.items()}

    def pushes_from(self, cell: int | None) -> list[Push]:
        """Those of the piece on this cell, or of any."""
        return [p for pushes in self.pushes.values() for p in pushes if cell in (None, p.cell)]

    def name_of(self, number: int) -> str:
        return move_name(self.puzzle, self.now.board, self.pushes[number])

    def after(self, number: int) -> "Game":
        move, board, cost = self.moves[number]
        origins = rearranged(move.effect, self.now.origins)
        reached = Position(board, origins, self.now.cost + cost, move)
        return Game(self.puzzle, (*self.positions[: self.depth + 1], reached), self.depth + 1)

    def at(self, depth: int) -> "Game":
        return replace(self, depth=max(0, min(depth, len(self.positions) - 1)))

    def under(self, puzzle: Puzzle) -> "Game":
        """The same board under other rules, with the moves made and undone that those allow."""
        game = Game.starting(puzzle, self.positions[0].board)
        for position in self.positions[1:]:
            numbers = [n for n, (_, board, _) in game.moves.items() if board == position.board]
            if not numbers:
                break
            game = game.after(numbers[0])
        if game.depth < self.depth:
            return Game.starting(puzzle, self.now.board)
        return game.at(self.depth)
