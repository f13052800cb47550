"""Kernels as object files: their arguments, their cache, and a warm run without Numba."""

import math
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import pytest
from conftest import at_start_up, wait_for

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


@kernel
def use_the_system(numbers, out):
    """LLVM turns these into calls of the C library."""
    for place in range(len(out)):
        out[place] = 0
    out[-1] = numbers[0, -1] ** 1.5 + math.log(numbers[1, -2])


@pytest.mark.parametrize("view", [np.s_[:], np.s_[::-1, 1::2]])
def test_every_kind_of_argument_arrives_as_python_has_it(view):
    grid, counts = (
        np.arange(12, dtype=np.uint16).reshape(3, 4)[view],
        record_type("first", "second"),
    )
    for negate, wide in [(True, 2**62 + 1), (np.False_, np.int64(-5)), (True, np.longlong(7))]:
        records, out = np.array([(1, 2), (3, 4)], counts), np.zeros(2)
        given = Everything(grid, records[1], (0.5, np.uint8(200)), negate, None)
        assert echo(given, wide, out) == (-wide if negate else wide)
        assert records.tolist() == [(1, 2), (3, 4 + _total(grid))]
        assert out.tolist() == [0.5, 200]


def test_an_argument_that_has_no_machine_word_is_refused():
    with pytest.raises(TypeError, match="cannot take a list"):
        refuse([0])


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


_WITH_THE_SYSTEM = """
import sys, numpy as np, test_jit
test_jit.use_the_system(np.array([[0.0, 4.0], [1.0, 0.0]]), out := np.ones(3))
print(*out, "numba" in sys.modules)
"""


def test_another_process_finds_the_c_library_without_numba():
    use_the_system(np.ones((2, 2)), np.ones(3))
    command = [sys.executable, "-c", _WITH_THE_SYSTEM]
    done = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=True)
    assert done.stdout.split() == [b"0.0", b"0.0", b"8.0", b"False"]


def test_a_damaged_kernel_or_one_for_another_processor_is_compiled_anew(monkeypatch, tmp_path):
    def compiles():
        notes = []
        compiler.ready(kernel(refuse.py_func), [0], SimpleNamespace(note=notes.append))(0)
        return bool(notes)

    monkeypatch.setenv("TILELOGIC_CACHE", str(tmp_path))
    assert compiles() and not compiles()
    [file] = tmp_path.glob("kernels/*")
    for damaged in (b"", file.read_bytes()[:-9], file.read_bytes().replace(b"entry", b"other")):
        file.write_bytes(damaged)
        assert compiles() and not compiles()
    monkeypatch.setattr(compiler, "_tools", compiler._tools.__wrapped__)
    monkeypatch.setattr(compiler.linker, "processor", lambda: ("another",))
    assert not compiler.has_compiled()
    assert compiles() and compiler.has_compiled()


def test_old_kernels_do_not_hide_that_numba_has_since_broken(cli):
    refuse(0)  # so that the cache has one
    (cli.folder / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    (cli.folder / "wide.dl").write_text("+ size(2, 5)\nallow(D) <= direction(D, K, R, C)\n")
    done = cli("audit", "--rules=wide.dl", "--heuristic=h1")
    assert "because Numba could not be loaded" in done.stdout


def test_where_memory_may_not_be_executed_the_python_engine_runs(cli):
    cli(*COMPILED)
    code = "from llvmlite.binding import ffi\n"
    code += "ffi.lib._fntab['LLVMPY_TryAllocateExecutableMemory'] = lambda: 13"
    [result] = cli.json(*COMPILED, env=at_start_up(cli, code))
    assert result["engine"] == "python" and "executable memory" in result["notes"][0]


def test_a_cached_kernel_runs_without_importing_numba(cli):
    [first] = cli.json(*COMPILED)
    done = cli(*COMPILED, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert first["engine"] == "compiled" and '"compiled"' in done.stdout
    assert "llvmlite" in loaded and "numba" not in loaded


def test_ctrl_c_in_a_callback_is_not_lost():
    program = """
import time
from tilelogic.cli import process

class Callback:
    def __del__(self):
        raise KeyboardInterrupt

process.tune()
try:
    Callback()
    for _ in range(1000):
        time.sleep(0.01)
except KeyboardInterrupt:
    print("caught")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("caught\n", "")
