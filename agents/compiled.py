"""What kernels are built with."""

from collections.abc import Callable
from functools import cache
from math import prod
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

from ..kernels import cached_kernel

AHEAD = 4  # the unit of how many items early a kernel asks for memory
CACHE_LINE = 64  # bytes

# Kernels compute in single precision, and Numba widens a sum with any plain number in it.
single = cast(Callable[[Any], float], np.float32)
ONE, ZERO = single(1), single(0)

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, so that calls inline and count no references."""
    return _compile(function)


def vectorised(function: Function) -> Function:
    """As `compiled`, and sums may be taken in any order, several terms at once."""
    return _compile(function, fastmath={"reassoc", "contract", "arcp", "nsz"})


def _compile(function: Function, **options: Any) -> Function:
    function.__qualname__ += f"_{_source_checksum():08x}"
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"} | options
    return cast(Function, cached_kernel(function, **options))


@cache
def _source_checksum() -> int:
    """Numba's cache watches only a kernel's own file, and would miss an edit to a kernel or a
    constant that it imports. So the cache is named after all that it could import."""
    package = Path(__file__).parents[1]
    files = [*package.glob("agents/**/*.py"), *package.glob("environment/**/*.py")]
    return crc32(b"".join(map(Path.read_bytes, sorted(files))))


@compiled
def uniform(state: NDArray[np.uint64]) -> float:
    """The next of a stream of numbers from 0 to 1 (SplitMix64)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(11)) / 2.0**53


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """It starts on a cache line, so that no vector of it lies across two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)


def aligned(*parts: NDArray[Any]) -> NDArray[Any]:
    """A copy of these arrays, end to end. NumPy would copy records a field at a time."""
    shape = (sum(map(len, parts)), *parts[0].shape[1:])
    copy = aligned_zeros(shape, parts[0].dtype)
    np.concatenate([part.view(np.uint8) for part in parts], out=copy.view(np.uint8))
    return copy


def _either(_: Any, first: Any, one: Any, other: Any) -> Any:
    """`one if first else other`, with no branch, for a choice that cannot be foreseen."""
    kind = types.float32 if types.float32 in (one, other) else types.int64

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return kind(types.boolean, kind, kind), generate


def _prefetch(_: Any, array: Any, index: Any, lines: Any) -> Any:
    """Start fetching cache lines from `array[index]` on: speech is drawn at random."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for number in range(lines.literal_value):
            line = builder.gep(address, [cgutils.int32_t(number * CACHE_LINE)])
            builder.call(function, [line, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return types.void(array, index, lines), generate


either: Any = intrinsic(_either)
prefetch: Any = intrinsic(prefer_literal=True)(_prefetch)
