"""The decorator for kernels."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast
from zlib import crc32

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, so that calls inline and count no references."""
    # Numba's cache watches only the function's own file. Naming the cache after the kernels that
    # it imports too keeps an edit to one of them from leaving a stale copy in its callers.
    imported = [
        kernel.__qualname__
        for kernel in function.__globals__.values()
        if hasattr(kernel, "py_func") and kernel.__module__ != function.__module__
    ]
    source = Path(inspect.getfile(function)).read_bytes() + "".join(imported).encode()
    function.__qualname__ += f"_{crc32(source):08x}"
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    return cast(Function, njit(cache=True, nogil=True, **options)(function))
