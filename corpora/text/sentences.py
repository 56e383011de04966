"""Typed or transcribed text as sentences and words, for corpora, designs and training alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...errors import ChildsimError
from ..access.files import read_packaged
from .chat_words import plain_punctuation, spoken_words

_TITLES = frozenset(read_packaged("titles")["titles"].split())
_QUOTED = re.compile(r"(?<!\w)['‘](\w[^\n]{0,300}?[\w.!?,])['’](?!\w)")
_ASIDE = re.compile(
    r"(?<!\w)\({1,2}[^()]*\){1,2}(?!\w)"  # not "(be)cause"
    r"|<[^<>\[\]]*>(?!\s*\[(?:\W|e\]|x ))"  # not the scope of a CHAT code
)
_BRACED = re.compile(r"(?<!&)\{[^{}]*\}")
_STOP = re.compile(
    r"\[[^\[\]]*\]|<[^<>]*>|\.{2,}|&\S+"  # no sentence ends within these
    r"|(?<![.!?;])(?P<stop>[.!?;]++)(?P<quote>[\"'”’»」』]*)(?=\s|[^\W\d_][^\s.]|(?<!\.)[^\W\d_])"
)
_BREAK = re.compile(
    r"(\[[^\[\]]*\])|[—–…]|(?<=\w\w)/|(?<=[^\W\d])/(?=\d|\w\w)|--+|\.{2,}"
    r"|[.!?](?=[^\W\d]{2})|(?<!\S)[*#@$+-]{1,3}(?=\w)"
)
# Thai, Lao, Burmese, Khmer, kana and Han, which are written without spaces.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_SAMPLED, _LONGEST_USUAL_WORD, _FEWEST_USUAL_WORDS = 200, 3, 1.7
_LONGEST_ABBREVIATION = 12


def sentences(text: str) -> list[str]:
    """Each as it was typed, less remarks such as (laughs) and <unintelligible>."""
    parts = _cut(_ASIDE.sub(" ", plain_punctuation(text)))
    return [part.strip() for part in parts if _words(part)]


def utterances(said: str) -> list[list[str]]:
    """The words of each sentence of a transcript, in their own letter case."""
    parts = _cut(_ASIDE.sub(" ", unbraced(plain_punctuation(said))))
    return list(filter(None, map(_words, parts)))


def unbraced(said: str) -> str:
    """Braces hold a transcriber's remark, but in a design they are a blank to be filled."""
    return _BRACED.sub(" ", said)


def sentences_of(text: str) -> list[list[str]]:
    """The words of each sentence, in lower case."""
    return [list(map(lower_case, _words(sentence))) for sentence in sentences(text)]


def words_of(text: str) -> list[str]:
    return [word for words in sentences_of(text) for word in words]


def lower_case(word: str) -> str:
    return word.replace("İ", "i").lower()


def main_sentence(script: str, word: str = "") -> str:
    """The first with this word, if one is given, and else the longest."""
    typed, wanted = sentences(script), set(words_of(word))
    holding = [sentence for sentence in typed if wanted & set(words_of(sentence))]
    longest = max(holding[:1] or typed, key=lambda s: len(words_of(s)), default="")
    return " ".join(longest.split()).rstrip(".;")


def check_spaced(spoken: Iterable[Sequence[str]], place: str) -> None:
    """Refuse speech in which whole sentences would be taken for words."""
    sample = [words for words in islice(spoken, _SAMPLED) if _UNSPACED.search("".join(words))]
    words = sum(map(len, sample))
    letters = sum(map(str.isalpha, "".join(map("".join, sample))))
    if letters > _LONGEST_USUAL_WORD * words and words < _FEWEST_USUAL_WORDS * len(sample):
        raise ChildsimError(
            f"{place} has no spaces between its words, so each sentence would be heard as one "
            "word. Part the words with spaces, by hand or with a segmenter such as MeCab or jieba."
        )


def _cut(text: str) -> Iterator[str]:
    start = 0
    for mark in _STOP.finditer(text):
        if mark["stop"] and _ends_a_sentence(mark, text):
            yield text[start : mark.end()]
            start = mark.end()
    yield text[start:]


def _ends_a_sentence(mark: re.Match[str], text: str) -> bool:
    """Not in "Mr. Fox", "at 8 a.m. today" or "'Where?' said the fox"."""
    goes_on = text[mark.end() : mark.end() + 4].lstrip()[:1].islower()
    if mark["quote"] and goes_on:
        return False
    before = text[max(mark.start() - _LONGEST_ABBREVIATION, 0) : mark.start()]
    word = re.split(r"[^\w.]", before)[-1].lower()
    return mark["stop"] != "." or not (word in _TITLES or (goes_on and word[-2:-1] == "."))


def _words(sentence: str) -> list[str]:
    """CHAT's markup is understood too, since such lines are often pasted in."""
    unquoted = _QUOTED.sub(r"\1", sentence)
    return spoken_words(_BREAK.sub(lambda match: match[1] or " ", unquoted))[0]
