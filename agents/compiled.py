"""What kernels are built with."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from ..kernels import cached_kernel

AHEAD = 4  # how many utterances early a kernel asks for their words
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
    # Numba's cache watches only the function's own file. Naming the cache after the kernels that
    # it imports too keeps an edit to one of them from leaving a stale copy in its callers.
    imported = [
        kernel.__qualname__
        for kernel in function.__globals__.values()
        if hasattr(kernel, "py_func") and kernel.__module__ != function.__module__
    ]
    source = Path(inspect.getfile(function)).read_bytes() + "".join(imported).encode()
    function.__qualname__ += f"_{crc32(source):08x}"
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"} | options
    return cast(Function, cached_kernel(function, **options))


@compiled
def uniform(state: NDArray[np.uint64]) -> float:
    """The next of a stream of numbers from 0 to 1 (SplitMix64)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(11)) / 2.0**53


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]`: speech is drawn at random, so kernels wait on memory."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, context.get_abi_sizeof(data.type.pointee), CACHE_LINE):
            line = builder.gep(address, [cgutils.int32_t(offset)])
            builder.call(function, [line, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return types.void(array, index), generate


def _on_stack(_: Any, size: Any) -> Any:
    """Room for `size` singles. It overlaps nothing, so loops over it vectorise."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, ir.FloatType(), size=size.literal_value)

    return types.CPointer(types.float32)(size), generate


def _filled(_: Any, counts: Any, first: Any) -> Any:
    """A bit for each of 64 adjacent cells of `counts`, from `first`: set where it is not zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counts)(context, builder, arguments[0]).data
        vector = ir.VectorType(context.get_data_type(counts.dtype), 64)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())
        filled = builder.icmp_unsigned("!=", builder.load(address, align=1), vector(None))
        return builder.bitcast(filled, ir.IntType(64))

    return types.int64(counts, first), generate


def _lowest_bit(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return bits(bits), generate


filled: Any = intrinsic(_filled)
lowest_bit: Any = intrinsic(_lowest_bit)
prefetch: Any = intrinsic(_prefetch)
on_stack: Any = intrinsic(prefer_literal=True)(_on_stack)
