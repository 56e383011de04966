"""Words that may be someone's name, and so stay out of a finding, a figure and a report.

Many transcripts have no capitals, so a noun must also show that it is common, by following a
determiner. Withholding a common word costs little: words.csv has it.
"""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ...agents.published.grammar import WORD, Parse
from ...corpora.corpus import WordClass
from ...corpora.speech import Speech
from ...environment.annotation.inventory import KINDS, Inventory

MOST_CAPITALS, LEAST_DETERMINED = 0.5, 0.2  # shares of a word's hearings
DETERMINERS = re.compile(
    "a|an|the|this|that|these|those|my|your|his|her|our|their|some|any|another|each|every"
)


def names_in_speech(speech: Speech, inventory: Inventory) -> set[str]:
    corpus, lexemes = speech.corpus, inventory.speech.lexemes
    capital = np.array([word[:1].isupper() for word in corpus.vocabulary])
    classes, starts = inventory.speech.classes, corpus.offsets[:-1]
    before = np.roll(classes, 1)
    before[starts] = WordClass.OTHER
    # "The big dog" counts, and "the dog Rex" does not.
    determined = before == WordClass.DETERMINER
    determined |= np.roll(determined, 1) & (before == WordClass.ADJECTIVE)
    hearings = pd.DataFrame(
        {"capital": capital[corpus.words] | capital[corpus.lemmas], "determined": determined}
    )
    shares = hearings.groupby(lexemes).mean()
    words = shares.assign(
        word=np.array(inventory.lemmas, object)[shares.index],
        kind=np.array(KINDS)[inventory.kinds[shares.index]],
        hearings=inventory.frequencies[shares.index],
    )
    children = " ".join(transcript.child for transcript in speech.transcripts)
    return _doubtful(words) | set(WORD.findall(children.lower()))


def names_in_sentences(parsed: Iterable[tuple[str, Parse]]) -> set[str]:
    """Here a capital counts only within a sentence, and not where all of it is in capitals."""
    rows = []
    for sentence, parse in parsed:
        capitals = {
            word.lower().split("'")[0] for word in WORD.findall(sentence)[1:] if word[0].isupper()
        }
        for place, word in enumerate(parse.words):
            before = parse.words[max(place - 2, 0) : place]
            determined = any(DETERMINERS.fullmatch(other.form) for other in before)
            capital = word.form in capitals and not sentence.isupper()
            rows.append((word.lemma, word.kind, capital, determined, 1))
    hearings = pd.DataFrame(rows, columns=["word", "kind", "capital", "determined", "hearings"])
    shares = {"capital": "mean", "determined": "mean", "hearings": "sum"}
    return _doubtful(hearings.groupby(["word", "kind"], as_index=False).agg(shares))


def _doubtful(words: pd.DataFrame) -> set[str]:
    """A spelling is withheld in every class, if a quarter of its hearings are doubtful."""
    named = words["capital"] > MOST_CAPITALS
    named |= (words["kind"] != "verb") & (words["determined"] < LEAST_DETERMINED)
    by_word = words.assign(named=named * words["hearings"]).groupby("word")[["named", "hearings"]]
    sums = by_word.sum()
    return set(sums.index[4 * sums["named"] >= sums["hearings"]])
