import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim.analysis.speech.statistics import NOUNS, speech_statistics
from childsim.corpora.access.files import read_table
from childsim.corpora.annotation.gold import Role
from childsim.corpora.corpus import WordClass
from childsim.environment.caregiver.animacy import find_arguments, set_reliability
from childsim.environment.caregiver.clauses import FREE_SHARES, VERBS
from childsim.environment.caregiver.derivation import derive
from childsim.environment.caregiver.grammar import fitted_grammar
from childsim.environment.caregiver.speaking import CaregiverParameters, speak
from childsim.environment.experiments.designs import load_design
from childsim.environment.world.files import load_world
from childsim.errors import ChildsimError
from childsim.parameter import DATA

shares = st.floats(0, 1)


@cache
def speech(per_month=600, **parameters):
    return speak(CaregiverParameters(**parameters), utterances_per_month=per_month)


def texts(corpus):
    return [corpus.text(utterance) for utterance in range(len(corpus))]


def from_verb(gold):
    """Each word's signed distance from its proposition's verb."""
    offsets = gold.sentences.offsets
    return np.arange(offsets[-1]) - np.repeat(offsets[:-1] + gold.predicates, np.diff(offsets))


def labelled(gold, sentence):
    """For each verb of the sentence, its agent, its patient and its other arguments."""
    rows = [row for row, text in enumerate(texts(gold.sentences)) if text == sentence]
    words = np.array(sentence.split())
    roles = {words[gold.predicates[row]]: gold.take(np.array([row])).roles for row in rows}
    return {
        verb: tuple(" ".join(words[found == r]) for r in (Role.AGENT, Role.PATIENT, Role.NON_AGENT))
        for verb, found in roles.items()
    }


def test_a_seed_fixes_the_speech():
    first, again, other = (
        texts(speak(CaregiverParameters(), seed=seed, utterances_per_month=20).corpus)
        for seed in (3, 3, 4)
    )
    assert first == again != other


@pytest.mark.parametrize("size", [0, -1, 10**9])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(ChildsimError, match="utterances a month"):
        speak(CaregiverParameters(), utterances_per_month=size)


@settings(max_examples=30)
@given(
    st.sampled_from(["SVO", "SOV", "VSO", "free"]),
    st.booleans(),
    shares,
    shares,
    shares,
    st.integers(0, 2**63),
)
def test_any_parameters_give_whole_speech(order, case, dropped, reliability, conjoined, seed):
    parameters = CaregiverParameters(
        word_order=order,
        case_marking=case,
        dropped_subjects=dropped,
        animacy_reliability=reliability,
        conjoined_subjects=conjoined,
    )
    spoken = speak(parameters, seed=seed, utterances_per_month=3)
    corpus, gold = spoken.corpus, spoken.gold
    assert spoken.synthetic
    assert list(corpus.ages[::3]) == list(range(6, 43))
    assert np.diff(corpus.offsets).min() >= 1
    assert not [text for text in texts(corpus) if re.search(r"(^| )'|'\w+'", text)]
    assert len(gold) == (corpus.classes == WordClass.VERB).sum()
    assert texts(gold.sentences) == texts(corpus.take(gold.utterances))
    verbs = from_verb(gold) == 0
    assert (gold.sentences.classes[verbs] == WordClass.VERB).all()
    assert (gold.roles[verbs] == Role.NONE).all()


def test_its_statistics_are_those_of_real_speech():
    real = [4.1, 0.48, 0.07, 0.32, 0.35, 0.26, 0.52, 0.72]
    assert list(speech_statistics(speech(5400).corpus).values()) == pytest.approx(real, rel=0.15)


def test_it_grows_longer_and_richer_with_age():
    corpus = speech(5400).corpus
    young, old = (corpus.take(np.flatnonzero(m)) for m in (corpus.ages < 12, corpus.ages > 36))
    assert len(old.words) > 1.2 * len(young.words)
    assert len(set(old.lemmas[:80_000])) > len(set(young.lemmas[:80_000]))


def test_its_vocabulary_covers_the_cdi():
    corpus = speech(5400).corpus
    said = {corpus.vocabulary[word].lower() for word in {*corpus.words, *corpus.lemmas}}
    items = read_table(DATA / "human" / "cdi_words.csv", required=["word"])["word"]
    words = {re.sub(r"[/*].*| \(.*", "", item).lower() for item in items}
    assert len({word for word in words if " " not in word} - said) <= 3
    assert len(set(corpus.lemmas)) > 1500
    assert len(set(corpus.lemmas[corpus.classes == WordClass.VERB])) > 300


