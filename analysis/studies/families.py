"""What differs in the speech of the corpora that a study compares: each cue's rate and reliability.

These are counted from the corpus's tags, which the child never sees. No word of a transcript is
named, only endings.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from ...corpora.corpus import WordClass
from ...environment.heard import pieces
from ...sim.preparation.inputs import Inputs
from ...sim.sweeps.plan import Plan
from ..speech.statistics import NOUNS, noun_positions, per_utterance

RATE, RELIABILITY = "per 100 utterances", "reliability"
ENDINGS, FEWEST_CASES, MOST_SAID = 3, 20, 3
POSITIONS = ("just before the verb", "second before the verb", "just after the verb")
Tokens = NDArray[np.bool_]
Sums = NDArray[Any]  # for each transcript


def speech_cues(plan: Plan) -> pd.DataFrame:
    """Under the first cell of each real corpus, with its differences from the first of them."""
    cells: dict[int, int] = {}
    for number, cell in enumerate(plan.cells):
        if cell.sample:
            cells.setdefault(cell.corpus, number)
    tables = [cue_table(plan.inputs(cell)).assign(cell=cell + 1) for cell in cells.values()]
    table = pd.concat(tables, ignore_index=True)
    first = table[["cue", "measure"]].merge(tables[0], how="left")
    other = table["cell"] != first["cell"]
    difference = table["value"] - first["value"]
    margin = np.hypot(table["margin"], first["margin"]) * other
    return table.assign(
        low=table["value"] - table["margin"],
        high=table["value"] + table["margin"],
        difference=difference,
        difference_low=difference - margin,
        difference_high=difference + margin,
    ).drop(columns="margin")


def cue_table(inputs: Inputs) -> pd.DataFrame:
    """Each figure is a ratio of sums over transcripts, with that estimator's 95% margin."""
    corpus, recordings = inputs.speech.corpus, inputs.recordings
    assert recordings

    def summed(tokens: Tokens) -> Sums:
        return np.bincount(recordings.of, per_utterance(corpus, tokens))

    def ratio(above: Sums, below: Sums) -> tuple[float, float]:
        if below.sum() < FEWEST_CASES:
            return np.nan, np.nan
        value, count = above.sum() / below.sum(), len(below)
        error = np.sqrt(((above - value * below) ** 2).sum() * count / max(count - 1, 1))
        return value, stdtrit(recordings.sample.df, 0.975) * error / below.sum()

    tagged = corpus.classes != WordClass.UNTAGGED
    # An untagged utterance can show no cue, so it does not count against a cue's rate.
    readable = np.bincount(recordings.of, per_utterance(corpus, tagged) > 0)
    rows = [
        ("words", "", RATE, *ratio(100 * summed(np.ones_like(tagged)), np.bincount(recordings.of)))
    ]
    for cue, sign_of, present, judged, right in _cues(inputs):
        rows.append((cue, sign_of, RATE, *ratio(100 * summed(present & tagged), readable)))
        cases = present & tagged & judged
        rows.append((cue, sign_of, RELIABILITY, *ratio(summed(cases & right), summed(cases))))
    columns = ["cue", "sign_of", "measure", "value", "margin"]
    return pd.DataFrame(rows, columns=columns).dropna(subset="value")


def speech_finding(cues: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """The clearest differences from the first corpus, each with its cell."""
    clear = cues[cues["difference_low"] * cues["difference_high"] > 0]
    clarity = (clear["difference"] / (clear["difference_high"] - clear["difference"])).abs()
    for row in clear.loc[clarity.nlargest(MOST_SAID).index].itertuples():
        own, first = row.value, row.value - row.difference
        if row.measure == RATE:
            yield row.cell, f"{row.cue}, {own:.3g} against {first:.3g} {RATE}"
        else:
            yield row.cell, f"{row.cue}, {row.sign_of} in {own:.0%} against {first:.0%} of cases"


def _cues(inputs: Inputs) -> Iterator[tuple[str, str, Tokens, Tokens, Tokens]]:
    """Each cue, what it suggests, where it stands, where that can be judged, and where it is so."""
    corpus = inputs.speech.corpus
    classes, everywhere = corpus.classes, np.ones(len(corpus.words), np.bool_)
    before = np.roll(classes, 1)
    before[corpus.offsets[:-1]] = WordClass.UNTAGGED
    noun, verb = np.isin(classes, NOUNS), classes == WordClass.VERB
    animacy = np.array([inputs.animacy.get(word.lower(), np.nan) for word in corpus.vocabulary])
    animate, listed = (animacy == 1)[corpus.lemmas], np.isfinite(animacy)[corpus.lemmas]
    positions = noun_positions(corpus)
    for place in POSITIONS:
        yield f"a noun {place}", "animate", positions[place], listed, animate
    for marker in (WordClass.CONJUNCTION, WordClass.PREPOSITION):
        marked = (before == marker) | (
            (before == WordClass.DETERMINER) & np.roll(before == marker, 1)
        )
        yield f"a noun after a {marker.name.lower()}", "animate", noun & marked, listed, animate
    yield "the word after a determiner", "a noun", before == WordClass.DETERMINER, everywhere, noun
    yield "the word after an auxiliary", "a verb", before == WordClass.AUXILIARY, everywhere, verb
    stems = inputs.heard.stems
    codes, endings = pd.factorize(np.array([stems.ending(pieces(w)[0]) for w in corpus.vocabulary]))
    of_verbs = np.bincount(codes[corpus.words[verb]], minlength=len(endings)) * (endings != "")
    for code in np.argsort(-of_verbs)[: min(ENDINGS, np.count_nonzero(of_verbs))]:
        yield f"a word in -{endings[code]}", "a verb", codes[corpus.words] == code, everywhere, verb
