"""One set of word classes from four tag sets: MOR, Universal, Penn and CLAWS."""

from functools import cache

from ..access.files import read_packaged
from ..corpus import WordClass
from ..metadata.languages import ENGLISH
from ..recording import Token


def _table(**tags: str) -> dict[str, WordClass]:
    return {tag: WordClass[name.upper()] for name in tags for tag in tags[name].split()}


# Classic MOR and Universal tags share a table: only `part` means something else in each.
_MOR = _table(
    untagged="? unk _",
    noun="n noun propn",
    pronoun="pro pron n:deic",
    verb="v verb part imp ger n:gerund adj:part",
    auxiliary="aux mod cop v:cop v:aux v:exist v:mdl v:mod v:modal",
    wh="wh rel pro:wh pro:int pro:rel",
    determiner="det qn art num card pro:poss:det",
    adjective="adj",
    preposition="prep adp",
    conjunction="coord cconj conj:coo",
    interjection="co int intj interj on voc",
    other="pro:exist pro:y",
)
PENN = _table(
    noun="NN NNS NNP NNPS",
    pronoun="PRP",
    verb="VB VBD VBG VBN VBP VBZ VP",
    auxiliary="AUX AUXG MD",
    wh="WP WDT WHNP",
    determiner="DT PDT CD PRP$ WP$",
    adjective="JJ JJR JJS",
    preposition="IN",
    conjunction="CC",
    interjection="UH",
)
CLAWS = _table(
    noun="NN0 NN1 NN2 NP0 NN ZZ0",
    pronoun="PNP PNI PNX",
    verb="VVB VVD VVG VVI VVN VVZ VDG VDN VDI VHG VHN",
    auxiliary="VBB VBD VBG VBI VBN VBZ VDB VDD VDZ VHB VHD VHI VHZ VM0",
    wh="PNQ DTQ",
    determiner="AT0 DT0 DPS CRD",
    adjective="AJ0 AJC AJS ORD",
    preposition="PRP PRF",
    conjunction="CJC",
    interjection="ITJ",
)


def mor_class(tag: str) -> WordClass:
    """The class of a tag, or of the longest start of it that is known: `n:prop` is an `n`."""
    tag = tag.lower()
    while tag and tag not in _MOR:
        tag = tag.rpartition(":")[0]
    return _MOR.get(tag, WordClass.OTHER)


def classed(word: str, lemma: str, tagged: WordClass, language: str) -> Token:
    """The token, with the class that all formats agree on for this word."""
    rules = _corrections().get(language or ENGLISH, {})
    by_word = rules.get(("words", word.lower(), tagged), tagged)
    return Token(word, lemma or word, rules.get(("lemmas", lemma.lower(), tagged), by_word))


def lists_wh_words(language: str) -> bool:
    return any(
        word_class == WordClass.WH
        for word_class in _corrections().get(language or ENGLISH, {}).values()
    )


@cache
def _corrections() -> dict[str, dict[tuple[str, str, WordClass], WordClass]]:
    return {
        language: {
            (kind, word, WordClass[tagged.upper()]): WordClass[rule["is"].upper()]
            for rule in reversed(rules)
            for kind in ("words", "lemmas")
            for word in rule.get(kind, "").split()
            for tagged in rule["tagged"]
        }
        for language, rules in read_packaged("word_classes").items()
    }
