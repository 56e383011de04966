"""Word classes and word knowlEDGE, written from docs/model.md alone, give the child's numbers."""

import numpy as np
from numpy.testing import assert_allclose

NOUN, VERB, ENDINGS = 1, 2, 16
EDGE, FORMS = 0, 2 + ENDINGS  # the child's order of contexts: edge, unsaid, endings, forms
MONTHS = [(np.arange(2600) * 7, 0.2), (np.arange(700) * 11, 0.5), (np.arange(1700) * 101, 0.9)]


def sums(index, values, size):
    total = np.zeros((size, *values.shape[1:]))
    np.add.at(total, index, values)
    return total


def shares(table):
    return table / np.maximum(table.sum(-1, keepdims=True), 1e-300)


def found_classes(givens, ending, word, seed, p):
    """Each form's first counts, and each class's kind."""
    rate, inflected = givens.heard.rates, givens.is_inflected
    pronoun = givens.entries["is_pronoun"][word]
    common = (seed == VERB) & (rate > p.common_verb_rate)
    plain, classes = (seed > 0) & ~pronoun & ~common, []
    for kind in (NOUN, VERB):
        classes.append((kind, plain & ~inflected & (seed == kind)))
        for end in range(1, ENDINGS):
            forms = plain & inflected & (ending == end)
            if rate[forms & (seed == kind)].sum() > p.founding_share * rate[forms].sum():
                classes.append((kind, forms & (seed == kind)))
    inflects = np.bincount(word, rate * inflected) > p.inflected_share * np.bincount(word, rate)
    other = (seed == 0) & (ending == 0) & ~inflects[word]
    for kind, forms in ((NOUN, pronoun & ~inflected), (VERB, common), (0, other)):
        classes += [(kind, form) for form in np.flatnonzero(forms)]
    classes = classes[: p.class_count]
    counts = np.zeros((len(rate), len(classes)))
    for k, (_, forms) in enumerate(classes):
        counts[forms, k] = 1
    return counts, np.array([kind for kind, _ in classes])


def stretches(speech, first):
    heard = 0
    for numbers, efficiency in MONTHS:
        while len(numbers):
            stretch, numbers = np.split(numbers, [max(heard, first)])
            heard += len(stretch)
            yield [speech.forms[slice(*speech.offsets[i : i + 2])] for i in stretch], efficiency


def by_the_page(givens, ability, luck, p, verb_frame_hearings):
    size, top = len(givens.heard.rates), p.context_words
    ending, word, seed = (givens.forms[n][:size].astype(int) for n in ("ending", "entry", "given"))
    c, kinds = found_classes(givens, ending, word, seed, p)
    seed = seed * (c.any(1) | givens.entries["is_pronoun"][word])
    doubt = np.where((seed[:, None] > 0) & (seed[:, None] != kinds), p.seed_doubt, 1)
    context = np.where(np.arange(size) < top, FORMS + np.arange(size), FORMS - ENDINGS + ending)
    contexts = FORMS + top
    n, lift = np.zeros((2, contexts, len(kinds))), np.ones((2, contexts, len(kinds)))
    by_ending = shares(np.ones((ENDINGS, len(kinds))))
    known, words, frames = np.zeros(len(luck)), 0, np.zeros((3, contexts, 2, 2))
    for said, e in stretches(givens.heard.utterances, p.first_stretch):
        f = np.concatenate(said)
        a = np.concatenate([[EDGE, *context[forms[:-1]]] for forms in said])
        b = np.concatenate([[*context[forms[1:]], EDGE] for forms in said])
        prior = (c * (shares(c) + p.class_mixing) + p.ending_weight * by_ending[ending]) * doubt
        q = shares(prior[f] * lift[0, a] * lift[1, b])
        kind = q @ (kinds[:, None] == [NOUN, VERB])

        _, phrase, times = np.unique([f, a, b], axis=1, return_inverse=True, return_counts=True)
        c += sums(f, q / np.sqrt(times[phrase.ravel(), None]), size)
        n += [sums(a, q, contexts), sums(b, q, contexts)]
        chance = shares(n.sum(2) + 0.001)[..., None]
        lift = (n / chance + p.class_smoothing) / (n.sum(1, keepdims=True) + p.class_smoothing)
        by_ending = shares(0.001 + sums(ending[top:], shares(c)[top:] ** 2, ENDINGS))

        heard = known[word[f]]
        one = np.ones(len(f), bool)
        places = [(a, one, heard), (ending[f], ending[f] > 0, heard), (FORMS + f, f < top, one)]
        for table, (frame, has, recognised) in zip(frames, places, strict=True):
            gains = np.stack([kind, e * kind * recognised[:, None]], axis=-1)
            table += sums(frame[has], gains[has], contexts)

        length = np.concatenate([[np.log(len(forms))] * len(forms) for forms in said])
        notes = np.c_[one, e * one, length, b == EDGE, kind]
        words = words + sums(word[f], notes, len(luck))
        hearings, strength = words[:, :2].T
        means = words[:, 2:] / np.maximum(hearings, 1)[:, None]
        share = shares(hearings)
        centred = means[:, :2] - share @ means[:, :2]
        length, final = (centred / np.sqrt(share @ centred**2)).T
        r, content = 1e6 * share, means[:, 2:].sum(1)
        ease = p.final_effect * final - p.length_effect * length + p.content_gain * content
        logs = ability + luck - p.habituation * np.log1p(r / p.habituation_rate)
        odds = strength / p.word_hearings * np.exp(logs + r / (r + p.rare_rate) * ease)
        known = 1 - 1 / (1 + np.minimum(odds, 1e6))
    habit = (1 + 1e6 * frames[..., 0] / hearings.sum() / p.habituation_rate) ** p.frame_habituation
    frame_odds = frames[..., 1] * np.exp(p.ability_in_grammar * ability) / habit
    return known, words[:, 4:], frame_odds / [p.noun_frame_hearings, verb_frame_hearings]


def test_the_models_page_gives_the_childs_classes_words_and_frames(setup):
    learner = setup().new_learner(0)
    known, kinds, frame_odds = by_the_page(
        learner.givens,
        learner.accumulator.ability,
        learner.accumulator.luck,
        learner.parameters.lexicon,
        learner.parameters.recovery.verb_frame_hearings,
    )
    for numbers, efficiency in MONTHS:
        learner.hear(numbers, efficiency)
    entries, close = learner.mind.entries, {"rtol": 1e-4, "atol": 1e-9}
    assert 0.05 < np.mean(known > 0.5) < 0.95
    assert_allclose(entries["as_noun"], kinds[:, 0], **close)
    assert_allclose(entries["as_verb"], kinds[:, 1], **close)
    assert_allclose(entries["known"], known, **close)
    assert_allclose(learner.mind.frame_odds[..., [NOUN, VERB]], frame_odds, **close)
