"""Why a child takes an unknown word as it does: its frames, and how far each is from trust."""

from math import ceil
from typing import NamedTuple

from ...agents.hearing import Mind
from ...agents.lexicon.vocabulary import FEWEST_TYPES, FRAME_PURITY, Lexicon
from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import ENDING_LETTERS, NOUN_KIND, NOVEL, VERB_KIND
from ...environment.experiments.stimuli import Stimuli


class Frame(NamedTuple):
    name: str
    kind: str  # noun or verb: what it has held more often
    words: int  # known words of that kind
    purity: float
    needed: float
    share_known: float  # of the words heard with this ending; 0 for any other frame
    vote: float  # 0 until it is trusted

    def __str__(self) -> str:
        return f"“{self.name}” has held {self.words:,} known {self.kind}{'s' * (self.words != 1)}"


def guess(mind: Mind, stimuli: Stimuli, place: int, taken_for: WordClass) -> str:
    """The kernel has already decided `taken_for`. This only finds the frame that tells why."""
    frames = _frames(mind.lexicon, stimuli, place)
    trusted = sorted((f for f in frames if f.vote), key=lambda frame: -abs(frame.vote))
    if taken_for != WordClass.UNTAGGED:
        agreeing = [frame for frame in trusted if frame.kind == taken_for.name.lower()]
        if not agreeing:
            return "taken as it is elsewhere in the sentence"
        frame = agreeing[0]
        if frame.words < frame.needed:
            return f"the frame {frame}, and is trusted since most words heard in it are known"
        return f"the frame {frame}, and is trusted from {frame.needed:,.0f}"
    if trusted and trusted[0].kind == "verb":
        return _short_of_trust(mind, trusted[0])
    if trusted and frames[0].kind == "verb":
        return f"“{trusted[0].name}” suggests a noun, but {_short_of_trust(mind, frames[0])}"
    waiting = [frame for frame in frames if frame.words and not frame.vote]
    if not waiting:
        return "no known noun or verb has been heard in its frames"
    best = max(waiting, key=lambda f: (f.purity >= FRAME_PURITY, f.words / f.needed))
    return _short_of_trust(mind, best)


def _short_of_trust(mind: Mind, frame: Frame) -> str:
    if frame.kind == "verb" and not mind.finds_verbs:
        return f"the frame {frame}, and this child does not find verbs by their frames"
    if frame.words < frame.needed:
        said = f"the frame {frame}, and is trusted only from {frame.needed:,.0f}"
        if frame.kind == "verb" and frame.words >= FEWEST_TYPES and frame.share_known:
            said += f", or once {mind.lexicon.share_to_trust:.0%} of its words are known"
            said += f" (now {frame.share_known:.0%})"
        return said
    return f"the frame {frame}: {frame.purity:.0%} of its words, and trust needs {FRAME_PURITY:.0%}"


def _frames(lexicon: Lexicon, stimuli: Stimuli, place: int) -> list[Frame]:
    """The word's ending, and then the word before it."""
    sentences, tokens = stimuli.sentences, stimuli.tokens
    ending = lexicon.first_ending + sentences.endings[place]
    numbers = {f"_{tokens[place].word[-ENDING_LETTERS:]}": ending}
    if place and sentences.forms[place - 1] != NOVEL:
        numbers[f"{tokens[place - 1].word} _"] = sentences.forms[place - 1]
    return [_frame(lexicon, name, number) for name, number in numbers.items()]


def _frame(lexicon: Lexicon, name: str, number: int) -> Frame:
    types = lexicon.frame_types[number]
    nouns, verbs = int(types[NOUN_KIND]), int(types[VERB_KIND])
    kind, needed = (
        ("noun", lexicon.nouns_to_trust) if nouns > verbs else ("verb", lexicon.verbs_to_trust)
    )
    most, vote = max(nouns, verbs), float(lexicon.frame_votes[number])
    known, met = int(types.sum()), int(lexicon.types_met[number])
    return Frame(name, kind, most, most / max(known, 1), ceil(needed), met and known / met, vote)
