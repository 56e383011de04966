"""The part of a corpus that a user asks for."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ...errors import ChildsimError
from ..corpus import UNKNOWN_AGE
from .speakers import Speaker


@dataclass(frozen=True)
class Selection:
    """Empty means no restriction. Letter case never matters."""

    speakers: tuple[str, ...] = ()  # codes, roles or names, in place of every adult
    children: tuple[str, ...] = ()  # the target children's names
    ages: tuple[int, int] | None = None  # in months, both ends included
    exclude: tuple[str, ...] = ()  # names of files or folders, or runs of them, with * and ?

    def __post_init__(self) -> None:
        for field in ("speakers", "children"):
            names = getattr(self, field)
            names = names.split(",") if isinstance(names, str) else names
            object.__setattr__(self, field, tuple(sorted({folded(name) for name in names})))
        patterns = [self.exclude] if isinstance(self.exclude, str | Path) else self.exclude
        cleaned = {Path(str(one).strip().replace("\\", "/")).as_posix() for one in patterns}
        object.__setattr__(self, "exclude", tuple(sorted(cleaned - {"."})))
        if self.ages is not None and not 0 <= self.ages[0] <= self.ages[1]:
            raise ChildsimError(f"Ages {self.ages[0]}:{self.ages[1]} must run from low to high.")

    def hears(self, speaker: Speaker) -> bool:
        if not self.speakers:
            return speaker.is_adult
        return not names_of(speaker).isdisjoint(self.speakers)

    def excluding(self, place: str, path: str) -> set[str]:
        """The patterns that match a file.

        A bare name is sought only in its place within the corpus, not in the folders above.
        """
        return {pattern for pattern in self.exclude if _matches(pattern, place, path)}

    def has_child(self, child: str) -> bool:
        return not self.children or folded(child) in self.children

    def may_have_child(self, child: str) -> bool:
        """Before namesakes are told apart."""
        return self.has_child(child) or folded(child) in map(first_name, self.children)

    def has_age(self, age: int) -> bool:
        return self.ages is None or (age != UNKNOWN_AGE and self.ages[0] <= age <= self.ages[1])


def _matches(pattern: str, place: str, path: str) -> bool:
    literal = pattern.casefold().replace("[", "[[]")
    if fnmatchcase(f"/{place}/".casefold(), f"*/{literal}/*"):
        return True
    if "/" not in pattern and not pattern.casefold().endswith(".zip"):
        return False
    whole = f"{Path(path).absolute().as_posix()}/".casefold()
    return fnmatchcase(whole, f"*/{literal.removeprefix('~').lstrip('./')}/*")


def folded(name: str) -> str:
    return name.strip().casefold().replace(" ", "_")


def first_name(child: str) -> str:
    """Without what tells it from a namesake's."""
    return folded(child).partition("_(")[0]


def names_of(speaker: Speaker) -> set[str]:
    return {folded(name) for name in (speaker.code, speaker.role, speaker.name) if name}
