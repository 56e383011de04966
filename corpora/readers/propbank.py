"""A Penn Treebank parse and its PropBank labels, as words with classes and roles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..annotation.gold import Role
from ..annotation.word_classes import ENGLISH, PENN, classed
from ..corpus import WordClass
from ..recording import MAX_WORDS, LabelledSentence, Proposition, Token, letters, untagged

_LABEL = re.compile(r"((?:\d{1,4}:\d{1,3}[,*;]?){1,20})-(rel|(?:[RC]-)?A(?:RG)?[A-Z]*\d?)")
_CORE = re.compile(r"(?:[RC]-)?A(?:RG)?([01])")
_CORE_ROLES = {"0": Role.AGENT, "1": Role.PATIENT}
_BE = frozenset(["be", "am", "is", "are", "was", "were", "been", "being", "ai", "'s", "'re", "'m"])


@dataclass
class Node:
    tag: str
    parent: "Node | None"
    first: int  # the leaves that it covers
    end: int = 0
    words: list[str] = field(default_factory=list)


def labelled_sentence(
    line: int, parse: str, propositions: Sequence[tuple[str, str]]
) -> LabelledSentence:
    """`propositions` holds each verb's lemma and its labels, such as "0:1-ARG0 1:1-rel"."""
    leaves = _leaves(parse)
    spoken = [leaf for leaf in leaves if letters(leaf.words[0]) and leaf.tag != "-NONE-"]
    if not spoken:
        raise ValueError("a parse has no words")
    verbs = [_predicate(leaves, spoken, lemma, labels) for lemma, labels in propositions]
    tokens = tuple(_token(leaf, leaves, place in verbs) for place, leaf in enumerate(spoken))
    roles = [_roles(leaves, labels) for _, labels in propositions]
    rows = tuple(
        Proposition(verb, tuple(role[leaf.first] for leaf in spoken))
        for verb, role in zip(verbs, roles, strict=True)
    )
    return LabelledSentence(line, tokens, rows)


def _leaves(parse: str) -> list[Node]:
    leaves: list[Node] = []
    node = None
    for item in re.findall(r"\([^\s()]*|\)|[^\s()]+", parse):
        if item[0] == "(":
            node = Node(item[1:], node, len(leaves))
        elif node is None:
            raise ValueError("the brackets of a parse do not match")
        elif item == ")":
            node.end, node = len(leaves), node.parent
        else:
            leaves += [] if node.words else [node]
            node.words.append(item)
    if node is not None:
        raise ValueError("the brackets of a parse do not match")
    if len(leaves) > MAX_WORDS:
        raise ValueError(f"a parse is over the limit of {MAX_WORDS:,} words")
    return leaves


def _pointers(labels: str) -> list[tuple[int, int, str]]:
    return [
        (int(leaf), int(height), label)
        for pointers, label in _LABEL.findall(labels)
        for leaf, height in re.findall(r"(\d+):(\d+)", pointers)
    ]


def _roles(leaves: list[Node], labels: str) -> list[Role]:
    """Where arguments nest, the smaller one decides."""
    arguments = []
    for leaf, height, label in _pointers(labels):
        if leaf >= len(leaves):
            raise ValueError(f"the label {leaf}:{height}-{label} points past the last word")
        node = leaves[leaf]
        for _ in range(height):
            node = node.parent or node
        if label != "rel":
            core = _CORE.fullmatch(label)
            role = _CORE_ROLES[core[1]] if core else Role.NON_AGENT
            arguments.append((node.end - node.first, node.first, role))
    roles = [Role.NONE] * len(leaves)
    for size, first, role in sorted(arguments, reverse=True):
        roles[first : first + size] = [role] * size
    return roles


def _predicate(leaves: list[Node], spoken: list[Node], lemma: str, labels: str) -> int:
    """The leaf that `rel` names or, where that label is missing, the verb most like the lemma."""
    named = [leaf for leaf, _, label in _pointers(labels) if label == "rel"]

    def fit(place: int) -> tuple[bool, bool, bool, bool]:
        leaf = spoken[place]
        word = leaf.words[0].lower()
        is_verb = leaf.tag.startswith(("VB", "AUX"))
        return leaf.first in named, word.startswith(lemma[:3]), is_verb, word[0] == lemma[:1]

    return max(range(len(spoken)), key=fit)


def _token(leaf: Node, leaves: list[Node], is_predicate: bool) -> Token:
    word = "_".join(leaf.words)
    tagged = _class_of(leaf, leaves, is_predicate)
    return untagged(word)._replace(word_class=classed(word, word, tagged, ENGLISH).word_class)


def _class_of(leaf: Node, leaves: list[Node], is_predicate: bool) -> WordClass:
    tagged = PENN.get(leaf.tag, WordClass.OTHER)
    phrase = leaf.parent or leaf
    is_head = not any(letters(later.words[0]) for later in leaves[leaf.end : phrase.end])
    if tagged in (WordClass.VERB, WordClass.AUXILIARY) and leaf.words[0].lower() in _BE:
        return WordClass.AUXILIARY
    if leaf.tag.startswith("AUX") and is_predicate:
        return WordClass.VERB  # the parser tags every "have" and "do" as an auxiliary
    if is_head and (leaf.tag == "DT" or leaf.words == ["one"]):
        return WordClass.PRONOUN
    if tagged == WordClass.WH and phrase.tag == "WHNP" and not is_head:
        follower = leaves[leaf.end].tag
        return WordClass.DETERMINER if follower.startswith("NN") else tagged
    if leaf.tag == "IN" and phrase.tag in ("SBAR", "PRT"):
        return WordClass.OTHER
    return WordClass.PREPOSITION if leaf.tag == "TO" and phrase.tag == "PP" else tagged
