"""What speed costs: the same children analyse the default share of their speech, and all of it."""

from collections.abc import Iterator

from childsim.analysis.recovery import recovery_ages
from childsim.environment.experiments.designs import designs_for

from ..cohorts import BUILT_IN, DENSE, basis, cohort, looks
from ..common import Figure

CHILDREN = 16
SCORES = ("noun_f1", "verb_f1", "agent_f1", "animacy_accuracy", "nouns placed", "verbs placed")
FROM_MONTH = 18


def figures() -> Iterator[Figure]:
    for source in (DENSE, BUILT_IN):
        designs, how = designs_for("eng", "SVO"), basis("predicted", source)
        some, every = (
            cohort(source, designs, settings, scored=True, children=CHILDREN)
            for settings in ({}, {"lexicon.analysed_share": 1})
        )
        own, full = (r.trajectory.pivot_table("value", "month", "measure") for r in (some, every))
        for table in (own, full):
            table["nouns placed"] = table["meanings_right"] / table["meanings_scored"]
            table["verbs placed"] = table["verbs_right"] / table["verbs_scored"]
        for name in SCORES:
            lost = (full[name] - own[name]).loc[FROM_MONTH:].mean()
            yield Figure(f"{source}: {name}, mean loss", lost, at_most=0.01, basis=how)
        lost = (1 - own["words_known"] / full["words_known"]).loc[FROM_MONTH:].mean()
        yield Figure(f"{source}: words known, share lost", lost, -0.05, 0.05, how)
        later = [recovery_ages(results.trials)["month"].mean() for results in (some, every)]
        yield Figure(f"{source}: months' delay in recovery", later[0] - later[1], -1, 1, how)
        moves = (looks(some) - looks(every)).abs().loc[:, :, FROM_MONTH:]
        yield Figure(f"{source}: looking, mean move", moves.mean(), at_most=0.01, basis=how)
        where = ", ".join(map(str, moves.idxmax()))
        yield Figure(f"  largest ({where})", moves.max(), basis=how)
