"""Designs as arrays, so that a child can sit every trial at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...randomness import key
from ..heard import Heard, pieces
from ..world.files import World
from ..world.hierarchy import NO_CONCEPT
from .reference import Stage
from .schema import MOST_PARTICIPANTS, Condition, Design
from .scripts import ASKED, LabParameters, Script, Word, script, taught_nouns

SEATS = MOST_PARTICIPANTS
EMPTY, ACTS, ACTED_ON, RECEIVES, BYSTANDER, SHOWN = range(6)
PARTS = {"agent": ACTS, "patient": ACTED_ON, "bystander": BYSTANDER, "shown": SHOWN}
PARTS |= dict.fromkeys(("recipient", "instrument"), RECEIVES)
NO_WORD = -1

# Each pair of rows is the target's side and the other's.
TOKEN = np.dtype(
    [
        ("form", "i4"),  # into `Stimuli.forms`
        ("step", "i4"),  # among the tokens of test sentences, or NO_WORD
        ("taught", "?"),
        ("introduced", "?"),
        ("as_noun", "u1", (2, SEATS)),
        ("as_pronoun", "u1", (2, SEATS)),
        ("wrong_gender", "u1", (2, SEATS)),
        ("as_verb", "u1", 2),
    ],
    align=True,
)
TRIAL = np.dtype(
    [
        ("first_line", "i4"),
        ("first_test", "i4"),
        ("end_line", "i4"),
        ("first_step", "i4"),
        ("end_step", "i4"),
        ("parts", "i4", (2, SEATS)),
        ("names", "i4", (2, SEATS)),  # into `Stimuli.forms`; NO_WORD for a new object
        ("concepts", "i4", (2, SEATS)),
        ("causative", "i4", 2),
        ("more_actors", "f8"),
        ("more_animals", "f8"),
        ("newer", "f8"),
        ("window", "f8", 2),
        ("repeats", "i4"),
        ("points", "?"),
        ("key", "u8"),
    ],
    align=True,
)


class LabForm(NamedTuple):
    """A word form as a design uses it. A taught noun brings the thing that it was shown to mean."""

    form: str
    novel: bool = False
    taught: str = ""
    concept: int = NO_CONCEPT
    animacy: int = 0


class Trial(NamedTuple):
    design: Design  # as written, blanks and all
    condition: Condition
    item: str
    script: Script


class Stimuli:
    def __init__(
        self, designs: Sequence[Design], heard: Heard, world: World, lab: LabParameters
    ) -> None:
        self.trials: list[Trial] = []
        self.words: list[Word] = []  # for each token, the written word that it is a piece of
        self._numbers: dict[LabForm, int] = {}
        self._tokens: list[tuple[object, ...]] = []
        self._onsets: list[float] = []
        self._starts, rows = [0], []
        for design in designs:
            filled = design.by_item()
            for place, condition in enumerate(design.conditions):
                for item, own in filled.items():
                    spoken = script(own, own.conditions[place], heard, lab)
                    stage = Stage(own, own.conditions[place], spoken, heard, world)
                    self.trials.append(Trial(design, condition, item, spoken))
                    rows.append(self._row(stage, self.trials[-1], design.trials or lab.trials))
        self.forms = list(self._numbers)
        self.tokens, self.table = np.array(self._tokens, TOKEN), np.array(rows, TRIAL)
        self.starts = np.array(self._starts, np.int64)  # of each line, among the tokens
        self.longest = int(np.diff(self.starts).max(initial=0))
        self.onsets = np.array(self._onsets, np.float64)  # of each step

    def spelled(self, token: int) -> str:
        form = self.forms[self.tokens["form"][token]]
        return form.taught if form.taught not in ("", ASKED) else form.form

    def _row(self, stage: Stage, trial: Trial, repeats: int) -> tuple[object, ...]:
        first_line, first_step, spoken = len(self._starts) - 1, len(self._onsets), trial.script
        for number, line in enumerate([*spoken.first, *spoken.test]):
            for word in line:
                self._add(word, stage, number >= len(spoken.first))
            self._starts.append(len(self._tokens))
        taught = {" ".join(noun) for noun in taught_nouns(stage.design)}
        names = [
            [
                NO_WORD if seat.new else self._number(self._noun(seat.name, stage, taught))
                for seat in seats
            ]
            for seats in stage.seats
        ]
        return (
            first_line,
            first_line + len(spoken.first),
            len(self._starts) - 1,
            first_step,
            len(self._onsets),
            _padded([[PARTS[seat.part] for seat in seats] for seats in stage.seats], EMPTY),
            _padded(names, NO_WORD),
            _padded([[seat.concept for seat in seats] for seats in stage.seats], NO_CONCEPT),
            stage.causatives(),
            *stage.attractions(),
            spoken.window,
            repeats,
            trial.design.response == "pointing",
            key(trial.design.name, trial.condition.name, trial.item),
        )

    def _add(self, word: Word, stage: Stage, is_test: bool) -> None:
        host, *clitics = word.forms
        form = self._taught(host, word.name, stage) if word.name else LabForm(host, word.novel)
        nothing = _padded([[], []], False)
        reference: tuple[object, ...] = (nothing, nothing, nothing, [False] * 2)
        named = reference
        if is_test:
            by_seat = (stage.as_noun(word), stage.as_pronoun(word), stage.wrong_gender(word))
            named = (*(_padded(rows, False) for rows in by_seat), stage.as_verb(word))
        for number, own in enumerate([form, *map(LabForm, clitics)]):
            step = len(self._onsets) if is_test else NO_WORD
            flags = (bool(own.taught), not number and stage.is_introduced(word))
            self._tokens.append(
                (self._number(own), step, *flags, *(reference if number else named))
            )
            self.words.append(word)
            self._onsets += [word.onset] * is_test

    def _noun(self, name: str, stage: Stage, taught: set[str]) -> LabForm:
        form = pieces(name.split()[-1])[0]
        return self._taught(form, name, stage) if name in taught else LabForm(form)

    def _taught(self, form: str, name: str, stage: Stage) -> LabForm:
        if name == ASKED:
            return LabForm(form, taught=name)
        scenes = stage.design.scenes.values()
        for seat in (seat for scene in scenes for seat in stage.seats_of(scene)):
            if seat.name == name:
                return LabForm(form, False, name, seat.concept, seat.animacy)
        concept = stage.concept_of(name)
        animacy = 1 if concept == NO_CONCEPT else int(stage.world.hierarchy.animacy[concept])
        return LabForm(form, False, name, concept, animacy)

    def _number(self, form: LabForm) -> int:
        return self._numbers.setdefault(form, len(self._numbers))


def _padded(sides: Sequence[Sequence[int]], filler: int) -> list[list[int]]:
    return [[*side, *[filler] * (SEATS - len(side))] for side in sides]
