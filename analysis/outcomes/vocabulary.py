"""The children's vocabularies against the CDI norms."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...environment.annotation.norms import cdi_words, comprehension_norms
from ...sim.preparation.setup import Setup

PERCENTILES = (10, 25, 50, 75, 90)


def comprehension(words: pd.DataFrame, setup: Setup) -> pd.DataFrame:
    """By month, how many of the WG form's 396 words the children know, beside real children."""
    learned = _months_learned(words, cdi_words(setup.inputs.heard, "WG"), setup)
    months = pd.Index(setup.months, name="month")
    known = (learned[:, :, None] <= months.to_numpy()).sum(axis=1)
    names = [f"p{percentile}" for percentile in PERCENTILES]
    table = pd.DataFrame(np.percentile(known, PERCENTILES, axis=0).T, months, names)
    return table.join(comprehension_norms()[names].add_prefix("children_")).reset_index()


def acquisition(words: pd.DataFrame, setup: Setup) -> pd.DataFrame:
    """Each WS word that the input holds: the median month learned, beside its norm.

    A word that a child never learned counts as learned in the month after the last.
    """
    heard = setup.inputs.heard
    items = cdi_words(heard, "WS").query("rate > 0")
    return items[["word", "category", "lexical_class", "aoa_produces", "held_out"]].assign(
        frequency=(items["rate"] * len(heard.utterances.forms)).round().astype(int),
        month_learned=np.median(_months_learned(words, items, setup), axis=0),
    )


def correlations(acquired: pd.DataFrame) -> dict[str, float]:
    """With `aoa_produces`, on the held-out words. The regressions are fitted on the others."""
    held_out, norms = acquired["held_out"].to_numpy(), acquired["aoa_produces"].to_numpy()
    guesses = {"model": acquired["month_learned"].to_numpy()}
    for column, name in (("lexical_class", "word class"), ("category", "CDI category")):
        predictors = np.column_stack(
            [np.log(acquired["frequency"]), pd.get_dummies(acquired[column], dtype=float)]
        )
        slopes = np.linalg.lstsq(predictors[~held_out], norms[~held_out])[0]
        guesses[f"frequency with {name}"] = predictors @ slopes
    return {
        name: float(np.corrcoef(guess[held_out], norms[held_out])[0, 1])
        for name, guess in guesses.items()
    }


def _months_learned(words: pd.DataFrame, items: pd.DataFrame, setup: Setup) -> NDArray[np.int64]:
    """A row for each child, and a column for each item."""
    wanted = pd.DataFrame({"word": items["stem"].to_numpy(), "item": range(len(items))})
    learned = words[words["word"].isin(wanted["word"])].merge(wanted)
    months = np.full((setup.config.children, len(items)), setup.months[-1] + 1)
    months[learned["child"], learned["item"]] = learned["month_learned"]
    return months