def test_a_contraction_is_one_word_with_its_hosts_lemma_and_class():
    corpus = speech().corpus
    tags = {
        (corpus.vocabulary[word], corpus.vocabulary[lemma], WordClass(word_class))
        for word, lemma, word_class in zip(corpus.words, corpus.lemmas, corpus.classes, strict=True)
    }
    assert {
        ("he's", "he", WordClass.PRONOUN),
        ("who's", "who", WordClass.WH),
        ("don't", "do", WordClass.AUXILIARY),
        ("sitting", "sit", WordClass.VERB),
        ("feet", "foot", WordClass.NOUN),
    } <= tags
    assert not [text for text in texts(corpus) if re.search(r"\ba [aeiou]|\ban [^aeiou]", text)]


@pytest.mark.parametrize(
    ("sentence", "roles"),
    [
        ("can you do it", {"do": ("you", "it", "")}),
        ("it fell", {"fell": ("", "", "it")}),
        ("let me see", {"let": ("", "", "me see"), "see": ("me", "", "")}),
        ("what are you gonna do", {"gonna": ("you", "", "what do"), "do": ("you", "what", "")}),
        ("give it to me", {"give": ("", "it", "to me")}),
        ("give me it", {"give": ("", "it", "me")}),
        ("it's broken", {"broken": ("", "it's", "")}),
        ("what are you looking at", {"looking": ("you", "", "what at")}),
    ],
)
def test_roles_of_familiar_sentences(sentence, roles):
    assert labelled(speech(5400).gold, sentence) == roles


def test_every_noun_and_verb_has_a_meaning_in_the_world():
    world, words = load_world("child"), fitted_grammar().words
    assert {w.lemma.lower() for w in words if w.word_class in NOUNS} <= world.nouns.keys()
    assert {w.lemma for w in words if w.word_class == WordClass.VERB} <= world.verbs.keys()


@pytest.mark.parametrize(("verb", "concept"), [("eat", "food_drink"), ("wear", "clothing")])
def test_objects_mostly_suit_their_verbs(verb, concept):
    world, gold = load_world("child"), speech(5400).gold
    said, distance = gold.sentences, from_verb(gold)
    of_verb = said.lemmas[np.arange(len(distance)) - distance] == said.vocabulary.index(verb)
    objects = of_verb & (distance == 2) & (said.classes == WordClass.NOUN)
    suits = [
        any(world.hierarchy.is_a(s, world.hierarchy.numbers[concept]) for s in world.nouns[noun])
        for noun in (said.vocabulary[lemma].lower() for lemma in said.lemmas[objects])
    ]
    assert len(suits) > 30
    assert np.mean(suits) > 0.8


def test_every_fitted_weight_belongs_to_the_grammar_and_none_is_missing():
    grammar = fitted_grammar()
    choices = Counter(rule for rule, _ in grammar.priors)
    fitted = {(r, option) for r, options in grammar.weights["rules"].items() for option in options}
    assert fitted == {(rule, option) for rule, option in grammar.priors if choices[rule] > 1}
    assert grammar.weights["words"].keys() == {word.key for word in grammar.words}


def test_every_symbol_that_is_used_can_be_said():
    grammar = fitted_grammar()
    used = grammar.rules.symbols[grammar.rules.symbols >= 0]
    assert np.diff(grammar.rules.options)[used].min() >= 1


def test_lexical_verbs_and_only_verbs_head_clauses():
    grammar, draft, _ = drafted()
    classes = np.array([word.word_class for word in grammar.words])[draft.words]
    heads = np.isin(draft.functions[draft.phrases], VERBS)
    assert heads[classes == WordClass.VERB].all()
    assert set(classes[heads]) == {WordClass.VERB, WordClass.AUXILIARY}


def test_in_sov_every_argument_precedes_its_verb():
    gold = speech(word_order="SOV").gold
    assert (from_verb(gold)[gold.roles != Role.NONE] < 0).all()
    assert labelled(speech(5400, word_order="SOV").gold, "you it do can") == {
        "do": ("you", "it", "")
    }


def test_in_vso_the_verb_precedes_its_arguments():
    gold = speech(word_order="VSO").gold
    distance = from_verb(gold)
    lone_verb = np.bincount(gold.utterances)[gold.utterances] == 1
    assert (
        distance[(gold.roles != 0) & np.repeat(lone_verb, np.diff(gold.sentences.offsets))] > 0
    ).all()
    assert labelled(speech(5400, word_order="VSO").gold, "can do you it") == {
        "do": ("you", "it", "")
    }


@pytest.mark.parametrize("order", ["SOV", "VSO", "free"])
def test_word_order_changes_no_content_word(order):
    def content(corpus):
        utterances = np.repeat(np.arange(len(corpus)), np.diff(corpus.offsets))
        kept = np.isin(corpus.classes, (*NOUNS, WordClass.VERB))
        return sorted(
            zip(utterances[kept], np.array(corpus.vocabulary)[corpus.lemmas[kept]], strict=True)
        )

    assert content(speech(word_order=order).corpus) == content(speech().corpus)


