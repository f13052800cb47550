"""Nothing that is kept, on disk or in memory, is ever served to a puzzle that needs another."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tilelogic
from tilelogic import load_rules, solve
from tilelogic.engine.solvability import random_solvable

BASE = ["+ size(3, 3)", "allow(D) <= straight(D)", "+ tile_cost(2, 50)"]
GOALS = ["+ goal('blank-last')", "+ goal('blank-first')"]


def test_the_order_of_the_goals_is_part_of_a_tables_name(cli):
    search = "solve", "--rules", "mine.dl", "6 4 8 7 5 0 2 3 1"
    for goals in (GOALS, GOALS[::-1]):
        (cli.folder / "mine.dl").write_text("\n".join(BASE + goals))
        [result] = cli.json(*search, env={"TILELOGIC_CACHE": str(cli.folder / "cache")})
        assert (result["cost"], result["optimal"]) == (172, True)


def test_near_identical_rule_files_can_share_one_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILELOGIC_CACHE", str(tmp_path / "cache"))
    dice = random.Random(11)
    goals = [*GOALS, "+ goal('snail')"]
    edits = [
        "+ tile_cost(2, 70)",
        "+ tile_cost(4, 300)",
        "+ allow('up-left')",
        "+ forbid(1, 1, 'up')",
        "+ move(0, 0, 'left', 1, 2, 3)",
        "+ order(['left', 'down'])",
        "+ viewpoint('tile')",
    ]
    chosen = set(edits[:1])
    for _ in range(12):
        chosen ^= {dice.choice(edits)}
        lines = ["+ size(2, 3)", BASE[1], *sorted(chosen), *dice.sample(goals, dice.choice([2, 3]))]
        for text in (lines, lines[::-1]):
            (tmp_path / "mine.dl").write_text("\n".join(text))
            puzzle = load_rules(tmp_path / "mine.dl")
            # Only the disk is left for the second file of a pair, as in a new process.
            monkeypatch.setattr("tilelogic.engine.heuristics.patterns.store._loaded", {})
            for board in (random_solvable(puzzle, dice) for _ in range(8)):
                cost = solve(puzzle, board, "uniform-cost", engine="python").cost
                for heuristic in ("distance", "pattern", "pattern-large"):
                    result = solve(puzzle, board, "astar", heuristic, engine="python")
                    assert (result.cost, result.optimal) == (cost, True), (text, board, heuristic)


def test_near_identical_extended_files_can_share_one_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILELOGIC_CACHE", str(tmp_path / "cache"))
    dice, board = random.Random(13), ["a", "a", "b", "c", 0, 0]
    goals = [f"+ goal({goal})" for goal in (board, board[::-1], ["b", "a", "a", "c", 0, 0])]
    swap = "+ shift('ends', 0, 0, 0, 2)\n+ shift('ends', 0, 2, 0, 0)\n+ allow_shift('ends', {})"
    stuck = "forbid(R, C, 'up') <= adjacent(R, C, 'up', R2, C2) & at('{}', R2, C2)"
    choices = [
        ["", "+ tile_cost('a', 7)", "+ tile_cost('b', 7)"],
        ["", stuck.format("a"), stuck.format("b")],
        ["", swap.format(1), swap.format(9)],
        ["", "+ metric('line')"],
        [*goals, "\n".join(goals[:2]), "\n".join(goals[1::-1])],
    ]
    lines = [choice[0] for choice in choices]
    for _ in range(20):
        edited = dice.randrange(len(lines))
        lines[edited] = dice.choice([line for line in choices[edited] if line != lines[edited]])
        (tmp_path / "mine.dl").write_text("\n".join(["+ size(2, 3)", BASE[1], *lines]))
        puzzle = load_rules(tmp_path / "mine.dl")
        for start in (dice.sample(board, len(board)) for _ in range(6)):
            cost = solve(puzzle, start, "uniform-cost", engine="python").cost
            assert solve(puzzle, start, "astar", "pattern", engine="python").cost == cost, lines


@pytest.mark.parametrize("name", ["pattern_large", "linear_conflict", " h1"])
def test_a_files_own_estimate_wins_over_a_spelling_of_a_built_in_one(name, tmp_path):
    (rules := tmp_path / "mine.dl").write_text(
        f"{BASE[0]}\n{BASE[1]}\n+ estimate({name!r}, 1, 0, 1, 99)\n+ heuristic('h2', {name!r})"
    )
    puzzle, board = load_rules(rules), [0, 1, 2, 4, 5, 3, 7, 8, 6]
    for choice in (name, name.upper(), "h2"):
        result = solve(puzzle, board, "astar", choice)
        assert (result.heuristic, result.optimal) == (name, False)
    assert solve(puzzle, board, "astar", "linear-conflict").optimal


_KERNEL_NAME = """
from tilelogic.engine.heuristics.patterns import kernel
from tilelogic.engine.jit import compiler
compiler.cache.read = lambda name: exit(print(name))
kernel.prepared(None)
"""


def test_a_kernel_is_compiled_anew_after_an_edit_to_anything_that_it_is_made_of(tmp_path):
    source, copy = Path(tilelogic.__file__).parent, tmp_path / "tilelogic"
    for file in [*source.glob("__init__.py"), *source.glob("[re][un]*/**/*.py")]:
        (copy / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy / file.relative_to(source))

    def name_after(file, old, new):
        text = (copy / file).read_text("utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new, 1), "utf-8")
        command = [sys.executable, "-B", "-c", _KERNEL_NAME]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    names = [
        name_after("engine/textbook/best_first.py", "oldest", "eldest"),
        name_after("engine/heuristics/patterns/kernel.py", "gains = 0", "gains = 0 * 1"),
        name_after("engine/jit/intrinsics.py", "acq_rel", "seq_cst"),
        name_after("engine/jit/codegen.py", "unroll.disable", "unroll.enable"),
        name_after("engine/jit/entry.py", "noinline", "cold"),
        name_after("engine/heuristics/patterns/database.py", "= 255", "= 254"),
        name_after("engine/heuristics/patterns/abstraction.py", "    target: ", "    source: "),
    ]
    assert len(set(names)) == len(names)
    assert name_after("engine/textbook/depth_first.py", "deepest", "lowest") == names[-1]
