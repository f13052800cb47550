"""A puzzle as `rules show` gives it, in words and as JSON."""

from collections.abc import Iterator
from typing import Any

from ..conditions import ALWAYS, AllOf, Condition, Holds, all_of, conjuncts, given
from ..extended.blocks import BlockPuzzle
from ..extended.puzzle import ANYTHING, ExtendedPuzzle
from ..extended.tiles import TilePuzzle
from ..operators import Operator
from ..puzzle import BLANK, Puzzle, Tile, in_order
from .drawing import draw, draw_board

_METRICS = {
    "line": "any number of steps in one direction is one move",
    "piece": "any number of steps by one block is one move",
}


def text(puzzle: Puzzle, ascii_only: bool) -> str:
    lines = [f"\nCells\n{draw(puzzle, puzzle.labels, ascii_only)}"]
    goals = [f"\n{draw_board(puzzle, goal, ascii_only)}" for goal in puzzle.goals]
    goals += [f" '{name}': {words}" for name, words in goal_tests(puzzle).items()]
    for number, goal in enumerate(goals, start=1):
        lines.append(f"\nGoal{f' {number}' * (len(goals) > 1)}{goal}")
    lines += [*_blank_moves(puzzle), *_shifts(puzzle), *_block_moves(puzzle), ""]
    return "\n".join([*lines, *(f"{k}: {v}" for k, v in _settings(puzzle).items() if v)])


def fields(puzzle: Puzzle) -> dict[str, Any]:
    labels = puzzle.labels
    moves: dict[str, list[dict[str, Any]]] = {label: [] for label in labels}
    for move in _operators(puzzle, of_a_blank=True):
        moves[labels[move.blank or 0]].append(_move_fields(puzzle, move))
    found = {
        "rules": puzzle.name,
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "cells": dict(zip(labels, puzzle.cells, strict=True)),
        "goals": puzzle.shown_goals(),
        "moves": moves,
        "tile_costs": puzzle.tile_costs,
        "fixed": in_order(puzzle.fixed),
        "viewpoint": puzzle.viewpoint,
        "depth_limit": puzzle.depth_limit,
        "h1": puzzle.h1,
        "h2": puzzle.h2,
        "estimates": [name for name, _ in puzzle.estimates],
    }
    if puzzle.classic:
        return found
    directions = puzzle.directions if isinstance(puzzle, BlockPuzzle) else ()
    return found | {
        "tiles": puzzle.tiles,
        "metric": puzzle.metric,
        "goal_tests": goal_tests(puzzle),
        "shifts": [
            _move_fields(puzzle, shift) | {"goes": {labels[a]: labels[b] for a, b in shift.effect}}
            for shift in _operators(puzzle, of_a_blank=False)
        ],
        "blocks": {direction.name: direction.boxes for direction in directions},
    }


def in_words(puzzle: Puzzle, condition: Condition, inside: bool = False) -> str:
    if isinstance(condition, Holds):
        label, (_, tiles, others) = puzzle.labels[condition.cell], condition
        if len(others) < len(tiles):
            return f"{label} does not hold {_either(puzzle, others)}"
        return f"{label} holds {_either(puzzle, tiles)}"
    every = isinstance(condition, AllOf)
    parts = [in_words(puzzle, part, inside=True) for part in condition.parts]
    words = (" and " if every else ", or ").join(parts) or ("always" if every else "never")
    return f"({words})" if inside else words


def _either(puzzle: Puzzle, tiles: frozenset[Tile]) -> str:
    special = {BLANK: "a blank", ANYTHING: "another block"}
    *most, last = (special.get(tile, str(tile)) for tile in puzzle.tiles if tile in tiles)
    return f"{', '.join(most)} or {last}" if most else last


def goal_tests(puzzle: Puzzle) -> dict[str, str]:
    conditions = puzzle.goal_conditions if isinstance(puzzle, ExtendedPuzzle) else ()
    return {name: in_words(puzzle, condition) for name, condition in conditions}


def _operators(puzzle: Puzzle, of_a_blank: bool) -> list[Operator]:
    return [each for each in puzzle.operators if (each.blank is not None) == of_a_blank]


