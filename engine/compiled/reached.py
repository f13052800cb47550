"""The table of boards reached: open addressing with linear probing, a packed board in each row.

A board's first probe rises with its hash, whatever the table's size. So the table can have any
size, and moving to a larger one reads and writes both from front to back.

Probing row by row ends at a branch that no processor can predict. So where a board is one word, its
first probe begins a cache line, and the whole line is compared at once.
"""

from typing import Any

import numpy as np

from ..jit import compiler
from ..jit.compiler import Array, inlined, kernel
from ..jit.intrinsics import LINE_WORDS, lowest_bit, matches
from ..limits import Budget
from . import storage
from .boards import Packing, copy, g_of, same_tiles

_HALF = np.uint64(32)
_SMALL_BYTES = 2**27  # up to this size, memory is cheaper than the time that growing takes


def empty_table(packing: Packing, boards: int = 2**11, at_once: int = 1) -> Array:
    """It may be half filled, and then take `at_once` more boards before its size is looked at."""
    return _table(max(2 * boards, 9 * at_once), packing)


def enlarged(table: Array, packing: Packing, boards: int, budget: Budget) -> tuple[Array, int]:
    """A table with the same boards and room for more, and how many it may hold.

    A table is fastest when it is at most half full. It gets fuller only if memory is short.
    """
    size = table.nbytes
    wanted = 4 * size if size <= _SMALL_BYTES else 2 * size
    if wanted > 2**22:
        freed = size if storage.RELEASES_EARLY else 0
        affordable = freed + budget.limits.memory_left() * 2 // 3  # the frontier grows too
        if affordable < size * 3 // 2 and boards < len(table) * 7 // 8:
            return table, len(table) * 7 // 8
        wanted = max(min(wanted, affordable), size * 9 // 8)
        budget.reserve(wanted - freed)
    larger = _table(wanted // table.strides[0], packing)
    storage.consume(table, lambda start, stop: enter(table[start:stop], larger, packing, budget))
    return larger, len(larger) // 2 if boards < len(larger) // 2 else len(larger) * 7 // 8


def _table(rows: int, packing: Packing) -> Array:
    return storage.zeros(rows + -rows % LINE_WORDS, packing.words)


def enter(boards: Array, table: Array, packing: Packing, budget: Budget) -> None:
    compiler.call(rehash, budget, boards, table, packing)


@kernel
def rehash(boards: Array, table: Array, packing: Packing) -> int:
    for row in range(len(boards)):
        if boards[row, 0]:
            add(table, packing, boards[row])
    return 0


@kernel
def look_up(table: Array, packing: Packing, board: Array) -> int:
    """The g that is held for the board; -1 if it was never reached."""
    known = table[find(table, packing, board, hash_code(packing, board))]
    return g_of(packing, known) if known[0] else -1


@inlined
def add(table: Array, packing: Packing, board: Array) -> None:
    copy(board, table[find(table, packing, board, hash_code(packing, board))])


@inlined
def contains(table: Array, packing: Packing, board: Array) -> bool:
    return bool(table[find(table, packing, board, hash_code(packing, board)), 0])


@inlined
def hash_code(packing: Packing, board: Array) -> Any:
    last = len(board) - 1
    code = np.uint64(board[last] & ~(-1 << packing.g_shift)) * packing.word_codes[last]
    for word in range(last):
        code += np.uint64(board[word]) * packing.word_codes[word]
    return code


@inlined
def code_after(packing: Packing, code: Any, tile: int, old_cell: int, new_cell: int) -> Any:
    """A board's hash code once this tile has moved."""
    return code + np.uint64(tile) * (packing.cell_codes[new_cell] - packing.cell_codes[old_cell])


@inlined
def first_probe(table: Array, code: Any) -> Any:
    row = np.int64((code >> _HALF) * np.uint64(len(table)) >> _HALF)
    return row & -LINE_WORDS if table.shape[1] == 1 else row


@inlined
def remove(table: Array, packing: Packing, board: Array) -> None:
    """Boards that had to step over this one are entered afresh, or they could not be found."""
    row = find(table, packing, board, hash_code(packing, board))
    table[row, 0] = 0
    row = _next(table, row)
    while table[row, 0]:
        better = find(table, packing, table[row], hash_code(packing, table[row]))
        if better != row:
            copy(table[row], table[better])
            table[row, 0] = 0
        row = _next(table, row)


@inlined
def find(table: Array, packing: Packing, board: Array, code: Any) -> int:
    """The row that holds the board, or the empty one where it belongs."""
    row: int = first_probe(table, code)
    if table.shape[1] == 1:
        while not _ends_in_line(table, packing, board, row):
            row = _next(table, row + LINE_WORDS - 1)
        return row + lowest_bit(_ends_in_line(table, packing, board, row))
    while table[row, 0] and not same_tiles(packing, board, table[row]):
        row = _next(table, row)
    return row


@inlined
def _ends_in_line(table: Array, packing: Packing, board: Array, first: int) -> int:
    """A bit for each row of a cache line that is empty or holds this board of one word."""
    mask = ~(-1 << packing.g_shift)
    return matches(table, first, mask, board[0] & mask) | matches(table, first, -1, 0)


@inlined
def _next(table: Array, row: int) -> int:
    return row + 1 if row + 1 < len(table) else 0
