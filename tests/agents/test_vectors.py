import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numba import njit
from numba.core.errors import TypingError

from childsim.agents.compiled import CACHE_LINE, aligned
from childsim.agents.memory import CATEGORIES, CLASSES, ENTRY, FORM
from childsim.agents.vectors import add_to, store, total, vector


def equation(size):
    @njit
    def kernel(one, other, number, stored, added):
        x, y = vector(one, size), vector(other, size)
        store(stored, (x + 2) * y / number + 1 / y)
        add_to(added, number - x - y)
        return total(x * y)

    return kernel


KERNELS = {size: equation(size) for size in (CLASSES, CATEGORIES, 3)}
rows = arrays(np.float32, CLASSES + 1, elements=st.floats(0.5, 4, width=32))


@given(rows, rows, st.floats(0.5, 4), st.sampled_from(sorted(KERNELS)))
def test_vectors_compute_as_numpy_does_and_write_no_further(one, other, number, size):
    stored, added = np.ones((2, CLASSES + 1), np.float32)
    dot = KERNELS[size](one, other, number, stored, added)
    x, y = one[:size], other[:size]
    assert dot == pytest.approx(x @ y, rel=1e-5)
    assert stored[:size] == pytest.approx((x + 2) * y / number + 1 / y, rel=1e-5)
    assert added[:size] == pytest.approx(1 + number - x - y, abs=1e-5)
    assert (stored[size:] == 1).all() and (added[size:] == 1).all()


@pytest.mark.parametrize("row", [np.ones(3), np.ones(6, np.float32)[::2]])
def test_only_a_plain_row_of_singles_is_a_vector(row):
    with pytest.raises(TypingError):
        njit(lambda row: total(vector(row, 3)))(row)


@given(st.sampled_from([FORM, ENTRY]), st.integers(0, 5), st.integers(1, 5))
def test_records_are_copied_onto_whole_cache_lines(dtype, first, second):
    parts = [np.zeros(size, dtype) for size in (first, second)]
    parts[1]["rank"] = 7
    copy = aligned(*parts)
    assert copy.ctypes.data % CACHE_LINE == copy.itemsize % CACHE_LINE == 0
    assert copy["rank"].tolist() == [0] * first + [7] * second
    assert not np.shares_memory(copy, parts[1])
