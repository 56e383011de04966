"""The part of a corpus that a user asks for."""

from dataclasses import dataclass

from ..errors import ChildsimError
from .corpus import UNKNOWN_AGE
from .speakers import Speaker


@dataclass(frozen=True)
class Selection:
    """Empty means no restriction. Letter case never matters."""

    speakers: tuple[str, ...] = ()  # codes, roles or names, in place of every adult
    children: tuple[str, ...] = ()  # the target children's names
    ages: tuple[int, int] | None = None  # in months, both ends included

    def __post_init__(self) -> None:
        for field in ("speakers", "children"):
            names = getattr(self, field)
            names = names.split(",") if isinstance(names, str) else names
            object.__setattr__(self, field, tuple(sorted({folded(name) for name in names})))
        if self.ages is not None and not 0 <= self.ages[0] <= self.ages[1]:
            raise ChildsimError(f"Ages {self.ages[0]}:{self.ages[1]} must run from low to high.")

    def hears(self, speaker: Speaker) -> bool:
        if not self.speakers:
            return speaker.is_adult
        return not names_of(speaker).isdisjoint(self.speakers)

    def has_child(self, child: str) -> bool:
        return not self.children or folded(child) in self.children

    def has_age(self, age: int) -> bool:
        return self.ages is None or (age != UNKNOWN_AGE and self.ages[0] <= age <= self.ages[1])


def folded(name: str) -> str:
    return name.strip().casefold().replace(" ", "_")


def names_of(speaker: Speaker) -> set[str]:
    return {folded(name) for name in (speaker.code, speaker.role, speaker.name) if name}
