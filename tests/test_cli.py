"""`traces`, `solve` and `cache`, as a user meets them."""

import re

import pytest
from conftest import at_start_up

import tilelogic
from tilelogic.cli.main import COMMANDS

EXAMPLE = "1 0 3 7 5 2 6 4 9 10 11 8"
HARDEST = "0 11 10 9 8 7 6 5 4 3 2 1"
FILES = ["puzzleDFS.txt", *(f"puzzle{a}-{h}.txt" for a in ("BFS", "As") for h in ("h1", "h2"))]
FIELDS = """status reason rules algorithm heuristic start moves actions depth cost optimal visited
    generated peak_frontier engine seconds""".split()  # noqa: SIM905


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_a_board_on_standard_input_gives_the_five_files(cli):
    done = cli(stdin=EXAMPLE)
    files = contents(cli.folder)
    assert (done.returncode, sorted(files)) == (0, sorted(FILES))
    assert files["puzzleAs-h2.txt"] == (
        b"0 [1, 0, 3, 7, 5, 2, 6, 4, 9, 10, 11, 8]\n"
        b"f [1, 2, 3, 7, 5, 0, 6, 4, 9, 10, 11, 8]\n"
        b"g [1, 2, 3, 7, 5, 6, 0, 4, 9, 10, 11, 8]\n"
        b"d [1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8]\n"
        b"h [1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 8]\n"
        b"l [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0]\n"
    )
    assert all(name in done.stdout for name in [*FILES, "Rules: 11d", "blank-last"])
    assert "limited to 34 moves and pruned" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr
    verdicts = {grade["verdict"] for grade in cli.json("check", ".")}
    assert verdicts == {"optimal", "legal"}


def test_json_has_every_field_and_keeps_standard_output_for_data(cli):
    (cli.folder / "out").mkdir()
    results = cli.json("traces", *EXAMPLE.split(), "--out", "out", "--h1", "misplaced")
    assert all(set(FIELDS) <= set(result) for result in results)
    assert [result["heuristic"] for result in results] == [None, *["misplaced", "pattern"] * 2]
    assert sorted(contents(cli.folder / "out")) == sorted(FILES)
    assert "Rules: 11d" in cli("solve", EXAMPLE, "--json").stderr


def test_a_search_that_gives_up_leaves_one_line_and_the_others_are_written(cli):
    cli(stdin=EXAMPLE)
    done = cli("--max-nodes", 20_000, stdin=HARDEST)
    files = contents(cli.folder)
    assert done.returncode == 3
    assert (
        files["puzzleAs-h1.txt"]
        == b"no solution found: reached the limit of 20,000 visited nodes\n"
    )
    assert files["puzzleBFS-h2.txt"].startswith(b"0 [0, 11, 10,")
    assert not any(b"[1, 0, 3, 7" in text for text in files.values())


@pytest.mark.parametrize(
    ("board", "status", "cause"),
    [
        ("1 0 2 3 4 5 8 7 6", 1, "unsolvable"),
        ("1 0 3 7 5 2 6 4 9 10 11 7", 2, "7"),
        ("1 0 3 7 5 2 6 4 9 10 11 12", 2, "12"),
        ("1 0 3 7 5 2 6 4 9 ten 11 8", 2, "ten"),
        ("1 0 3 7 5 2 6 4 9 10 8", 2, "11"),
        ("", 2, "no board"),
    ],
)
def test_bad_or_unsolvable_input_touches_no_file(cli, board, status, cause):
    (cli.folder / FILES[0]).write_bytes(b"earlier work")
    done = cli(stdin=board)
    assert done.returncode == status
    assert cause in done.stdout + done.stderr
    assert status == 1 or len(done.stderr.splitlines()) == 1
    assert contents(cli.folder) == {FILES[0]: b"earlier work"}


def test_solve_draws_each_step_and_ends_with_four_fixed_lines(cli):
    printed = cli("solve", *"102345678").stdout
    assert "The Solution is: 'left'\n" in printed
    assert "│ 1 │   │ 2 │" in printed and "│   │ 1 │ 2 │" in printed
    assert re.search(
        r"\nThe Solution is at depth 1\nThe path cost is 1\nNumber of visited nodes: 2\n"
        r"The execution time is \d+\.\d{4} seconds\.\n$",
        printed,
    )


def test_the_middle_of_a_long_solution_is_left_out_unless_asked_for(cli):
    search = "solve", "1 2 5 7 6 8 0 4 3", "--algorithm", "dfs", "--depth-limit", "120"
    [result] = cli.json(*search)
    assert result["depth"] > 100
    assert cli(*search).stdout.count("\nMove ") == 20
    assert cli(*search, "--all-steps").stdout.count("\nMove ") == result["depth"]


