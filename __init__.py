"""A simulator of a child learning language. Every command is a function here."""

from .exports import on_first_use

__version__ = "0.2.0"

__getattr__, __all__ = on_first_use(
    __name__,
    run="analysis.trajectories",
    session="analysis.trajectories",
    fit="analysis.fitting",
    replicate="analysis.replications",
    learn_words="analysis.words",
    explain="analysis.explain",
    raise_child="analysis.notebook",
    sweep="analysis.studies",
    power="analysis.power",
    plot="analysis.report",
    report="analysis.report",
    dashboard="analysis.dashboard",
    corpus_info="analysis.corpus_summary",
    export="analysis.corpus_summary",
    fetch="corpora.fetching",
    Selection="corpora.selection",
    designs="analysis.catalogue",
    parameters="analysis.catalogue",
    check_learner="sim.learners",
    load="sim.results",
    Results="sim.results",
    Config="sim.config",
    configure="sim.config",
    ChildhoodModel="sim.model",
    ChildsimError="errors",
)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
