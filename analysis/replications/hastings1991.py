"""The test of Hastings et al. (1991), on a reconstruction: their corpus was not available."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...agents.meanings import STRICT, SWITCHES, Hypothesis, MeaningParameters
from ...agents.published.hastings1991 import SentenceLearner
from ...environment.world.files import DATA, load_world
from ...sim.storage.results import Results
from ..words.command import unknown_words, words_table
from ..words.typed_sentences import parse_all, typed_sentences

# The paper's Table 3: learned, ambiguous, and lost to a sentential object or a single example.
PAPER_GROUPS = {
    1: "aside break crumple fasten fold get install position reach remove return route secure "
    "step toss uncoil walk",
    2: "apply check place",
    3: "allow preload",
}
GROUP_OF = {verb: group for group, verbs in PAPER_GROUPS.items() for verb in verbs.split()}
PAPER_LEARNED, PAPER_ALONE = 17, 7
FAILURES = {
    "ambiguous word": ("apply", "check", "place"),
    "sentential object": ("allow",),
    "single example": ("preload",),
}
NO_ANALOGY = tuple(switch for switch in SWITCHES if switch != "analogy")  # it needs a corpus


class Reconstruction:
    """The hundred inputs, parsed with every verb taken out of the lexicon."""

    def __init__(self) -> None:
        self.truth = load_world("assembly-line")
        self.world = replace(self.truth, verbs={})
        lines = typed_sentences([DATA / "worlds" / "assembly-line.txt"]) or []
        self.parses = [parse for parse in parse_all(lines, self.world) if parse]

    def learn(self, settings: Mapping[str, object]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Every hypothesis, and a row of scores for each of the paper's verbs."""
        learner = SentenceLearner(
            self.parses, self.world, MeaningParameters.model_validate(settings)
        )
        entries = sorted(unknown_words(self.parses, learner))
        verbs = [
            {"verb": verb, "paper_group": GROUP_OF[verb], "examples": hearings}
            | self._score(self.truth.verbs[verb], hypotheses)
            for verb, _, hearings, hypotheses in entries
            if verb in GROUP_OF
        ]
        return words_table(entries, self.world.hierarchy), pd.DataFrame(verbs)

    def _score(self, truth: Sequence[int], hypotheses: Sequence[Hypothesis]) -> dict[str, object]:
        """`rank_one` is the chance that a pick among the tied best of the first sense is right."""
        names, concepts = self.world.hierarchy.names, [h.concept for h in hypotheses]
        first = [h for h in hypotheses if h.sense == 1]
        best = [h.concept for h in first if np.isclose(h.probability, first[0].probability)]
        return {
            "truth": " ".join(names[concept] for concept in truth),
            "learned": set(truth) <= set(concepts),
            "alone": set(truth) == set(concepts),
            "rank_one": np.isin(best, truth).mean() if best else 0.0,
            "set_size": len(set(concepts)),
            "hypotheses": " ".join(names[concept] for concept in concepts),
        }


def replicate() -> Results:
    reconstruction = Reconstruction()
    runs = {"strict": reconstruction.learn(STRICT), "default": reconstruction.learn({})}
    words, verbs = (_stacked({name: run[i] for name, run in runs.items()}) for i in (0, 1))
    without = {"graded evidence": {"odd_fillers": 0.0, "tolerance": 1.0}} | {
        switch: {switch: False} for switch in NO_ANALOGY
    }
    ablations = _stacked({name: reconstruction.learn(off)[1] for name, off in without.items()})
    summary = _summary(verbs)
    strict, default = summary.to_dict("records")
    return Results(
        "hastings1991",
        {
            "summary": summary,
            "failures": _failures(verbs),
            "verbs": verbs,
            "words": words,
            "ablations": _summary(ablations).rename(columns={"learner": "without"}),
        },
        f"On a reconstruction, the paper's algorithm learns {strict['learned']} of "
        f"{strict['verbs']} verbs and the default learner {default['learned']}, with hypothesis "
        f"sets of {strict['set_size']:.1f} and {default['set_size']:.1f} concepts and rank-one "
        f"accuracies of {strict['rank_one']:.2f} and {default['rank_one']:.2f}.",
        (
            "This is a reconstruction, not a replication. The paper's corpus and hierarchy were "
            "not available, so both are model-written from its text, with its results in view.",
            f"The paper's own {PAPER_LEARNED} verbs learned, {PAPER_ALONE} of them top-ranked, "
            "come from other sentences. Compare the two learners with each other only.",
            "A verb is learned when all its senses are among its hypotheses, and alone when "
            "nothing else is. rank_one shares the credit among tied hypotheses.",
        ),
        speech="synthetic",
    )


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["learner"]).reset_index("learner").reset_index(drop=True)


def _summary(verbs: pd.DataFrame) -> pd.DataFrame:
    return verbs.groupby("learner", sort=False, as_index=False).agg(
        verbs=("verb", "size"),
        learned=("learned", "sum"),
        alone=("alone", "sum"),
        rank_one=("rank_one", "mean"),
        set_size=("set_size", "mean"),
    )


def _failures(verbs: pd.DataFrame) -> pd.DataFrame:
    learned = verbs.pivot(index="verb", columns="learner", values="learned")
    return pd.DataFrame(
        [
            (failure, verb, learned.at[verb, "strict"], learned.at[verb, "default"])
            for failure, failed in FAILURES.items()
            for verb in failed
        ],
        columns=["failure", "verb", "strict_learns", "default_learns"],
    )
