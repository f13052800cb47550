"""A bad Python argument raises a TilelogicError, which is also what Python would have raised."""

import pytest

from tilelogic import TilelogicError, load_rules, solve
from tilelogic.engine import Progress, TileState, astar_search, depth_first_search
from tilelogic.graphs import read_graphml, search_tree, write_graphml, write_html, write_picture
from tilelogic.lab import audit_heuristic, check_trace, sample_boards, solve_batch, take_census

BOARD = [1, 2, 5, 3, 4, 0, 6, 7, 8]


def tree_of(puzzle):
    return search_tree(solve(puzzle, BOARD, tree_limit=9))


@pytest.mark.parametrize(
    ("call", "also", "words"),
    [
        (lambda p: check_trace(None), TypeError, "path must be a file's path, not None"),
        (lambda p: check_trace("a\0"), ValueError, "path must be"),
        (lambda p: check_trace("a", algorithm=5), AttributeError, "algorithm must be a name"),
        (lambda p: check_trace("a", max_node=5), TypeError, "Did you mean 'max_nodes'"),
        (lambda p: list(solve_batch(p, 5)), TypeError, "boards must be a list of boards"),
        (lambda p: list(solve_batch(p, [BOARD], 5)), TypeError, "algorithms must be"),
        (lambda p: list(solve_batch(p, [BOARD], csv=5)), TypeError, "csv must be"),
        (lambda p: list(solve_batch(p, [BOARD], scheduler=5)), AttributeError, "an address"),
        (lambda p: list(solve_batch(p, [BOARD], job=2)), TypeError, "Did you mean 'jobs'"),
        (lambda p: solve(p), TypeError, "missing a required argument: 'tiles'"),
        (lambda p: solve(p, BOARD, max_node=5), TypeError, "no argument 'max_node'"),
        (
            # A loaded kernel would finish this board without reporting any progress.
            lambda p: solve(p, BOARD, engine="python", progress=None),
            AttributeError,
            "must be a Progress",
        ),
        (lambda p: load_rules("eight", "3x3"), TypeError, "too many positional"),
        (lambda p: take_census(p, size=3), TypeError, "no argument 'size'"),
        (lambda p: audit_heuristic(p, samples=3), TypeError, "Did you mean 'sample'"),
        (lambda p: sample_boards(p, deep=3), TypeError, "no argument 'deep'"),
        (lambda p: read_graphml(), TypeError, "missing a required argument: 'path'"),
        (lambda p: write_graphml(tree_of(p), None), TypeError, "path must be"),
        (lambda p: write_html(tree_of(p), 2.5), TypeError, "path must be"),
        (lambda p: write_picture(tree_of(p), None), TypeError, "path must be"),
        (lambda p: depth_first_search(BOARD), AttributeError, "state must be a State"),
        (lambda p: astar_search(TileState(p, BOARD), "h1"), TypeError, "must be a function"),
    ],
)
def test_the_error_names_the_argument(call, also, words):
    with pytest.raises(TilelogicError, match=words) as raised:
        call(load_rules("eight"))
    assert isinstance(raised.value, also)


def test_the_callers_own_error_passes_through_unchanged():
    mine = ValueError("stop")

    class Impatient(Progress):
        def update(self, activity, done=None):
            raise mine

    with pytest.raises(ValueError, match="stop") as raised:
        solve(load_rules("eight"), BOARD, engine="python", progress=Impatient())
    assert raised.value is mine
