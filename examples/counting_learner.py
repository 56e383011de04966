"""A learner that counts how often a noun in each position is animate.

    childsim session --set learner=examples/counting_learner.py --children 8

It takes animate nouns for agents, so it comes to expect an agent wherever it has
mostly heard them: first of two nouns, say, and before the verb.
"""

from collections import Counter


def position(sentence, noun, verb):
    """Which noun of how many, and on which side of the verb."""
    side = "no verb" if verb is None else "before" if noun < verb else "after"
    return sentence.nouns.index(noun) + 1, len(sentence.nouns), side


class CountingLearner:
    def __init__(self):
        self.heard = Counter()
        self.animate = Counter()

    def hear(self, sentence):
        for verb in sentence.verbs:
            for noun, animate in zip(sentence.nouns, sentence.animate, strict=True):
                if animate is not None:
                    place = position(sentence, noun, verb)
                    self.heard[place] += 1
                    self.animate[place] += animate

    def agent_beliefs(self, sentence, verb):
        return [self.share(position(sentence, noun, verb)) for noun in sentence.nouns]

    def share(self, place):
        return (self.animate[place] + 1) / (self.heard[place] + 2)

    def cue_weights(self):
        """Optional: whatever this returns each month goes into cues.csv."""
        places = [(1, 2, "before"), (2, 2, "before"), (2, 2, "after")]
        return {"noun {} of {}, {} the verb".format(*p): self.share(p) for p in places}
