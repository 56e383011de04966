"""A split of word forms into stem and ending, made from the forms and their rates alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

COMMON_FORMS = 2_500  # among which endings are sought
SHORTEST_STEM, LONGEST_ENDING, MOST_ENDINGS = 3, 5, 15
LEAST_PRODUCTIVE = 0.2  # against the most productive ending
RAREST_STEM = 0.2  # against its inflected form: "flower" is no form of "flow"
FUNCTION_WORD_RATE = 0.005  # a commoner form is never split: "this" is no plural


def productive_endings(forms: Sequence[str]) -> tuple[str, ...]:
    """What is often added to one common form to make another. Longest first.

    A short ending also arises by chance ("car", "card"), so it counts by its letters, up to three.
    """
    common = set(forms)
    counts: Counter[str] = Counter()
    for form in forms:
        for cut in range(max(SHORTEST_STEM, len(form) - LONGEST_ENDING), len(form)):
            if form[:cut] in common:
                counts[form[cut:]] += min(len(form) - cut, 3)
    ranked = counts.most_common(MOST_ENDINGS)
    kept = [ending for ending, n in ranked if n >= LEAST_PRODUCTIVE * ranked[0][1]]
    return tuple(sorted(kept, key=len, reverse=True))


def replaced_letter(ending: str, forms: Sequence[str]) -> str:
    """The letter whose place an ending most often takes: the "e" of "make" in "making"."""
    trunks = {form.removesuffix(ending) for form in forms if form.endswith(ending)} - set(forms)
    letters = Counter(f[-1] for f in forms if len(f) > SHORTEST_STEM and f[:-1] in trunks)
    return letters.most_common(1)[0][0] if letters and len(ending) > 1 else ""


class Stems:
    def __init__(self, rates: Mapping[str, float]) -> None:
        """`rates` holds each form's share of all words, commonest first."""
        self.rates, common = rates, list(rates)[:COMMON_FORMS]
        self.endings = productive_endings(common)
        self._replaced = {ending: replaced_letter(ending, common) for ending in self.endings}

    def ending(self, form: str) -> str:
        if self.rates.get(form, 0) < FUNCTION_WORD_RATE:
            for ending in self.endings:
                trunk = form.removesuffix(ending)
                if trunk != form and (len(trunk) >= SHORTEST_STEM or self._bases(form, ending)):
                    return ending
        return ""

    def stem(self, form: str) -> str:
        """The form that it inflects: "dog" for "dogs", "make" for "making", or else itself."""
        ending = self.ending(form)
        bases = self._bases(form, ending) if ending else []
        return self.stem(max(bases, key=self.rates.__getitem__)) if bases else form

    def trunk(self, form: str) -> str:
        """What all forms of a new word share: "stip" for "stipe", "stipes" and "stiping"."""
        trunk = form.removesuffix(self.ending(form))
        if len(trunk) > SHORTEST_STEM and trunk[-1] in self._replaced.values():
            return trunk[:-1]
        return _undoubled(trunk)

    def _bases(self, form: str, ending: str) -> list[str]:
        trunk, least = form.removesuffix(ending), RAREST_STEM * self.rates.get(form, 1e-12)
        bases = [trunk] if len(form) > SHORTEST_STEM + (len(trunk) < SHORTEST_STEM) else []
        if len(ending) > 1 and (len(trunk) >= SHORTEST_STEM or self.rates.get(trunk, 0) >= least):
            restored = trunk + self._replaced[ending]
            # Beside "car" and "care", "caring" is of the second: the first would double its letter.
            if restored[-1:] != trunk[-1:] and self.rates.get(restored, 0) >= least:
                return [restored]
            bases += [_undoubled(trunk)] * (len(trunk) >= SHORTEST_STEM)
        return [base for base in bases if len(base) > 1 and self.rates.get(base, 0) >= least]


def _undoubled(trunk: str) -> str:
    return trunk[:-1] if trunk[-1:] == trunk[-2:-1] else trunk
