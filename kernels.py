"""Numba compilation that is kept between runs, where there is a folder to keep it in."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from numba import njit
from numba.core.errors import NumbaError
from numba.extending import overload
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., object])
_OPTIONS: Any = {
    "forceinline": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract"},
}


def compiled(function: Function) -> Function:
    """For a kernel that makes no array: counting references to them would halve its speed."""
    return _kernel(function, _OPTIONS | {"_nrt": False})


def allocating(function: Function) -> Function:
    return _kernel(function, _OPTIONS)


def _kernel(function: Function, options: Any) -> Function:
    """It can be called from Python or from another kernel. A cache that fails is only a miss."""
    function.__qualname__ += f"_{_source_checksum():08x}"
    kernel: Any = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal kernel
        try:
            kernel = kernel or njit(function, cache=True, nogil=True, **options)
            return kernel(*arguments)
        except (NumbaError, IndexError, MemoryError):
            raise
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(Exception):
                kernel.recompile()  # which empties its cache, for the next run
            kernel = njit(function, nogil=True, **options)
            return kernel(*arguments)

    overload(call, jit_options=options, strict=False)(lambda *_: function)
    return cast(Function, call)


@cache
def _source_checksum() -> int:
    """Numba's cache watches only a kernel's own file, and would miss an edit to a kernel or a
    constant that it imports. So the cache is named after all that it could import."""
    package = Path(__file__).parent
    files = [*package.glob("agents/**/*.py"), *package.glob("environment/**/*.py")]
    files += [package / "kernels.py", package / "corpora" / "corpus.py"]
    return crc32(b"".join(map(Path.read_bytes, sorted(files))))


@compiled
def uniform(state: NDArray[np.uint64]) -> float:
    """The next of a stream of numbers from 0 to 1 (SplitMix64)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(11)) / 2.0**53
