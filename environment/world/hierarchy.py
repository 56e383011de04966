"""The IS-A hierarchy of Hastings et al. (1991): concepts, and the slots that they constrain."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...errors import ChildsimError, suggestion

NO_CONCEPT = -1
MAX_CONCEPTS = 5_000
MAX_DEPTH = 50
MAX_SLOTS = 12


@dataclass(frozen=True)
class Concept:
    """A concept as its author wrote it, before anything is inherited."""

    is_a: str | None = None
    animate: bool | None = None
    slots: Mapping[str, str] = field(default_factory=dict)
    required: Sequence[str] = ()


class Hierarchy:
    """Concepts numbered depth first, so that `c:ends[c]` is a concept and all under it."""

    def __init__(self, concepts: Mapping[str, Concept], *, closed_slots: bool = False) -> None:
        self.closed_slots = closed_slots  # whether a slot that an action lacks is barred, or free
        _check_size(concepts)
        _check_names(concepts)
        self.names = tuple(_depth_first(concepts))
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.slots = tuple(dict.fromkeys(s for c in concepts.values() for s in c.slots))
        self.parents = np.array(
            [self.numbers.get(concepts[name].is_a or "", NO_CONCEPT) for name in self.names]
        )
        self.ends = np.arange(len(self)) + 1
        self.heights = np.zeros(len(self), np.int64)
        for concept in np.flatnonzero(self.parents != NO_CONCEPT)[::-1]:
            parent = self.parents[concept]
            self.ends[parent] = max(self.ends[parent], self.ends[concept])
            self.heights[parent] = max(self.heights[parent], self.heights[concept] + 1)

        self.animacy = np.zeros(len(self), np.int8)  # +1 animate, -1 inanimate, 0 mixed
        self.constraints = np.full((len(self), len(self.slots)), NO_CONCEPT)
        self.required = np.zeros(self.constraints.shape, np.bool_)
        for number, name in enumerate(self.names):
            self._inherit(number, concepts[name])
        self.is_action = self._find_actions()
        self._paths: list[str] = []
        for name, parent in zip(self.names, self.parents, strict=True):
            self._paths.append(name if parent == NO_CONCEPT else f"{self._paths[parent]}/{name}")

    def __len__(self) -> int:
        return len(self.names)

    def path(self, concept: int) -> str:
        """The names from the root to this concept, joined by a slash."""
        return self._paths[concept]

    def is_a(self, concept: int, ancestor: int) -> bool:
        return bool(ancestor <= concept < self.ends[ancestor])

    def under(self, concepts: NDArray[np.integer], tops: NDArray[np.integer]) -> NDArray[np.bool_]:
        """For each concept (rows), whether it is at or under each of `tops` (columns)."""
        return (concepts[:, None] >= tops) & (concepts[:, None] < self.ends[tops])

    def action_classes(self) -> NDArray[np.int64]:
        """The main branches of the actions."""
        is_top = (self.parents == NO_CONCEPT) | ~self.is_action[self.parents]
        tops = np.flatnonzero(self.is_action & is_top)
        branches = np.flatnonzero(self.parents == tops[0])
        return branches if len(tops) == 1 and len(branches) else tops

    def common_ancestor(self, concepts: Sequence[int]) -> int:
        ancestor = min(concepts)
        while ancestor != NO_CONCEPT and not self.is_a(max(concepts), ancestor):
            ancestor = int(self.parents[ancestor])
        return ancestor

    def _inherit(self, number: int, concept: Concept) -> None:
        name, descendants = self.names[number], slice(number, self.ends[number])
        if concept.animate is not None:
            self.animacy[descendants] = 1 if concept.animate else -1
        for slot, filler in concept.slots.items():
            inherited = self.constraints[number, self.slots.index(slot)]
            if inherited != NO_CONCEPT and not self.is_a(self.numbers[filler], inherited):
                raise ChildsimError(
                    f"concept '{name}' allows '{filler}' as {slot}, which is looser than "
                    f"'{self.names[inherited]}', the constraint of its ancestor '{concept.is_a}'."
                )
            self.constraints[descendants, self.slots.index(slot)] = self.numbers[filler]
        for slot in concept.required:
            if slot not in self.slots:
                raise ChildsimError(
                    f"concept '{name}' requires '{slot}', which is no slot of any concept."
                    + suggestion(slot, self.slots)
                )
            if self.closed_slots and self.constraints[number, self.slots.index(slot)] < 0:
                raise ChildsimError(f"concept '{name}' requires '{slot}' but has no such slot.")
            self.required[descendants, self.slots.index(slot)] = True

    def _find_actions(self) -> NDArray[np.bool_]:
        """A top-level branch holds actions if any concept in it has a slot."""
        tops = np.flatnonzero(self.parents == NO_CONCEPT)
        if len(tops) == 1:
            tops = np.flatnonzero(self.parents == tops[0])
        is_action = np.zeros(len(self), np.bool_)
        for top in tops:
            branch = slice(top, self.ends[top])
            is_action[branch] = (self.constraints[branch] != NO_CONCEPT).any()
        if not is_action.any() or is_action[tops].all():
            raise ChildsimError(
                "a world needs one top-level branch of things, without slots, "
                "and another of actions, with slots."
            )
        return is_action


def _check_size(concepts: Mapping[str, Concept]) -> None:
    if len(concepts) > MAX_CONCEPTS:
        raise ChildsimError(f"{len(concepts):,} concepts are over the limit of {MAX_CONCEPTS:,}.")
    slots = {slot for concept in concepts.values() for slot in concept.slots}
    if len(slots) > MAX_SLOTS:
        raise ChildsimError(f"{len(slots)} slot names are over the limit of {MAX_SLOTS}.")


def _check_names(concepts: Mapping[str, Concept]) -> None:
    for name, concept in concepts.items():
        for other in (concept.is_a, *concept.slots.values()):
            if other is not None and other not in concepts:
                raise ChildsimError(
                    f"concept '{name}' names the unknown concept '{other}'."
                    + suggestion(other, concepts)
                )


def _depth_first(concepts: Mapping[str, Concept]) -> list[str]:
    children: dict[str | None, list[str]] = {}
    for name, concept in concepts.items():
        children.setdefault(concept.is_a, []).append(name)

    def descend(parent: str | None, depth: int) -> Iterator[str]:
        for name in children.get(parent, ()):
            if depth > MAX_DEPTH:
                raise ChildsimError(f"concept '{name}' is over the limit of {MAX_DEPTH} levels.")
            yield name
            yield from descend(name, depth + 1)

    order = list(descend(None, 1))
    if rootless := concepts.keys() - set(order):
        raise ChildsimError(f"is_a runs in a cycle: {_cycle(concepts, min(rootless))}.")
    return order


def _cycle(concepts: Mapping[str, Concept], name: str) -> str:
    steps: dict[str, int] = {}
    while name not in steps:
        steps[name] = len(steps)
        name = str(concepts[name].is_a)
    return " -> ".join([*list(steps)[steps[name] :], name])
