"""Lets a command follow whatever corpora are read on its behalf, however deep the call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar


class Watcher:
    def advance(self, done: int, total: int) -> None:
        """In bytes. A cached corpus is not read, and does not advance."""

    def finish(self, private_notes: Sequence[str]) -> None:
        pass


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def watcher() -> Watcher:
    current = _watcher.get()
    return Watcher() if current is None else current


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
