"""The one error that users are meant to see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class ChildsimError(Exception):
    """Bad input or an impossible request. The message is one line that names the cause."""


class NotATranscript(ChildsimError):
    """A file of some other kind, which may be passed over when a folder merely holds it."""


def suggestion(name: str, choices: Iterable[str]) -> str:
    """A sentence offering the nearest of `choices`, or nothing when none is near."""
    nearest = get_close_matches(name.lower(), list(choices), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before the message of any error raised inside."""
    try:
        yield
    except ChildsimError as error:
        raise ChildsimError(f"{place}: {error}") from error.__cause__
