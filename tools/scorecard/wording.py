"""The error, the recovery and word order, in any wording and from each source of speech."""

from collections.abc import Iterator

import pandas as pd

from childsim.analysis.outcomes.recovery import quantile, recovery_ages
from childsim.environment.experiments.schema import Design

from ..cohorts import ENGLISH, basis, cohort, looks
from ..common import Figure
from ..wordings import TENSES, Wording

CHILDREN = 24
WORDS = {
    "blick": Wording(verb="blick"),
    "meek": Wording(verb="meek"),
    "duck and bunny": Wording(actors=("duck", "bunny")),
    "man and lady": Wording(actors=("man", "lady")),
    "girl and boy": Wording(actors=("girl", "boy")),
}
PHRASES = {tense: Wording(tense=tense) for tense in TENSES} | {
    "adjectives": Wording(adjectives=("big", "little")),
    "over there": Wording(ending="over there"),
}
WITH = Design.model_validate(
    {
        "name": "with",
        "scenes": {
            "causal": {"boy": "agent", "Jane": "patient"},
            "apart": {"boy": "agent", "Jane": "agent"},
        },
        "conditions": [
            {
                "name": "with",
                "sentence": "The boy is kazzing with Jane",
                "target": "causal",
                "other": "apart",
            }
        ],
    }
)
SHIPPED = ("gertner-fisher-2012", "gertner-fisher-2012-script", "animacy-against-order")


def figures() -> Iterator[Figure]:
    designs = [wording.design(name) for name, wording in (WORDS | PHRASES).items()]
    for source in ENGLISH:
        results = cohort(source, [*SHIPPED, WITH, *designs], children=CHILDREN, months="8:38")
        look, ages = looks(results), recovery_ages(results.trials)
        found = [
            *_development(look),
            Figure("share recovered by 36 months", (~ages["censored"]).mean(), 0.9, basis="fitted"),
            Figure("median month of recovery", quantile(ages, 0.5), basis="fitted"),
            *_wordings(look),
        ]
        for one in found:
            how = basis(one.basis or "predicted", source)
            yield Figure(f"{source}: {one.name}", one.value, one.at_least, one.at_most, how)


def _development(look: pd.Series) -> Iterator[Figure]:
    for name, design in zip(("one sentence", "whole script"), SHIPPED, strict=False):
        conjoined = look[design, "conjoined-agent-first"]
        yield Figure(f"{name}, conjoined at 21 months", conjoined[21], 0.52, basis="fitted")
        for month, limit in ((25, 0.49), (31, 0.46)):
            yield Figure(f"{name}, conjoined at {month}", conjoined[month], None, limit, "fitted")
    plain = look["progressive"]
    yield Figure("word order at 21 months", plain["word order", 21], 0.56, basis="fitted")
    for name in ("word order", "transitive"):
        fall = (plain[name].cummax() - plain[name]).max()
        yield Figure(f"{name}, largest fall with age", fall, at_most=0.005)
    marked = look["with", "with"]
    yield Figure("“with Jane” at 21 months", marked[21])
    yield Figure("“with Jane” at 36 months", marked[36], at_most=0.49)
    inanimate = look["animacy-against-order", "animacy-against-order"]
    yield Figure("inanimate agent, gain from 21 to 36 months", inanimate[36] - inanimate[21], 0.01)


def _wordings(look: pd.Series) -> Iterator[Figure]:
    for what, wordings, months, limit in (
        ("other words", WORDS, look.index.unique("month"), 0.02),
        ("other phrasing", PHRASES, [21, 34], 0.06),
    ):
        moves = (look.loc[list(wordings), :, months] - look["progressive"]).abs().dropna()
        worst = dict(zip(moves.index.names, moves.idxmax(), strict=True))
        where = "{design}, {condition}, {month}".format(**worst)
        yield Figure(f"{what}, largest move ({where})", moves.max(), None, limit, "fitted")
