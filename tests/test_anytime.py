import json
import os
import random
import re
import signal
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from conftest import ends_promptly, once_busy, sends_ctrl_c
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles import DIAGONAL, KNIGHT, STRAIGHT, make_puzzle, small_puzzles, true_costs

from tilelogic import TilelogicError, load_rules, solve
from tilelogic.engine import Progress
from tilelogic.engine.anytime import evaluation
from tilelogic.engine.anytime.grid import OFFSETS, full_grid
from tilelogic.engine.anytime.grid_beam import GridBeam
from tilelogic.engine.anytime.incumbent import Share
from tilelogic.engine.anytime.kernel import KIND_BITS
from tilelogic.engine.anytime.tables import UNIT, tables_for
from tilelogic.engine.compiled.depth.pattern_walk import PatternWalk
from tilelogic.engine.limits import Budget, Limits
from tilelogic.engine.solvability import random_solvable

KING = STRAIGHT + DIAGONAL
HEXAGONAL = (*STRAIGHT, (-1, 1), (1, -1))


def shuffled(puzzle, seed=0):
    return random_solvable(puzzle, random.Random(seed))


def replayed_cost(puzzle, tiles, moves):
    cost = 0
    for label in moves:
        [(_, tiles, price)] = puzzle.expand(tuple(tiles), label)
        cost += price
    assert puzzle.is_goal(tuple(tiles))
    return cost


def anytime(puzzle, board, **options):
    """A result whose solution has been replayed, move by move."""
    result = solve(puzzle, board, "anytime", **{"heuristic": "distance", "threads": 1, **options})
    assert result.status == "solved", result.reason
    cost = replayed_cost(puzzle, result.start, result.moves)
    assert result.lower_bound <= result.cost == cost
    assert result.optimal == (result.lower_bound == cost)
    assert result.visited <= options.get("max_nodes", result.visited)
    return result


@given(small_puzzles(), st.randoms(use_true_random=True), st.sampled_from([3, 30, 300, None]))
def test_bounds_and_verdicts_hold_against_brute_force(puzzle, rng, nodes):
    board = tuple(rng.sample(range(len(puzzle.cells)), len(puzzle.cells)))
    optimum = true_costs(puzzle).get(board)
    if any(board.index(tile) != puzzle.goals[0].index(tile) for tile in puzzle.fixed):
        return
    result = solve(puzzle, board, "anytime", "distance", max_nodes=nodes or 10**6)
    if result.status == "solved":
        assert result.lower_bound <= optimum <= result.cost
        assert result.optimal or nodes
    elif result.status == "unsolvable":
        assert optimum is None
    else:
        assert nodes and (optimum is None or result.lower_bound <= optimum)


@pytest.mark.parametrize("rules", ["eight", "11d"])
def test_a_small_board_is_proved_optimal_long_before_the_limit(rules):
    puzzle = load_rules(rules)
    for seed in range(3):
        board = shuffled(puzzle, seed)
        result = anytime(puzzle, board, heuristic=None, threads=None, max_seconds=10**6)
        assert (result.cost, result.optimal, result.bound) == (solve(puzzle, board).cost, True, 1)


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_on_any_grid_it_is_no_dearer_than_quick(rng):
    rows, columns = rng.randint(1, 6), rng.randint(2, 6)
    steps = rng.choice([STRAIGHT, KING, HEXAGONAL, STRAIGHT + KNIGHT, (*STRAIGHT, (0, 2), (0, -2))])
    goals = [rng.sample(range(rows * columns), rows * columns) for _ in range(rng.randint(1, 2))]
    puzzle = make_puzzle(rows, columns, steps, wrap=rng.random() < 0.3, goals=goals)
    if rng.random() < 0.4:
        moves = [[move._replace(cost=rng.randint(1, 3)) for move in row] for row in puzzle.moves]
        factors = (1, *rng.choices([1, 5], k=rows * columns - 1))
        puzzle = replace(puzzle, moves=tuple(map(tuple, moves)), tile_costs=factors)
    board = random_solvable(puzzle, rng)
    result = anytime(puzzle, board, max_nodes=40_000, threads=rng.randint(1, 3))
    assert result.cost <= solve(puzzle, board, "quick").cost


@pytest.mark.parametrize(
    ("rows", "columns", "steps", "wrap", "nodes", "share"),
    [
        (6, 6, STRAIGHT, False, 10**6, 0.6),
        (6, 6, KING, False, 10**6, 0.7),
        (6, 6, HEXAGONAL, False, 10**6, 0.7),
        (7, 7, STRAIGHT, True, 10**6, 0.8),  # wrapping round changes the parity
        (12, 12, STRAIGHT, False, 4 * 10**6, 0.6),
        (12, 12, KING, False, 2 * 10**6, 0.7),
        (3, 16, STRAIGHT, False, 4 * 10**6, 0.7),
    ],
)
def test_it_is_much_shorter_than_quick(rows, columns, steps, wrap, nodes, share):
    puzzle = make_puzzle(rows, columns, steps, wrap=wrap)
    for seed in range(2):
        board = shuffled(puzzle, seed)
        quick = solve(puzzle, board, "quick")
        assert anytime(puzzle, board, max_nodes=nodes).cost < share * quick.cost


