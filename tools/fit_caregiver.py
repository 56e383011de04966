"""Fit the built-in caregiver's weights to real speech: `python -m tools.fit_caregiver`.

A word's weight is scaled until it is as frequent as in real speech. The rules' weights take
Gauss-Newton steps toward real rates, held near the weights that grammar.toml gives them.
Structure is fitted to the English pool, constructions to the dense pool, and wording to a blend.
"""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
import pandas as pd
import tomli_w
from numpy.typing import NDArray
from scipy import linalg, sparse

from childsim.analysis.speech.statistics import fully_tagged
from childsim.corpora.corpus import Corpus, WordClass
from childsim.corpora.loading import load
from childsim.environment.caregiver.derivation import Choices, Draft, derive
from childsim.environment.caregiver.grammar import FILES, Grammar
from childsim.environment.caregiver.speaking import MONTHS, CaregiverParameters, start_symbols
from childsim.environment.caregiver.writing import write_out

from .common import dense_pool, english_pool
from .speech_rates import counted, structure, usage, wording

ROUNDS = 16
SAMPLE = 400_000
STRUCTURE_WEIGHT = 1200.0  # on a squared log error, where a rule's squared log change weighs 1
USAGE_WEIGHT = 500.0
DENSE_SHARE = 0.75  # of the blend of the two pools' rates of words and word pairs
WORDING_WEIGHT = 300.0  # times the square root of the pattern's real or built-in rate
FEWEST_PATTERNS, FEWEST_CONSTRUCTIONS = 40, 5
TOWARD_BROWN = 0.91  # verbs with no noun are a fifth rarer in Brown's corpus than in the pool
RAREST_LEMMA = 3.0  # counts in the pool, for words that it lacks
RAREST_FORM = 0.01  # of its lemma's count
HEADER = """# Written by tools/fit_caregiver.py.
# The weights are fitted to rates in English corpora of CHILDES (MacWhinney 2000), which
# docs/built-in-speech.md names.

"""


def blended_wording(pool: Corpus, dense: Corpus) -> pd.Series:
    """Each pattern's count, in speech with as many words as the English pool."""
    own, other = (wording(corpus)["pattern"].value_counts() for corpus in (pool, dense))
    other = other * len(pool.words) / len(dense.words)
    return own.mul(1 - DENSE_SHARE).add(other * DENSE_SHARE, fill_value=0)


def watched(grammar: Grammar, patterns: pd.Series) -> pd.Series:
    """The common patterns, and the words that rules name, lest a rare one be made common."""
    items = (item for option in grammar.options if option.rule for item, _ in option.items)
    named = {grammar.words[~item].key for item in items if item < 0}
    common = set(patterns.index[patterns >= FEWEST_PATTERNS])
    return patterns.reindex(sorted(named | common)).fillna(RAREST_LEMMA)


def word_targets(grammar: Grammar, pool: Corpus, patterns: pd.Series) -> dict[str, float]:
    """Each word's rate. The nth commonest noun or verb takes the rate of the pool's nth."""
    counts = defaultdict(float, patterns.to_dict())
    spelled = np.array(pool.vocabulary, object)[pool.lemmas]
    targets = {word.key: max(counts[word.key], RAREST_LEMMA) for word in grammar.words}
    for word_class in (WordClass.NOUN, WordClass.VERB):
        forms: dict[str, set[str]] = defaultdict(set)
        for word in grammar.words:
            if word.word_class == word_class:
                forms[word.lemma.lower()].add(word.key)
        heard = {lemma: sum(counts[key] for key in keys) for lemma, keys in forms.items()}
        lemmas = Counter(spelled[pool.classes == word_class])
        if word_class == WordClass.NOUN:
            heard |= _names(grammar, heard, lemmas)
        curve = pd.Series(lemmas).groupby(str.lower).sum().sort_values(ascending=False)
        if word_class == WordClass.NOUN:  # the many rare nouns that it lacks are shared out
            curve += curve.iloc[len(heard) :].sum() / len(heard)
        for lemma, count in zip(sorted(heard, key=lambda w: -heard[w]), curve, strict=False):
            shares = {
                key: counts[key] + RAREST_FORM * heard[lemma] + key.startswith(f"{lemma}/") + 0.1
                for key in sorted(forms[lemma])
            }
            for key, share in shares.items():
                targets[key] = max(count, RAREST_LEMMA) * share / sum(shares.values())
    return {key: count / len(pool) for key, count in sorted(targets.items())}


def _names(grammar: Grammar, heard: dict[str, float], lemmas: Counter[str]) -> dict[str, float]:
    """The caregiver's first names stand for the pool's commonest, and share out the rest."""
    hierarchy, nouns = grammar.lexicon.world.hierarchy, grammar.lexicon.world.nouns
    own = sorted(name for name in heard if hierarchy.numbers["named_people"] in nouns[name])
    theirs = [n for name, n in lemmas.most_common() if name.istitle() and name.lower() not in heard]
    rest = sum(theirs[len(own) :]) / len(own)
    return {name: count + rest for name, count in zip(own, theirs, strict=False)}


def scale_words(
    weights: dict[str, float], targets: dict[str, float], grammar: Grammar, draft: Draft
) -> None:
    """Words are counted before contraction, so that a name with a clitic is still that name."""
    counts = Counter(np.array([word.key for word in grammar.words], object)[draft.words])
    for key, rate in targets.items():
        ratio = (rate * SAMPLE + 3) / (counts[key] + 3)
        scaled = weights[key] * np.clip(ratio, 0.2, 5) ** 0.7
        weights[key] = float(np.clip(scaled, rate * 1e6 / 50, rate * 1e6 * 50))


