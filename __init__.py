"""A simulator of a child learning language. Every command is a function here."""

from .exports import on_first_use

__version__ = "0.2.0"

__getattr__, __all__ = on_first_use(
    __name__,
    run="analysis.cohorts.command",
    session="analysis.cohorts.command",
    fit="analysis.fitting",
    replicate="analysis.replications",
    learn_words="analysis.words",
    explain="analysis.explain",
    raise_child="analysis.explain.notebook",
    sweep="analysis.studies",
    power="analysis.power",
    plot="analysis.report",
    report="analysis.report",
    dashboard="analysis.dashboard",
    corpus_info="analysis.speech.summary",
    export="analysis.speech.summary",
    fetch="corpora.access.fetching",
    Selection="corpora.metadata.selection",
    designs="analysis.display.catalogue",
    parameters="analysis.display.catalogue",
    check_learner="sim.preparation.learners",
    load="sim.storage.results",
    Results="sim.storage.results",
    Config="sim.configuration.config",
    configure="sim.configuration.config",
    ChildhoodModel="sim.model",
    ChildsimError="errors",
)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
