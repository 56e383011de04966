"""A built-in caregiver, whose speech is synthetic and whose roles are known."""

from typing import Literal

import numpy as np

from ...corpora.speech import Speech, Transcript
from ...errors import ChildsimError
from ...parameter import ParameterGroup, parameter
from ...randomness import key
from .animacy import NATURAL_RELIABILITY, set_reliability
from .clauses import drop_subjects, reorder
from .derivation import derive
from .grammar import fitted_grammar
from .writing import gold_of, write_out

MONTHS = np.arange(6, 43, dtype=np.int16)
MAX_UTTERANCES_PER_MONTH = 50_000


class CaregiverParameters(ParameterGroup):
    word_order: Literal["SVO", "SOV", "VSO"] = parameter(
        "SVO", "The order of subject, verb and object in every clause of the built-in speech"
    )
    dropped_subjects: float = parameter(
        0.0,
        "The subjects that English would speak and the built-in caregiver leaves out",
        unit="share",
        low=0,
        high=1,
    )
    animacy_reliability: float = parameter(
        NATURAL_RELIABILITY,
        "The share of agents that are animate, less the share of other arguments that are",
        unit="share",
        low=0,
        high=1,
    )
    conjoined_subjects: float = parameter(
        0.00125,
        "The built-in utterances that have a conjoined subject",
        unit="share",
        low=0,
        high=1,
    )


def speak(
    parameters: CaregiverParameters, *, seed: int = 0, utterances_per_month: int = 5_400
) -> Speech:
    """Speech to a child of 6 to 42 months, with a transcript for each month."""
    if not 1 <= utterances_per_month <= MAX_UTTERANCES_PER_MONTH:
        raise ChildsimError(
            f"The built-in caregiver says 1 to {MAX_UTTERANCES_PER_MONTH:,} different utterances "
            f"a month, not {utterances_per_month:,}."
        )

    def stream(purpose: str) -> np.random.Generator:
        return np.random.default_rng(key(seed, "caregiver", purpose))

    grammar, ages = fitted_grammar(), np.repeat(MONTHS, utterances_per_month)
    conjoined = stream("conjoined subjects").random(len(ages)) < parameters.conjoined_subjects
    starts = np.where(conjoined, grammar.starts["conjoined"], grammar.starts["utterance"])
    draft, _ = derive(grammar, starts, ages, stream("utterances"))
    draft = set_reliability(draft, grammar, ages, parameters.animacy_reliability, stream("animacy"))
    draft = drop_subjects(draft, grammar, parameters.dropped_subjects, stream("dropped subjects"))
    corpus, draft = write_out(reorder(draft, parameters.word_order), grammar, ages)

    transcript_of = (ages - MONTHS[0]).astype(np.int32)
    return Speech(
        corpus,
        gold_of(corpus, draft, transcript_of),
        tuple(Transcript(f"built-in-{month:02}", "built-in", "eng") for month in MONTHS),
        transcript_of,
        synthetic=True,
    )
