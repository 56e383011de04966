"""The notes of a run or a session. Those that change the reading come first."""

from collections.abc import Iterator
from dataclasses import replace

from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..display.wording import cells_of, chose_designs, listed, main_designs, when
from ..outcomes import recovery
from ..outcomes.looking import ARTEFACTS, CONDITION, design_notes
from ..outcomes.mastery import mastery_notes
from .design_checks import DesignChecks
from .hidden_effects import likings, uneven_items

# How the input's routine notes open. Any other is taken to matter.
ROUTINE = (
    "Input: ",
    "The median dose, ",
    "noun_f1 and",
    "agent_f1 is scored",
    "Utterances with no age",
)
CIRCULAR = "Scores of meanings are circular"
RECYCLED = "The median dose is"  # routine on built-in speech, and a warning on a user's corpus
MOST_CASES = 5


def with_notes(results: Results, setup: Setup) -> Results:
    """Of the built-in designs that the user did not ask for, only the headline's is warned of."""
    shown = main_designs(results)[: None if chose_designs(results) else 1]
    liked = dict(likings(results, setup))
    of_designs = [
        *_artefacts(results, setup),
        *((design, note) for design, note in liked.items() if design in shown),
        *uneven_items(results, setup),
        *design_doubts(results, setup),
    ]
    usual = (
        *ROUTINE,
        *[CIRCULAR] * (results.kind == "session"),
        *[RECYCLED] * (not setup.config.corpus),
    )
    warnings = [f"In {design}, {note}" for design, note in of_designs if design in shown]
    warnings += [note for note in results.notes if not note.startswith(usual)]
    routine = (
        *(note for note in results.notes if note.startswith(usual)),
        *(_of_session() if results.kind == "session" else _of_run(results, setup)),
        *design_notes(results.design_words),
        *(f"In {design}, {note}" for design, note in of_designs if design not in shown),
        *_other_likings([design for design in liked if design not in shown]),
    )
    return replace(results, notes=(*warnings, *routine), routine=routine)


def _other_likings(designs: list[str]) -> Iterator[str]:
    if designs:
        yield (
            f"A child who has heard no speech is not at chance in {listed(designs, len(designs))}. "
            "There the learned effect is `expected` less `untaught`. Choose one with --design "
            "to see which liking moves it."
        )


def _artefacts(results: Results, setup: Setup) -> Iterator[tuple[str, str]]:
    """In a run, those that last: every child starts out untaught."""
    cells = cells_of(results)
    cells = cells[cells["month"].isin(setup.config.ages or setup.months[-1:])]
    cells = cells[cells["artefact"] != ""].merge(results.conditions[[*CONDITION, "label"]])
    for (design, why), rows in cells.groupby(["design", "artefact"], sort=False):
        cases = (
            f"{label} {when(own)}" for label, own in rows.groupby("label", sort=False)["month"]
        )
        told = f"there is no prediction for {listed(cases, MOST_CASES)}: {ARTEFACTS[str(why)]}."
        yield str(design), told


def design_doubts(results: Results, setup: Setup) -> Iterator[tuple[str, str]]:
    cases: dict[tuple[str, str], dict[str, set[int]]] = {}
    for design, doubt in DesignChecks(results, setup).doubts():
        months = cases.setdefault((design, doubt.warning), {}).setdefault(doubt.case, set())
        months.update(() if doubt.month is None else [doubt.month])
    for (design, warning), own in cases.items():
        told = (
            f"{case} {when(sorted(months))}" if months else case for case, months in own.items()
        )
        yield design, warning.format(listed(told, MOST_CASES))


def _of_session() -> Iterator[str]:
    yield (
        "A child's trials and items are averaged first. Intervals and tests are over children, "
        "two-sided and uncorrected, and narrow as --children grows. Verdicts and the headline's "
        "shares are of `expected`, before trial noise."
    )


def _of_run(results: Results, setup: Setup) -> Iterator[str]:
    yield from mastery_notes(setup.inputs.designs)
    if results.recovery.empty:
        yield (
            "No age of recovery is given: it needs each child to sit all of the built-in "
            f"{recovery.DESIGN}, unedited."
        )
        return
    ending = recovery.readings(results.trials).query(f"month == {setup.months[-1]}")
    yield (
        f"In the last month {ending['conjoined'].sum()} of {len(ending)} read a conjoined subject "
        f"as two agents, and {(ending['conjoined'] & ending['transitive']).sum()} of those also "
        "read the transitive as causal."
    )
