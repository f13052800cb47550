"""A short solution, not the shortest, for boards too large to search whole.

It works as a person does. Fill an outer row or column, tile by tile, and never touch it again.
Repeat on the smaller board that is left, and search the last few cells exhaustively.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import count

from ..rules.puzzle import BLANK, Board, ClassicPuzzle, Puzzle, need_classic
from ..rules.support.errors import OptionError
from .solvability.orbit import Orbit, grid_links

Links = dict[int, list[int]]  # the cells still in play, and their neighbours
Check = Callable[[], None]

ENDGAME_CELLS = 9  # cells that an exhaustive search finishes at once
LOOKAHEAD_CELLS = 64  # with this few cells left, there is time to try each way to fill a line
MOVES_A_CELL = 5  # moves that it takes to advance a tile by one cell in a straight line
BYSTANDER_WEIGHT = 0.6  # of a move's taking some other tile nearer its home, or further


def quick_path(rules: Puzzle, tiles: Board, check: Check) -> list[int]:
    """The operators that lead from a solvable board to a goal."""
    puzzle = need_classic(rules, "the quick algorithm")
    links = two_way_links(puzzle)
    pairs = [(cell, other) for cell in links for other in links[cell]]
    goals = [goal for goal in puzzle.goals if Orbit(puzzle, goal, pairs).judge(tiles)[0]]
    if not goals:
        raise _refusal(puzzle, "this board has no solution without the one-way moves")
    apart = [_distances(links, cell) for cell in links]
    goal = min(goals, key=lambda g: sum(apart[g.index(t)][c] for c, t in enumerate(tiles) if t))
    work = _PartialSolution(tiles, goal, links, apart, check)
    if min(puzzle.rows, puzzle.columns) == 1 and len(tiles) > ENDGAME_CELLS:
        work.walk_to(goal.index(BLANK))
        if tuple(work.board) != goal:
            raise _refusal(puzzle, "on a single line it can only slide the blank home")
        return puzzle.path_through(work.path)
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    if len(tiles) > ENDGAME_CELLS:
        _settle_parity(puzzle, work)
    while len(rows) * len(columns) > ENDGAME_CELLS:
        options = list(_outer_lines(rows, columns, puzzle.columns, goal.index(BLANK)))
        tried = options if len(rows) * len(columns) <= LOOKAHEAD_CELLS else options[:1]
        outcomes = [(work.after_filling(line), left) for line, left in tried]
        work, (rows, columns) = min(outcomes, key=lambda outcome: outcome[0].outlook())
    work.finish()
    return puzzle.path_through(work.path)


class _PartialSolution:
    """A board on its way to the goal."""

    def __init__(
        self, tiles: Board, goal: Board, links: Links, apart: list[dict[int, int]], check: Check
    ) -> None:
        self.board, self.goal, self.links = list(tiles), goal, links
        self.apart, self.check = apart, check
        self.from_home = {tile: apart[cell] for cell, tile in enumerate(goal)}
        self.path = [tiles.index(BLANK)]  # the blank's cells, with the one that it started in

    def move(self, cell: int) -> None:
        self.board[self.path[-1]], self.board[cell] = self.board[cell], BLANK
        if self.path[-2:-1] == [cell]:
            self.path.pop()  # it undoes the last move
        else:
            self.path.append(cell)

    def walk_to(self, target: int) -> None:
        steps = _distances(self.links, target)
        while self.path[-1] != target:
            self.move(min(self.links[self.path[-1]], key=steps.__getitem__))

    def outlook(self) -> int:
        """A guess at the whole solution's length."""
        left = sum(self.from_home[tile][cell] for cell, tile in enumerate(self.board) if tile)
        return len(self.path) + 2 * left

    def after_filling(self, line: list[int]) -> "_PartialSolution":
        work = _PartialSolution(tuple(self.board), self.goal, self.links, self.apart, self.check)
        work.path = self.path[:]
        for home in line[:-2]:
            work.bring([home])
            work.lock([home])
        # The last tile can only get in if the one before it steps aside.
        work.bring(line[-2:-1])
        work.bring(line[-2:])
        work.lock(line[-2:])
        return work

    def lock(self, cells: list[int]) -> None:
        links = self.links = dict(self.links)
        for cell in cells:
            for other in links.pop(cell):
                links[other] = [each for each in links[other] if each != cell]

    def bring(self, homes: list[int]) -> None:
        """Fill some cells by weighted A*, on states that track just their tiles and the blank."""
        board, links, apart, from_home = self.board, self.links, self.apart, self.from_home
        to_go = [_distances(links, home) for home in homes]
        target = tuple(homes)
        start = self.path[-1], tuple(board.index(self.goal[home]) for home in homes)
        parents = {start: start}
        frontier = [(0.0, 0.0, start)]
        for turn in count():
            if turn % 256 == 0:
                self.check()
            _, cost, state = heapq.heappop(frontier)
            blank, places = state
            if places == target:
                break
            for cell in links[blank]:
                moved = places
                if cell in places:
                    moved = tuple(blank if place == cell else place for place in places)
                if (child := (cell, moved)) in parents:
                    continue
                parents[child] = state
                bystander = from_home[board[cell]]
                after = cost + 1 + BYSTANDER_WEIGHT * (bystander[blank] - bystander[cell])
                estimate = sum(
                    MOVES_A_CELL * steps[place] + apart[cell][place] * (steps[place] > 0)
                    for steps, place in zip(to_go, moved, strict=True)
                )
                heapq.heappush(frontier, (after + estimate, after, child))
        cells = []
        while state != start:
            cells.append(state[0])
            state = parents[state]
        for cell in reversed(cells):
            self.move(cell)

    def finish(self) -> None:
        """Solve the cells still in play in the fewest moves, breadth-first from both ends."""
        cells = list(self.links)
        links = [[cells.index(other) for other in self.links[cell]] for cell in cells]
        start, goal = (tuple(board[cell] for cell in cells) for board in (self.board, self.goal))
        trees = {start: start}, {goal: goal}
        layers = [[start], [goal]]
        meeting = start if start == goal else None
        while meeting is None:
            side = len(layers[1]) < len(layers[0])
            self.check()
            layers[side] = _next_layer(layers[side], trees[side], links)
            meeting = next((board for board in layers[side] if board in trees[not side]), None)
        boards = [*_to_root(trees[0], meeting)][::-1] + [*_to_root(trees[1], meeting)][1:]
        for board in boards[1:]:
            self.move(cells[board.index(BLANK)])


