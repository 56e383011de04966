"""Connor, Gertner, Fisher & Roth (2009) beside this implementation, and what better cues give."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from ...agents.roles import RoleParameters
from ...corpora.annotation.gold import Gold
from ...corpora.loading import load
from ...environment.annotation import animacy_table
from ...randomness import stream
from ...sim.configuration.config import Config
from ...sim.measures.probe import f1
from ...sim.storage.results import Results
from ..outcomes.statistics import summarise
from . import connor_setting as setting
from .connor_setting import TaggedProbe, Training
from .forgetting import forgetting

SEEDS, GOLD_SAMPLES, RESAMPLES = 20, 10, 2000
FEATURES = ("words", "npattern", "vposition")
LEVELS = (1, 2, 3)

# The paper's figures, in the order of FEATURES.
TABLE_1 = {
    "1": (0.72, 0.73),
    "2": (0.74, 0.75),
    "3": (0.70, 0.74),
    "gold10": (0.43, 0.47),
    "gold100": (0.61, 0.65),
    "gold1000": (0.75, 0.76),
}
TABLE_2 = {
    ("transitive", "full"): ((0.86, 0.86, 0.87), (0.87, 0.92, 0.90), (0.87, 0.95, 0.89)),
    ("transitive", "animate"): ((0.76, 0.79, 0.70), (0.63, 0.86, 0.85), (0.63, 0.82, 0.66)),
    ("conjoined", "full"): ((0.86, 0.86, 0.84), (0.87, 0.92, 0.85), (0.87, 0.95, 0.86)),
    ("conjoined", "animate"): ((0.76, 0.79, 0.68), (0.63, 0.86, 0.66), (0.63, 0.82, 0.63)),
}
LABEL_COUNTS = ((4091, 1337), (4091, 2627), (3019, 3699))
STAGED = "staged cues, Feedback 3"
BETTER_CUES = f"{STAGED}, with verb frames"


def replicate(
    corpus: Sequence[str | Path] = ("brown-srl",), *, gold_spans: bool = False
) -> Results:
    speech, seed = load(corpus), Config().seed
    taught, tested = (
        setting.sarah(speech, f) for f in (setting.TRAINING_FILES, setting.TEST_FILES)
    )
    if gold_spans:
        taught, tested = setting.within_gold_spans(taught), setting.within_gold_spans(tested)
    training = Training(
        setting.as_the_paper_tagged(setting.single_propositions(taught)), animacy_table()
    )
    tables = {
        "table1": _table1(
            training, TaggedProbe(setting.as_the_paper_tagged(tested), training.inventory), seed
        ),
        "table2": _table2(training, seed),
        "feedback_labels": _label_counts(training),
        "better_cues": better_cues(taught, tested, seed),
        "forgetting": forgetting(corpus, seed=seed),
    }
    best = tables["better_cues"].set_index("learner")["value"][BETTER_CUES]
    return Results(
        "connor2009",
        tables,
        f"The paper's learner lands {gap(tables['table1']):.3f} from its Table 1 and "
        f"{gap(tables['table2']):.3f} from its Table 2, on average. With better cues and no gold "
        f"role, agent F1 is {best:.3f}, against the paper's best of .75.",
        tuple(_notes(training, tested, gold_spans)),
        speech="real",
    )


def gap(table: pd.DataFrame) -> float:
    return float((table["value"] - table["paper"]).abs().mean())


def better_cues(taught: Gold, tested: Gold, seed: int) -> pd.DataFrame:
    """Agent F1, with intervals that resample the same test propositions for every learner."""
    training = Training(taught, animacy_table())
    probe = TaggedProbe(tested, training.inventory)
    learners = {
        STAGED: (RoleParameters(feedback=3), False),
        "staged cues, Feedback 2": (RoleParameters(feedback=2), False),
        "paper's learner, Feedback 3": (RoleParameters(feedback=3), True),
        "gold-trained perceptron": (RoleParameters(feedback="gold", features="distance"), True),
    }
    answers = {
        name: [
            setting.answers(training.teach(roles, rng, competing=competing), probe)
            for rng in _runs(seed)
        ]
        for name, (roles, competing) in learners.items()
    }
    best = [training.without_intransitives(chosen, probe) for chosen in answers[STAGED]]
    counts = {
        name: np.mean([probe.counts(chosen) for chosen in runs], axis=0)
        for name, runs in ({BETTER_CUES: best} | answers).items()
    }
    counts["first noun"] = probe.counts(probe.first_nouns)
    counts["last noun before the verb"] = probe.counts(probe.last_before_verb)
    size = len(tested)
    weights = stream(seed, 0, "resampling").multinomial(size, np.full(size, 1 / size), RESAMPLES).T
    resampled = {name: f1(*(count @ weights)) for name, count in counts.items()}
    value = {name: float(f1(*count.sum(axis=1))) for name, count in counts.items()}
    rows = [
        (name, value[name], *np.quantile(scores, [0.025, 0.975]))
        + (value[BETTER_CUES] - value[name],)
        + tuple(np.quantile(resampled[BETTER_CUES] - scores, [0.025, 0.975]))
        for name, scores in resampled.items()
    ]
    columns = ["learner", "value", "low", "high", "lead", "lead_low", "lead_high"]
    return pd.DataFrame(rows, columns=columns)


def _table1(training: Training, probe: TaggedProbe, seed: int) -> pd.DataFrame:
    rows = []
    for (feedback, paper), (column, features) in product(TABLE_1.items(), enumerate(FEATURES)):
        examples = int(feedback[4:]) if feedback.startswith("gold") else None
        roles = _roles("gold" if examples else feedback, features)
        for rng in _runs(seed):
            samples = range(GOLD_SAMPLES if examples else 1)
            taught = [training.teach(roles, rng, examples=examples) for _ in samples]
            value = np.mean([probe.f1(setting.answers(srl, probe)) for srl in taught])
            rows.append((feedback, features, value, (*paper, np.nan)[column]))
    return _over_seeds(rows, ["feedback", "features"])


def _table2(training: Training, seed: int) -> pd.DataFrame:
    rows = []
    tests = [
        {nouns: training.sample_nouns(nouns, rng) for nouns in ("full", "animate")}
        for rng in _runs(seed, "test nouns")
    ]
    for level, (column, features) in product(LEVELS, enumerate(FEATURES)):
        for rng, pairs in zip(_runs(seed), tests, strict=True):
            srl = training.teach(_roles(level, features), rng)
            for (sentence, nouns), paper in TABLE_2.items():
                value = setting.agent_first(srl, pairs[nouns], sentence)
                rows.append(
                    (sentence, nouns, str(level), features, value, paper[level - 1][column])
                )
    table = _over_seeds(rows, ["sentence", "nouns", "feedback", "features"])
    return table.sort_values(
        ["sentence", "nouns"], ascending=False, kind="stable", ignore_index=True
    )


def _over_seeds(rows: Sequence[tuple[object, ...]], cell: list[str]) -> pd.DataFrame:
    runs = pd.DataFrame(rows, columns=[*cell, "value", "paper"])
    table = summarise(runs, [*cell, "paper"], "value").rename(columns={"mean": "value"})
    return table[[*cell, "value", "paper"]].join(table[["low", "high"]].clip(0, 1))


def _label_counts(training: Training) -> pd.DataFrame:
    rows = [
        (str(level), label, value, published)
        for level, paper in zip(LEVELS, LABEL_COUNTS, strict=True)
        for label, value, published in zip(
            ("agent", "non-agent"), training.label_counts(level), paper, strict=True
        )
    ]
    return pd.DataFrame(rows, columns=["feedback", "label", "value", "paper"])


def _roles(feedback: object, features: str) -> RoleParameters:
    return RoleParameters.model_validate({"feedback": feedback, "features": features})


def _runs(seed: int, purpose: str = "training order") -> Iterator[np.random.Generator]:
    return (stream(seed, run, purpose) for run in range(SEEDS))


def _notes(training: Training, tested: Gold, gold_spans: bool) -> Iterator[str]:
    yield (
        f"Real speech. Trained on the {training.size:,} one-proposition sentences of Sarah 1 to 80 "
        f"({len(training.nouns):,} nouns; the paper has about 4,700 and 8,300), and tested on the "
        f"{len(tested):,} propositions of Sarah 84 to 90 (the paper has 696)."
    )
    yield (
        "Only nouns inside gold arguments are candidates, which leaks gold spans and lifts F1."
        if gold_spans
        else "Every noun is a candidate: no gold span is used."
    )
    yield (
        f"Intervals in Tables 1 and 2 are 95% intervals of the mean over {SEEDS} seeds, not over "
        "children or sentences. Where the paper is silent, the reading nearest its tables was "
        "chosen, so those gaps are fitted."
    )
    yield (
        "The better cues were chosen on Eve and Sarah 1 to 83, so their F1 is predicted, though "
        "these files were scored once before the verb frames were added. "
        f"`lead` is how far '{BETTER_CUES}' is ahead, with a paired 95% bootstrap interval."
    )
    yield (
        "Every learner beside the better cues, the paper's too, trains on all the propositions of "
        "Sarah 1 to 80 and counts 'that' as a noun, so its F1 differs a little from Table 1's."
    )
    yield "The animacy table is model-labelled. The seeds are fixed, so a rerun gives these tables."
