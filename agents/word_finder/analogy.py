"""A word belongs with the words that stand in the same contexts: naive Bayes, leaving it out.

    score(word, category) = analogy_sharpness × Σ over its contexts of
        the channel's weight × hearings ^ repetition_power × log(1 + examples / expected)

`examples` is the weight of the category's other words in that context, and `expected` is
analogy_smoothing × the category's share of all examples.
"""

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled
from ..meanings.parameters import MeaningParameters
from ..meanings.search import Hints, places
from .contexts import ROLE, Contexts, channels

Singles = NDArray[np.float32]


class Analogy:
    def __init__(self, contexts: Contexts, lexemes: int, parameters: MeaningParameters) -> None:
        self.contexts, self.parameters = contexts, parameters
        self._weights = _channel_weights(parameters)[channels(contexts)]
        self._hearings = (contexts.counts**parameters.repetition_power).astype(np.float32)
        self.evidence = np.zeros(lexemes, np.float32)  # how much each word has
        weights = np.repeat(self._weights, np.diff(contexts.starts))
        np.add.at(self.evidence, contexts.words, weights * self._hearings)

    def hints(
        self,
        words: NDArray[np.int64],
        category_of: NDArray[np.int64],
        certainty: NDArray[np.float64],
        categories: int,
    ) -> Hints:
        """How well each category fits each of `words`.

        Each lexeme is an example of `category_of` it, with this `certainty`.
        """
        parameters, evidence = self.parameters, self.evidence
        strengths = certainty * np.sqrt(np.minimum(1, parameters.evidence_cap / (evidence + 1)))
        examples = np.bincount(category_of, strengths * evidence) + 1
        expected = parameters.analogy_smoothing * (examples / examples.sum())[category_of]
        scores, scratch = (np.zeros((rows, categories), np.float32) for rows in (len(words), 2))
        _compare(
            self.contexts,
            self._weights,
            self._hearings,
            category_of,
            (strengths / expected).astype(np.float32),
            places(words, len(evidence)),
            scratch,
            scores,
        )
        sharpened = parameters.analogy_sharpness * scores.astype(float)
        return Hints(sharpened, evidence[words].astype(float))

    def inferred_certainty(
        self, words: NDArray[np.int64], belief: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        parameters, evidence = self.parameters, self.evidence[words]
        most = parameters.inferred_example * belief**parameters.belief_power
        return most * evidence / (evidence + parameters.half_example)


def base_rate_correction(
    beliefs: NDArray[np.float64], animacy: NDArray[np.int8], parameters: MeaningParameters
) -> NDArray[np.float64]:
    """What to add to each category's log probability for `animate_share` of nouns to be animate.

    Nouns that teach one another drift, until every "a _" is an animal or none is.
    """
    if not len(beliefs) or not (animacy.max() > 0 > animacy.min()):
        return np.zeros(len(animacy))
    animate, inanimate = (beliefs @ (animacy == sign) + 1e-30 for sign in (1, -1))
    rank = int((1 - parameters.animate_share) * len(beliefs))
    excess = np.log(np.partition(animate / inanimate, rank)[rank])
    return -excess * len(beliefs) / (len(beliefs) + parameters.animate_share_nouns) * animacy / 2


def _channel_weights(parameters: MeaningParameters) -> Singles:
    weights = np.array(
        [
            parameters.slot_weight,
            parameters.role_weight,
            parameters.before_weight,
            parameters.after_weight,
            parameters.two_before_weight,
            parameters.nearby_weight,
            parameters.topic_weight,
        ],
        np.float32,
    )
    weights[ROLE + 1 :] *= parameters.neighbours
    return weights * parameters.analogy


@compiled
def _compare(
    contexts: Contexts,
    weights: Singles,
    hearings: Singles,
    category_of: NDArray[np.int64],
    strengths: Singles,
    place_of: NDArray[np.int64],
    scratch: Singles,
    scores: Singles,
) -> None:
    """For each word with a place, how much likelier each category makes its contexts."""
    examples, logs = scratch[0], scratch[1]
    for context in range(len(weights)):
        start, end = contexts.starts[context], contexts.starts[context + 1]
        if weights[context] == 0 or end - start < 2:
            continue
        for category in range(len(examples)):
            examples[category] = logs[category] = 0
        for entry in range(start, end):
            word = contexts.words[entry]
            examples[category_of[word]] += strengths[word] * hearings[entry]
        for category in range(len(examples)):
            if examples[category] > 0:
                logs[category] = np.log(np.float32(1) + examples[category])
        for entry in range(start, end):
            word = contexts.words[entry]
            place, own = place_of[word], category_of[word]
            if place < 0:
                continue
            worth = weights[context] * hearings[entry]
            for category in range(len(logs)):
                scores[place, category] += worth * logs[category]
            others = examples[own] - strengths[word] * hearings[entry]
            scores[place, own] += worth * (np.log(np.float32(1) + others) - logs[own])
