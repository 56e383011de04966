"""Numba compilation that is kept between runs, where there is a folder to keep it in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit


def cached_kernel(function: Callable[..., Any], **options: Any) -> Any:
    kernel = njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles anew
        kernel.enable_caching()
    return kernel
