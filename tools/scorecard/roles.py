"""Agent identification: the paper's tables, better cues, and the default child on real speech."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

import childsim
from childsim.analysis.replications import connor2009

from ..common import Figure, corpora, english_pool, sarah

CHILDREN = 16


def figures() -> Iterator[Figure]:
    yield from _replication()
    yield from _main_job()
    final = {}
    for name, corpus in (("English pool", english_pool()), ("built-in speech", None)):
        final[name] = _curves(corpus=corpus, probe=sarah()).loc[36, "agent_f1"]
        basis = "predicted, real" if corpus else "predicted, synthetic input"
        yield Figure(f"Agent F1 on Sarah at 36 months, {name}", final[name], 0.80, basis=basis)
    gap = abs(final["English pool"] - final["built-in speech"])
    yield Figure("Gap between those two", gap, at_most=0.05, basis="predicted")


def _replication() -> Iterator[Figure]:
    results = connor2009.replicate([corpora() / "brown-srl"])
    for table, limit in ((results.table1, 0.04), (results.table2, 0.10)):
        name = f"Mean gap to the paper's Table {1 if table is results.table1 else 2}"
        yield Figure(name, connor2009.gap(table), at_most=limit, basis="fitted, real")
    for row in results.better_cues.itertuples():
        target = 0.88 if row.learner == connor2009.BETTER_CUES else None
        yield Figure(f"Agent F1, {row.learner}", row.value, target, basis="predicted, real")
    for row in results.forgetting.query("utterances >= 1e6").itertuples():
        name = f"Belief that the girl is the agent after {row.utterances:,}, {row.learner}"
        limit = 0.5 if row.learner == "child" else None
        yield Figure(name, row.girl_is_agent, at_most=limit, basis="predicted, real")


def _main_job() -> Iterator[Figure]:
    runs = {
        "Sarah": {"corpus": sarah()},
        "Naomi, probed on Sarah": {"corpus": corpora() / "chat" / "Naomi", "probe": sarah()},
        "built-in speech": {},
    }
    for name, options in runs.items():
        curves = _curves(**options)
        for measure in ("words_known", "meanings_right", "agent_f1"):
            curve, basis = curves[measure], "real" if options else "synthetic"
            yield Figure(f"{name}: {measure} at 36 months", curve[36], basis=basis)
            yield Figure("  share of that after one month", curve[8] / curve[36], at_most=0.5)


def _curves(**options: Any) -> pd.DataFrame:
    trajectory = childsim.run(children=CHILDREN, **options).trajectory
    return trajectory.pivot_table("value", "month", "measure")
