"""Fits the lexicon's parameters to the CDI norms, on the median child's expected hearings."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.special import ndtr

from ...agents.lexicon.vocabulary import LexiconParameters, clarity, difficulty, practice
from ...corpora.corpus import spans
from ...environment.annotation.inventory import NOVEL, Inventory
from ...environment.annotation.norms import cdi_items, comprehension_norms
from ...environment.stream import Stream
from ...parameter import bounds

# Where each search starts, so that a refit does not depend on the defaults that it replaces.
START = {
    "hearings": 1000.0,
    "acceleration": 5.0,
    "brevity": 0.5,
    "final_position": 2.0,
    "letter_cost": 1.0,
    "name_cost": 1.0,
    "verb_cost": 3.0,
    "adjective_cost": 3.0,
    "preposition_cost": 10.0,
    "interjection_cost": 3.0,
    "function_word_cost": 30.0,
}
NORMED_MONTHS = range(10, 19)
CURVE_WEIGHT = 0.5
SHRINKAGE = 0.01  # toward START: the norms leave the overall scale nearly free


class MedianChild:
    """What the lexicon does on average, without drawing any speech."""

    def __init__(self, inventory: Inventory, stream: Stream, other_half: bool) -> None:
        self.inventory, self.months = inventory, np.array(stream.months)
        self.dose = stream.parameters.utterances_per_month
        self.understood, produced = cdi_items(inventory, "WG"), cdi_items(inventory, "WS")
        self.produced = produced[
            (produced["lexeme"] != NOVEL) & (produced["held_out"] == other_half)
        ]
        self.lexemes = np.union1d(self.understood["lexeme"], self.produced["lexeme"])
        self.hearings = np.array([self._hearings(stream, month) for month in stream.months])

    def progress(self, parameters: LexiconParameters) -> NDArray[np.float64]:
        """By month and lexeme: the log of the hearings so far over the hearings needed."""
        inside = clarity(np.arange(self.inventory.longest + 1), parameters)
        monthly = self.hearings @ np.outer(inside, [1, parameters.final_position]).ravel()
        worth = [practice((n + 0.5) * self.dose, 0, parameters) for n in range(len(self.months))]
        gathered = np.cumsum(monthly * np.array(worth)[:, None], axis=0) + 1e-9
        needed = difficulty(self.inventory, parameters)[self.lexemes]
        return np.log(gathered) - np.log(needed)

    def misfit(self, parameters: LexiconParameters) -> NDArray[np.float64]:
        """How the curve of comprehension, and the order of the words, depart from the norms."""
        known = ndtr(self.progress(parameters) / max(parameters.word_spread, 1e-3))
        understood = known[:, np.searchsorted(self.lexemes, self.understood["lexeme"])].sum(axis=1)
        curve = understood[np.searchsorted(self.months, NORMED_MONTHS)] + 1e-3
        norms = comprehension_norms()["p50"][NORMED_MONTHS].to_numpy()
        learned = (1 - known).sum(axis=0)[np.searchsorted(self.lexemes, self.produced["lexeme"])]
        order = _standard(learned) - _standard(self.produced["aoa_produces"].to_numpy())
        return np.concatenate([CURVE_WEIGHT * np.log(curve / norms), order / np.sqrt(len(order))])

    def _hearings(self, stream: Stream, month: int) -> NDArray[np.float64]:
        """For each lexeme, a month's hearings by utterance length and by whether it is last."""
        speech, utterances = self.inventory.speech, stream.order[stream.windows[month]]
        tokens, offsets = spans(speech.offsets, utterances)
        place = 2 * np.repeat(np.diff(offsets), np.diff(offsets))
        place[offsets[1:] - 1] += 1
        normed = np.isin(speech.lexemes[tokens], self.lexemes)
        counts = np.zeros((len(self.lexemes), 2 * (self.inventory.longest + 1)))
        rows = np.searchsorted(self.lexemes, speech.lexemes[tokens[normed]])
        np.add.at(counts, (rows, place[normed]), self.dose / len(utterances))
        return counts


def fit_vocabulary(
    inventory: Inventory, stream: Stream, parameters: LexiconParameters, *, other_half: bool = False
) -> dict[str, float]:
    """`other_half` swaps the words that are fitted and held out, for cross-validation."""
    child, start = MedianChild(inventory, stream, other_half), np.log(list(START.values()))

    def values(logs: NDArray[np.float64]) -> dict[str, float]:
        return dict(zip(START, np.exp(logs).tolist(), strict=True))

    def misfit(logs: NDArray[np.float64]) -> NDArray[np.float64]:
        tried = parameters.model_copy(update=values(logs))
        return np.concatenate([child.misfit(tried), SHRINKAGE * (logs - start)])

    ranges = np.array([bounds(LexiconParameters, name) for name in START]).T
    best = least_squares(misfit, start, bounds=np.log(np.maximum(ranges, 1e-3)))
    return {f"lexicon.{name}": float(f"{value:.3g}") for name, value in values(best.x).items()}


def _standard(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return (values - values.mean()) / (values.std() + 1e-9)
