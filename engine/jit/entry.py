"""A kernel's way in from C: `int64_t entry(int64_t *words)`, for the words of `arguments.py`.

Numba's own wrapper calls Numba's libraries, so it could not be loaded without them.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np import arrayobj

from .linker import ENTRY, RAISED

_WORD = ir.IntType(64)
_WORDS = _WORD.as_pointer()
# How NumPy's PyArrayObject goes on after the header that every object has. Its C API fixes this.
_ARRAY_FIELDS = ir.LiteralStructType([ir.IntType(8).as_pointer(), ir.IntType(32), _WORDS, _WORDS])
_DATA, _DIMENSIONS, _SHAPE, _STRIDES = range(4)


def entry_module(context: Any, kernel: Any) -> Any:
    """`kernel` is Numba's description of the function."""
    module, convention = context.create_module(ENTRY), context.call_conv
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORDS]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (_item(builder, entry.args[0], place) for place in count())
    arguments = [_read(context, builder, kind, words) for kind in kernel.argtypes]
    signature = kernel.restype, kernel.argtypes
    callee = ir.Function(module, convention.get_function_type(*signature), kernel.llvm_func_name)
    status, result = convention.call_function(
        builder, callee, *signature, arguments, attrs=("noinline",)
    )
    if kernel.restype == types.none:
        result = _WORD(0)
    elif isinstance(kernel.restype, (types.Integer, types.Boolean)):
        result = context.cast(builder, result, kernel.restype, types.int64)
    else:
        raise TypeError(f"a kernel returns a whole number or nothing, not {kernel.restype}")
    builder.ret(builder.select(status.is_error, _WORD(RAISED), result))
    return module


def _read(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, k, words) for k in kind])
    if kind == types.none:
        return context.get_dummy_value()
    if kind in (types.int64, types.boolean):
        return context.cast(builder, next(words), types.int64, kind)
    address = builder.add(next(words), _WORD(object.__basicsize__))
    fields = builder.load(builder.inttoptr(address, _ARRAY_FIELDS.as_pointer()))
    element = kind.dtype if isinstance(kind, types.Array) else kind
    stored = context.get_data_type(element)
    data = builder.bitcast(builder.extract_value(fields, _DATA), stored.as_pointer())
    if not isinstance(kind, types.Array):
        return context.unpack_value(builder, kind, data)
    shape, strides = (
        [_item(builder, builder.extract_value(fields, field), axis) for axis in range(kind.ndim)]
        for field in (_SHAPE, _STRIDES)
    )
    array = context.make_array(kind)(context, builder)
    arrayobj.populate_array(array, data, shape, strides, context.get_abi_sizeof(stored), None)
    return array._getvalue()


def _item(builder: Any, words: Any, place: int) -> Any:
    return builder.load(cgutils.gep(builder, words, place))
