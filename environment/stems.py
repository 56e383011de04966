"""A split of word forms into stem and ending, made from the forms and their rates alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..parameter import ParameterGroup, parameter

MOST_ENDINGS = 15


class StemParameters(ParameterGroup):
    common_forms: int = parameter(
        2500,
        "The commonest forms, among which endings are sought",
        unit="forms",
        origin="fitted",
        low=1,
        high=100000,
    )
    shortest_stem: int = parameter(
        3,
        "The shortest stem from which an ending is split",
        unit="letters",
        origin="fitted",
        low=1,
        high=10,
    )
    longest_ending: int = parameter(
        5, "The longest ending", unit="letters", origin="fitted", low=1, high=10
    )
    least_productive: float = parameter(
        0.2,
        "How productive an ending must be, against the most productive",
        origin="fitted",
        low=0,
        high=1,
    )
    rarest_stem: float = parameter(
        0.2,
        "How common a stem must be, against its inflected form: “flower” is no form of “flow”",
        origin="fitted",
        low=0,
        high=100,
    )
    function_word_rate: float = parameter(
        0.005,
        "A commoner form is never split: “this” is no plural",
        unit="share of words",
        origin="fitted",
        low=0,
        high=1,
    )


def productive_endings(forms: Sequence[str], parameters: StemParameters) -> tuple[str, ...]:
    """What is often added to one common form to make another. Longest first.

    A short ending also arises by chance ("car", "card"), so it counts by its letters, up to three.
    """
    common = set(forms)
    counts: Counter[str] = Counter()
    for form in forms:
        for cut in range(
            max(parameters.shortest_stem, len(form) - parameters.longest_ending), len(form)
        ):
            if form[:cut] in common:
                counts[form[cut:]] += min(len(form) - cut, 3)
    ranked = counts.most_common(MOST_ENDINGS)
    kept = [ending for ending, n in ranked if n >= parameters.least_productive * ranked[0][1]]
    return tuple(sorted(kept, key=len, reverse=True))


def replaced_letter(ending: str, forms: Sequence[str], shortest: int) -> str:
    """The letter whose place an ending most often takes: the "e" of "make" in "making"."""
    trunks = {form.removesuffix(ending) for form in forms if form.endswith(ending)} - set(forms)
    letters = Counter(f[-1] for f in forms if len(f) > shortest and f[:-1] in trunks)
    return letters.most_common(1)[0][0] if letters and len(ending) > 1 else ""


class Stems:
    def __init__(self, rates: Mapping[str, float], parameters: StemParameters) -> None:
        """`rates` holds each form's share of all words, commonest first."""
        self.rates, common = rates, list(rates)[: parameters.common_forms]
        self.parameters, self._shortest = parameters, parameters.shortest_stem
        self.endings = productive_endings(common, parameters)
        self._replaced = {
            ending: replaced_letter(ending, common, self._shortest) for ending in self.endings
        }

    def ending(self, form: str) -> str:
        if self.rates.get(form, 0) < self.parameters.function_word_rate:
            for ending in self.endings:
                trunk = form.removesuffix(ending)
                if trunk != form and (len(trunk) >= self._shortest or self._bases(form, ending)):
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
        if len(trunk) > self._shortest and trunk[-1] in self._replaced.values():
            return trunk[:-1]
        return _undoubled(trunk)

    def _bases(self, form: str, ending: str) -> list[str]:
        trunk, least = (
            form.removesuffix(ending),
            self.parameters.rarest_stem * self.rates.get(form, 1e-12),
        )
        bases = [trunk] if len(form) > self._shortest + (len(trunk) < self._shortest) else []
        if len(ending) > 1 and (len(trunk) >= self._shortest or self.rates.get(trunk, 0) >= least):
            restored = trunk + self._replaced[ending]
            # Beside "car" and "care", "caring" is of the second: the first would double its letter.
            if restored[-1:] != trunk[-1:] and self.rates.get(restored, 0) >= least:
                return [restored]
            bases += [_undoubled(trunk)] * (len(trunk) >= self._shortest)
        return [base for base in bases if len(base) > 1 and self.rates.get(base, 0) >= least]


def _undoubled(trunk: str) -> str:
    return trunk[:-1] if trunk[-1:] == trunk[-2:-1] else trunk
