"""TalkBank XML, with the parses and PropBank roles that the BabySRL corpus adds to it."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from ...errors import ChildsimError, NotATranscript
from ..access.files import parse_xml
from ..corpus import UNKNOWN_AGE
from ..metadata import ages
from ..metadata.languages import language_code
from ..metadata.selection import Selection
from ..metadata.speakers import TARGET_CHILD, Speaker, are_all_grown, target_child
from ..recording import Recording, Token, spelling, untagged
from ..text.chat_words import bare_word
from . import mor, times
from .propbank import labelled_sentence

_RETRACING = ("retracing", "false start")
_UNSPOKEN = ("fragment", "filler", "omission", "incomplete", "nonword", "phonological fragment")
_OWN_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_SUFFIX_MARKS = {"sfx": "-", "sfxf": "&"}


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    root = parse_xml(text, file)
    if _tag(root) != "CHAT":
        raise NotATranscript(f"{file} is not TalkBank XML: its root is not <CHAT>.")
    speakers = {
        element.get("id", ""): _participant(element, root.get("Date", ""), file)
        for element in root.iter("{*}participant")
    }
    child = target_child(speakers.values())
    language = language_code(root.get("Lang", ""))
    recording = Recording(file, "TalkBank XML", child.name, child.age, language)
    recording.has_no_child = are_all_grown(speakers.values())
    recording.child_facts = {
        fact: element.get(name, "")
        for element in root.iter("{*}participant")
        for fact, name in (("sex", "sex"), ("birth", "birthday"))
        if element.get("id") == child.code
    }
    recording.seconds = times.seconds(
        (media.get("start", ""), media.get("end", "")) for media in root.iter("{*}media")
    )
    for utterance in root.iter("{*}u"):
        code = utterance.get("who", "")
        speaker = speakers.get(code) or Speaker(code)
        if recording.listens(speaker, selection):
            own = language_code(utterance.get(_OWN_LANGUAGE, ""))
            tokens = list(_tokens(utterance, own or language))
            recording.add(utterance.sourceline, speaker, tokens, language=own)
    for parse in root.iter("{*}parse") if recording.turns else ():
        _add_labels(recording, parse)
    if selection.speakers:  # only its words tell who spoke a labelled sentence
        heard = {spelling(turn.tokens) for turn in recording.turns}
        recording.labelled = [one for one in recording.labelled if spelling(one.tokens) in heard]
    return [recording]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _participant(element: Element, date: str, file: str) -> Speaker:
    try:
        months = ages.childs_months if element.get("role") == TARGET_CHILD else ages.months
        age = months(element.get("age") or element.get("ageFrom", ""))
    except ValueError as error:
        raise ChildsimError(f"{file}, line {element.sourceline}: {error}.") from None
    if age == UNKNOWN_AGE:
        age = ages.months_between(element.get("birthday", ""), date)
    return Speaker(element.get("id", ""), element.get("role", ""), element.get("name", ""), age)


def _tokens(group: Element, language: str) -> Iterator[Token]:
    for element in group:
        tag = _tag(element)
        if tag == "w":
            yield from _word(element, language)
        elif tag in ("g", "pg", "quotation") and not _is_retraced(element):
            yield from _tokens(element, language)


def _is_retraced(group: Element) -> bool:
    return any(mark.get("type", "").startswith(_RETRACING) for mark in group.iterchildren("{*}k"))


def _word(word: Element, language: str) -> Iterator[Token]:
    spelled, item = word.text or "", ""
    for part in word:
        tag = _tag(part)
        if tag == "replacement" and part.get("real") != "true":
            yield from _tokens(part, language)
            return
        if tag == "mor" and (not item or part.get("type") == "mor"):
            item = _mor_item(part)
        elif tag == "shortening":
            spelled += part.text or ""
        elif tag == "wk" and part.get("type") == "cmp":
            spelled += "+"
        spelled += part.tail or ""
    spelled = bare_word(spelled)
    if spelled and word.get("type") not in _UNSPOKEN and not word.get("untranscribed"):
        yield mor.tagged(spelled, item, language) if item else untagged(spelled)


def _mor_item(element: Element) -> str:
    """The analysis as a %mor tier would write it, so that both formats are read alike."""
    item = ""
    for part in element:
        tag = _tag(part)
        if tag == "pos":
            item += ":".join([level.text or "" for level in part]) + "|"
        elif tag == "stem":
            item += "".join((part.text or "").split())
        elif tag == "mk":
            item += _SUFFIX_MARKS.get(part.get("type"), "-") + (part.text or "")
        elif tag == "mpfx":
            item += f"{part.text}#"
        elif tag in ("mw", "mwc"):
            item += ("+" if _tag(element) == "mwc" else "") + _mor_item(part)
        elif tag == "mor-post":
            item += "~" + _mor_item(part)
        elif tag == "mor-pre":
            item += _mor_item(part) + "$"
    return item


def _add_labels(recording: Recording, parse: Element) -> None:
    propositions = [
        (proposition.get("lemma", ""), " ".join(proposition.itertext()))
        for proposition in parse.getparent().iter("{*}proposition")
    ]
    if propositions:
        try:
            sentence = labelled_sentence(parse.sourceline, parse.text or "", propositions)
        except ValueError as error:
            raise ChildsimError(f"{recording.file}, line {parse.sourceline}: {error}.") from None
        recording.labelled.append(sentence)
