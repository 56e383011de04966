"""Utterances a second on a core: the whole child and the paper's learner, beside scikit-learn."""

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
from childsim.environment.experiments.designs import STORY
from childsim.sim.cohort import raise_cohort
from childsim.sim.preparation.setup import Setup
from childsim.sim.upbringing import typical_child

from ..common import Figure, dense_pool, sarah

REPEATS = 3
CHILD = typical_child(configure())
RATE = "million utterances a second"


def figures() -> Iterator[Figure]:
    dense = Setup(configure(corpus=dense_pool(), designs=STORY))
    paper = dense.config.changed({"learner": "connor2009", "roles.feedback": 3})
    ours, peer, fit_alone = _beside_scikit_learn(Setup(paper, dense.inputs))
    yield Figure(f"dense pool: scikit-learn's Perceptron, gathering and fitting, {RATE}", peer)
    yield Figure(f"dense pool: connor2009, {RATE}", ours)
    yield Figure("  times the Perceptron", ours / peer, at_least=3)
    yield Figure("  times its fit alone", ours / fit_alone)

    whole = child_rate(dense)
    yield Figure(f"dense pool: whole child, {RATE}", whole)
    yield Figure("  times the Perceptron", whole / peer, at_least=0.4)
    yield Figure(
        "  seconds a child",
        _millions(dense) / whole,
        basis=f"{_millions(dense):.1f} million utterances",
    )
    for name, corpus in {"Sarah": sarah(), "built-in speech": None}.items():
        rate = child_rate(Setup(configure(corpus=corpus, designs=STORY)))
        yield Figure(
            f"{name}: whole child, times its rate on the dense pool", rate / whole, at_least=1
        )


def child_rate(setup: Setup) -> float:
    """With its monthly probes, the trials of a default run, and its tables."""
    return _millions(setup) / _seconds(lambda: raise_cohort(setup, children=[CHILD], workers=1))


def _millions(setup: Setup) -> float:
    return setup.stream.dose(CHILD) * len(setup.months) / 1e6


def _beside_scikit_learn(setup: Setup) -> tuple[float, float, float]:
    """The peer cannot do Feedback 3, so it is handed finished labels and feature rows."""
    inventory, stream = setup.inputs.inventory, setup.stream

    def speech() -> Iterator[np.ndarray]:
        return (block for month in setup.months for block in stream.month(CHILD, month))

    def ours() -> None:
        learner = setup.new_learner(CHILD)
        for block in speech():
            learner.hear(block, efficiency=1.0)

    examples = Examples(inventory, setup.inputs.animacy, WITHHELD)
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
