"""The weighted error over the published findings, each study predicted from the others."""

from collections.abc import Iterator
from unittest.mock import patch

import childsim
from childsim.analysis.fitting.free import PRIORS
from childsim.analysis.fitting.scoring import ADULT, HALF, OWN_ERROR, SAMPLING

from ..common import Figure, dense_pool
from ..fits import CHILDREN, DEFAULT, LEARNERS, SOURCES, difference, refit

TARGET = 0.075


def figures() -> Iterator[Figure]:
    for source in SOURCES:
        default = refit(source, DEFAULT)
        for learner in LEARNERS:
            results = default if learner == DEFAULT else refit(source, learner)
            errors, name = results.errors.set_index("account"), f"{source}, {learner}"
            own, basis = errors.loc[OWN_ERROR].to_dict(), f"predicted, {results.speech}"
            if learner == DEFAULT:
                rival, (low, high) = "the adult's answer", difference(results, results, "adult")
            else:
                rival, (low, high) = DEFAULT, difference(results, default)
            yield Figure(
                f"{name}: error",
                own["error"],
                at_most=TARGET if learner == DEFAULT else None,
                basis=f"{basis}; over studies {own['low']:.3f} to {own['high']:.3f}, "
                f"less {rival} {low:+.3f} to {high:+.3f}",
            )
            yield Figure(f"{name}: contrasts in the right direction", own["direction"], basis=basis)
    for name in (ADULT, HALF, SAMPLING):
        yield Figure(name, errors["error"][name])
    yield Figure(f"{ADULT}: contrasts in the right direction", errors["direction"][ADULT])
    with patch.dict(PRIORS, {key: 0.0 for key in PRIORS if key.endswith("_liking")}):
        errors = childsim.fit(corpus=dense_pool(), children=CHILDREN, resamples=0).errors
    error = errors.set_index("account")["error"][OWN_ERROR]
    yield Figure("dense, with priors of zero for the likings", error, basis="predicted, real")
