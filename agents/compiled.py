"""What kernels are built with."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernels import cached_kernel

AHEAD = 4  # how many utterances early a kernel asks for their words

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
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    return cast(Function, cached_kernel(function, **options))


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]`: speech is drawn at random, so kernels wait on memory."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return types.void(array, index), generate


prefetch: Any = intrinsic(_prefetch)