def rule_step(
    grammar: Grammar, choices: Choices, speech: Corpus, pool: dict[str, Any], moved: pd.Series
) -> NDArray[np.float64]:
    """The change in each rule's log weight."""
    rates = pd.concat([pool["structure"], pool["usage"], pool["wording"]])
    patterns = counted(wording(speech), pool["wording"].index, len(speech))
    tables = [sparse.csr_array(count(speech).to_numpy()) for count in (structure, usage)]
    features = sparse.hstack([*tables, patterns]).tocsr()
    means = features.mean(axis=0)
    trust = np.concatenate(
        [
            np.full(len(pool["structure"]), STRUCTURE_WEIGHT),
            np.full(len(pool["usage"]), USAGE_WEIGHT),
            WORDING_WEIGHT * np.sqrt(np.maximum(pool["wording"], patterns.mean(axis=0))),
        ]
    )
    is_usage = rates.index.isin(pool["usage"].index)
    floor = np.where(is_usage, FEWEST_CONSTRUCTIONS, FEWEST_PATTERNS) / len(speech)
    errors = np.log((rates.to_numpy() + floor) / (means + floor))
    # What the grammar cannot say must not distort the rest. It can always say less.
    trust /= 1 + (np.maximum(errors, 0) / 0.7) ** 2
    slopes = _covariances(grammar, choices, features, moved.index) / (means + floor)[:, None]
    curvature = slopes.T @ (trust[:, None] * slopes) + 2 * np.eye(len(moved))
    step = linalg.solve(curvature, slopes.T @ (trust * errors) - moved.to_numpy(), assume_a="pos")
    print(
        f"  root mean square log error of structure: {errors[: len(pool['structure'])].std():.3f}"
    )
    return np.clip(step, -0.7, 0.7)


def _covariances(
    grammar: Grammar, choices: Choices, features: sparse.csr_array, rules: pd.Index
) -> NDArray[np.float64]:
    """The slope of each feature's mean in each rule's log weight, by the score function."""
    size = features.shape[0]
    written = np.flatnonzero([option.rule is not None for option in grammar.options])
    used = sparse.csr_array(
        (np.ones(len(choices.options)), (choices.utterances, choices.options)),
        (size, len(grammar.options)),
    )[:, written]
    uses = used.sum(axis=0)
    joint = (features.T @ used).toarray() - np.outer(features.mean(axis=0), uses)
    sisters = sparse.csr_array(
        (np.ones(len(written)), (range(len(written)), grammar.owners[written]))
    )
    chance = uses / np.maximum(sisters @ (sisters.T @ uses), 1)
    scores = joint - (joint @ sisters @ sisters.T) * chance
    tied = rules.get_indexer([grammar.options[option].rule for option in written])
    ties = sparse.csr_array((np.ones(len(tied)), (range(len(tied)), tied)), (len(tied), len(rules)))
    return scores @ ties / size


def fit(pool: Corpus, dense: Corpus, rng: np.random.Generator) -> dict[str, Any]:
    unfitted = Grammar({"words": {}, "rules": {}})
    patterns = blended_wording(pool, dense)
    targets = word_targets(unfitted, pool, patterns)
    rates = {
        "structure": structure(pool).mean(),
        "usage": usage(dense).sum() / len(dense.words) * len(pool.words) / len(pool),
        "wording": watched(unfitted, patterns) / len(pool),
    }
    rates["structure"]["0 nouns with a verb"] *= TOWARD_BROWN
    priors = pd.Series(unfitted.priors)
    moved = priors * 0
    words = {key: rate * 1e6 for key, rate in targets.items()}
    for number in range(ROUNDS):
        print(f"Round {number + 1} of {ROUNDS}")
        grammar = Grammar(_weights(words, priors * np.exp(moved)))
        ages = np.sort(np.clip(rng.choice(pool.ages[pool.ages >= 0], SAMPLE), *MONTHS[[0, -1]]))
        starts = start_symbols(grammar, SAMPLE, CaregiverParameters(), rng)
        draft, choices = derive(grammar, starts, ages, rng)
        speech, _ = write_out(draft, grammar, ages)
        damping = 0.8 if number < ROUNDS - 5 else 0.3
        moved += damping * rule_step(grammar, choices, speech, rates, moved)
        scale_words(words, targets, grammar, draft)
    return _weights(words, priors * np.exp(moved))


def _weights(words: dict[str, float], options: pd.Series) -> dict[str, Any]:
    rules: dict[str, dict[str, float]] = defaultdict(dict)
    for (rule, option), weight in options.items():
        rules[rule][option] = float(f"{weight:.3g}")
    return {
        "words": {key: float(f"{weight:.3g}") for key, weight in words.items()},
        "rules": {rule: options for rule, options in sorted(rules.items()) if len(options) > 1},
    }


if __name__ == "__main__":
    pool, dense = (fully_tagged(load(paths).corpus) for paths in (english_pool(), [dense_pool()]))
    weights = fit(pool, dense, np.random.default_rng(0))
    (FILES / "weights.toml").write_text(HEADER + tomli_w.dumps(weights), "utf-8")
