"""The figures of the word learner alone, and of the reconstruction of Hastings et al. (1991)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...sim.storage.results import Results
from ..figures.style import GREY, Plot, bars, canvas, colour, marker, whole_ticks, wrap

MOST_WORDS = 25
SCORES = {"learned": "Verbs learned", "rank_one": "Rank-one accuracy", "set_size": "Hypotheses"}
LEARNERS = {"strict": "The paper's algorithm", "default": "Default learner"}


def figures(results: Results) -> Iterator[Plot]:
    if results.kind == "words":
        yield from _meanings(results)
    else:
        yield _verbs(results)
        yield _scores(results)


def _meanings(results: Results) -> Iterator[Plot]:
    placed, word = results.words[results.words["meaning"] != ""], ["word", "class"]
    first = placed[placed["sense"] == 1]
    tied = first[
        np.isclose(first["probability"], first.groupby(word)["probability"].transform("max"))
    ]
    best = tied.assign(ties=tied.groupby(word)["meaning"].transform("size") - 1).drop_duplicates(
        word
    )
    shown = best.sort_values("hearings", ascending=False, kind="stable").head(MOST_WORDS)
    if shown.empty:
        return
    figure, (axes,) = canvas(results.speech, height=1.0 + 0.26 * len(shown))
    names = shown["word"] + " (" + shown["class"] + "): " + shown["meaning"]
    names += [f" or {ties} more" * bool(ties) for ties in shown["ties"]]
    bars(axes, names, shown["probability"], shown["class"] == "noun", "{:.2f}")
    axes.set(xlabel="Probability of the best hypothesis", xlim=(0, 1.1))
    yield Plot(
        "meanings",
        f"The best hypothesis for the {len(shown)} most often heard of the {len(best):,} words "
        "that got a meaning and may be shown: nouns in blue, verbs in grey. A low bar means that "
        "rivals remain, and words.csv lists them.",
        figure,
    )


def _verbs(results: Results) -> Plot:
    table = results.verbs.sort_values(["paper_group", "verb"])
    verbs = list(dict.fromkeys(table["verb"]))
    figure, (axes,) = canvas(results.speech, height=3.4)
    handles = []
    for index, (learner, label) in enumerate(LEARNERS.items()):
        rows = table[table["learner"] == learner]
        places = rows["verb"].map(verbs.index).to_numpy(float) + 0.3 * index - 0.15
        sizes, right = rows["set_size"].to_numpy(), rows["learned"].to_numpy(bool)
        shade, shape = colour(index), marker(index)
        axes.vlines(places, 0, sizes, color=shade, linewidth=0.6)
        handles += axes.plot(places[right], sizes[right], shape, color=shade, label=label)
        axes.plot(places[~right], sizes[~right], shape, color=shade, mfc="white")
    handles += axes.plot([], [], "o", color=GREY, mfc="white", label="Not learned")
    axes.set_xticks(np.arange(len(verbs)), verbs, rotation=60, ha="right", rotation_mode="anchor")
    axes.set(ylabel="Hypotheses left", xlabel="Verb", ylim=(-0.6, None))
    whole_ticks(axes.yaxis)
    figure.legend(handles=handles, loc="outside lower center", ncols=3)
    return Plot(
        "verbs",
        "The concepts that each verb might still mean after the hundred reconstructed sentences. "
        "A verb is learned (filled) when all its senses are among them; fewer is better.",
        figure,
    )


def _scores(results: Results) -> Plot:
    whole = results.summary.assign(name=results.summary["learner"].map(LEARNERS))
    without = results.ablations["without"].str.replace("_", " ")
    table = pd.concat([whole, results.ablations.assign(name="without " + without)])
    figure, axes = canvas(results.speech, len(SCORES), height=1.1 + 0.3 * len(table))
    for panel, (column, label) in zip(axes, SCORES.items(), strict=True):
        names = [wrap(name, 34) if panel is axes[0] else "" for name in table["name"]]
        form = "{:.0f}" if column == "learned" else "{:.2f}"
        bars(panel, names, table[column], table["learner"].notna(), form)
        panel.margins(x=0.3)
        panel.set_xlabel(label)
    return Plot(
        "learners",
        "The two learners on the reconstruction (blue), and the default learner with each of its "
        "extensions taken out (grey). Hypotheses is the mean number left for a verb.",
        figure,
    )
