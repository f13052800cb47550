"""A game as JSON for panels/board.js, which draws it and knows no rules."""

from collections import Counter
from functools import lru_cache
from typing import Any

from ..graphs.pictures.motion import Slide, slides
from ..graphs.pieces import Lettering, Piece, Tray, pieces_of
from ..rules.boards.description import goal_tests
from ..rules.boards.drawing import as_typed
from ..rules.conditions import implied
from ..rules.extended.puzzle import ANYTHING, ExtendedPuzzle
from ..rules.puzzle import BLANK, Board, Puzzle
from .game import Game, Position
from .gestures import Push

Json = dict[str, Any]

_MOST_GOALS = 2
_COLOURS = {"r": 25, "o": 60, "y": 95, "g": 145, "b": 250, "p": 310, "w": None}  # hues, by initial
_GOLDEN_ANGLE = 137


def setting(puzzle: Puzzle, start: Board) -> Json:
    """All that no move changes. A piece's id is its cell here."""
    goals = _goal_pictures(puzzle)
    return _drawing(puzzle, start, start) | {
        "labels": puzzle.labels,
        "noun": "Block" if puzzle.has_blocks else "Tile",
        "goals": [_drawing(puzzle, goal, start) for goal in goals],
        "conditions": {} if goals and puzzle.has_blocks else goal_tests(puzzle),
    }


def scene(game: Game, before: Game | None) -> Json:
    """`before` is the game that the page shows, from which the pieces are to slide."""
    board, origins = game.now[:2]
    pushes: dict[int, list[Json]] = {}
    for push in game.pushes_from(None):
        pushes.setdefault(origins[push.cell], []).append(_push(game, push))
    return {
        "text": as_typed(game.puzzle, board),
        "won": game.is_won,
        "cells": sorted(range(len(board)), key=origins.__getitem__),  # this and the next, by id
        "pushes": pushes,
        "arrival": _arrival(game, before),
    }


def _drawing(puzzle: Puzzle, board: Board, like: Board) -> Json:
    tray, hues = Tray.of(puzzle), _hues(puzzle, like)
    size, stretch = Lettering.of(tray, _words(board))
    return {
        "rows": tray.rows,
        "columns": tray.columns,
        "cells": tray.cells,
        "walls": tray.walls,
        "type": size,
        "stretch": stretch,
        "text": as_typed(puzzle, board),
        "pieces": [
            _piece(piece, stretch) | {"hue": hues.get(piece.name)}
            for piece in pieces_of(tray, _words(board))
        ],
    }


def _piece(piece: Piece, stretch: float) -> Json:
    return {
        "cell": piece.cell,
        "label": piece.label,
        "role": "any" if piece.name == ANYTHING else piece.role,
        "shape": piece.shape,
        "path": _outline(piece.shape, stretch),
        "middle": piece.label_place[:2],
    }


@lru_cache(maxsize=256)
def _outline(shape: tuple[tuple[int, int], ...], stretch: float, radius: float = 0.1) -> str:
    """An SVG path with round corners."""

    def towards(corner: tuple[float, float], other: tuple[float, float]) -> str:
        share = radius / max(abs(other[0] - corner[0]), abs(other[1] - corner[1]))
        return ",".join(f"{a + share * (b - a):.4g}" for a, b in zip(corner, other, strict=True))

    path = ""
    for corners in Piece("", 0, shape, "").polygons(stretch, 1):
        for index, at in enumerate(corners):
            last, following = corners[index - 1], corners[(index + 1) % len(corners)]
            path += f"{'L' if index else 'M'}{towards(at, last)}"
            path += f"Q{at[0]:.4g},{at[1]:.4g} {towards(at, following)}"
        path += "Z"
    return path


def _hues(puzzle: Puzzle, board: Board) -> dict[str, int | None]:
    """Named tiles that are alike share a colour: their own, if they all are called after one."""
    names = sorted(tile for tile in puzzle.tiles if isinstance(tile, str) and tile != ANYTHING)
    if puzzle.has_blocks or max(Counter(filter(None, board)).values(), default=0) < 2:
        return {}
    if all(name[0].lower() in _COLOURS for name in names):
        return {name: _COLOURS[name[0].lower()] for name in names}
    return {name: 145 + _GOLDEN_ANGLE * index for index, name in enumerate(names)}


def _push(game: Game, push: Push) -> Json:
    number = push.move.number
    return {"move": number, "target": push.target, "step": push.step, "name": game.name_of(number)}


def _arrival(game: Game, before: Game | None) -> list[Json]:
    """The slides of the move that was just made or undone."""
    if before and before.positions[0] is game.positions[0]:
        for earlier, later, way in (before, game, 1), (game, before, -1):
            if (move := later.now.move) and later.positions[later.depth - 1] is earlier.now:
                tray, words = Tray.of(game.puzzle), _words(earlier.now.board)
                return [_slide(s, earlier.now, way) for s in slides(tray, words, move.effect)[1]]
    return []


def _slide(slide: Slide, position: Position, way: int) -> Json:
    steps = 8 if slide.leaps else len(slide.way) - 1
    places = [slide.place(step / steps) for step in range(steps + 1)]
    return {"id": position.origins[slide.piece.cell], "way": places[::way]}


def _goal_pictures(puzzle: Puzzle) -> list[Board]:
    """The listed goals, or else the tiles that a goal's condition puts on certain cells."""
    if puzzle.goals or not isinstance(puzzle, ExtendedPuzzle):
        return list(puzzle.goals[:_MOST_GOALS])
    known = {cell: next(iter(t)) for cell, t in implied(puzzle.goal).items() if len(t) == 1}
    unknown = BLANK if puzzle.has_blocks else ANYTHING
    return [tuple(known.get(cell, unknown) for cell in range(len(puzzle.cells)))] * bool(known)


def _words(board: Board) -> list[str]:
    return list(map(str, board))
