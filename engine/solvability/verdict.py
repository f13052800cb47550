"""Whether one board can be solved, with a reason that a student can follow."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...rules.boards.goals import GOAL_NAMES, named_goal
from ...rules.puzzle import BLANK, Board, ClassicPuzzle, Puzzle
from .routes import Routes, routes_to_goals


class Verdict(NamedTuple):
    solvable: bool | None  # None where there is no proof either way
    reason: str


UNKNOWN = Verdict(None, "Under these rules, only a search can tell.")


def solvability(puzzle: Puzzle, tiles: Board) -> Verdict:
    """Decide whether any goal can be reached from a board. Exact for two-way classic puzzles."""
    if puzzle.classic:
        return _classic_verdict(puzzle.classic, tiles)
    from . import invariants

    if reason := invariants.obstacle(puzzle, tiles):
        return Verdict(False, reason)
    if not (relaxed := invariants.as_classic(puzzle, tiles)):
        return UNKNOWN
    solvable, reason = _classic_verdict(relaxed.puzzle, relaxed.board)
    return UNKNOWN if solvable and not relaxed.exact else Verdict(solvable, relaxed.note + reason)


def _classic_verdict(puzzle: ClassicPuzzle, tiles: Board) -> Verdict:
    verdicts = []
    for routes in routes_to_goals(puzzle):
        verdict = _verdict(routes, tiles)
        if verdict.solvable:
            return verdict
        verdicts.append(verdict)
    if UNKNOWN in verdicts:
        return UNKNOWN
    if len(verdicts) == 1:
        return verdicts[0]
    opening = f"None of the {len(verdicts)} goals can be reached. Take the first."
    return Verdict(False, f"{opening} {verdicts[0].reason}")


def goal_hint(puzzle: Puzzle, tiles: Board) -> str:
    """A sentence that names the --goal options which make a board solvable, or nothing."""
    options = [f"--goal {name}" for name in goals_in_reach(puzzle, tiles)]
    return f"It can be solved with {' or '.join(options)}." if options else ""


def goals_in_reach(puzzle: Puzzle, tiles: Board) -> tuple[str, ...]:
    """The named goals, other than the puzzle's own, that the board can reach."""
    others = with_named_goals(puzzle) if puzzle.classic else {}
    return tuple(name for name, other in others.items() if solvability(other, tiles).solvable)


@lru_cache(maxsize=8)
def with_named_goals(puzzle: Puzzle) -> dict[str, Puzzle]:
    """The puzzle with each named goal that is not its own."""
    goals = {
        name: named_goal(name, puzzle.cells, (puzzle.rows, puzzle.columns)) for name in GOAL_NAMES
    }
    return {
        name: replace(puzzle, goals=(goal,))
        for name, goal in goals.items()
        if goal not in puzzle.goals
    }


def _verdict(routes: Routes, tiles: Board) -> Verdict:
    """The verdict for one goal."""
    goal, labels = routes.goal, routes.puzzle.labels
    for tile in sorted(routes.puzzle.fixed):
        if (cell := tiles.index(tile)) != (home := goal.index(tile)):
            where = f"in cell {labels[cell]}, but the goal has it in cell {labels[home]}"
            return Verdict(False, f"Tile {tile} is fixed {where}.")
    blank = tiles.index(BLANK)
    if not routes.graph.leads(blank, routes.home):
        trip = f"from cell {labels[blank]} to its home, cell {labels[routes.home]}"
        return Verdict(False, f"No series of moves takes the blank {trip}.")
    orbits, exact = routes.cover(blank)
    for orbit in orbits:
        belongs, reason = orbit.judge(tiles)
        if belongs:
            return Verdict(True, reason) if exact else _stranded_tile(routes, tiles) or UNKNOWN
    if len(orbits) > 1:
        opening = f"One-way moves leave the blank {len(orbits)} routes home, and none will do."
        reason = f"{opening} Take one. {reason}"
    return Verdict(False, reason)


def _stranded_tile(routes: Routes, tiles: Board) -> Verdict | None:
    labels = routes.puzzle.labels
    for cell, tile in enumerate(tiles):
        home = routes.goal.index(tile)
        if tile != BLANK and not routes.graph.leads(home, cell):  # tiles go against the blank
            trip = f"from cell {labels[cell]} to its home, cell {labels[home]}"
            return Verdict(False, f"No series of moves takes tile {tile} {trip}.")
    return None
