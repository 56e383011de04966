"""Does a learner keep word order as its input grows? The paper's does not."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ...environment.experiments import Design, Stimuli
from ...environment.stream import BLOCK
from ...randomness import stream
from ...sim.configuration.config import configure
from ...sim.preparation.inputs import read_inputs
from ...sim.preparation.learners import learner_factory

ADULT = 1.0  # efficiency, so that only the amount of speech differs
DOSES = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
SENTENCE = Design.model_validate(
    {
        "name": "forgetting",
        "scenes": {"causal": {"boy": "agent", "girl": "patient"}},
        "conditions": [
            {
                "name": "transitive",
                "sentence": "The boy is gorping the girl",
                "target": "causal",
                "other": "causal",
            }
        ],
    }
)


def forgetting(
    corpus: Sequence[str | Path] = (), *, seed: int = 1, doses: Sequence[int] = DOSES
) -> pd.DataFrame:
    """Each noun's agent belief in "the boy is gorping the girl", for one learner of each kind."""
    config = configure(corpus=list(corpus), seed=seed)
    inputs = read_inputs(config)
    stimuli = Stimuli([SENTENCE], inputs.heard, inputs.world, config.lab)
    rows = []
    for name in ("child", "connor2009"):
        learner = learner_factory(config.changed({"learner": name}), inputs)(0)
        rng, heard, prepared = stream(seed, 0, "speech"), 0, learner.prepare(stimuli)
        for dose in doses:
            while heard < dose:
                block = rng.integers(len(inputs.speech.corpus), size=min(BLOCK, dose - heard))
                learner.hear(block, ADULT)
                heard += len(block)
            rows.append((name, dose, *learner.parse(prepared).roles["own_belief"]))
    return pd.DataFrame(rows, columns=["learner", "utterances", "boy_is_agent", "girl_is_agent"])