def test_dear_moves_are_avoided():
    king = make_puzzle(5, 5, KING)
    moves = [[m._replace(cost=1 if m.rank <= 4 else 9) for m in row] for row in king.moves]
    dear, board = replace(king, moves=tuple(map(tuple, moves))), shuffled(make_puzzle(5, 5))

    def diagonals(puzzle):
        return sum("0" not in step for step in anytime(puzzle, board, max_nodes=10**6).actions)

    assert diagonals(dear) < diagonals(king) / 3


def test_costs_steer_the_beams_without_stalling_them():
    plain = make_puzzle(8, 8, KING)
    moves = [[m._replace(cost=1 + 2 * (m.rank % 2)) for m in row] for row in plain.moves]
    priced, board = replace(plain, moves=tuple(map(tuple, moves))), shuffled(make_puzzle(8, 8))
    unsteered = replayed_cost(priced, board, anytime(plain, board, max_nodes=10**6).moves)
    assert anytime(priced, board, max_nodes=10**6).cost < unsteered
    heavy = replace(make_puzzle(8, 8), tile_costs=(1, *range(1, 64)))
    assert anytime(heavy, board, max_nodes=10**6).cost < 0.6 * solve(heavy, board, "quick").cost


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_kernels_running_score_is_the_evaluation_of_its_board(diagonal):
    grid, blank, dice = full_grid(4, 5, diagonal), 7, np.random.default_rng(0)
    features, pairs = evaluation.tile_features(grid, blank), evaluation.pair_features()
    weights = dice.integers(-50, 50, pairs.max() + 1 + len(features)) / UNIT
    tables, cells = tables_for(grid, blank, weights), np.arange(grid.cells)

    def evaluate(board):
        kinds = np.append(evaluation.kinds(grid, blank)[cells, board], evaluation.EDGE_KIND)
        total = tables.tile_score[cells, board].sum()
        for of_offset, offset in zip(pairs, OFFSETS, strict=True):
            others = grid.beside(cells, offset)
            halves = np.where(others < grid.cells, 0.5, 1)
            total += UNIT * weights[of_offset[kinds[cells], kinds[others]]] @ halves
        return total

    start = dice.permutation(grid.cells)
    beam = GridBeam(grid, tables, start.tolist(), 50, 99)
    beam.advance(Budget(Limits(), ""), 50, 12)
    boards = beam.layer.boards[: beam.size, : grid.cells] >> KIND_BITS
    assert len(set(map(tuple, boards))) == 50
    assert [evaluate(board) - evaluate(start) for board in boards] == list(beam.layer.scores[:50])


def test_a_node_limit_and_one_thread_make_it_repeatable(cli):
    board = shuffled(make_puzzle(6, 6))
    options = "--algorithm=anytime", "--max-nodes=300000", "--threads=1", "--heuristic=distance"
    [first], [second] = (cli.json("solve", *board, *options) for _ in range(2))
    assert {**first, "seconds": 0} == {**second, "seconds": 0}
    assert (first["status"], first["optimal"], first["threads"]) == ("solved", False, 1)
    assert first["lower_bound"] < first["cost"] <= first["bound"] * first["lower_bound"]


def test_progress_shows_the_cost_falling_and_the_bound_rising():
    class Watcher(Progress):
        def update(self, activity, done=None):
            if found := re.fullmatch(r"anytime: best (\d+), lower bound (\d+)", activity):
                seen.append((int(found[1]), int(found[2]), done))

    seen, puzzle = [], make_puzzle(5, 5)
    anytime(puzzle, shuffled(puzzle), max_nodes=2 * 10**6, progress=Watcher())
    assert all(a[0] >= b[0] and a[1] <= b[1] for a, b in pairwise(seen))
    assert seen[0][0] > seen[-1][0] and seen[0][1] < seen[-1][1]
    assert seen[0][2] == 0 and 0.5 < seen[-1][2] <= 1


def test_a_heuristic_that_overestimates_proves_nothing():
    puzzle = load_rules("11d")
    board = shuffled(puzzle, 5)
    optimum = solve(puzzle, board).cost
    assert solve(puzzle, board, "astar", "inversions").cost > optimum
    assert anytime(puzzle, board, heuristic="inversions", max_nodes=10**7).cost == optimum


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_other_rules_get_beams_or_an_honest_end(engine):
    puzzle = make_puzzle(4, 5, walls=[(0, 0)])
    board = shuffled(puzzle)
    assert not anytime(puzzle, board, max_nodes=30_000, engine=engine).optimal
    result = solve(puzzle, board, "anytime", "distance", max_nodes=20, engine=engine)
    assert (result.status, result.moves) == ("gave-up", None)
    assert result.reason == "reached the limit of 20 visited nodes"
    assert result.lower_bound > 20