def test_a_by_phrase_is_the_agent_of_a_passive_and_its_subject_the_patient():
    gold = speech(5400).gold
    passive = re.compile(
        r"(he|she|it|they) (is being|was|got|\w+ be) \w+(ed|en) (by (the |a )?\w+)"
    )
    found = [match for match in map(passive.fullmatch, texts(gold.sentences)) if match]
    assert found
    for match in found:
        assert list(labelled(gold, match[0]).values()) == [(match[4], match[1], "")]


def test_free_order_has_its_stated_mix():
    gold = speech(5400, word_order="free").gold
    letters = np.where(from_verb(gold) == 0, "V", np.array(["", "S", "", "O"])[gold.roles])
    one_verb = np.bincount(gold.utterances)[gold.utterances] == 1
    clauses = zip(np.split(letters, gold.sentences.offsets[1:-1]), one_verb, strict=True)
    orders = Counter("".join(dict.fromkeys(clause)) for clause, alone in clauses if alone)
    whole = sum(orders[order] for order in FREE_SHARES)
    assert {o: orders[o] / whole for o in FREE_SHARES} == pytest.approx(FREE_SHARES, abs=0.015)


@pytest.mark.parametrize("order", ["SVO", "free"])
def test_case_marks_the_nouns_of_objects_and_changes_nothing_else(order):
    plain, marked = (speech(word_order=order, case_marking=case) for case in (False, True))
    bare = [re.sub(r"(ko|ni)\b", "", text) for text in texts(marked.corpus)]
    assert bare == texts(plain.corpus)

    said, roles = marked.gold.sentences, marked.gold.roles
    words = np.array(said.vocabulary)[said.words]
    accusative = np.char.endswith(words, "ko")
    assert set(said.classes[accusative]) == {WordClass.NOUN}
    assert not accusative[roles == Role.AGENT].any()
    one_verb = np.bincount(marked.gold.utterances)[marked.gold.utterances] == 1
    assert (
        roles[accusative & np.repeat(one_verb, np.diff(said.offsets))] == Role.PATIENT
    ).mean() > 0.97
    assert accusative[(roles == Role.PATIENT) & (said.classes == WordClass.NOUN)].mean() > 0.9
    assert {"dog", "dogko", "him", "Mommyni"} <= set(words)


def test_the_case_marking_design_uses_forms_that_the_caregiver_says():
    corpus = speech(5400, word_order="free", case_marking=True).corpus
    asked = {w for c in load_design("case-marking").conditions for w in c.sentence.lower().split()}
    assert asked - {corpus.vocabulary[word] for word in set(corpus.words)} == {"gorping"}


@pytest.mark.parametrize("share", [0.5, 1])
def test_subjects_are_dropped_at_their_share(share):
    def agents(gold):
        return ((gold.roles == Role.AGENT) & np.isin(gold.sentences.classes, NOUNS)).sum()

    left = agents(speech(dropped_subjects=share).gold) / agents(speech().gold)
    assert left == pytest.approx(1 - share, abs=0.02)


def test_conjoined_subjects_replace_their_share_of_utterances_and_no_other():
    plain, mixed = (texts(speech(conjoined_subjects=share).corpus) for share in (0, 0.2))
    changed = [new for old, new in zip(plain, mixed, strict=True) if old != new]
    assert len(changed) / len(plain) == pytest.approx(0.2, abs=0.01)
    assert all(re.search(r"\S+ and ", text) for text in changed)


@cache
def drafted():
    grammar, ages = fitted_grammar(), np.repeat(np.arange(6, 43), 2000)
    starts = np.full(len(ages), grammar.starts["utterance"])
    return grammar, derive(grammar, starts, ages, np.random.default_rng(0))[0], ages


@pytest.mark.parametrize("asked", [0, 0.4, CaregiverParameters().animacy_reliability, 0.9, 1])
def test_animacy_predicts_agency_as_well_as_asked(asked):
    grammar, draft, ages = drafted()
    found = find_arguments(
        set_reliability(draft, grammar, ages, asked, np.random.default_rng(1)), grammar
    )
    link = found.animate[found.agent].mean() - found.animate[~found.agent].mean()
    assert link == pytest.approx(asked, abs=0.02)


def test_a_replaced_subject_still_agrees():
    said = texts(speech(animacy_reliability=0).corpus)
    assert not [text for text in said if re.search(r"\b(these|those) (am|is|was) \w+ing\b", text)]
    assert [text for text in said if re.search(r"\b(these|those) are \w+ing\b", text)]