def _test(puzzle: Puzzle, move: Operator) -> str:
    """All but what goes without saying: a blank moves, past tiles that are not fixed."""
    if puzzle.classic:
        return ""
    free = frozenset(puzzle.tiles) - puzzle.fixed
    known = {cell: free if move.blank is None else free - {BLANK} for cell, _ in move.effect}
    known |= {} if move.blank is None else {move.blank: frozenset([BLANK])}
    parts = []
    for part in conjuncts(given(move.precondition, known)):
        if isinstance(part, Holds) and part.cell in known:
            part = part._replace(others=part.others & known[part.cell])
        parts.append(part)
    return "" if (test := all_of(parts)) == ALWAYS else in_words(puzzle, test)


def _move_fields(puzzle: Puzzle, move: Operator) -> dict[str, Any]:
    found = {"move": move.label, "action": move.action, "cost": move.cost}
    return found if puzzle.classic else found | {"test": _test(puzzle, move) or None}


def _blank_moves(puzzle: Puzzle) -> Iterator[str]:
    if not (moves := _operators(puzzle, of_a_blank=True)):
        return
    whose = "the tile's direction" if puzzle.viewpoint == "tile" else "direction"
    yield f"\nThe blank's moves from each cell, {len(moves):,} in all, in rank order"
    yield f"as {whose}, cell reached (cost)"
    by_cell: list[list[tuple[str, str]]] = [[] for _ in puzzle.cells]
    for move in moves:
        entry = f"{move.action} {move.label} ({move.cost})", _test(puzzle, move)
        by_cell[move.blank or 0].append(entry)
    for label, entries in zip(puzzle.labels, by_cell, strict=True):
        joint = f"\n{' ' * (len(label) + 4)}" if any(test for _, test in entries) else ", "
        listed = joint.join(f"{move} if {test}" if test else move for move, test in entries)
        yield f"  {label}: {listed or 'none'}"


def _shifts(puzzle: Puzzle) -> Iterator[str]:
    if shifts := _operators(puzzle, of_a_blank=False):
        yield f"\nThe shifts, {len(shifts):,} in all, in order"
        yield "as name (cost), where each tile goes"
    for shift in shifts:
        goes = ", ".join(f"{puzzle.labels[a]} to {puzzle.labels[b]}" for a, b in shift.effect)
        test = _test(puzzle, shift)
        yield f"  {shift.label} ({shift.cost}): {goes}{f'; if {test}' if test else ''}"


def _block_moves(puzzle: Puzzle) -> Iterator[str]:
    if isinstance(puzzle, BlockPuzzle):
        yield "\nThe blocks' steps, in rank order, each onto blanks"
        yield "as direction, and the sizes (rows x columns) that may take it"
        for name, _, _, boxes in puzzle.directions:
            sizes = ", ".join(f"{height}x{width}" for height, width in boxes)
            yield f"  {name}: {'any' if len(boxes) == puzzle.rows * puzzle.columns else sizes}"


def _settings(puzzle: Puzzle) -> dict[str, object]:
    labels, pairs, factors = puzzle.labels, puzzle.move_between, puzzle.factors.items()
    one_way = (f"{labels[a]} to {labels[b]}" for a, b in pairs if (b, a) not in pairs)
    is_open = isinstance(puzzle, TilePuzzle) and not puzzle.inventories
    named = ", ".join(str(tile) for tile in puzzle.tiles[1:] if tile != ANYTHING)
    return {
        "One-way moves": ", ".join(one_way),
        "Metric": puzzle.metric in _METRICS and f"{puzzle.metric}: {_METRICS[puzzle.metric]}",
        "Tiles": is_open and f"any number of {named}, and of blanks",
        "Named blocks": puzzle.has_blocks and named,
        "Also typed for the blank": ", ".join(puzzle.blank_names),
        "Tile costs": ", ".join(f"{tile} x{factor}" for tile, factor in factors if factor != 1),
        "Fixed tiles": ", ".join(map(str, in_order(puzzle.fixed))),
        "Estimates": ", ".join(name for name, _ in puzzle.estimates),
        "Heuristics": f"h1 is {puzzle.h1}, h2 is {puzzle.h2}",
        "Depth limit": puzzle.depth_limit or "none",
    }
