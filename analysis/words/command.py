"""The word learner alone: given the world's lexicon, what every other word of some speech means."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...agents.meanings import STRICT, Hypothesis, MeaningParameters, SlotConstraints, spelled
from ...agents.meanings.categories import SLOT_NAMES
from ...agents.meanings.transcript import read_transcript
from ...agents.published.grammar import Parse
from ...agents.published.hastings1991 import SentenceLearner
from ...corpora.corpus import WordClass
from ...corpora.loading import load
from ...environment.annotation.inventory import KINDS, LEAST_COVERAGE, OTHER_KIND, Inventory
from ...environment.world import NO_CONCEPT, Hierarchy, World, load_world
from ...errors import ChildsimError
from ...parameter import ParameterGroup
from ...sim.configuration.config import flatten
from ...sim.storage.results import Results
from ...validation import validate
from ..display.privacy import forms_in, public_words, with_stems
from .typed_sentences import TYPED, Line, parse_all, typed_sentences

LEARNERS = {"default": {}, "hastings1991": STRICT}
MOST_SENTENCES_TO_PARSE = 500  # in a world whose slots word order can fill
COLUMNS = ["word", "class", "meaning", "path", "sense", "probability", "hearings"]
ONLY_IN_THE_CHILD = (
    *("seed_lexicon", "animacy_teaches_roles", "exclusivity", "fast_mapping"),
    *("profiled_words", "least_known", "negligible", "acting_weight", "usual_roles"),
)


class Entry(NamedTuple):
    word: str
    kind: str
    hearings: int
    hypotheses: list[Hypothesis]


class _Settings(ParameterGroup):
    meanings: MeaningParameters


def learn_words(
    inputs: Sequence[str | Path] | str | Path,
    *,
    world: str | Path = "child",
    settings: Mapping[str, object] | None = None,
) -> Results:
    """`inputs` are corpora, plain text with a sentence a line, or sentences themselves.

    `settings` takes the keys `meanings.*`, and `learner=hastings1991` for the paper's algorithm.
    """
    inputs = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    if not inputs:
        raise ChildsimError("No input was given.")
    parameters = meaning_parameters({"meanings.world": str(world)} | flatten(settings or {}))
    chosen = load_world(parameters.world)
    lines = typed_sentences(inputs)
    if lines is None or _is_a_corpus(lines, chosen):
        entries, tables, notes, speech = *_from_corpus(inputs, chosen, parameters), "real"
    else:
        entries, tables, notes, speech = *_from_sentences(lines, chosen, parameters), ""
    typed = {line.sentence for line in lines or () if line.file == TYPED}
    if typed:
        tables["sentences"] = pd.DataFrame({"sentence": sorted(typed)})
    shown = public_words() | with_stems(" ".join(typed))
    names = {entry.word for entry in entries if not forms_in(entry.word) <= shown}
    withheld = pd.DataFrame({"word": sorted(names)}, dtype=str)
    if names:
        notes.append(
            f"Words that no public list holds ({len(names):,}) may be names. names.csv lists them, "
            "and the figure and the report show them only with --show-words."
        )
    return Results(
        "words",
        {"words": words_table(entries, chosen.hierarchy), "names": withheld, **tables},
        _finding(entries, names, chosen),
        tuple(notes),
        {"meanings": parameters.model_dump(mode="json", exclude=set(ONLY_IN_THE_CHILD))},
        speech,
    )


def meaning_parameters(settings: Mapping[str, object]) -> MeaningParameters:
    values = {key.removeprefix("meanings."): value for key, value in settings.items()}
    learner = str(values.pop("learner", "default")).strip().lower()
    if learner not in LEARNERS:
        raise ChildsimError(f"Unknown word learner '{learner}': use {' or '.join(LEARNERS)}.")
    if unused := [key for key in ONLY_IN_THE_CHILD if key in values]:
        raise ChildsimError(f"meanings.{unused[0]} acts only in a child: use it with `run`.")
    return validate(_Settings, {"meanings": {**LEARNERS[learner], **values}}).meanings


def unknown_words(parses: Sequence[Parse], learner: SentenceLearner) -> list[Entry]:
    heard = Counter((w.lemma, w.kind) for parse in parses for w in parse.words if w.unknown)
    return [Entry(*word, count, learner.hypotheses(*word)) for word, count in heard.items()]


def words_table(entries: Iterable[Entry], hierarchy: Hierarchy) -> pd.DataFrame:
    """A row for each hypothesis, best first, and one with no meaning for a word that has none."""
    rows = []
    for word, kind, hearings, hypotheses in entries:
        rows += [
            (word, kind, *spelled(h, hierarchy), h.sense, h.probability, hearings)
            for h in hypotheses
        ] or [(word, kind, "", "", 1, np.nan, hearings)]
    types = {"sense": int, "probability": float, "hearings": int}
    return pd.DataFrame(rows, columns=COLUMNS).astype(types)


def _is_a_corpus(lines: Sequence[Line], world: World) -> bool:
    """The grammar covers short, plain sentences. Long text is running speech, for the tagger."""
    return (
        len(lines) > MOST_SENTENCES_TO_PARSE
        and set(world.hierarchy.slots) <= set(SLOT_NAMES)
        and all(line.file != TYPED for line in lines)
    )


def _from_sentences(
    lines: Sequence[Line], world: World, parameters: MeaningParameters
) -> tuple[list[Entry], dict[str, pd.DataFrame], list[str]]:
    if not lines:
        raise ChildsimError("The input holds no sentence.")
    attempts = parse_all(lines, world)
    parses = [parse for parse in attempts if parse]
    unparsed = [line for line, parse in zip(lines, attempts, strict=True) if not parse]
    first = "{}, line {}: '{:.60}'".format(*unparsed[0]) if unparsed else ""
    if not parses:
        raise ChildsimError(
            f"The grammar parses no sentence of the input ({first}). It covers short English "
            "orders and statements, such as 'Secure the flarge' and 'The dax is crying'."
        )
    learner = SentenceLearner(parses, world, parameters)
    notes = [f"{len(parses):,} of {len(lines):,} sentences were parsed by the feature grammar."]
    if typed := [line.sentence for line in lines if line.file == TYPED]:
        notes.append(f"'{typed[0]:.60}' names no file, so it was taken for a sentence.")
    if unparsed:
        notes.append(f"The others taught nothing, and are in unparsed.csv. The first is {first}.")
    if learner.unused:
        notes.append(
            f"Left out for a sentential object or several unknown words: {len(learner.unused):,}."
        )
    tables = {"unparsed": pd.DataFrame(unparsed)} if unparsed else {}
    return unknown_words(parses, learner), tables, notes


def _from_corpus(
    inputs: Sequence[str | Path], world: World, parameters: MeaningParameters
) -> tuple[list[Entry], dict[str, pd.DataFrame], list[str]]:
    speech = load(inputs)
    inventory = Inventory(speech.corpus)
    tables = SlotConstraints(world.hierarchy, world, inventory.lexemes, parameters.odd_fillers)
    is_given = tables.given != NO_CONCEPT
    nouns = inventory.frequencies * (inventory.classes == WordClass.NOUN)
    coverage = nouns[is_given].sum() / max(nouns.sum(), 1)
    if coverage < LEAST_COVERAGE:
        raise ChildsimError(
            f"The lexicon of the world '{world.name}' covers {coverage:.1%} of the corpus's nouns, "
            f"and learning needs {LEAST_COVERAGE:.0%}. Give a --world in the corpus's language."
        )
    beliefs = read_transcript(inventory, world, parameters)
    heard = inventory.frequencies
    entries = [
        Entry(inventory.lemmas[x], KINDS[inventory.kinds[x]], heard[x], beliefs.hypotheses(x))
        for x in np.lexsort((-heard, inventory.kinds == OTHER_KIND)).tolist()
        if heard[x] and not is_given[x]
    ]
    notes = [
        f"Read {len(speech.corpus):,} utterances. The world's lexicon, taken as known, covers "
        f"{coverage:.0%} of their nouns, pronouns apart.",
        "Slots are filled by word order: the agent before the verb, and the object after it.",
        *_unfilled(world),
        *speech.notes,
    ]
    return entries, {}, notes


def _unfilled(world: World) -> Iterator[str]:
    if others := [slot for slot in world.hierarchy.slots if slot not in SLOT_NAMES]:
        yield f"Only plain sentences can fill these slots of the world: {', '.join(others)}."


def _finding(entries: Sequence[Entry], withheld: set[str], world: World) -> str:
    open_class = [entry for entry in entries if entry.kind != "other"]
    if not open_class:
        return f"The input holds no noun or verb that the world '{world.name}' lacks."
    placed = [entry for entry in open_class if entry.hypotheses]
    said = f"Of {len(open_class):,} unknown nouns and verbs, {len(placed):,} got a meaning."
    if not (common := [entry for entry in placed if entry.word not in withheld]):
        return said
    word, kind, _, hypotheses = max(common, key=lambda entry: entry.hearings)
    best = [h for h in hypotheses if np.isclose(h.probability, hypotheses[0].probability)]
    names = [spelled(h, world.hierarchy)[0] for h in best]
    shown = " or ".join(names[:3]) + f" or {len(names) - 3} more" * (len(names) > 3)
    return f"{said} The {kind} '{word}' is taken to mean {shown}."
