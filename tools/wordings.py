"""One event, in wordings that no experimenter would call a manipulation."""

from typing import NamedTuple

from childsim.environment.experiments.schema import Design

TENSES = {
    "progressive": ("is {}ing", "are {}ing"),
    "past progressive": ("was {}ing", "were {}ing"),
    "past": ("{}ed", "{}ed"),
    "present": ("{}s", "{}"),
    "future": ("will {}", "will {}"),
    "gonna": ("is gonna {}", "are gonna {}"),
    "going to": ("is going to {}", "are going to {}"),
}
CONSTRUCTIONS = ("word order", "transitive", "conjoined")


class Wording(NamedTuple):
    verb: str = "gorp"
    actors: tuple[str, str] = ("boy", "girl")
    tense: str = "progressive"
    adjectives: tuple[str, str] = ("", "")
    ending: str = ""

    def design(self, name: str) -> Design:
        (agent, patient), (one, two) = self.actors, TENSES[self.tense]
        first, second = map("the {} {}".format, self.adjectives, self.actors)
        transitive = f"{first} {one.format(self.verb)} {second} {self.ending}"
        conjoined = f"{first} and {second} {two.format(self.verb)} {self.ending}"
        trials = ((transitive, "reversed"), (transitive, "apart"), (conjoined, "apart"))
        return Design.model_validate(
            {
                "name": name,
                "novel": [self.verb],
                "scenes": {
                    "causal": {agent: "agent", patient: "patient"},
                    "reversed": {agent: "patient", patient: "agent"},
                    "apart": {agent: "agent", patient: "agent"},
                },
                "conditions": [
                    {"name": name, "sentence": sentence, "target": "causal", "other": other}
                    for name, (sentence, other) in zip(CONSTRUCTIONS, trials, strict=True)
                ],
            }
        )
