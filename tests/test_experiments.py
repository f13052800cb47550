"""Every optimal solution, and the table of steps."""

from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from puzzles import small_puzzles, true_costs
from test_more_algorithms import HARDEST, a_board

from tilelogic import load_rules, solve
from tilelogic.engine.algorithms import ALGORITHMS


def optimal_paths(puzzle, costs, start):
    """Their number and the first few, from the exact cost of every board."""

    def onward(board):
        for operator, after, cost in puzzle.expand(board):
            if costs(after) is not None and costs(after) + cost == costs(board):
                yield operator.label, after

    @cache
    def count(board):
        return 1 if costs(board) == 0 else sum(count(after) for _, after in onward(board))

    def paths(board):
        if costs(board) == 0:
            yield []
        yield from ([label, *rest] for label, after in onward(board) for rest in paths(after))

    return count(start), [path for path, _ in zip(paths(start), range(5), strict=False)]


def assert_counts(puzzle, costs, board, *search):
    wanted = (0, []) if costs(board) is None else optimal_paths(puzzle, costs, board)
    for engine in "python", "compiled":
        result = solve(puzzle, board, *search, all_optimal=True, max_solutions=5, engine=engine)
        listed = [solution["moves"] for solution in result.solutions or []]
        assert (result.optimal_solutions, listed) == wanted, (board, engine)
        assert result.lower_bound == costs(board)


@given(small_puzzles(), st.data())
def test_the_optimal_solutions_are_counted_and_listed(puzzle, data):
    searches = ("astar", "pattern"), ("astar", "inversions"), ("best-first", "misplaced"), ("ucs",)
    search = data.draw(st.sampled_from(searches))
    assert_counts(puzzle, true_costs(puzzle).get, a_board(data, puzzle), *search)


def test_the_hardest_eight_puzzle_has_forty(cli):
    command = "solve", HARDEST, "--goal=blank-last", "--all-optimal", "--heuristic=pattern"
    [result] = cli.json(*command)
    assert result["optimal_solutions"] == len({str(each) for each in result["solutions"]}) == 40
    assert {len(each["moves"]) for each in result["solutions"]} == {31}
    text = cli(*command, "--max-solutions=2").stdout
    assert "There are 40 optimal solutions, of cost 31:" in text and "the first 2;" in text


def test_a_count_that_meets_a_limit_keeps_the_solution(cli):
    options = "--algorithm=best-first", "--all-optimal", "--max-nodes=500"
    [result] = cli.json("solve", HARDEST, "--goal=blank-last", *options, status=3)
    assert (result["status"], result["optimal_solutions"]) == ("solved", None)
    assert "not counted" in result["notes"][-1]


SEARCHES = [
    *({"algorithm": row.name} for row in ALGORITHMS if row.has_tree),
    {"algorithm": "dfs", "depth_limit": 6},
    {"algorithm": "dfs", "depth_limit": 4, "prune": False},
    {"algorithm": "astar", "heuristic": "inversions", "weight": 2.5, "ties": "newest"},
    {"algorithm": "beam", "width": 2},
]


@given(small_puzzles(), st.data())
def test_the_head_of_open_is_taken_next_and_all_that_is_taken_was_open(puzzle, data):
    board = a_board(data, puzzle)
    for search in SEARCHES:
        result = solve(puzzle, board, **search, steps=25, max_nodes=40, engine="python")
        steps = result.steps or []
        assert len(steps) == min(result.visited or 0, 25) or result.status == "unsolvable"
        for step, following in pairwise(steps):
            assert step["node"] in step["closed"]
            if step["bound"] == following["bound"]:
                assert step["open"][0].items() <= following.items(), (search, step)
            else:
                assert not step["open"]
        if search["algorithm"] in ("breadth-first", "uniform-cost", "depth-first-graph"):
            for step in steps:
                names = [node["node"] for node in step["open"]] + step["closed"]
                assert len(set(names)) == len(names)


@pytest.mark.parametrize("search", [SEARCHES[0], SEARCHES[-2], SEARCHES[-3]])
def test_a_kernel_s_search_has_the_same_steps(search):
    one, other = (
        solve(load_rules("eight"), "1 2 5 7 6 8 0 4 3", **search, steps=9, max_nodes=500, engine=e)
        for e in ("python", "compiled")
    )
    assert one.steps == other.steps and len(one.steps) == 9 and other.engine == "compiled"


def test_the_table_as_a_student_would_write_it(cli):
    lines = cli("solve", "1 2 5 3 4 0 6 7 8", "--heuristic=misplaced", "--steps").stdout.split("\n")
    second = lines.index("Step 2      S1  g=1  h=2  f=3  1 2 0 / 3 4 5 / 6 7 8")
    assert lines[second + 1 : second + 3] == ["  OPEN      S4(3) S2(5) S3(5)", "  CLOSED    S0 S1"]
    assert "S3    1  4  5  1 2 5 / 3 0 4 / 6 7 8" in lines
    assert not any("is cut" in line for line in lines)


def test_a_long_table_is_cut_says_so_and_fits_80_columns(cli):
    board = "2 1 3 4 5 6 7 8 9 10 11 0"
    text = cli("solve", board, "--algorithm=breadth-first", "--max-nodes=99", "--steps").stdout
    assert "Step 30 " in text and "Step 31 " not in text
    assert "The table is cut after 30 of 99 steps" in text
    assert max(map(len, text.splitlines())) <= 80