def two_way_links(puzzle: ClassicPuzzle) -> Links:
    exits = [{move.cell for move in moves} for moves in puzzle.moves]
    links = {a: [b for b in sorted(ways) if a in exits[b]] for a, ways in enumerate(exits)}
    if puzzle.fixed or len(puzzle.cells) < puzzle.rows * puzzle.columns:
        raise _refusal(puzzle, "it needs a full grid, without walls or fixed tiles")
    if not all(b in links[a] for a, b in grid_links(puzzle)):
        raise _refusal(puzzle, "it needs all four straight moves in every cell")
    return links


def has_diagonal_in_each_square(puzzle: ClassicPuzzle, links: Links) -> bool:
    width = puzzle.columns
    corners = [cell for cell in range(len(links) - width) if (cell + 1) % width]
    return all(c + width + 1 in links[c] or c + width in links[c + 1] for c in corners)


def _refusal(puzzle: ClassicPuzzle, cause: str) -> OptionError:
    return OptionError(
        f"the quick algorithm cannot serve '{puzzle.name}': {cause}. For a fast answer "
        "that may not be optimal, try --algorithm astar --weight 3, or --algorithm best-first."
    )


def _settle_parity(puzzle: ClassicPuzzle, work: _PartialSolution) -> None:
    """Make sure that the last corner will be solvable.

    A move between cells of one chessboard colour flips the parity that straight moves keep.
    With such a move in every 2x2 square, the last corner can mend its parity itself.
    Otherwise mend it now, and do without those moves from here on.
    """
    if has_diagonal_in_each_square(puzzle, links := work.links):
        return
    colour = [(row + column) % 2 for row, column in puzzle.cells]
    work.links = {a: [b for b in links[a] if colour[a] != colour[b]] for a in links}
    if not Orbit(puzzle, work.goal, grid_links(puzzle)).judge(tuple(work.board))[0]:
        near = _distances(work.links, work.path[-1])
        flips = [(near[a], a, b) for a in links for b in links[a] if colour[a] == colour[b]]
        _, origin, target = min(flips)
        work.walk_to(origin)
        work.move(target)


def _outer_lines(
    rows: range, columns: range, width: int, keep: int
) -> Iterator[tuple[list[int], tuple[range, range]]]:
    """Each short side without the cell to keep, in both directions, and what it leaves."""
    sides = []
    for end, rest in (0, slice(1, None)), (-1, slice(-1)):
        if len(rows) >= len(columns):
            sides.append(([rows[end] * width + c for c in columns], rows[rest], columns))
        if len(columns) >= len(rows):
            sides.append(([r * width + columns[end] for r in rows], rows, columns[rest]))
    for line, rows_left, columns_left in sides:
        if keep not in line:
            yield line, (rows_left, columns_left)
            yield line[::-1], (rows_left, columns_left)


def _distances(links: Links, origin: int) -> dict[int, int]:
    steps, queue = {origin: 0}, [origin]
    for cell in queue:
        for other in links[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def _next_layer(
    layer: list[Board], tree: dict[Board, Board], links: list[list[int]]
) -> list[Board]:
    found = []
    for board in layer:
        blank = board.index(BLANK)
        for cell in links[blank]:
            after = list(board)
            after[blank], after[cell] = board[cell], BLANK
            if (child := tuple(after)) not in tree:
                tree[child] = board
                found.append(child)
    return found


def _to_root(tree: dict[Board, Board], board: Board) -> Iterator[Board]:
    yield board
    while tree[board] != board:
        yield (board := tree[board])