def test_a_rule_files_depth_limit_doubles_but_the_options_is_final(cli):
    (cli.folder / "short.dl").write_text(
        "+ size(3, 3)\nallow(D) <= straight(D)\n+ depth_limit(3)\n"
    )
    search = "solve", "4 1 3 7 2 6 0 5 8", "--rules", "short.dl", "--algorithm", "dfs"
    [doubled] = cli.json(*search)
    assert (doubled["depth"], doubled["depth_limit"], doubled["pruned"]) == (6, 6, True)
    assert "doubled" in doubled["notes"][0]
    [blind] = cli.json(*search, "--no-prune")
    assert blind["moves"] == doubled["moves"] and blind["visited"] > doubled["visited"]
    [final] = cli.json(*search, "--depth-limit", 3, status=3)
    assert final["reason"] == "no solution within the depth limit of 3"


def test_a_default_search_that_cannot_finish_shows_its_bound_and_points_to_quick(cli):
    board = " ".join(map(str, [0, *range(24, 0, -1)]))
    done = cli("solve", board, "--heuristic", "distance", "--max-seconds", 0.3)
    assert done.returncode == 3
    assert "time limit of 0.3 seconds" in done.stdout
    assert re.search(r"no solution costs less than 1\d\d", done.stderr)
    assert "--algorithm anytime" in done.stderr and "--algorithm quick" in done.stderr


def test_a_long_default_search_points_to_quick_while_it_runs(cli):
    sooner = "from tilelogic.engine import limits\nlimits._PATIENCE_SECONDS /= 10"
    search = "solve", 0, *range(24, 0, -1), "--heuristic=distance", "--threads=1"
    process = cli.start(*search, env=at_start_up(cli, sooner))
    note = next(line for line in process.stderr if not line.startswith("Compiling"))
    process.kill()
    process.communicate()
    assert re.match(
        r"Still searching: [\d,]+ nodes visited, cost at least \d+.*algorithm anytime.*quick", note
    )


def test_a_students_heuristic_runs_in_python_and_is_not_assumed_admissible(cli):
    (cli.folder / "mine.py").write_text("def h(tiles):\n    return int(tiles[-1] != 0)\n")
    results = cli.json("--h2", "mine.py:h", stdin=EXAMPLE)
    assert [results[-1][key] for key in ("heuristic", "engine", "optimal", "cost")] == [
        *("mine.py:h", "python", False, 5)
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def h(tiles):\n    n = 0\n    return 1 / n\n", r"mine\.py.*line 3.*ZeroDivisionError"),
        ("def h(tiles)\n    return 0\n", r"mine\.py.*line 1"),
        ("def h(tiles):\n    pass\n", "None"),
        ("def other(tiles):\n    return 0\n", "no function"),
    ],
)
def test_a_mistake_in_a_students_heuristic_is_shown_where_it_is(cli, source, cause):
    (cli.folder / "mine.py").write_text(source)
    done = cli("--h1", "mine.py:h", stdin=EXAMPLE)
    assert done.returncode == 2
    assert re.search(cause, done.stderr)
    assert not list(cli.folder.glob("puzzle*"))


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("--algorithm=bfs", "breadth-first or best-first"),
        ("--algorithm=astra", "Did you mean 'astar'"),
        ("--heuristic=manhatten", "Did you mean 'manhattan'"),
        ("--rules=eigth", "Did you mean 'eight'"),
        ("--hueristic=zero", "Did you mean '--heuristic'"),
        ("--max-nodes=0", "from 1"),
        ("--max-memory=lots", "500M"),
        ("--weight=-1", "above 0"),
        ("--depth-limit=5", "is for depth-first"),
    ],
)
def test_a_bad_option_gets_one_line_of_advice(cli, option, advice):
    done = cli("solve", EXAMPLE, option)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr and len(done.stderr.splitlines()) == 1


def test_a_board_that_begins_with_a_minus_is_not_taken_for_an_option(cli):
    assert "If -1 stands for the blank" in cli("solve", "-1,1,2,3,4,5,6,7,8").stderr


def test_names_ignore_case(cli):
    [result] = cli.json("solve", EXAMPLE, "--algorithm=A*", "--heuristic=Distance", "--rules=11D")
    assert [result[key] for key in ("algorithm", "heuristic", "rules")] == [
        "astar",
        "distance",
        "11d",
    ]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_examples(cli, command):
    done = cli(*command.split(), "--help")
    assert done.returncode == 0
    assert re.search(r"examples:\n  .*tilelogic", done.stdout)


def test_version(cli):
    assert cli("--version").stdout == f"tilelogic {tilelogic.__version__}\n"


def test_cache_lists_and_clears_only_its_own_files(cli):
    env = {"TILELOGIC_CACHE": str(cli.folder / "cache")}
    cli("solve", "1 0 2 3 4 5 6 7 8", "--heuristic=pattern", env=env)
    (cli.folder / "cache" / "tables" / "notes.txt").write_text("mine")
    kinds = {entry["name"].split("/")[0] for entry in cli.json("cache", env=env)}
    assert kinds == {"rules", "tables"}
    cli("cache", "clear", "tables", env=env)
    assert {entry["name"].split("/")[0] for entry in cli.json("cache", env=env)} == {"rules"}
    assert contents(cli.folder / "cache" / "tables") == {"notes.txt": b"mine"}
