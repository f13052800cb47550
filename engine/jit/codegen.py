"""Numba's part: compiling, with two changes so that plainly written kernels run as C would.

An index is never counted from the end, which saves a test at every look-up. And loops stay as
they are written: a search's loops run a few times each, so unrolling them only costs time.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import compiler, compiler_machinery, lowering, registry, typed_passes

from .entry import entry_module

if numba.config.DISABLE_JIT:
    raise ImportError("NUMBA_DISABLE_JIT is set")

Function = Callable[..., Any]

_helpers: list[Any] = []  # their types do not keep them alive


def object_file(kernel: Function, arguments: tuple[Any, ...]) -> bytes:
    """The kernel's machine code for arguments like these, with its entry and all its helpers."""
    dispatcher = _dispatcher(kernel, _SHORT_LOOPS, no_cfunc_wrapper=False)
    dispatcher.compile(signature := tuple(map(numba.typeof, arguments)))
    library = dispatcher.overloads[signature].library
    # Another process would lack these, and LLVM ends a process over a symbol that it cannot find.
    declared = (f.name for f in library._final_module.functions if f.is_declaration)
    outside = [name for name in declared if not name.startswith("llvm.")]
    if outside or library.has_dynamic_globals:
        raise TypeError(f"it needs {', '.join(outside) or 'an object of this process'}")
    code: bytes = library._get_compiled_object()
    return code


def helper_type(function: Function, long_loops: bool) -> Any:
    pipeline = _LONG_LOOPS if long_loops else _SHORT_LOOPS
    _helpers.append(_dispatcher(function, pipeline, forceinline=True, no_cfunc_wrapper=True))
    return numba.typeof(_helpers[-1])


def intrinsic_type(definition: Function) -> Any:
    """The definition takes Numba's `types` in the place of a typing context."""

    @wraps(definition)
    def typer(_: Any, *kinds: Any) -> Any:
        return definition(types, *kinds)

    intrinsic, context = extending.intrinsic(typer), registry.cpu_target.typing_context
    context.refresh()
    return context.resolve_value_type(intrinsic)


def _dispatcher(function: Function, pipeline: type, **options: bool) -> Any:
    lean = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True}
    return numba.njit(pipeline_class=pipeline, **lean, **options)(function)


def _unsigned(index: Any, as_written: Any) -> Any:
    """Only a negative number that is written out counts from the end."""
    if isinstance(index, types.BaseTuple) and all(isinstance(i, types.Integer) for i in index):
        return types.BaseTuple.from_types(list(map(_unsigned, index, as_written)))
    negative = isinstance(as_written, types.IntegerLiteral) and as_written.literal_value < 0
    return types.uintp if isinstance(index, types.Integer) and not negative else index


def _from_the_front(signature: Any, index_type: Any) -> Any:
    array, index, *rest = signature.args
    if not isinstance(array, types.Array):
        return signature
    return signature.replace(args=(array, _unsigned(index, index_type), *rest))


class _LongLoops(lowering.Lower):  # type: ignore[misc]
    def lower_getitem(self, result: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        signature = _from_the_front(signature, self.typeof(index.name))
        return super().lower_getitem(result, expr, array, index, signature)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        signature = _from_the_front(signature, self.typeof(index.name))
        return super().lower_setitem(array, index, value, signature)

    def create_cfunc_wrapper(self) -> None:
        self.library.add_ir_module(entry_module(self.context, self.fndesc))


class _ShortLoops(_LongLoops):
    def post_lower(self) -> None:
        super().post_lower()
        module = self.module
        hints = ["llvm.loop.unroll.disable"], ["llvm.loop.isvectorized", ir.IntType(32)(1)]
        operands = list(map(module.add_metadata, hints))
        loop = ir.MDValue(module, [], name=str(len(module.metadata)))
        loop.operands = loop, *operands  # LLVM knows a loop's hints by their naming themselves
        for block in self.function.blocks:
            if block.terminator and block.terminator.opname == "br":
                block.terminator.set_metadata("llvm.loop", loop)


def _pipeline(lower: type) -> type:
    @compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
    class Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
        _name = f"{__name__}.{lower.__name__}"
        lowering_class = lower

    class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.passes = [
                (Lowering if step is typed_passes.NativeLowering else step, description)
                for step, description in manager.passes
            ]
            manager.finalize()
            return [manager]

    return Pipeline


_SHORT_LOOPS, _LONG_LOOPS = _pipeline(_ShortLoops), _pipeline(_LongLoops)
