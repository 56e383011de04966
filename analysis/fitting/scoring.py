"""How near predictions come to findings, beside baselines: overall, by topic and by direction."""

import numpy as np
import pandas as pd

from ...environment.experiments.findings import CANNOT_EXPRESS, MISSES, PREDICTS
from ...randomness import stream
from ..outcomes.statistics import CHANCE
from .cells import Floats

FITTED, OWN_ERROR = "model, fitted to all", "model, each study predicted from the others"
ADULT = "always the adult's answer, predicted likewise"
HALF, SAMPLING = "always one half", "sampling error alone"
SIGNS = {"target": 1, "other": -1, "none": 0}
MISS = 2.0  # standard errors
DRAWS, FEWEST_STUDIES = 2_000, 5  # for an interval over studies
SAME_AGE, TIE = 2, 1e-6  # months; share of looking


def rmse(guesses: pd.Series | float, rows: pd.DataFrame) -> float:
    return float(np.sqrt(np.average((guesses - rows["mean"]) ** 2, weights=rows["n"])))


def adult_answers(rows: pd.DataFrame) -> Floats:
    """One half, moved toward the adult's answer by the amount that the other studies show.

    Looking and pointing each have their own amount, where the other studies have both.
    """
    sign, guesses = rows["adult_answer"].map(SIGNS).to_numpy(float), np.full(len(rows), np.nan)
    for study, response in {*zip(rows["study"], rows["response"], strict=True)}:
        own, alike = (rows["study"] == study).to_numpy(), (rows["response"] == response).to_numpy()
        weights = rows["n"].to_numpy() * ~own * (alike if (alike & ~own).any() else 1)
        if weights.any():
            moved = (weights * sign * (rows["mean"].to_numpy() - CHANCE)).sum()
            amount = moved / max((weights * sign**2).sum(), 1)
            guesses[own & alike] = CHANCE + amount * sign[own & alike]
    return guesses


def resampled(guesses: pd.Series | float, rows: pd.DataFrame) -> Floats:
    """The error in samples of the studies. They are the same for any guesses, so errors pair."""
    squares = rows["n"] * (guesses - rows["mean"]) ** 2
    sums = np.array([column.groupby(rows["study"]).sum() for column in (squares, rows["n"])])
    studies = sums.shape[1]
    drawn = sums[:, stream(0, 0, "studies").integers(studies, size=(DRAWS, studies))].sum(axis=2)
    return np.sqrt(drawn[0] / drawn[1])


def interval(draws: Floats) -> tuple[float, float]:
    low, high = np.quantile(draws, [0.025, 0.975])
    return float(low), float(high)


def errors(predictions: pd.DataFrame) -> pd.DataFrame:
    rows, guesses = [], _guesses(predictions)
    for name, guess in guesses.items():
        row = {"account": name, "error": rmse(guess, predictions)}
        if predictions["study"].nunique() >= FEWEST_STUDIES:
            row["low"], row["high"] = interval(resampled(guess, predictions))
        rows.append(row | (directions(guess, predictions) if name != SAMPLING else {}))
    return pd.DataFrame(rows)


def topics(predictions: pd.DataFrame) -> pd.DataFrame:
    """A topic is missed if a baseline does better, and the error is over sampling error."""
    table = []
    for topic, rows in predictions.groupby("topic", sort=False):
        guesses = _guesses(rows)
        own = guesses.get(OWN_ERROR, guesses[FITTED])
        error, half, sampling = (rmse(g, rows) for g in (own, guesses[HALF], guesses[SAMPLING]))
        adult = rmse(rows["adult"], rows)
        status = MISSES if error > max(np.fmin(adult, half), sampling) else PREDICTS
        table.append(
            {
                "topic": topic,
                "studies": rows["study"].nunique(),
                "findings": len(rows),
                "not_expressed": (~rows["expressed"]).sum(),
                "model": error,
                "adult": adult,
                "half": half,
                "sampling": sampling,
                "direction": directions(own, rows)["direction"],
                "status": status if rows["expressed"].mean() > 0.5 else CANNOT_EXPRESS,
            }
        )
    return pd.DataFrame(table)


def directions(guesses: pd.Series, rows: pd.DataFrame) -> dict[str, float]:
    """The share of contrasts that go the children's way, of all and of those over `MISS` errors.

    A contrast is two conditions of one study and design at one age. A tie counts as half right.
    """
    rows = rows.assign(guess=guesses)
    pairs = rows.merge(rows, on=["study", "design"], suffixes=("", "_b"))
    pairs = pairs[
        (pairs["condition"] != pairs["condition_b"])
        & ((pairs["month"] - pairs["month_b"]).abs() <= SAME_AGE)
        & (pairs["mean"] > pairs["mean_b"])
    ]
    gap = pairs["guess"] - pairs["guess_b"]
    right = (gap > TIE) + (gap.abs() <= TIE) / 2
    error = np.hypot(pairs["standard_error"], pairs["standard_error_b"])
    reliable = pairs["mean"] - pairs["mean_b"] > MISS * error
    return {"direction": right.mean(), "direction_reliable": right[reliable].mean()}


def _guesses(rows: pd.DataFrame) -> dict[str, pd.Series]:
    guesses = {
        FITTED: rows["fitted"],
        OWN_ERROR: rows["predicted"],
        ADULT: rows["adult"],
        HALF: pd.Series(CHANCE, rows.index),
        SAMPLING: rows["mean"] + rows["standard_error"],
    }
    return {name: guess for name, guess in guesses.items() if guess.notna().all()}
