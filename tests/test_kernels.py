from numba.core import caching, config

from childsim.kernels import cached_kernel


def double(number):
    return 2 * number


def test_a_kernel_compiles_where_no_cache_can_be_written(monkeypatch):
    def read_only(*_, **__):
        raise PermissionError

    monkeypatch.setattr(caching.os, "makedirs", read_only)
    kernel = cached_kernel(double)
    assert kernel(2) == 4 and kernel.stats.cache_path is None


def test_a_damaged_or_unwritable_cache_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    assert cached_kernel(double)(2) == 4
    for pattern in ("*.nbc", "*.nbi"):
        next(tmp_path.rglob(pattern)).write_bytes(b"")
        assert cached_kernel(double)(2) == 4
    mended = cached_kernel(double)
    assert mended(2) == 4 and mended.stats.cache_hits

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(caching.os, "replace", full)
    assert cached_kernel(double)(0.5) == 1
