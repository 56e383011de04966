"""Numba compilation that is kept between runs, where there is a folder to keep it in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit, types
from numba.core.caching import FunctionCache


class _ForgivingCache(FunctionCache):
    """A file that is damaged or cannot be written is a miss. Numba's own cache would raise."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def cached_kernel(function: Callable[..., Any], **options: Any) -> Any:
    kernel = njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # no folder can be written, so each process compiles anew
        kernel._cache = _ForgivingCache(function)
    # Numba would compile it again for each constant that another kernel passes to it.
    template = kernel.get_call_template
    kernel.get_call_template = lambda given, named: template(
        tuple(map(types.unliteral, given)), named
    )
    return kernel
