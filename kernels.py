"""Numba compilation that is kept between runs, where there is a folder to keep it in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit, types


def cached_kernel(function: Callable[..., Any], **options: Any) -> Any:
    kernel = njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles anew
        kernel.enable_caching()
    # Numba would compile it again for each constant that another kernel passes to it.
    template = kernel.get_call_template
    kernel.get_call_template = lambda given, named: template(
        tuple(map(types.unliteral, given)), named
    )
    return kernel
