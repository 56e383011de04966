"""A study's result in a sentence or two, and what a reader must know beside it."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd

from ...sim.configuration.idle import why_idle
from ...sim.storage.results import Results
from ...sim.sweeps.study import Study
from ..cohorts.precision import SMALL_VOCABULARY
from ..cohorts.training import NOTE, training_finding
from ..outcomes.recovery import CRITERION
from ..outcomes.scoring import LOOKING, MEDIAN, NAMES, in_words, is_probed
from .families import speech_finding
from .held import held_effects

MOST_LOOKS, MOST_SETTINGS, LEAST_MOVEMENT, PROBE_SET = 3, 6, 0.005, "probe_set"


def finding(study: Study, results: Results, probed_on: str) -> str:
    failed = len(results.failures)
    if failed == len(study.cells):
        return "Every cell failed. The same command tries them again."
    said = [
        f"{size(len(results.summary), study.children)} on {results.speech} speech.",
        *_idle(study),
        *_trained(study, results),
        *(
            _beyond_sampling(study, results)
            if compares_corpora(results.effects)
            else _spread(study, results, probed_on)
        ),
    ]
    if failed:
        said.append(f"{failed:,} more failed and are left out: the same command tries them again.")
    return " ".join(said)


def size(cells: int, children: int) -> str:
    return f"{cells:,} cell{'s' * (cells != 1)} of {children:,} child{'ren' * (children != 1)}"


def compares_corpora(effects: pd.DataFrame) -> bool:
    return "corpus_margin" in effects


def given(effects: pd.DataFrame) -> pd.DataFrame:
    """Where corpora are compared, without the figures that one of them is too small to give."""
    return effects[~effects["too_small"]] if compares_corpora(effects) else effects


def comparable(outcomes: Iterable[str], cells: pd.DataFrame) -> list[str]:
    """Scores on different sentences are not set against each other."""
    return [name for name in outcomes if not (is_probed(name) and PROBE_SET in cells)]


def cell_means(effects: pd.DataFrame) -> pd.DataFrame:
    """A row for each cell, and a column for each outcome."""
    means = effects.pivot(index="cell", columns="outcome", values="mean")
    return means[effects["outcome"].unique()].rename_axis(columns=None)


def movement(means: pd.DataFrame) -> pd.Series:
    """(max - min) / max(max, 1) over the cells, so that counts and shares are on one scale."""
    return ((means.max() - means.min()) / means.max().clip(lower=1)).fillna(0).round(9)


def looks_moved_most(means: pd.DataFrame) -> list[str]:
    looks = [name for name in means if name.startswith(LOOKING)]
    most = movement(means[looks]).astype(float).nlargest(MOST_LOOKS)
    return [name for name in looks if name in most]


def caveats(study: Study, tables: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    if "summary" not in tables:
        return
    children = "Cells with the same seed" if "seed" in study.cells else "All cells"
    yield (
        f"The summary gives means in the last month. {children} raise the same children, and "
        f"effects.csv pairs each cell with cell {tables['summary']['cell'].iloc[0]} child by "
        "child. Looking is before trial noise: the summary has the "
        f"{MOST_LOOKS} conditions at most that moved most, and looking.csv has all."
    )
    yield from _interval_notes(tables["effects"])
    if "training" in tables:
        yield NOTE
    if "recovered" in tables["summary"]:
        yield (
            f"A child's age of recovery is {CRITERION}. A child with no such months is censored: "
            "the median is blank where over half are, and capped_recovery_month counts each at "
            "its last wrong month. A child who recovered and errs again in the last month counts "
            "as relapsed, and not as recovered. The default child's age of recovery is fitted; how "
            "a parameter moves it is predicted."
        )


def _interval_notes(effects: pd.DataFrame) -> Iterator[str]:
    if effects["too_small"].any():
        yield SMALL_VOCABULARY
    if not compares_corpora(effects):
        yield "Intervals are over children, and hold for this speech alone."
        return
    yield (
        "Intervals carry the sampling of transcripts as well as of children, and more children do "
        "not narrow that part. A difference between corpora is given at equal size: size_effect is "
        "what was taken out of it. Corpora may also differ in the ages and settings that were "
        "recorded. speech_cues.csv counts each one's cues from its tags."
    )
    if effects["corpus_margin"].isna().groupby(effects["cell"]).all().any():
        yield "A corpus of one transcript cannot show its own sampling error, and has no intervals."


def _is_headline(outcome: str) -> bool:
    return outcome in NAMES or outcome.startswith(LOOKING)


def _trained(study: Study, results: Results) -> Iterator[str]:
    if (changes := results.tables.get("training")) is None:
        return
    looks = changes[changes["outcome"].str.startswith(LOOKING)]
    if len(looks):
        cell = looks.loc[looks["difference"].abs().idxmax(), "cell"]
        for said in training_finding(looks[looks["cell"] == cell]):
            yield f"Training did most in cell {cell} ({study.describe(cell - 1)}). {said}"


def _beyond_sampling(study: Study, results: Results) -> Iterator[str]:
    """Only what an interval supports, since any two corpora give different means."""
    effects, first = results.effects, results.effects["cell"].iloc[0]
    rows = effects[effects["outcome"].map(_is_headline) & (effects["cell"] != first)]
    rows = rows.dropna(subset="difference_low")
    clear = rows[rows["difference_low"] * rows["difference_high"] > 0]
    against = f"from cell {first} ({study.describe(first - 1)})"
    if rows.empty:
        yield f"No difference {against} has an interval: that needs more transcripts or children."
    elif clear.empty:
        yield f"No difference {against} is beyond the sampling of transcripts and children."
    else:
        width = clear["difference_high"] - clear["difference_low"]
        row = clear.loc[(clear["difference"].abs() / width).idxmax()]
        yield (
            f"Of {len(rows):,} differences {against}, {len(clear):,} "
            f"{'is' if len(clear) == 1 else 'are'} beyond the sampling of transcripts and "
            f"children, where chance alone would give up to {len(rows) / 20:.1f}. The clearest is "
            f"in {in_words(row['outcome'])}: {row['difference']:+.3g} ({row['difference_low']:+.3g}"
            f" to {row['difference_high']:+.3g}) in cell {row['cell']} "
            f"({study.describe(row['cell'] - 1)})."
        )
    cues = results.tables.get("speech_cues")
    if cues is not None and (found := list(speech_finding(cues))):
        listed = "; ".join(f"{said} (cell {cell})" for cell, said in found)
        yield f"The speech differs most clearly from cell {cues['cell'].iloc[0]} in: {listed}."


def _spread(study: Study, results: Results, probed_on: str) -> Iterator[str]:
    """What each setting does to the outcome that moved most, to recovery and to words."""
    if len(summary := results.summary) < 2:
        return
    small = set(results.effects.query("too_small")["outcome"])
    outcomes = [name for name in summary if _is_headline(name) and name not in small]
    means = summary.set_index("cell")[comparable(outcomes, results.cells)]
    moved = movement(means).loc[lambda moved: moved >= LEAST_MOVEMENT]
    if moved.empty:
        yield f"No outcome moves between the cells by as much as {LEAST_MOVEMENT:.1%} of its scale."
        return
    most = str(moved.idxmax())
    for outcome in dict.fromkeys(name for name in (most, MEDIAN, "words_known") if name in moved):
        name = in_words(outcome) + f" on {probed_on} sentences" * is_probed(outcome)
        opening = f"What moves most is {name}" if outcome == most else name[0].upper() + name[1:]
        yield f"{opening}: {_movement(study, means[outcome])}."
        if outcome == MEDIAN and (blank := means[MEDIAN].isna().sum()):
            yield f"In {blank:,} of the cells the median is not reached."
    if relapsed := (summary.get("relapsed", pd.Series()) > 0).sum():
        yield f"In {relapsed:,} of the cells, some children who recovered have relapsed."


def _movement(study: Study, values: pd.Series) -> str:
    places = 2 if values.max() - values.min() >= 0.02 else 3
    places = 0 if values.max() >= 100 else places
    if (study.cells.nunique() > 1).sum() == 1:
        low, high = (
            f"{round(values[cell], places):,g} ({study.describe(cell - 1)})"
            for cell in (values.idxmin(), values.idxmax())
        )
        return f"from {low} to {high}"

    def signed(change: float) -> str:
        return f"{round(change, places) + 0:+,g}"

    told = [
        f"{signed(one.change)} as {one.key} goes from {one.start} to {one.end}"
        + f" ({signed(one.least)} to {signed(one.most)}, by the other settings)"
        * (signed(one.least) != signed(one.most))
        for one in held_effects(study, values)[:MOST_SETTINGS]
    ]
    return (
        f"with the others held, {'; '.join(told)}"
        if told
        else "too few cells tell which setting moves it"
    )


def _idle(study: Study) -> Iterator[str]:
    for key in dict.fromkeys(key for change in study.changes for key in change):
        reasons = (why_idle(key, study.config(cell)) for cell in range(len(study.cells)))
        if (why := next(reasons)) and all(reasons):
            yield f"Varying {key} does nothing {why}."
