"""Approximate roles from dependency parses, Universal or in the classic style of %gra.

The parses of a transcript are laid end to end, and each rule is applied to all of them at once.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus import offsets_of, spans
from .gold import Role

# What the rules must know of a node. Clitics, punctuation and omitted words are not WORDs.
WORD, PAST_PARTICIPLE, BE_OR_GET, BY, PREPOSITION = 1, 2, 4, 8, 16

Nodes = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Relation(IntEnum):
    OTHER = 0
    ROOT = 1
    SUBJECT = 2
    PASSIVE_SUBJECT = 3
    OBJECT = 4
    INDIRECT_OBJECT = 5
    OBLIQUE = 6
    BY_PHRASE = 7
    ADJUNCT = 8  # classic: an oblique if a preposition heads it
    CLAUSE = 9
    OPEN_CLAUSE = 10
    CONJUNCT = 11
    COORDINATED = 12  # classic: hangs on the "and", which is the CONJUNCT
    AUXILIARY = 13
    PASSIVE_AUXILIARY = 14
    INFINITIVE_MARKER = 15
    CASE = 16
    MODIFIER = 17  # a verb so attached is no predicate


_RELATIONS = {
    name: relation
    for relation, names in {
        Relation.ROOT: "root incroot",
        Relation.SUBJECT: "nsubj subj",
        Relation.PASSIVE_SUBJECT: "nsubj:pass nsubjpass",
        Relation.OBJECT: "obj dobj obj2",
        Relation.INDIRECT_OBJECT: "iobj",
        Relation.OBLIQUE: "obl loc csubj xsubj",
        Relation.BY_PHRASE: "obl:agent",
        Relation.ADJUNCT: "jct",
        Relation.CLAUSE: "ccomp comp cobj",
        Relation.OPEN_CLAUSE: "xcomp",
        Relation.CONJUNCT: "conj",
        Relation.COORDINATED: "coord",
        Relation.AUXILIARY: "aux",
        Relation.PASSIVE_AUXILIARY: "aux:pass auxpass",
        Relation.INFINITIVE_MARKER: "inf",
        Relation.CASE: "case",
        Relation.MODIFIER: "amod mod advmod discourse com srl nsubj:outer _",
    }.items()
    for name in names.split()
}
_RELATION_BITS = 5


class Parse(NamedTuple):
    marks: bytes  # for each node
    arcs: list[int]


class Propositions(NamedTuple):
    """One row for each verb."""

    sentences: Nodes
    predicates: Nodes  # the verb's place in its sentence
    roles: NDArray[np.uint8]  # for each word of each row's sentence


def arc(head: int, relation: str) -> int:
    """A node's head, counted from 1, and its relation, as one number."""
    name = relation.lower().replace("-", ":")
    known = _RELATIONS.get(name) or _RELATIONS.get(name.partition(":")[0], Relation.OTHER)
    return head << _RELATION_BITS | known


def lexical_marks(lemma: str, is_preposition: bool) -> int:
    return BE_OR_GET * (lemma in ("be", "get")) | is_preposition * (
        PREPOSITION | BY * (lemma == "by")
    )


def propositions(parses: Sequence[Parse], is_verb: Mask) -> Propositions:
    """`is_verb` runs over the words of all the parses."""
    trees = _Trees(parses)
    words = np.flatnonzero(trees.marked(WORD))
    helps = trees.related(
        Relation.MODIFIER, Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY, Relation.CASE
    )
    verbs = words[is_verb & ~helps[words]]
    lengths = np.bincount(trees.sentence[words], minlength=len(parses))
    place = np.zeros(len(trees.head), np.int64)
    place[words] = np.arange(len(words)) - offsets_of(lengths)[trees.sentence[words]]
    rows = offsets_of(lengths[trees.sentence[verbs]])
    row_start = np.full(len(trees.head), -1)
    row_start[verbs] = rows[:-1]

    predicate, argument, role = _arguments(trees)
    wanted = (row_start[predicate] >= 0) & (role != Role.NONE)
    members, starts = trees.subtrees(words)
    inside, ends = spans(starts, argument[wanted])
    sizes = np.diff(ends)
    roles = np.zeros(rows[-1], np.uint8)
    cells = np.repeat(row_start[predicate[wanted]], sizes) + place[members[inside]]
    roles[cells] = np.repeat(role[wanted], sizes)
    roles[rows[:-1] + place[verbs]] = Role.NONE
    return Propositions(trees.sentence[verbs], place[verbs], roles)


