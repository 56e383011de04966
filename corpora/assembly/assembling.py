"""Reads each source, and makes one body of speech of them all."""

from dataclasses import replace

from ...errors import ChildsimError, NotATranscript
from ..annotation.tagging import why_unusable
from ..corpus import UNKNOWN_AGE
from ..metadata.selection import Selection
from ..readers import Source
from ..speech import Speech
from .account import COPY, Account
from .batches import collector_paused, read_all
from .choosing import keep_aged_if_most, keep_chosen_children, name_by_folder, tell_namesakes_apart
from .compact import TokenTable
from .packing import pack
from .repeats import count_once
from .sources import Found


def assemble(found: Found, selection: Selection) -> Speech:
    with collector_paused():
        sources, copies = _distinct(found.sources)
        table = TokenTable()
        recordings, _, unread = read_all(sources, selection, table)
        for source, message in unread:
            if source.named or not recordings:
                raise NotATranscript(message)
        name_by_folder([one.about for one in recordings])
        tell_namesakes_apart([one.about for one in recordings])
        keep_chosen_children(recordings, selection)
        repeats = count_once(list(filter(len, recordings)), table)
        keep_aged_if_most(recordings)
        skipped = [*found.skipped, *copies]
        skipped += [(source.place, _cause(message, source)) for source, message in unread]
        account = Account([one.about for one in recordings], selection, skipped, repeats)
        heard = list(filter(len, recordings))
        if not heard:
            raise ChildsimError(account.why_empty())
        heard.sort(key=lambda one: (one.about.age == UNKNOWN_AGE, one.about.age))
        speech = pack(heard, table, [one.about.file for one in recordings])
        unusable = why_unusable([one.about for one in heard], list(map(len, heard)))
        return account.added_to(replace(speech, unusable=unusable))


def _distinct(sources: list[Source]) -> tuple[list[Source], list[tuple[str, str]]]:
    """The first of each set of identical files, and the places of the others."""
    first: dict[tuple[int, int], Source] = {}
    copies = [
        (source.place, COPY)
        for source in sources
        if first.setdefault((source.size, source.checksum), source) is not source
    ]
    return list(first.values()), copies


def _cause(message: str, source: Source) -> str:
    return message.replace(source.path, "").strip(" ,:.")
