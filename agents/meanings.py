"""The hierarchy word learner on running speech: the child's, and that of `childsim words`."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import WordClass
from ..environment.hierarchy import NO_CONCEPT, Hierarchy
from ..environment.inventory import NOUN_KIND, VERB_KIND, Inventory, Sentences
from ..environment.world import SeedLexicon, World
from . import contexts as cx
from . import analogy as an
from .beliefs import Beliefs
from .fillers import Fillers
from .hypotheses import Uses, softmax, places
from .meaning_parameters import MeaningParameters
from .memory import SLOTS, Memory
from .slot_constraints import SlotConstraints

SLOT_NAMES = ("", "agent", "object", "oblique")
T = dict(cat=[1.0,.7,.15,.35,.9,.3,.3], ani=[1,3,.1,1,.3,.4,0], a_cat=3., a_ani=3., g=2., beta=1.5, alpha=.3, self_cat=.3, self_ani=.2, cap=100., pron=0.)


class Evidence:
    def __init__(self, inventory, hierarchy, seeds, parameters, *, in_order=False):
        self.inventory = inventory
        given = {
            inventory.lexemes[lemma, kind]: senses if isinstance(senses, tuple) else (senses,)
            for kind, lexicon in (("noun", seeds.nouns), ("verb", seeds.verbs))
            for lemma, senses in lexicon.items()
            if (lemma, kind) in inventory.lexemes
        }
        self.tables = SlotConstraints(hierarchy, given, len(inventory), parameters.odd_fillers)
        self.contexts, self.tokens, self.nothing_heard = cx.index(inventory, in_order=in_order)
        c = self.contexts
        n = np.searchsorted(c.channels, cx.SLOT + 1)
        _, verbs, slots = cx.split(np.repeat(c.keys[:n], np.diff(c.starts[: n + 1])))
        slot_of = np.array([hierarchy.slots.index(s) if s in hierarchy.slots else 0 for s in SLOT_NAMES], np.int8)
        self.slots = (verbs.astype(np.int32), slot_of[slots], c.nouns[: len(verbs)])


class WordLearner:
    def __init__(self, evidence, parameters):
        self.evidence, self.parameters = evidence, parameters
        self.counts = cx.Counts(*(a.copy() for a in evidence.nothing_heard))
        fillers = Fillers(*evidence.slots, self.counts.entries[: len(evidence.slots[0])])
        self.beliefs = Beliefs(evidence.tables, parameters, fillers, Uses(self.counts.verb_uses))
        self.animacy = np.zeros(len(evidence.inventory), np.int8)
        self.known = np.zeros(len(evidence.inventory), bool)

    def revise(self, known, memory):
        e, b, t = self.evidence, self.beliefs, self.evidence.tables
        self.known = known.copy()
        cx.count(e.contexts, e.tokens, self.counts, memory, self.parameters.roles_fill_slots)
        given = np.flatnonzero(known & (t.given >= 0))
        b.give(given)
        nouns = np.flatnonzero(known & (e.inventory.kinds == NOUN_KIND))
        k = np.append(known, True)
        usable = k[e.contexts.needs[:, 0]] & k[e.contexts.needs[:, 1]]
        if not self.parameters.neighbours: usable &= e.contexts.channels <= cx.ROLE
        L = len(known); gn = given[e.inventory.kinds[given] == NOUN_KIND]
        lab = np.zeros(L, np.int64); st = np.zeros(L, np.float32)
        lab[b.nouns] = b.noun_beliefs.argmax(1); st[b.nouns] = b.noun_beliefs.max(1) ** 2 * T["self_cat"]
        lab[gn] = np.maximum(t.category_of[t.given[gn]], 0); st[gn] = t.category_of[t.given[gn]] >= 0
        st[e.inventory.classes == WordClass.PRONOUN] *= T["pron"]
        cat = self._compare(lab, st, usable, T["cat"], T["a_cat"], len(t.categories), nouns)
        lab = np.zeros(L, np.int64); st = np.zeros(L, np.float32)
        q = b.noun_beliefs @ t.category_animacy
        lab[b.nouns] = q > 0; st[b.nouns] = q**2 * T["self_ani"]
        sign = t.hierarchy.animacy[t.given[gn]]
        lab[gn] = sign > 0; st[gn] = np.abs(sign)
        ani = self._compare(lab, st, usable, T["ani"], T["a_ani"], 2, nouns)
        hints = T["g"] * cat
        p = softmax(hints + np.log(t.prior))
        logit = np.log(p[:, t.category_animacy > 0].sum(1) + 1e-30) - np.log(p[:, t.category_animacy < 0].sum(1) + 1e-30)
        want = T["alpha"] * logit + T["beta"] * (ani[:, 1] - ani[:, 0])
        has = cat.any(1) | ani.any(1)
        if has.any(): want -= np.quantile(want[has], 1 - self.parameters.animate_share)
        hints += ((want - logit) * has)[:, None] * t.category_animacy / 2
        free = t.given[nouns] < 0
        b.revise_nouns(nouns[free], hints[free])
        self.animacy = np.append(t.hierarchy.animacy, np.int8(0))[b.meanings]

    def _compare(self, lab, st, usable, trust, a, K, nouns):
        c = self.evidence.contexts
        trust = (np.array(trust, np.float32)[c.channels] * usable)
        sizes = np.zeros(len(lab), np.float32)
        an.weigh_nouns(c, self.counts.entries, trust, sizes)
        st = st * np.sqrt(np.minimum(1, T["cap"] / (sizes + 1)))
        sh = np.bincount(lab, st * sizes, K) + 1
        lesson = an.Lesson(lab, st.astype(np.float32), trust, (sh / sh.sum()).astype(np.float32), a)
        scores = np.zeros((len(nouns), K), np.float32)
        an.compare(c, self.counts.entries, lesson, places(nouns, len(lab)), np.zeros((2, K), np.float32), scores)
        return scores.astype(float) / np.sqrt(sizes[nouns] + 1)[:, None]

    @property
    def meanings(self):
        e = self.evidence
        self.beliefs.revise_verbs(np.flatnonzero(self.known & (e.tables.given < 0) & (self.counts.verb_uses > 0)))
        return self.beliefs.meanings

    def infer_noun(self, sentences, tokens, fillers, known):
        t = self.evidence.tables
        s = np.log(t.prior)
        for f in fillers[tokens]:
            c = self.beliefs.constraint_of[f // SLOTS, f % SLOTS - 1] if f % SLOTS else -1
            if c >= 0: s = s + t.category_tightness[c]
        return softmax(s) @ t.share_under
