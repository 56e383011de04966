"""A built-in caregiver, whose speech is synthetic and whose roles are known."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ...corpora.speech import Speech, Transcript
from ...errors import ChildsimError
from ...parameter import ParameterGroup, parameter
from ...randomness import key
from .animacy import NATURAL_RELIABILITY, set_reliability
from .case import mark_case
from .clauses import drop_subjects, reorder
from .derivation import derive
from .grammar import Grammar, fitted_grammar
from .writing import gold_of, write_out

MONTHS = np.arange(6, 43, dtype=np.int16)
MAX_UTTERANCES_PER_MONTH = 50_000


class CaregiverParameters(ParameterGroup):
    word_order: Literal["SVO", "SOV", "VSO", "free"] = parameter(
        "SVO", "The order of subject, verb and object in the built-in speech; free mixes all six"
    )
    case_marking: bool = parameter(
        False, "Whether object nouns in the built-in speech take a case ending"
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
    starts = start_symbols(grammar, len(ages), parameters, stream("conjoined subjects"))
    draft, _ = derive(grammar, starts, ages, stream("utterances"))
    draft = set_reliability(draft, grammar, ages, parameters.animacy_reliability, stream("animacy"))
    draft = drop_subjects(draft, grammar, parameters.dropped_subjects, stream("dropped subjects"))
    draft = reorder(draft, parameters.word_order, stream("word order"))
    corpus, draft = write_out(draft, grammar, ages)
    if parameters.case_marking:
        corpus = mark_case(corpus, draft, grammar)

    transcript_of = (ages - MONTHS[0]).astype(np.int32)
    return Speech(
        corpus,
        gold_of(corpus, draft, transcript_of),
        tuple(Transcript(f"built-in-{month:02}", "built-in", "eng") for month in MONTHS),
        transcript_of,
        synthetic=True,
    )


def start_symbols(
    grammar: Grammar, utterances: int, parameters: CaregiverParameters, rng: np.random.Generator
) -> NDArray[np.int64]:
    conjoined = rng.random(utterances) < parameters.conjoined_subjects
    return np.where(conjoined, grammar.starts["conjoined"], grammar.starts["utterance"])
