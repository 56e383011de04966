"""`childsim explain`: raise one child, and show what it makes of a sentence or a word."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from typing import Any

from ...corpora.text.sentences import main_sentence, sentences_of
from ...environment.experiments.schema import MOST_WORDS
from ...errors import ChildsimError
from ...sim.configuration.config import Config, configure
from ...sim.upbringing import Upbringing
from .explanation import Explanation, side_by_side
from .sentence import explain_sentence
from .word import explain_word

MOST_AGES, USUAL_AGE = 6, 21


def explain(
    text: str,
    *,
    ages: str | float | Sequence[float] = str(USUAL_AGE),
    child: int | None = None,
    config: Config | str | Path | None = None,
    corpus: Sequence[str | Path] | str | Path | None = None,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Explanation:
    """`child` is a number, as in the tables of `run`: by default the cohort's typical one."""
    one_sentence(text)
    config = configure(config, settings, ages=ages, corpus=corpus, seed=seed)
    if not 1 <= len(config.ages) <= MOST_AGES:
        raise ChildsimError(f"Give from 1 to {MOST_AGES} ages, such as 21,25.")
    raised, parts = Upbringing(config, child), []
    for month in config.ages:
        raised.grow_to(month)
        parts.append(explain_now(text, raised))
    why = f", the nearest of {config.children} to the median in dose, aptitude and attention"
    notes = (f"This is child {raised.number}{why * (child is None)}.", *raised.setup.notes())
    of_ages = dict.fromkeys(note for part in parts for note in part.notes)
    return replace(side_by_side(parts), notes=(*notes, *of_ages))


def explain_now(text: str, raised: Upbringing) -> Explanation:
    words = one_sentence(text)
    return explain_sentence(text, raised) if len(words) > 1 else explain_word(text, raised)


def one_sentence(text: str) -> list[str]:
    sentences = sentences_of(str(text))
    if len(sentences) != 1:
        longest = shorten(main_sentence(str(text)), 80, placeholder="…")
        hint = f" Of a script, give only the sentence that matters, such as: {longest}"
        raise ChildsimError(
            f"Give one sentence or one word to explain, not {len(sentences)}."
            + hint * bool(sentences)
        )
    if len(sentences[0]) > MOST_WORDS:
        raise ChildsimError(f"A sentence may have {MOST_WORDS} words, not {len(sentences[0])}.")
    return sentences[0]
