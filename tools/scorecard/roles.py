"""Who did what to whom: the paper's tables, the child on Sarah, its teachers, other grammars."""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from childsim.analysis.replications import connor2009
from childsim.sim.measures.probe import Probe

from ..cohorts import BUILT_IN, DENSE, ENGLISH, basis, cohort, grown, looks, setup_on
from ..common import Figure, corpora

CHILDREN, FEW = 6, 2
SCENE_SHARES = (0, 0.01, 0.1)
ABOVE_CHANCE, CLEAR_FIT = 0.52, 0.1
LATE_CONSTRUCTIONS = {
    "subject question": ("wh-questions", "subject-question-reversible"),
    "object question": ("wh-questions", "object-question-reversible"),
    "passive": ("abbot-smith-2017", "passive"),
}
CASE = {"caregiver.case_marking": True, "caregiver.word_order": "free"}


def figures() -> Iterator[Figure]:
    yield from _replication()
    yield from _agents()
    yield from _teachers()
    yield from _grammars()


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


def _agents() -> Iterator[Figure]:
    """All of Sarah is scored, even the sentences that the input holds too."""
    for source, classes in ((DENSE, "tags"), *((source, "learned") for source in ENGLISH)):
        settings = {"lexicon.classes": classes}
        setup = setup_on(source, settings=settings, scored=True, children=CHILDREN)
        assert (gold := setup.inputs.gold)
        probe = Probe(gold, gold.sentences.classes, gold.sentences.words)
        encoded = setup.encoded(probe.sentences, probe.predicates)
        f1 = pd.Series(probe.f1(child.answer(encoded).agents) for child in grown(setup)).mean()
        baseline = probe.f1(probe.last_before_verb)
        if classes == "tags":
            yield Figure("Agent F1 on Sarah, the last noun before the verb, given tags", baseline)
        target = baseline if classes == "tags" else 0.82 if source == DENSE else None
        name = f"Agent F1 on Sarah at 36 months, {source}, {classes} classes"
        yield Figure(name, f1, target, basis=basis("predicted", source))


def _teachers() -> Iterator[Figure]:
    """From beliefs: a child who knows only one of a question's words may look rightly by luck."""
    designs = sorted({design for design, _ in LATE_CONSTRUCTIONS.values()})
    for source, share in product((DENSE, BUILT_IN), SCENE_SHARES):
        settings = {"roles.scene_share": share}
        trials = cohort(source, designs, settings, children=FEW, months="8:48").trials
        fits = trials.groupby(["design", "condition", "month"])["role_fit"].mean()
        for name, trial in LATE_CONSTRUCTIONS.items():
            right = -fits[trial] if name == "passive" else fits[trial]
            label = f"{source}, scenes in {share:.0%}: month from which the {name} is right"
            yield Figure(label, _onset(right), basis=basis("predicted", source))


def _onset(right: pd.Series) -> float:
    lasting = right[::-1].cummin()[::-1] >= CLEAR_FIT
    return float(lasting.idxmax()) if lasting.any() else float("nan")


def _grammars() -> Iterator[Figure]:
    def right(source: str, design: str, settings: dict[str, object]) -> pd.Series:
        look = looks(cohort(source, [design], settings, children=CHILDREN, ages=[36]))[
            design, :, 36
        ]
        return look.where(look.index != "conjoined", 1 - look)

    spanish = right("Ornat", "spanish-example", {"meanings.seed_lexicon": "spanish"})
    for name, value in spanish.items():
        yield Figure(f"Ornat at 36 months: {name}", value, ABOVE_CHANCE, basis="predicted, real")
    synthetic = basis("predicted", BUILT_IN)
    for share in SCENE_SHARES:
        marked = right(BUILT_IN, "case-marking", CASE | {"roles.scene_share": share})
        for name, value in marked.items():
            target = None if name == "order-alone" else ABOVE_CHANCE
            yield Figure(f"Case, scenes in {share:.0%}: {name}", value, target, basis=synthetic)
    for order in ("SOV", "VSO"):
        own = right(BUILT_IN, f"word-order-{order.lower()}", {"caregiver.word_order": order})
        yield Figure(f"{order} speech: word order", own["word-order"], 0.56, basis=synthetic)
