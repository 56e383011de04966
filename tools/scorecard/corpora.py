"""Are the real corpora read right? Counts are checked by readers that share no code with ours."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pylangacq

from childsim.analysis.speech.statistics import speech_statistics
from childsim.corpora.annotation.gold import Gold, Role
from childsim.corpora.annotation.tagger import tag
from childsim.corpora.assembly.choosing import NO_AGE
from childsim.corpora.corpus import Corpus, WordClass
from childsim.corpora.loading import load, read
from childsim.corpora.recording import NO_CHILD, letters
from childsim.corpora.speech import Speech

from ..common import Figure, corpora, dense_pool, english_pool

ADULT = re.compile(
    r"Mother|Father|Grand(mo|fa)ther|Aunt|Uncle|Relative|Adult|Investigator|Student|Camera_Operator"
    r"|Visitor"
)
NOT_A_WORD = re.compile(r"\W*(xx|yy|www)|[&0+]|[\W\d_]*$")
NOUNS = (WordClass.NOUN, WordClass.PRONOUN)
REAL = "real speech"


def figures() -> Iterator[Figure]:
    yield from _counts()
    yield from _dense_pool()
    yield from _editions("Eve, XML against CHAT", "brown-srl/Eve", "chat/Eve")
    yield from _editions("Naomi, childes-db against CHAT", "childes-db/Sachs.csv", "chat/Naomi")
    pool = load(english_pool())
    repeats = dict(pool.dropped).get("repeats another transcript", 0)
    yield Figure("English pool: utterances", len(pool.corpus), basis=REAL)
    yield Figure("English pool: utterances taken for repeats", repeats, at_most=0, basis=REAL)
    gold = _gold(load([corpora() / "brown-srl"]))
    yield Figure("brown-srl: propositions", len(gold), 14_046, 14_046, REAL)
    yield Figure("brown-srl: share found in the speech", (gold.utterances >= 0).mean(), basis=REAL)
    agreement = _role_agreement(gold, _gold(load([corpora() / "ud"])))
    yield Figure("nouns whose role from CoNLL-U is the gold role", agreement, basis=REAL)
    agreement = _role_agreement(gold, _gold(load([corpora() / "chat/Eve"])))
    yield Figure("nouns whose role from Eve's %gra is the gold role", agreement, basis=REAL)
    yield from _tagger(load([corpora() / "chat/Naomi"]).corpus)


def _counts() -> Iterator[Figure]:
    root = corpora()
    groups = [*root.glob("chat/*"), *root.glob("brown-srl/*"), *root.glob("childes-db/*")]
    ours, theirs = Counter[Path](), Counter[Path]()
    for group in sorted([*groups, *root.glob("ud/*")]):
        files = sorted(group.rglob("*.*")) if group.is_dir() else [group]
        ours[group] = _adult_utterances(read([group]))
        theirs[group] = sum(_COUNTERS[file.suffix](file) for file in files)
    for kind in ("chat", "brown-srl", "childes-db", "ud"):
        members = [group for group in ours if group.parent.name == kind]
        total = sum(ours[group] for group in members)
        gap = sum(abs(ours[group] - theirs[group]) for group in members)
        yield Figure(f"{kind}: adult utterances", total, basis=REAL)
        yield Figure(f"{kind}: off the independent count by", gap, at_most=0, basis=REAL)


def _adult_utterances(speech: Speech) -> int:
    """With those of transcripts that have no child or no age, which the counts do not look at."""
    dropped = Counter(dict(speech.dropped))
    return len(speech.corpus) + dropped[NO_CHILD] + dropped[NO_AGE]


def _dense_pool() -> Iterator[Figure]:
    speech, counted = read([dense_pool()]), 0
    for path in dense_pool().glob("*.zip"):
        with ZipFile(path) as archive:
            counted += sum(_count_tiers(archive.read(name).decode()) for name in archive.namelist())
    gap = abs(_adult_utterances(speech) - counted) / counted
    named = [transcript.child for transcript in speech.transcripts if transcript.child]
    yield Figure("dense pool: utterances heard", len(speech.corpus), basis=REAL)
    yield Figure("dense pool: share off a search of its files", gap, at_most=0.001, basis=REAL)
    yield Figure(
        "dense pool: without an age", (speech.corpus.ages < 0).sum(), at_most=0, basis=REAL
    )
    yield Figure("dense pool: named children", len(set(named)), 30, 30, REAL)
    yield Figure("dense pool: propositions", len(_gold(speech)), basis=REAL)
    hours = sum(transcript.seconds for transcript in speech.transcripts) / 3600
    yield Figure("dense pool: hours of timed recordings", hours, basis=REAL)
    interviews = read([corpora() / "interviews.zip"]).transcripts
    yield Figure("interviews heard, of 8, of which 4 declare a child", len(interviews), 4, 4, REAL)


def _count_tiers(text: str) -> int:
    roles = dict(re.findall(r"^@ID:\t[^|]*\|[^|]*\|(\w+)\|(?:[^|]*\|){4}(\w+)", text, re.M))
    turns = re.findall(r"^\*(\w+):(.*(?:\n\t.*)*)", text, re.M)
    adults = (said for who, said in turns if ADULT.fullmatch(roles.get(who, "")))
    return sum(
        _has_a_word(re.sub(r"\[.*?\]|[<>]", " ", said, flags=re.S).split()) for said in adults
    )


def _has_a_word(words: list[str]) -> bool:
    return not all(map(NOT_A_WORD.match, words))


def _count_chat(file: Path) -> int:
    chat = pylangacq.CHAT.from_files([str(file)], strict=False, mor_tier=None, gra_tier=None)
    adults = {who.code for who in chat.participants() if ADULT.fullmatch(who.role)}
    turns = (turn for turn in chat.utterances() if turn.participant in adults)
    return sum(_has_a_word([token.word for token in turn.tokens]) for turn in turns)


def _count_xml(file: Path) -> int:
    """In these files every spoken word, and nothing else but punctuation, has an analysis."""
    text = file.read_text("utf-8")
    roles = dict(re.findall(r'<participant [^>]*id="(\w+)"[^>]* role="(\w+)"', text))
    turns = re.findall(r'<u [^>]*who="(\w+)"(.*?)</u>', text, re.S)
    spoken = re.compile(r"<w[ >].*<stem>")
    return sum(bool(ADULT.fullmatch(roles[who]) and spoken.search(said)) for who, said in turns)


def _count_table(file: Path) -> int:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = [row for row in csv.DictReader(lines) if ADULT.fullmatch(row["speaker_role"])]
    return sum(_has_a_word(row["gloss"].split()) for row in rows)


def _count_conllu(file: Path) -> int:
    roles = re.findall(r"^# speaker_role = (\w+)", file.read_text("utf-8"), re.M)
    return sum(bool(ADULT.fullmatch(role)) for role in roles)


_COUNTERS = {
    ".cha": _count_chat,
    ".xml": _count_xml,
    ".csv": _count_table,
    ".conllu": _count_conllu,
}


def _editions(name: str, one: str, other: str) -> Iterator[Figure]:
    first, second = (load([corpora() / path]).corpus for path in (one, other))
    yield Figure(f"{name}: utterances, ratio", len(first) / len(second), 0.99, 1.01, REAL)
    ours, theirs = speech_statistics(first), speech_statistics(second)
    for statistic, value in ours.items():
        gap = value - theirs[statistic]
        bound = 0.1 if value > 1 else 0.03
        yield Figure(f"{name}: {statistic}, difference", gap, -bound, bound, REAL)


def _gold(speech: Speech) -> Gold:
    assert speech.gold is not None
    return speech.gold


def _noun_roles(gold: Gold) -> dict[tuple[str, str, str], bool]:
    """Whether each noun inside an argument is an agent, by its sentence, verb and spelling."""
    sentences, roles = gold.sentences, {}
    spelled = [letters(sentences.vocabulary[word]) for word in sentences.words]
    for row in range(len(gold)):
        start, end = sentences.offsets[row : row + 2]
        sentence, verb = "".join(spelled[start:end]), spelled[start + gold.predicates[row]]
        for word in range(start, end):
            if gold.roles[word] and sentences.classes[word] in NOUNS:
                roles[sentence, verb, spelled[word]] = gold.roles[word] == Role.AGENT
    return roles


def _role_agreement(gold: Gold, approximate: Gold) -> float:
    true, guessed = _noun_roles(gold), _noun_roles(approximate)
    return float(np.mean([true[noun] == guessed[noun] for noun in true.keys() & guessed.keys()]))


def _tagger(corpus: Corpus) -> Iterator[Figure]:
    utterances = (tuple(corpus.text(u).split()) for u in range(len(corpus)))
    guessed = np.array([token.word_class for words in utterances for token in tag(words)])
    for name, classes in [("noun and pronoun", NOUNS), ("verb", (WordClass.VERB,))]:
        ours, theirs = np.isin(guessed, classes), np.isin(corpus.classes, classes)
        f1 = 2 * (ours & theirs).sum() / (ours.sum() + theirs.sum())
        yield Figure(f"tagger against Naomi's %mor: {name} F1", f1, basis=f"predicted, {REAL}")
