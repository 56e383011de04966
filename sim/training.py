"""What a training file does to a child, month by month."""

from ..agents.child import Child
from ..agents.mind.child_learner import ChildLearner
from ..environment.experiments import Training
from ..errors import ChildsimError, within
from .configuration.config import Config


def train(child: Child, month: int, training: Training) -> None:
    assert isinstance(child.learner, ChildLearner)
    for phase in training.phases:
        if phase.cues_off and month == phase.age:
            child.learner.without_cues(phase.cues_off)
        if times := phase.times_in(month):
            child.hear_sentences(phase.spoken * times)


def check_training(training: Training, config: Config, months: range, *, tested: bool) -> None:
    """A child who is only looked at may be too young for its training. One who is `tested`, not."""
    with within(config.training):
        if config.learner != "child":
            raise ChildsimError("Only the learner 'child' can be trained.")
        for phase in training.phases:
            config.changed({"roles.cues_off": phase.cues_off})
            if phase.age < months[0] or (tested and phase.age > months[-1]):
                raise ChildsimError(
                    f"Training at {phase.age} months falls outside the months {months[0]} to "
                    f"{months[-1]}, in which the children are raised and tested."
                )
