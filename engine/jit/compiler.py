"""How kernels are declared, called and cached.

Kernels release the GIL and allocate nothing: Python makes their arrays and calls them in slices.
So a kernel is an object file that needs no runtime, and only compiling one imports Numba.

They are kept in tilelogic's own cache and not in Numba's, which misses a change to a helper in
another file, trusts damaged files, and fails where no folder can be written.
"""

import inspect
import os
import sys
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache as remembered
from functools import cached_property, update_wrapper
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import llvmlite
import numpy as np
from numpy.typing import NDArray

from ...rules.support import cache
from ..limits import Budget
from ..progress import SILENT, Progress
from . import Unavailable, cached_kernels, linker
from .arguments import Packed

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = __name__.partition(".")[0]
_SHAPING_ALL_KERNELS = "arguments", "codegen", "compiler", "entry", "linker"

_preparing = threading.Lock()


def kernel(function: Function) -> Function:
    """A loop that Python calls, through `call` or `ready`. It returns a whole number or nothing."""
    return cast(Function, _Kernel(function))


def inlined(function: Function) -> Function:
    """A helper of kernels. If Python calls it, it runs as Python."""
    return cast(Function, _Declared(function))


def vectorized(function: Function) -> Function:
    """A helper whose loops are long enough to gain from unrolling and vector instructions."""
    return cast(Function, _Vectorized(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    """From Numba's `types` and its arguments' types, it gives a signature and an emitter of IR."""
    return _Intrinsic(definition)


def record_type(*fields: str) -> np.dtype[Any]:
    """Whole numbers that Python and kernels both read and write by name."""
    return np.dtype((np.record, [(field, np.int64) for field in fields]))


def ready(function: Function, arguments: Sequence[Any], progress: Progress) -> Function:
    """The kernel, loaded or compiled for arguments like these."""
    cast(_Kernel, function).prepare(Packed(tuple(arguments)), progress)
    return function


def call(function: Callable[..., int], budget: Budget, *arguments: Any) -> int:
    """Run a search's kernel. Loading or compiling it does not count as the search's time."""
    chosen, packed = cast(_Kernel, function), Packed(arguments)
    if packed.signature not in chosen.entries:
        with budget.preparing():
            chosen.prepare(packed, budget.progress)
    return chosen.run(packed)


def has_compiled() -> bool:
    """Whether this Numba has made a kernel here, with this NumPy and these settings."""
    return cached_kernels(f"*-{_tools()}-*")


def load_numba() -> ModuleType:
    try:
        from . import codegen
    except Exception as error:  # a broken install fails in many ways
        raise Unavailable(f"Numba could not be loaded ({error})") from error
    return codegen


class _Declared:
    """A function that Numba is told of only when it meets it in a kernel, and asks for its type."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.py_func = function

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    @cached_property
    def _numba_type_(self) -> Any:
        return load_numba().helper_type(self.py_func, long_loops=False)


class _Vectorized(_Declared):
    @cached_property
    def _numba_type_(self) -> Any:
        return load_numba().helper_type(self.py_func, long_loops=True)


class _Intrinsic(_Declared):
    @cached_property
    def _numba_type_(self) -> Any:
        return load_numba().intrinsic_type(self.py_func)


class _Kernel(_Declared):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.entries: dict[Hashable, linker.Entry] = {}  # by signature; one serves every puzzle

    def __call__(self, *arguments: Any) -> int:
        if (packed := Packed(arguments)).signature not in self.entries:
            self.prepare(packed, SILENT)
        return self.run(packed)

    def run(self, packed: Packed) -> int:
        if (result := self.entries[packed.signature](packed.words)) == linker.RAISED:
            raise RuntimeError(f"the {self.py_func.__name__} kernel raised an exception")
        return result

    def prepare(self, packed: Packed, progress: Progress) -> None:
        with _preparing:
            if packed.signature not in self.entries:
                name = _cache_name(self, packed.signature)
                if (code := cache.read(name)) is None:
                    cache.write(name, code := self._compile(packed.arguments, progress))
                self.entries[packed.signature] = linker.link(bytes(code))

    def _compile(self, arguments: tuple[Any, ...], progress: Progress) -> memoryview:
        codegen = load_numba()
        progress.note(f"Compiling the {self.py_func.__name__} kernel; it is kept for later runs.")
        try:
            return memoryview(codegen.object_file(self.py_func, arguments))
        except Exception as error:  # a broken or unfamiliar Numba fails in many ways
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise Unavailable(f"Numba could not compile a kernel ({cause})") from error


def _cache_name(function: _Kernel, signature: Hashable) -> str:
    """Changes with the processor, the tools and their settings, and all that makes up the code."""
    files, constants = set[str](), set[str]()
    _gather(function, files, constants)
    code = sorted(Path(file).read_bytes() for file in files), sorted(constants)
    key = cache.fingerprint((signature, code))
    return f"kernels/{function.py_func.__name__}-{_tools()}-{key}.kernel"


@remembered
def _tools() -> str:
    """Numba's version is read from its file, since importing it takes longer than most searches."""
    files = [Path(__file__).with_name(f"{name}.py") for name in _SHAPING_ALL_KERNELS]
    if (numba := find_spec("numba")) and numba.origin:
        files += Path(numba.origin).parent.glob("_version.py")
    versions = sys.version, llvmlite.__version__, np.__version__
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    sources = [file.read_bytes() for file in files]
    return cache.fingerprint((linker.processor(), versions, settings, sources))


def _gather(function: _Declared, files: set[str], constants: set[str]) -> None:
    """Add the files of a kernel and of all its helpers, and the constants that they read."""
    source = function.py_func
    files.add(source.__code__.co_filename)
    modules = filter(inspect.ismodule, source.__globals__.values())
    scopes = [source.__globals__, *(vars(m) for m in modules if m.__name__.startswith(_PACKAGE))]
    for name in source.__code__.co_names:
        for value in (scope[name] for scope in scopes if name in scope):
            if isinstance(value, _Declared):
                if (helper := f"{value.__module__}.{name}") not in constants:
                    constants.add(helper)
                    _gather(value, files, constants)
            elif not callable(value) and not inspect.ismodule(value):
                constants.add(f"{source.__module__}.{name} = {value!r}")