class _Trees:
    """Every array ends in one more node, `nothing`, which is the head of each root."""

    def __init__(self, parses: Sequence[Parse]) -> None:
        sizes = np.array([len(parse.marks) for parse in parses], np.int64)
        self.marks = np.frombuffer(b"".join([parse.marks for parse in parses]) + b"\0", np.uint8)
        self.nothing, self.longest = len(self.marks) - 1, int(sizes.max())
        self.sentence = np.append(np.repeat(np.arange(len(parses)), sizes), 0)
        arcs = np.array([*chain.from_iterable([parse.arcs for parse in parses]), 0], np.int64)
        head, self.relation = np.divmod(arcs, 1 << _RELATION_BITS)
        # Batchalign gives a root some other node, or itself, for a head.
        attached = (head > 0) & (head <= sizes[self.sentence]) & ~self.related(Relation.ROOT)
        self.head = np.where(attached, offsets_of(sizes)[self.sentence] + head - 1, self.nothing)

    def marked(self, mark: int) -> Mask:
        return self.marks & mark != 0

    def related(self, *relations: Relation) -> Mask:
        chosen = np.zeros(len(Relation), np.bool_)
        chosen[list(relations)] = True
        return chosen[self.relation]

    def dependent(self, kind: Mask) -> Nodes:
        """Each node's last dependent of this kind, or `nothing`."""
        found = np.full(len(self.head), self.nothing)
        found[self.head[kind]] = np.flatnonzero(kind)
        found[self.nothing] = self.nothing
        return found

    def has(self, kind: Mask) -> Mask:
        return self.dependent(kind) != self.nothing

    def subtrees(self, words: Nodes) -> tuple[Nodes, Nodes]:
        """The words under each node, its own included, as a ragged array and its offsets."""
        members, tops = [words], [words]
        while len(tops[-1]) and len(tops) < self.longest:  # a damaged parse may hold a cycle
            above = self.head[tops[-1]]
            members.append(members[-1][above != self.nothing])
            tops.append(above[above != self.nothing])
        top = np.concatenate(tops)
        sizes = np.bincount(top, minlength=len(self.head))
        return np.concatenate(members)[np.argsort(top, kind="stable")], offsets_of(sizes)


def _arguments(trees: _Trees) -> tuple[Nodes, Nodes, NDArray[np.uint8]]:
    """Each argument's predicate, head word and role. Understood subjects come last."""
    nodes, head = np.arange(len(trees.head)), trees.head
    objects = trees.related(Relation.OBJECT)
    transitive = trees.has(objects)
    passive = _passives(trees, transitive)
    # The subject of "she was given a hat" is the recipient.
    subject_role = np.where(passive, np.where(transitive, Role.NON_AGENT, Role.PATIENT), Role.AGENT)
    obliques = trees.related(Relation.OBLIQUE) | (
        trees.related(Relation.ADJUNCT) & trees.marked(PREPOSITION)
    )
    with_by = trees.marked(BY) | trees.has(trees.related(Relation.CASE) & trees.marked(BY))
    others = trees.related(Relation.INDIRECT_OBJECT, Relation.CLAUSE, Relation.OPEN_CLAUSE)
    subjects = trees.related(Relation.SUBJECT, Relation.PASSIVE_SUBJECT)

    role = np.where(obliques | objects | others, Role.NON_AGENT, Role.NONE)
    role[trees.dependent(objects)[head] == nodes] = Role.PATIENT  # of two objects, the second
    role[trees.related(Relation.BY_PHRASE) | (obliques & with_by & passive[head])] = Role.AGENT
    role[subjects] = subject_role[head[subjects]]
    understood = _understood_subjects(trees, trees.dependent(subjects))
    return (
        np.concatenate([head, nodes]),
        np.concatenate([nodes, understood]),
        np.concatenate([role, subject_role]).astype(np.uint8),
    )


def _passives(trees: _Trees, transitive: Mask) -> Mask:
    participle = trees.marked(PAST_PARTICIPLE) & ~transitive
    auxiliaries = trees.related(Relation.AUXILIARY)
    passive = trees.has(trees.related(Relation.PASSIVE_SUBJECT, Relation.PASSIVE_AUXILIARY))
    passive |= participle & trees.has(auxiliaries & trees.marked(BE_OR_GET))
    bare = participle & ~trees.has(auxiliaries | trees.related(Relation.SUBJECT))
    return passive | (bare & passive[_first_conjuncts(trees)])  # "was caught and eaten"


def _first_conjuncts(trees: _Trees) -> Nodes:
    own = np.where(trees.related(Relation.CONJUNCT), trees.head, trees.nothing)
    return np.where(trees.related(Relation.COORDINATED), own[trees.head], own)


def _understood_subjects(trees: _Trees, subject: Nodes) -> Nodes:
    """For a verb without its own subject: "you want to go", "tell her to go", "sit and eat"."""
    infinitive = trees.has(trees.related(Relation.INFINITIVE_MARKER))
    controlled = trees.related(Relation.OPEN_CLAUSE) | (trees.related(Relation.CLAUSE) & infinitive)
    direct = trees.dependent(trees.related(Relation.OBJECT))
    indirect = trees.dependent(trees.related(Relation.INDIRECT_OBJECT))
    controller = np.where(indirect != trees.nothing, indirect, direct)[trees.head]
    lacking = subject == trees.nothing
    found = np.where(lacking & controlled, controller, subject)
    shares_with = np.where(controlled, trees.head, _first_conjuncts(trees))
    while (inherits := (found == trees.nothing) & (found[shares_with] != trees.nothing)).any():
        found[inherits] = found[shares_with[inherits]]
    return np.where(lacking, found, trees.nothing)