def test_klotski_is_proved_optimal():
    result = anytime(load_rules("klotski"), "BAAC/BAAC/DEEF/DGHF/I..J", max_seconds=10**6)
    assert (result.cost, result.optimal) == (81, True)


def test_the_time_limit_ends_it_as_solved(cli):
    options = "--algorithm=anytime", "--max-seconds=1", "--heuristic=distance", "--threads=2"
    [result] = cli.json("solve", *shuffled(make_puzzle(6, 6)), *options)
    assert (result["status"], result["optimal"], result["reason"]) == ("solved", False, None)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no wait4")
@pytest.mark.parametrize("megabytes", [100, 300])
def test_it_stays_under_the_memory_limit(cli, megabytes):
    import psutil

    nodes = 10**7 if megabytes > 100 else 2000  # the smaller limit leaves no room for kernels
    limits = f"--max-nodes={nodes}", f"--max-memory={megabytes}M", "--threads=2"
    board = shuffled(make_puzzle(5, 5, KING))
    arguments = "solve", *board, "--rules=11d", "--size=5x5", "--algorithm=anytime", "--json"
    cli(*arguments, "--heuristic=distance", "--max-nodes=100000")
    process, peak = cli.start(*arguments, "--heuristic=distance", *limits), 0
    while process.poll() is None:
        peak = max(peak, psutil.Process(process.pid).memory_info().rss)
    assert json.loads(process.stdout.read())["status"] == "solved"
    assert 0 < peak < megabytes * 2**20


@sends_ctrl_c
def test_ctrl_c_prints_the_best_so_far(cli):
    puzzle = make_puzzle(7, 7)
    board = shuffled(puzzle)
    arguments = "solve", *board, "--algorithm=anytime", "--heuristic=distance", "--json"
    cli(*arguments, "--max-nodes=100000")  # fills the caches
    process = cli.start(*arguments, "--max-nodes=1e13")
    once_busy(process, 2).send_signal(signal.SIGINT)
    output, errors = ends_promptly(process)
    result = json.loads(output)
    assert process.returncode == 130
    assert errors.endswith("Interrupted.\n") and "Traceback" not in errors
    assert result["lower_bound"] < result["cost"] < solve(puzzle, board, "quick").cost
    assert (result["status"], len(result["moves"])) == ("solved", result["cost"])


def test_ctrl_c_before_a_kernels_first_call_keeps_the_best(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(PatternWalk, "_run", interrupt)
    monkeypatch.setattr(np, "empty", lambda shape, dtype=float: np.full(shape, 2**20).astype(dtype))
    puzzle = load_rules("fifteen")
    with pytest.raises(KeyboardInterrupt) as caught:
        solve(puzzle, shuffled(puzzle), "anytime", max_nodes=10**6, engine="compiled")
    assert caught.value.result.status == "solved"


def test_beams_that_do_not_fit_side_by_side_run_one_at_a_time(monkeypatch):
    puzzle = make_puzzle(4, 5, walls=[(0, 0)])
    board, options = shuffled(puzzle), {"max_nodes": 10**6, "engine": "compiled"}
    alone = anytime(puzzle, board, **options)

    def reserve(share, size):
        if share.among > 1:
            raise MemoryError

    monkeypatch.setattr(Share, "reserve", reserve)
    assert anytime(puzzle, board, threads=3, **options).cost <= alone.cost


def test_only_a_time_limit_shortens_a_kernels_slices(monkeypatch):
    monkeypatch.setattr(Budget, "elapsed", lambda _: 2.0)
    timed, untimed = Budget(Limits(seconds=3), ""), Budget(Limits(), "")
    for budget in timed, untimed:
        budget.check(200_000)
    assert 1_000 < timed.slice(10**6) < 5_000 and untimed.slice(10**6) == 10**6


def test_optimal_solutions_are_counted_only_after_a_proof():
    small, large = load_rules("eight"), make_puzzle(5, 5)
    exact = solve(small, shuffled(small), all_optimal=True).optimal_solutions
    assert anytime(small, shuffled(small), all_optimal=True).optimal_solutions == exact
    result = anytime(large, shuffled(large), all_optimal=True, max_nodes=10**4)
    assert result.optimal_solutions is None and "cost was not found" in result.notes[-1]


@pytest.mark.parametrize("option", ["tree_limit", "steps", "width", "weight"])
def test_options_that_it_has_no_use_for_are_refused(option):
    with pytest.raises(TilelogicError, match="anytime"):
        solve(load_rules("eight"), "123456708", "anytime", **{option: 3})
