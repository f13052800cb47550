"""Makes a kernel's object file callable. This takes LLVM, but not Numba."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import llvmlite.binding as llvm

from . import Unavailable

ENTRY = "tilelogic_entry"
RAISED = -(2**63)  # what it returns if the kernel raises

Entry = Callable[[bytes], int]

_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)  # a call releases the GIL
_engines: list[object] = []  # they own the memory that the code is in

llvm.check_jit_execution()  # where a policy forbids it, the first call would crash


def link(object_file: bytes) -> Entry:
    """Each file has an engine of its own, so that their symbols cannot clash.

    It is set up as Numba's is, so llvmlite chooses ELF on Windows and its own memory manager on
    ARM, and LLVM adds Mach-O's underscore and finds `memset` or `__chkstk` in the process.
    """
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    _engines.append(engine)
    if not (address := engine.get_function_address(ENTRY)):
        raise Unavailable("LLVM could not link a kernel")
    return _PROTOTYPE(address)


@cache
def processor() -> tuple[str, ...]:
    features = ""
    with suppress(RuntimeError):  # on some systems LLVM cannot tell
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features
