"""Kernels as object files: their arguments, their cache, and a warm run without Numba."""

import threading
from typing import Any, NamedTuple

import numpy as np
import pytest
from conftest import wait_for

from tilelogic.engine.jit import Unavailable, compiler
from tilelogic.engine.jit.compiler import inlined, kernel, record_type
from tilelogic.engine.jit.intrinsics import fence

COMPILED = "solve", "1 0 3 7 5 2 6 4 9 10 11 8", "--algorithm=astar", "--engine=compiled"


class Everything(NamedTuple):
    grid: Any
    counts: Any
    pair: tuple
    negate: bool
    nothing: None


@inlined
def _total(grid):
    total = 0
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            total += grid[row, column] * (column + 1)
    return total


@kernel
def echo(given, wide, out):
    given.counts.second += _total(given.grid)
    out[0], out[1] = given.pair[0], given.pair[1]
    return -wide if given.negate else wide


@kernel
def refuse(number):
    if number:
        raise ValueError


@kernel
def take_turns(flags):
    flags[0] = 1
    while not flags[1]:
        fence()


@kernel
def needs_a_library(number):
    print(number)


@pytest.mark.parametrize("view", [np.s_[:], np.s_[::-1, 1::2]])
def test_every_kind_of_argument_arrives_as_python_has_it(view):
    grid, counts = (
        np.arange(12, dtype=np.uint16).reshape(3, 4)[view],
        record_type("first", "second"),
    )
    for negate, wide in [(True, 2**62 + 1), (np.False_, np.int64(-5))]:
        records, out = np.array([(1, 2), (3, 4)], counts), np.zeros(2)
        given = Everything(grid, records[1], (0.5, np.uint8(200)), negate, None)
        assert echo(given, wide, out) == (-wide if negate else wide)
        assert records.tolist() == [(1, 2), (3, 4 + _total(grid))]
        assert out.tolist() == [0.5, 200]


def test_an_exception_in_a_kernel_is_not_lost():
    refuse(0)
    with pytest.raises(RuntimeError, match="refuse"):
        refuse(1)


def test_python_runs_beside_a_kernel():
    flags = np.zeros(2, np.int64)
    thread = threading.Thread(target=take_turns, args=[flags], daemon=True)
    thread.start()
    wait_for(lambda: flags[0])
    flags[1] = 1
    thread.join()


def test_code_that_another_process_could_not_link_is_refused():
    with pytest.raises(Unavailable, match="it needs"):
        compiler.ready(needs_a_library, [1], compiler.SILENT)


def test_a_cached_kernel_runs_without_importing_numba(cli):
    [first] = cli.json(*COMPILED)
    done = cli(*COMPILED, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert first["engine"] == "compiled" and '"compiled"' in done.stdout
    assert "llvmlite" in loaded and "numba" not in loaded
