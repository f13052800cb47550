"""Edges to boards already reached, and what a saved tree may make a program open."""

import re

import networkx as nx
import pytest
from test_tree_extended import BOARDS

from tilelogic import TilelogicError, load_rules, solve
from tilelogic.engine.algorithms import ALGORITHMS
from tilelogic.graphs import read_graphml, search_tree, tree_figures, write_graphml, write_html
from tilelogic.graphs.explorer import page_of
from tilelogic.graphs.replay import adopt_rules
from tilelogic.rules.shipped import shipped_text

EIGHT = [4, 8, 5, 1, 0, 2, 3, 6, 7]


def searched(rules="eight", board=EIGHT, algorithm="astar", heuristic="misplaced", **more):
    more = {"tree_limit": 1000, "max_nodes": 100, "engine": "python", **more}
    return solve(load_rules(rules), board, algorithm, heuristic, **more)


def marked(tree):
    return [edge for edge in tree.edges if tree.edges[edge]["transposition"]]


@pytest.mark.parametrize("row", [r for r in ALGORITHMS if r.has_tree], ids=lambda r: r.name)
def test_they_are_legal_moves_added_to_the_same_tree(row, tmp_path):
    result, puzzle = searched(algorithm=row.name, heuristic="distance"), load_rules("eight")
    plain, tree = search_tree(result), search_tree(result, transpositions=True)
    assert marked(tree) and set(tree.edges) - set(marked(tree)) == set(plain.edges)
    assert dict(tree.nodes) == dict(plain.nodes)
    for edge in marked(tree):
        before, after = (tuple(map(int, tree.nodes[end]["board"].split())) for end in edge)
        moves = [(move.label, board, cost) for move, board, cost in puzzle.expand(before)]
        data = tree.edges[edge]
        assert moves[data["successor"] - 1] == (data["move"], after, data["cost"])
    write_graphml(tree, tmp_path / "t.graphml", yed=True)
    saved = read_graphml(tmp_path / "t.graphml")
    assert tree_figures(saved) == tree_figures(plain)
    assert (tmp_path / "t.graphml").read_text("utf-8").count('"dashed"') == len(marked(tree))
    assert f'"strategy":"{row.strategy.value}"' in page_of(saved)


@pytest.mark.parametrize("rules", ["eight", "klotski", "colours", "pancake"])
def test_with_them_each_generated_successor_is_an_edge(rules, tmp_path):
    result = searched(rules, BOARDS.get(rules, EIGHT))
    write_graphml(search_tree(result, transpositions=True), tmp_path / "t.graphml")
    assert read_graphml(tmp_path / "t.graphml").number_of_edges() == result.generated - 1


def test_one_that_is_no_move_is_refused():
    tree = search_tree(searched(), transpositions=True)
    tree.add_edge("n40", "n0", **tree.edges[marked(tree)[0]])
    with pytest.raises(TilelogicError, match="transposition to node n0 does not fit"):
        tree_figures(tree)


def test_the_commands_write_and_read_them(cli):
    cli("traces", *EIGHT, "--depth-limit", 20, "--tree-limit", 60, "--trees", "--transpositions")
    assert all(marked(nx.read_graphml(path)) for path in cli.folder.glob("*.graphml"))
    cli("solve", *EIGHT, "--heuristic", "h1", "--tree-limit", 60, "--graphml", "plain.graphml")
    assert "transposition" not in (cli.folder / "plain.graphml").read_text("utf-8")
    plain, added = cli.json("tree", "plain.graphml", "puzzleAs-h1.graphml", "--html", "t.html")
    assert plain | {"file": ""} == added | {"file": ""}
    arrows = re.findall(r'"transpositions":\[(.)', (cli.folder / "t.html").read_text("utf-8"))
    assert arrows == ["]", "["]


def test_with_its_rule_file_named_a_saved_tree_gives_the_page_of_the_search(cli):
    mine = cli.folder / "mine.dl"
    mine.write_text(shipped_text("eight"), "utf-8")
    write_graphml(tree := search_tree(searched(mine, tree_limit=20)), cli.folder / "t.graphml")
    cli("tree", "t.graphml", "--rules", mine, "--html", "t.html")
    assert (cli.folder / "t.html").read_text("utf-8") == page_of({"t.graphml": tree})
    assert not adopt_rules(tree, "heavy")


@pytest.mark.parametrize(
    ("field", "name"),
    [
        ("misplaced", "mine.py:h"),
        ("misplaced", "max(misplaced, mine.py:h)"),
        ("astar", "mine.py:search"),
        ("eight", "mine.py"),
    ],
)
def test_a_file_that_a_saved_tree_names_is_never_run(tmp_path, monkeypatch, field, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('ran', 'w').close()")
    tree = search_tree(searched(tree_limit=20)).copy()
    tree.nodes["n0"]["search"] = tree.nodes["n0"]["search"].replace(f'"{field}"', f'"{name}"')
    write_html(tree, "t.html")
    assert name in (tmp_path / "t.html").read_text("utf-8") and not (tmp_path / "ran").exists()
