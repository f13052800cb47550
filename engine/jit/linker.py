"""Makes a kernel's object file callable. This takes LLVM, but not Numba."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import llvmlite.binding as llvm

ENTRY = "tilelogic_entry"
RAISED = -(2**63)  # what it returns if the kernel raises

Entry = Callable[[bytes], int]

_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)  # a call releases the GIL
_engines: list[object] = []  # they own the memory that the code is in


def link(object_file: bytes) -> Entry:
    """Each file has an engine of its own, so that their symbols cannot clash."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(placeholder := llvm.parse_assembly(""), machine)
    engine.remove_module(placeholder)
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    _engines.append(engine)
    return _PROTOTYPE(engine.get_function_address(ENTRY))


@cache
def processor() -> tuple[str, ...]:
    features = ""
    with suppress(RuntimeError):  # on some systems LLVM cannot tell
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features
