"""Shows on standard error how the reading of a corpus goes, and what it skipped."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import Progress, TaskID
from rich.text import Text

from ...corpora.access.progress import Watcher, watched_by


@contextmanager
def reading_shown(bar: Progress | None = None, *, notes: bool = True) -> Iterator[None]:
    """On a command's own progress bar, if it shows one."""
    with closing(_Shown(bar, notes)) as shown, watched_by(shown):
        yield


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


class _Shown(Watcher):
    def __init__(self, bar: Progress | None, notes: bool) -> None:
        self.errors = bar.console if bar else Console(stderr=True)
        self.is_own = bar is None or bar.disable
        self.bar = bar if bar and not self.is_own else Progress(console=self.errors, transient=True)
        self.task: TaskID | None = None
        self.notes, self.said = notes, set[str]()

    def advance(self, done: int, total: int) -> None:
        if self.task is None and self.errors.is_terminal:
            self.task = self.bar.add_task("Reading", total=total)
            self.bar.start()
        if self.task is not None:
            self.bar.update(self.task, completed=done, refresh=True)

    def finish(self, private_notes: Sequence[str]) -> None:
        self.close()
        for note in private_notes:
            if self.notes and note not in self.said:
                self.said.add(note)
                self.errors.print(Text(printable(note)), soft_wrap=True)

    def close(self) -> None:
        if self.task is not None:
            self.bar.remove_task(self.task)
            self.task = None
            if self.is_own:
                self.bar.stop()
