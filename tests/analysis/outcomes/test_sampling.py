import numpy as np
import pandas as pd
import pytest

from childsim.analysis.outcomes.sampling import Halves, difference_margin, size_effect
from childsim.sim.preparation.halves import Sample


def halves(transcripts, rng, figure=np.mean, splits=8):
    """A child's outcome is its own standing plus a figure of the transcripts that it hears."""
    standing = 10.0 * np.arange(3)
    whole = pd.DataFrame(
        {"outcome": "x", "child": range(3), "value": standing + figure(transcripts)}
    )
    values = [
        standing[split % 3] + figure(half)
        for split in range(splits)
        for half in np.array_split(rng.permutation(transcripts), 2)
    ]
    twins = pd.DataFrame({"outcome": "x", "child": range(2 * splits), "value": values})
    return Halves.of(
        Sample(100 * len(transcripts), len(transcripts), len(transcripts)), whole, twins
    )


@pytest.mark.parametrize("count", [4, 30])
def test_the_margin_covers_a_chance_difference_and_is_not_idly_wide(count):
    rng, beyond, margins = np.random.default_rng(count), [], []
    for _ in range(200):
        one, other = rng.normal(size=(2, count))
        margins.append(difference_margin(halves(one, rng), halves(other, rng))["x"])
        beyond.append(abs(one.mean() - other.mean()) > margins[-1])
    assert np.mean(beyond) <= 0.08
    assert np.mean(margins) < 1.6 * 1.96 * np.sqrt(2 / count)


def test_the_error_of_shared_transcripts_cancels():
    transcripts = np.random.default_rng(0).normal(size=20)
    one, other = (halves(transcripts + shift, np.random.default_rng(1)) for shift in (0, 5))
    assert one.margin()["x"] > 0.1
    assert difference_margin(one, other)["x"] == pytest.approx(0)


@pytest.mark.parametrize("figure", [lambda t: np.log(len(t)), lambda t: len(t) ** 0.5])
@pytest.mark.parametrize("sizes", [(64, 32), (8, 128), (40, 50)])
def test_what_size_alone_gives_is_found(figure, sizes):
    one, other = (np.zeros(size) for size in sizes)
    rng = np.random.default_rng(0)
    effect, doubt = size_effect(halves(one, rng, figure), halves(other, rng, figure))
    assert effect["x"] == pytest.approx(figure(one) - figure(other), rel=0.15)
    assert doubt["x"] == pytest.approx(abs(effect["x"]) / 2)
