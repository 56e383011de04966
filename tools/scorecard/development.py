"""The error at 21 months, the recovery, and the vocabulary, with 100 children on each input."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import childsim
from childsim.analysis.fitting.vocabulary import fit_vocabulary
from childsim.analysis.recovery import quantile
from childsim.analysis.vocabulary import correlations
from childsim.sim.results import Results
from childsim.sim.setting import Setting

from ..common import Figure, english_pool

CHILDREN = 100


def figures() -> Iterator[Figure]:
    pool = Setting(childsim.configure(corpus=english_pool()))
    mirror = fit_vocabulary(
        pool.inputs.inventory, pool.stream, pool.config.lexicon, other_half=True
    )
    for name, corpus in (("pool", english_pool()), ("built-in", None)):
        results = childsim.run(corpus=corpus, children=CHILDREN)
        for figure in (*_looking(results), *_vocabulary(results, corpus, mirror)):
            basis = f"{figure.basis or 'fitted'}, {results.speech}"
            yield Figure(
                f"{name}: {figure.name}", figure.value, figure.at_least, figure.at_most, basis
            )


def _looking(results: Results) -> Iterator[Figure]:
    """Expected looking, which is the mean that trial noise scatters around."""
    look = results.trials.groupby(["design", "condition", "month"])["expected"].mean()
    gertner, yuan = look["gertner-fisher-2012"], look["yuan-2012"]
    conjoined = gertner["conjoined-agent-first"]
    yield Figure("21 months, word order", look["gertner-2006", "word-order", 21], 0.56)
    nouns = yuan["transitive", 21] - yuan["intransitive", 21]
    yield Figure("21 months, transitive less one noun", nouns, 0.10)
    yield Figure("21 months, conjoined", conjoined[21], 0.55)
    reversal = conjoined[21] - gertner["conjoined-patient-first", 21]
    yield Figure("21 months, conjoined less its reverse", reversal, 0.10)
    yield Figure("25 months, conjoined", conjoined[25], at_most=0.48)
    yield Figure("31 months, conjoined", conjoined[31], at_most=0.45)
    yield Figure("25 months, transitive", gertner["transitive", 25], 0.55)
    early, middle, late = (quantile(results.recovery, share) for share in (0.1, 0.5, 0.9))
    yield Figure("median month of recovery", middle)
    yield Figure("months from the 10th to the 90th percentile of recovery", late - early, 2)
    cells = results.trials.query("month in (21, 25)").groupby(["design", "condition", "month"])
    yield Figure("smallest SD in a cell", cells["look"].std().min(), basis="assumed")
    yield Figure("median SD in a cell", cells["look"].std().median(), 0.10, 0.18, "assumed")
    for condition in ("eaten", "crying"):
        value = look["novel-noun", condition, 25]
        yield Figure(f"25 months, novel noun {condition}", value, 0.55, basis="predicted")


def _vocabulary(
    results: Results, corpus: list[Path] | None, mirror: dict[str, float]
) -> Iterator[Figure]:
    months = results.comprehension.query("12 <= month <= 18")
    worst = (months["p50"] / months["children_p50"] - 1).abs().max()
    yield Figure("largest gap to median comprehension, 12 to 18 months", worst, at_most=0.25)
    words = results.acquisition
    for name, value in correlations(words).items():
        target = 0.65 if name == "model" else None
        yield Figure(
            f"r with age of acquisition, held-out half, {name}", value, target, basis="predicted"
        )
    other = childsim.run(corpus=corpus, children=CHILDREN // 2, settings=mirror).acquisition
    predicted = np.where(words["held_out"], words["month_learned"], other["month_learned"])
    value = np.corrcoef(predicted, words["aoa_produces"])[0, 1]
    yield Figure(
        "r over all words, each half predicted from the other", value, 0.65, basis="predicted"
    )
