"""What the world's word lists say of a word's class, to check a corpus's tags or a child by."""

from ...corpora.annotation.word_classes import ENGLISH
from ...environment.heard import pieces
from ...sim.preparation.setup import Setup


def listed_as(word: str, setup: Setup) -> str:
    """Noun or verb, if the world lists it as that alone."""
    inputs, form = setup.inputs, pieces(word)[0]
    if setup.config.meanings.world.lower() == "child" and inputs.language != ENGLISH:
        return ""
    world, spellings = inputs.world, (form, inputs.heard.stems.stem(form))
    lists = {"noun": world.nouns, "verb": world.verbs, "": world.modifiers}
    kinds = [kind for kind, words in lists.items() if any(own in words for own in spellings)]
    return kinds[0] if len(kinds) == 1 else ""
