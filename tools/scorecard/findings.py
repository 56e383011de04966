"""The weighted error over the published findings, each study predicted from the others."""

from collections.abc import Iterator

import childsim
from childsim.analysis.fitting.command import OWN_ERROR, TIMING

from ..common import Figure, english_pool

CHILDREN, POINTS = 24, 9
ADULT = "always the adult's answer, predicted likewise"


def figures() -> Iterator[Figure]:
    rivals = {account: {"recovery.account": account} for account in TIMING}
    rivals["connor2009"] = {"learner": "connor2009"}
    for source, corpus in (("pool", english_pool()), ("built-in", None)):
        for name, settings in rivals.items():
            results = childsim.fit(
                corpus=corpus, settings=settings, children=CHILDREN, points=POINTS, resamples=0
            )
            errors = results.errors.set_index("account")["error"]
            limit = errors[ADULT] if name == "verb_finding" else None
            basis = f"predicted, {results.speech}"
            yield Figure(f"{source}: {name}", errors[OWN_ERROR], at_most=limit, basis=basis)
    for name in (ADULT, "always one half", "sampling error alone"):
        yield Figure(name, errors[name])
