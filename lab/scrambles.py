"""A board to play, at once. For experiments, random_boards.py is slower but fair and exact."""

from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random

from ..engine.progress import SILENT, Progress
from ..engine.result import Result
from ..engine.solver import solve
from ..rules.extended.puzzle import ANYTHING, ExtendedPuzzle
from ..rules.puzzle import BLANK, Board, Puzzle
from ..rules.support.errors import LimitError, OptionError
from .census.backwards import Scrambler
from .hints import IN_PYTHON, exact_search
from .random_boards import sample_boards

_OPENING_STEPS = _DEEPEST_IN_PYTHON = 12
_MOST_TRIES, _SEARCH_SECONDS, _CENSUS_SECONDS, _GOAL_SECONDS = 600, 1.0, 2, 10


def opening_board(puzzle: Puzzle) -> Board:
    """Some board of the puzzle, always the same one: a short walk from a goal, if there is one."""
    if _leaves_pieces_open(puzzle):
        return _any_pieces(puzzle)
    scrambler = Scrambler(puzzle, Random(0))
    try:
        return scrambler.walk(scrambler.goal(), _OPENING_STEPS)
    except OptionError:  # no board meets the goal
        return _any_pieces(puzzle)


def scramble(
    puzzle: Puzzle,
    like: Board,
    depth: int | None,
    max_memory: int | None = None,
    progress: Progress = SILENT,
) -> tuple[Board, int | None]:
    """A solvable board with the pieces of `like`, and the fewest moves that solve it.

    Those are `depth`, or as near as a short search gets. Without one, any board may come.
    """
    puzzle, rng = puzzle.counting_moves(), Random()
    search = partial(solve, puzzle, max_memory=max_memory, progress=progress)
    goal = None
    if _leaves_pieces_open(puzzle):
        goal = _goal_of(search(like, "best-first", "distance", max_seconds=_GOAL_SECONDS))
    sample = partial(sample_boards, puzzle, start=goal, max_memory=max_memory, progress=progress)
    if depth is None:
        return next(sample()), None
    scrambler = Scrambler(puzzle, rng, goal)
    is_easy = puzzle.classic and depth <= _DEEPEST_IN_PYTHON  # and need not wait for any table
    measure = IN_PYTHON if is_easy else exact_search(puzzle)
    board, reached, seconds = scrambler.goal(), 0, 0.0
    for attempt in range(_MOST_TRIES):  # hill climbing, by restarts, single steps and longer walks
        start, steps = board, 1 if attempt % 3 == 1 else rng.randint(2, depth - reached + 2)
        if attempt % 3 == 0:
            start, steps = scrambler.goal(), depth
        candidate = scrambler.walk(start, steps)
        result = search(candidate, **measure, max_seconds=_SEARCH_SECONDS / 4)
        if result.depth is not None and reached <= result.depth <= depth:
            board, reached = candidate, result.depth
        if reached == depth or (seconds := seconds + (result.seconds or 0)) > _SEARCH_SECONDS:
            break
    if goal and reached < depth:  # walks seldom leave a block puzzle's wide plateaus
        with suppress(LimitError, OptionError):  # too many boards, or none so far away
            return next(sample(depth=depth, max_seconds=_CENSUS_SECONDS)), depth
    return board, reached


def _leaves_pieces_open(puzzle: Puzzle) -> bool:
    if not isinstance(puzzle, ExtendedPuzzle):
        return False
    return puzzle.has_blocks or not (puzzle.inventories or puzzle.lists_whole_goals)


def _any_pieces(puzzle: Puzzle) -> Board:
    assert isinstance(puzzle, ExtendedPuzzle)
    if puzzle.inventories:
        return puzzle.inventories[0]
    if not puzzle.has_blocks:
        return (*islice(cycle(puzzle.tiles[1:] or [BLANK]), len(puzzle.cells) - 1), BLANK)
    name = next((tile for tile in puzzle.tiles[1:] if tile != ANYTHING), "A")
    return (name, *[BLANK] * (len(puzzle.cells) - 1))


def _goal_of(result: Result) -> Board:
    if result.status == "solved":
        return list(result.boards())[-1]
    if result.status == "gave-up":
        raise LimitError(f"no goal was found to scramble from: the search {result.reason}")
    raise OptionError("these pieces cannot reach the goal, so there is nothing to scramble from")
