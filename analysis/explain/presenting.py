"""How a lab would present a typed sentence: as a design has it, or with its nouns taught first."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from ...agents.learner import Parse
from ...corpora.annotation.word_classes import ENGLISH
from ...corpora.text.sentences import main_sentence, words_of
from ...environment.experiments import Design
from ...environment.experiments.reference import PRONOUNS
from ...environment.experiments.scripts import is_form_of
from ...environment.heard import pieces
from ...sim.upbringing import Upbringing
from ..outcomes import recovery

LIKELY, POSSIBLE = 0.5, 0.1


def design_with(text: str, designs: Sequence[Design]) -> Design | None:
    """The first condition with no dialogue whose main sentence this is, as a design by itself."""
    words = words_of(text)
    for design in sorted(designs, key=lambda design: design.name != recovery.DESIGN):
        for filled in design.by_item().values():
            for condition in filled.conditions:
                main = words_of(main_sentence(condition.sentence, condition.critical))
                if main == words and not condition.heard_first and not condition.ask:
                    return filled.model_copy(update={"conditions": (condition,)})
    return None


def parsed(text: str, raised: Upbringing, design: Design | None) -> Parse:
    if design is None:
        unaided = _parse(text, raised, _bare(())).words
        design = _bare(_nouns_to_teach(text, unaided, raised))
    return _parse(text, raised, design)


def _parse(text: str, raised: Upbringing, design: Design) -> Parse:
    alone = {"sentence": text, "onsets": (), "critical": ""}
    design = design.model_copy(
        update={"conditions": (design.conditions[0].model_copy(update=alone),)}
    )
    learner = raised.child.learner
    return learner.parse(learner.prepare(raised.stimuli(design)))


def _bare(taught: Sequence[str]) -> Design:
    condition = {"name": "typed", "sentence": "blank", "target": "none", "other": "none"}
    scenes = {"none": {"blank": {"part": "shown", "new": True}}}
    return Design.model_validate(
        {"name": "typed", "taught": taught, "scenes": scenes, "conditions": [condition]}
    )


def _nouns_to_teach(text: str, unaided: pd.DataFrame, raised: Upbringing) -> list[str]:
    """Names, and the world's nouns but for those that the learner takes for something else here."""
    inputs, config = raised.setup.inputs, raised.setup.config
    world, heard, seeds = inputs.world, inputs.heard, inputs.seeds.nouns
    pronouns = {word for word, concept in seeds.items() if world.hierarchy.heights[concept]}
    pronouns |= {word for words in PRONOUNS.get(inputs.language, {}).values() for word in words}
    foreign = config.meanings.world.lower() == "child" and inputs.language != ENGLISH
    nouns, verbs = (
        (seeds, inputs.seeds.verbs) if foreign else ({**world.nouns, **seeds}, world.verbs)
    )
    forms = unaided["word"].map(lambda word: pieces(word)[0])
    words = unaided.assign(form=forms, novel=~forms.map(heard.stems.stem).isin(heard.numbers))

    def could_be(noun: str, form: str, chance: float, novel: bool) -> bool:
        plain = form == noun and noun not in verbs and noun not in world.modifiers
        return chance >= LIKELY or (plain and (novel or noun in seeds or chance >= POSSIBLE))

    uses = words[["form", "noun", "novel"]].to_numpy()
    taught = [
        noun
        for noun in dict.fromkeys([*forms, *forms.map(heard.stems.stem)])
        if noun in nouns
        and all(could_be(noun, *use) for use in uses if is_form_of(use[0], noun, heard))
    ]
    return [noun for noun in (*taught, *_names(text, words)) if noun not in pronouns]


def _names(text: str, words: pd.DataFrame) -> Iterator[str]:
    """Words typed with a capital. The first has one anyway, so it must also be unfamiliar, and
    leave another word to be the verb: "Mary is gorping", but not "Gorp the ball"."""
    typed = re.findall(r"\w+(?:['’+-]\w+)*", text)
    if not any(word.islower() for word in typed):
        return
    first, rest = words.iloc[0], words.iloc[1:]
    has_verb = ((rest["verb"] >= LIKELY) | (rest["novel"] & (rest["noun"] < LIKELY))).any()
    unfamiliar = first["novel"] or first["known"] < LIKELY <= first["noun"]
    for place, word in enumerate(typed):
        if word[0].isupper() and (place or (unfamiliar and has_verb)):
            yield words_of(word)[0].split("'")[0]
