import pytest
from numba.core import caching, config

from childsim.kernels import compiled


def kernel():
    def double(number):
        return 2 * number

    return compiled(double)


def refuse(*_, **__):
    raise OSError(28, "No space left on device")


@pytest.mark.parametrize("step", ["makedirs", "replace"])
def test_a_kernel_compiles_where_no_cache_can_be_written(step, tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(caching.os, step, refuse)
    assert kernel()(2) == 4 and not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi"])
def test_an_empty_cache_file_is_a_miss_and_is_mended(pattern, tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    assert kernel()(2) == 4
    (damaged := next(tmp_path.rglob(pattern))).write_bytes(b"")
    assert kernel()(2) == 4 and kernel()(3) == 6 and damaged.stat().st_size
