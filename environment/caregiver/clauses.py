"""What is done to the caregiver's clauses: reordering, dropping subjects, and reading off roles."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.annotation.gold import Role
from ...corpora.corpus import WordClass, spans
from .derivation import NO_PHRASE, Draft
from .grammar import Function as F
from .grammar import Grammar

VERBS = [F.VERB, F.EVENT, F.PASSIVE]
OBJECTS, OBLIQUES = [F.IOBJ, F.OBJ, F.PRED], [F.OBL, F.BY]
# Groups of functions from first to last. Within a group, phrases keep the grammar's order.
FIXED_ORDERS = {
    "SOV": [[F.SUBJ], [F.MOD], OBLIQUES, [*OBJECTS, F.GAP, F.COMP], VERBS, [F.AUX]],
    "VSO": [[F.AUX], VERBS, [F.SUBJ], OBJECTS, [F.MOD], OBLIQUES, [F.COMP], [F.GAP]],
}
FREE_SHARES = {"SVO": 0.55, "SOV": 0.15, "OVS": 0.15, "VSO": 0.05, "OSV": 0.05, "VOS": 0.05}
FREE_GROUPS = {"S": [F.SUBJ], "V": [F.AUX, *VERBS], "O": [*OBJECTS, F.GAP]}
FREE_ORDERS = [
    [*(FREE_GROUPS[letter] for letter in order), [F.MOD, *OBLIQUES, F.COMP]]
    for order in FREE_SHARES
]
NON_AGENTS = (F.SUBJ, F.IOBJ, F.OBL, F.PRED, F.MOD, F.COMP)


def classes_of(draft: Draft, grammar: Grammar) -> NDArray[np.uint8]:
    return np.array([word.word_class for word in grammar.words], np.uint8)[draft.words]


def reorder(draft: Draft, word_order: str, rng: np.random.Generator) -> Draft:
    """Put every clause, at any depth, in this order. The grammar is written in SVO."""
    if word_order == "SVO":
        return draft
    if word_order == "free":
        of_clause = rng.choice(len(FREE_ORDERS), len(draft.parents), p=list(FREE_SHARES.values()))
        ranks = np.array([_ranks(order) for order in FREE_ORDERS])
        rank = ranks[of_clause[draft.parents], draft.functions]
    else:
        rank = _ranks(FIXED_ORDERS[word_order])[draft.functions]
    among_sisters = rank * len(draft.parents) + np.arange(len(draft.parents))

    lines = [draft.phrases]
    while (lines[-1] != NO_PHRASE).any():
        lines.append(np.where(lines[-1] == NO_PHRASE, NO_PHRASE, draft.parents[lines[-1]]))
    upwards = np.array(lines)
    depths = (upwards != NO_PHRASE).sum(axis=0) - 1
    tokens = np.arange(len(depths))
    keys = [
        np.where(depths >= depth, among_sisters[upwards[np.maximum(depths - depth, 0), tokens]], 0)
        for depth in range(depths.max(), 0, -1)
    ]
    return draft.take(np.lexsort([*keys, draft.utterances]))


def _ranks(order: list[list[F]]) -> NDArray[np.int64]:
    ranks = np.full(len(F), len(F))
    for place, functions in enumerate(order, start=1):
        ranks[functions] = place
    return ranks


def drop_subjects(draft: Draft, grammar: Grammar, share: float, rng: np.random.Generator) -> Draft:
    """Leave this share of subjects unspoken. A question word always stays."""
    dropped = (draft.functions == F.SUBJ) & (rng.random(len(draft.functions)) < share)
    dropped[draft.phrases[classes_of(draft, grammar) == WordClass.WH]] = False
    return draft.take(~dropped[draft.phrases])


def roles_of(
    draft: Draft, verbs: NDArray[np.int64], offsets: NDArray[np.int64]
) -> NDArray[np.uint8]:
    """The role, for each of these verbs in turn, of every word of its utterance."""
    tokens, rows = spans(offsets, draft.utterances[verbs])
    verb = np.repeat(draft.phrases[verbs], np.diff(rows))
    clause = draft.parents[verb]
    argument = draft.phrases[tokens]
    while (deeper := np.flatnonzero(draft.parents[argument] > clause)).size:
        argument[deeper] = draft.parents[argument[deeper]]

    subject = draft.phrases[tokens] == _shared(draft, F.SUBJ)[clause]
    gap = draft.phrases[tokens] == _shared(draft, F.GAP)[clause]
    function = np.where(draft.parents[argument] == clause, draft.functions[argument], F.NONE)
    has_complement = np.zeros(len(draft.parents), np.bool_)
    has_complement[draft.parents[draft.functions == F.COMP]] = True
    voice = draft.functions[verb]

    roles = np.zeros(len(tokens), np.uint8)
    roles[subject | gap | np.isin(function, NON_AGENTS)] = Role.NON_AGENT
    roles[(function == F.OBJ) | (gap & ~has_complement[clause])] = Role.PATIENT
    roles[subject & (voice == F.PASSIVE)] = Role.PATIENT
    roles[(subject & (voice == F.VERB)) | (function == F.BY)] = Role.AGENT
    return roles


def _shared(draft: Draft, function: F) -> NDArray[np.int64]:
    """Each clause's phrase of this function. A complement without one has its parent clause's."""
    phrases = np.full(len(draft.parents), NO_PHRASE)
    own = np.flatnonzero(draft.functions == function)
    phrases[draft.parents[own]] = own
    sharing = np.flatnonzero((draft.functions == F.COMP) & (phrases == NO_PHRASE))
    while (phrases[sharing] != phrases[draft.parents[sharing]]).any():
        phrases[sharing] = phrases[draft.parents[sharing]]
    return phrases
