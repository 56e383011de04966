"""Chance that depends only on the seed, the child, the purpose and the month."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri


def key(*parts: object) -> int:
    digest = blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def keys(names: Iterable[object]) -> NDArray[np.uint64]:
    return np.array([key(name) for name in names], np.uint64)


def stream(seed: int, child: int, purpose: str, month: int = 0) -> np.random.Generator:
    return np.random.default_rng(key(seed, child, purpose, month))


def deviates(
    seed: int, child: int, purpose: str, items: NDArray[np.uint64], month: int = 0
) -> NDArray[np.float64]:
    """A standard normal for each item, the same whichever other items are asked for."""
    # A generator would tie each draw to the item's place in the list, so hash (SplitMix64).
    bits = items ^ np.uint64(key(seed, child, purpose, month))
    for shift, odd in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(odd)
    bits ^= bits >> np.uint64(31)
    return ndtri(((bits >> np.uint64(12)) + 0.5) / 2.0**52)


def trait(seed: int, child: int, purpose: str) -> float:
    """The child's standing on a trait: a quantile, on the standard normal scale."""
    return float(deviates(seed, child, purpose, np.zeros(1, np.uint64))[0])
