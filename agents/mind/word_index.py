"""Which row of a child's memory holds each form and each word. Typed speech can add to them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .givens import Givens


class WordIndex(NamedTuple):
    """Never changed, so that children share one until they hear words that the input lacks."""

    words: tuple[str, ...]
    word_rows: dict[str, int]
    form_rows: dict[str, int]

    @classmethod
    def of(cls, givens: Givens) -> "WordIndex":
        return cls(givens.words, givens.numbers, givens.heard.numbers)

    def extended(
        self, spoken: Sequence[str], next_form_row: int, givens: Givens
    ) -> tuple["WordIndex", NDArray[np.void], list[str]]:
        """An index that holds these forms too, the rows of the new forms, and the new words."""
        new = {f: word_of(f, givens) for f in dict.fromkeys(spoken) if f not in self.form_rows}
        words = [word for word in dict.fromkeys(new.values()) if word not in self.word_rows]
        index = WordIndex(
            (*self.words, *words),
            self.word_rows | {word: row for row, word in enumerate(words, len(self.words))},
            self.form_rows | {form: row for row, form in enumerate(new, next_form_row)},
        )
        forms = givens.new_forms(list(new))
        forms["entry"] = [index.word_rows[word] for word in new.values()]
        return index, forms, words


def word_of(form: str, givens: Givens) -> str:
    stem = givens.stems.stem(form)
    return stem if stem in givens.numbers else givens.stems.trunk(form)
