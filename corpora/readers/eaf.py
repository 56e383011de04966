"""ELAN's own file, as the annotations that its export would list."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from ...errors import ChildsimError
from ..access.files import parse_xml
from ..metadata.selection import Selection
from ..recording import Recording
from . import columns, elan


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    return elan.recordings(_annotations(parse_xml(text, file), file), file, selection)


def _annotations(root: Element, file: str) -> Iterator[elan.Annotation]:
    """A tier below a tier of speech, such as its words or its translation, is not speech again."""
    tiers = {tier.get("TIER_ID", ""): tier for tier in root.iter("TIER")}
    named = {
        name for name, tier in tiers.items() if elan.speaker_of(name, tier.get("PARTICIPANT", ""))
    }
    speech = {
        name for name in named if columns.holds_words("".join(tiers[name].itertext()).split())
    }
    spans = _spans(root)
    for name, tier in tiers.items():
        if name in named and (name not in speech or speech & _ancestors(tier, tiers)):
            continue
        for one in tier.iter("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
            if (span := spans.get(one.get("ANNOTATION_ID", ""))) is None:
                raise ChildsimError(f"{file}, line {one.sourceline}: an annotation has no time.")
            said = one.findtext("ANNOTATION_VALUE", "").strip()
            yield elan.Annotation(
                one.sourceline, name, tier.get("PARTICIPANT", ""), *span, said, ""
            )


def _ancestors(tier: Element, tiers: dict[str, Element]) -> set[str]:
    found: set[str] = set()
    while (parent := tier.get("PARENT_REF", "")) in tiers and parent not in found:
        found.add(parent)
        tier = tiers[parent]
    return found


def _spans(root: Element) -> dict[str, tuple[str, str]]:
    """Each annotation's onset and offset: its own, or those of the one that it refers to."""
    slots, time = {}, "0"
    for slot in root.iter("TIME_SLOT"):
        slots[slot.get("TIME_SLOT_ID")] = time = slot.get("TIME_VALUE", time)
    spans = {
        one.get("ANNOTATION_ID", ""): (slots[start], slots[end])
        for one in root.iter("ALIGNABLE_ANNOTATION")
        if (start := one.get("TIME_SLOT_REF1")) in slots
        and (end := one.get("TIME_SLOT_REF2")) in slots
    }
    parents = {
        one.get("ANNOTATION_ID", ""): one.get("ANNOTATION_REF", "")
        for one in root.iter("REF_ANNOTATION")
    }
    while found := {
        own: spans[to] for own, to in parents.items() if to in spans and own not in spans
    }:
        spans |= found
    return spans
