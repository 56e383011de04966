"""The copy of a child that goes to the lab: its memory of the words that will be said there."""

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import LabForm, Stimuli
from ...environment.world.hierarchy import NO_CONCEPT
from ..lexicon.classes import PLAIN_NOUNS
from ..memory import NONE, copied
from ..mind.givens import Givens
from ..mind.hearing import Mind
from ..mind.word_index import WordIndex

CERTAIN = 1e9  # odds


class Excerpt:
    """Which rows of a child's memory some stimuli touch. All the children of a run share it."""

    def __init__(self, stimuli: Stimuli, givens: Givens) -> None:
        self.stimuli, categories = stimuli, givens.categories
        keys = [_entry_key(form, givens) for form in stimuli.forms]
        first = dict(zip(keys, stimuli.forms, strict=True))
        numbers = {key: number for number, key in enumerate(first)}
        # A word that the input holds and the design withholds has no row. An unheard one may have.
        withheld = {
            f for f in stimuli.forms if f.novel and givens.stems.stem(f.form) in givens.numbers
        }
        self.spelled = ["" if form in withheld else form.form for form in stimuli.forms]
        self.words = ["" if form in withheld else str(key[0]) for key, form in first.items()]
        self._forms = givens.new_forms([form.form for form in stimuli.forms])
        self._entry_of = np.array([numbers[key] for key in keys], np.int32)
        self._entries = givens.new_entries(self.words)

        # A taught noun is a seed word for this trial: an ordinary noun, known and seen.
        taught = [form for form in first.values() if form.taught]
        self._taught = np.flatnonzero([bool(form.taught) for form in first.values()])
        self._animacy = np.array([form.animacy for form in taught], np.int64)
        self._beliefs = _spread(np.array([form.concept for form in taught], np.int64), givens)
        is_plain = np.isin(self._entry_of, self._taught)
        self._plain = np.flatnonzero(is_plain & ~self._entries["is_pronoun"][self._entry_of])
        self.looks = _spread(stimuli.table["concepts"], givens)
        self.categories = len(categories)
        self._usual = WordIndex.of(givens)
        self._usual_rows = self._rows(self._usual)

    def _rows(self, index: WordIndex) -> tuple[NDArray[np.int64], ...]:
        """For each form and each entry, its row in a child who numbers them so, or NONE."""
        return tuple(
            np.array([numbers.get(name, NONE) for name in names], np.int64)
            for numbers, names in ((index.form_rows, self.spelled), (index.word_rows, self.words))
        )

    def copy(self, mind: Mind, index: WordIndex) -> Mind:
        rows = self._usual_rows if index.form_rows is self._usual.form_rows else self._rows(index)
        forms, entries = copied(self._forms), copied(self._entries)
        for own, memory, found in zip(
            (forms, entries), (mind.forms, mind.entries), rows, strict=True
        ):
            _bytes(own)[found != NONE] = _bytes(memory)[found[found != NONE]]
        forms["entry"] = self._entry_of
        entries["last_nouns"] = NONE  # they are rows of the whole memory, and of another talk
        taught, plain = self._taught, self._plain
        entries["known"][taught], entries["odds"][taught] = 1, CERTAIN
        entries["is_seed_noun"][taught], entries["belief"][taught] = True, self._beliefs
        entries["animate"][taught], entries["inanimate"][taught] = (
            self._animacy > 0,
            self._animacy < 0,
        )
        forms["class_counts"][plain] = np.arange(forms["class_counts"].shape[1]) == PLAIN_NOUNS
        return mind._replace(
            forms=forms,
            entries=entries,
            srl=mind.srl._replace(weights=mind.srl.weights.copy()),
            slots=mind.slots._replace(tightness=mind.slots.tightness.copy()),
        )


def _bytes(records: NDArray[np.void]) -> NDArray[np.uint8]:
    return records.view(np.uint8).reshape(len(records), records.itemsize)


def _entry_key(form: LabForm, givens: Givens) -> tuple[object, ...]:
    stems = givens.heard.stems
    word = stems.trunk(form.form) if form.novel else stems.stem(form.form)
    return word, *form[1:]


def _spread(concepts: NDArray[np.integer], givens: Givens) -> NDArray[np.float32]:
    beliefs = np.zeros((*concepts.shape, givens.categories.room), np.float32)
    for concept in np.setdiff1d(concepts, NO_CONCEPT).tolist():
        beliefs[concepts == concept] = givens.categories.spread(concept)
    return beliefs
