"""CoNLL-U treebanks. Roles are approximated from the dependencies: a subject is an agent."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from conllu import TokenList, parse_token_and_metadata
from conllu.exceptions import ParseException

from ..errors import ChildsimError
from . import ages
from .chat_words import bare_word
from .corpus import WordClass
from .gold import Role
from .languages import language_code
from .recording import MAX_WORDS, LabelledSentence, Proposition, Recording, Token
from .selection import Selection
from .speakers import Speaker
from .word_classes import classed, mor_class

FORMAT = "CoNLL-U"
_COLUMNS = 10
_AGENTS = ("nsubj", "obl:agent")
_OTHER_ARGUMENTS = ("nsubj:pass", "nsubjpass", "obj", "dobj", "iobj", "obl", "ccomp", "xcomp")


class Word(NamedTuple):
    id: int
    head: int
    relation: str
    token: Token


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    """A transcript is the sentences that share a child and an exact age."""
    recordings: dict[tuple[str, str], Recording] = {}
    for line, block in _blocks(text, file):
        try:
            sentence = parse_token_and_metadata(block)
            about = {key.lower(): value or "" for key, value in sentence.metadata.items()}
            child = about.get("child_name", "")
            age = about.get("child_age") or about.get("speaker_age", "")
            if (child, age) not in recordings:
                language = language_code(about.get("language") or about.get("lang", ""))
                recordings[child, age] = Recording(
                    file, FORMAT, child, ages.months(age), language, age, is_sample=True
                )
        except (ParseException, ValueError) as error:
            raise ChildsimError(f"{file}, line {line}: {str(error).rstrip('.')}.") from None
        recording = recordings[child, age]
        speaker = Speaker(declared_role=about.get("speaker_role", "Adult"))
        if sentence and recording.listens(speaker, selection):
            _add(recording, line, speaker, _words(sentence, recording.language))
    return list(recordings.values())


def _blocks(text: str, file: str) -> Iterator[tuple[int, str]]:
    block: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line := line.strip():
            if line[0] != "#" and line.count("\t") != _COLUMNS - 1:
                raise ChildsimError(f"{file}, line {number}: a word needs ten columns with tabs.")
            block.append(line)
            if len(block) > 2 * MAX_WORDS:  # room for comments and ranges
                raise ChildsimError(
                    f"{file}, line {number}: a sentence is over the limit of {MAX_WORDS:,} words."
                )
        elif block:
            yield number - len(block), "\n".join(block)
            block = []


def _words(sentence: TokenList, language: str) -> list[Word]:
    """Without ranges and empty nodes, whose ids are not whole numbers."""
    return [
        Word(row["id"], row["head"] or 0, row["deprel"] or "", _token(row, language))
        for row in sentence
        if isinstance(row["id"], int)
    ]


def _token(row: dict, language: str) -> Token:
    word = "" if row["upos"] == "PUNCT" else bare_word(row["form"])
    lemma = "" if row["lemma"] == "_" else "_".join(row["lemma"].split())
    features = row["feats"] or {}
    tagged = mor_class(row["upos"])
    if row["upos"] == "PART" or row["deprel"] == "compound:prt":
        tagged = WordClass.OTHER
    elif tagged == WordClass.PRONOUN and row["deprel"] in ("nmod:poss", "det", "det:poss"):
        tagged = WordClass.DETERMINER
    elif tagged == WordClass.PRONOUN and features.get("PronType") in ("Int", "Rel"):
        tagged = WordClass.WH
    return classed(word, lemma, tagged, language)


def _add(recording: Recording, line: int, speaker: Speaker, words: list[Word]) -> None:
    dependents = defaultdict(list)
    for word in words:
        dependents[word.head].append(word)
    retraced = [_subtree(word, dependents) for word in words if word.relation == "reparandum"]
    unspoken = set().union(*retraced)
    spoken = [word for word in words if word.token.word and word.id not in unspoken]
    tokens = tuple(word.token for word in spoken)
    recording.add(line, speaker, tokens)
    by_id = {word.id: word for word in words}
    propositions = []
    for place, verb in enumerate(spoken):
        if verb.token.word_class == WordClass.VERB and verb.relation not in ("amod", "_"):
            roles = _roles(verb, by_id.get(verb.head), dependents) | {verb.id: Role.NONE}
            row = tuple(roles.get(word.id, Role.NONE) for word in spoken)
            propositions.append(Proposition(place, row))
    if propositions:
        sentence = LabelledSentence(line, tokens, tuple(propositions), approximate=True)
        recording.labelled.append(sentence)


def _roles(verb: Word, head: Word | None, dependents: dict[int, list[Word]]) -> dict[int, Role]:
    arguments = [(word, _role(word.relation)) for word in dependents[verb.id]]
    has_subject = any(word.relation.startswith("nsubj") for word, _ in arguments)
    if head and not has_subject and verb.relation in ("xcomp", "conj"):
        # "You want to go", "I want you to go": the understood subject belongs to the other verb.
        shared = {word.relation: word for word in dependents[head.id]}
        controller = shared.get("obj") if verb.relation == "xcomp" else None
        if subject := controller or shared.get("nsubj"):
            arguments.append((subject, Role.AGENT))
    return {word: role for top, role in arguments if role for word in _subtree(top, dependents)}


def _role(relation: str) -> Role:
    if relation in _AGENTS:
        return Role.AGENT
    return Role.NON_AGENT if relation.startswith(_OTHER_ARGUMENTS) else Role.NONE


def _subtree(top: Word, dependents: dict[int, list[Word]]) -> set[int]:
    found, waiting = set(), [top]
    while waiting:
        word = waiting.pop()
        if word.id not in found:  # a damaged file may hold a cycle
            found.add(word.id)
            waiting += dependents[word.id]
    return found
