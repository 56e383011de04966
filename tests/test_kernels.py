from numba.core import caching

from childsim.kernels import cached_kernel


def double(number):
    return 2 * number


def test_a_kernel_compiles_where_no_cache_can_be_written(monkeypatch):
    def read_only(*_, **__):
        raise PermissionError

    monkeypatch.setattr(caching.os, "makedirs", read_only)
    kernel = cached_kernel(double)
    assert kernel(2) == 4 and kernel.stats.cache_path is None
