"""A kernel's arguments as machine words, one for each leaf of their tuples.

    int, bool                     the number itself
    array                         the address of the NumPy object
    record, any other number      the same, of an array with no dimensions that holds it
    None                          no word

`entry.py` writes the code that reads them back.
"""

import struct
from enum import IntEnum
from typing import Any

import numpy as np

# Numba has one type for each of these two, whichever class it came from.
_WHOLE_NUMBERS = {int: int, np.int64: int, np.longlong: int, bool: bool, np.bool_: bool}


class Packed:
    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.arguments = arguments
        self._kinds: list[object] = []
        self._words: list[int] = []
        self._holders: list[object] = []  # must last as long as their addresses
        self._add(arguments)
        self.signature = tuple(self._kinds)  # all that compiled code may take for granted
        self.words = struct.pack(f"{len(self._words)}q", *self._words)

    def _add(self, values: tuple[Any, ...]) -> None:
        kinds, words = self._kinds, self._words
        kinds.append(getattr(values, "_fields", len(values)))
        for value in values:
            if isinstance(value, np.ndarray):
                flags = value.flags
                kinds.append(
                    (value.dtype, value.ndim, flags.c_contiguous, flags.fnc, flags.writeable)
                )
                words.append(id(value))
            elif kind := _WHOLE_NUMBERS.get(type(value)):
                kinds.append(kind)
                words.append(int(value))
            elif isinstance(value, tuple):
                self._add(value)
            elif value is None:
                kinds.append(None)
            elif isinstance(value, (float, np.generic, IntEnum)):
                self._holders.append(holder := np.asarray(value))  # of a record, this is a view
                kinds.append((type(value), holder.dtype))
                words.append(id(holder))
            else:
                raise TypeError(f"a kernel cannot take a {type(value).__name__}")
