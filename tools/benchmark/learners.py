"""Utterances a second on a core: the paper's learner beside scikit-learn, and the whole child."""

from collections.abc import Callable, Iterator
from time import perf_counter

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import Perceptron

from childsim import configure
from childsim.agents.published.connor2009 import Examples
from childsim.agents.published.features import CUES_OF_FEATURES, weight_count
from childsim.corpora.corpus import spans
from childsim.environment.annotation.gold_feedback import WITHHELD
from childsim.sim.cohort import raise_cohort
from childsim.sim.setting import Setting

from ..common import Figure, english_pool, sarah

CHILDREN, REPEATS = 8, 3


def figures() -> Iterator[Figure]:
    inputs = {"English pool": english_pool(), "Sarah": sarah(), "built-in speech": None}
    for name, corpus in inputs.items():
        setting = Setting(configure(corpus=corpus, children=CHILDREN))
        yield Figure(f"{name}: whole child, million utterances a second", child_rate(setting), 5)
        paper = setting.config.changed({"learner": "connor2009", "roles.feedback": 3})
        ours, gathered, fit_alone = _beside_scikit_learn(Setting(paper, setting.inputs))
        yield Figure(f"{name}: connor2009, million utterances a second", ours)
        yield Figure("  times scikit-learn's Perceptron, gathering and fitting", ours / gathered, 2)
        yield Figure("  times its fit alone", ours / fit_alone)


def child_rate(setting: Setting) -> float:
    """With both learners, the lexicon, monthly probes and trials, and the tables."""
    heard = sum(map(setting.stream.dose, range(setting.config.children))) * len(setting.months)
    return heard / 1e6 / _seconds(lambda: raise_cohort(setting, workers=1))


def _beside_scikit_learn(setting: Setting) -> tuple[float, float, float]:
    """The peer cannot do Feedback 3, so it is handed finished labels and feature rows."""
    inventory, stream = setting.inputs.inventory, setting.stream

    def speech() -> Iterator[np.ndarray]:
        return (block for month in setting.months for block in stream.month(0, month))

    def ours() -> None:
        learner = setting.new_learner(0)
        for block in speech():
            learner.hear(block)

    examples = Examples(inventory, setting.inputs.animacy, WITHHELD)
    cues = examples.propositions.cues[:, : CUES_OF_FEATURES["npattern"]]
    starts = np.arange(0, cues.size + 1, cues.shape[1])
    shape = (len(cues), weight_count(len(inventory)))
    rows = csr_matrix((np.ones(cues.size), cues.ravel().astype(np.int32), starts), shape=shape)
    labels, drawn = examples.hints > 0, np.concatenate(list(speech()))
    nouns_of = examples.propositions.offsets[examples.first_of_utterance]

    def gather() -> tuple[csr_matrix, np.ndarray]:
        nouns = spans(nouns_of, drawn)[0]
        return rows[nouns], labels[nouns]

    peer, gathered = Perceptron(max_iter=1, tol=None, shuffle=False), gather()
    fitting = _seconds(lambda: peer.fit(*gathered))
    millions = len(drawn) / 1e6
    return millions / _seconds(ours), millions / (_seconds(gather) + fitting), millions / fitting


def _seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return min(times)
