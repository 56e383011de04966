"""What was shown and said, as tables, so that results are read and redrawn without the designs."""

import pandas as pd

from ...environment.experiments import Stimuli

CONDITION_COLUMNS = [
    *("design", "condition", "label", "sentence", "target", "other", "adult", "response"),
    *("topic", "items", "trials", "critical", "window_start_ms", "window_end_ms"),
]


def conditions(stimuli: Stimuli) -> pd.DataFrame:
    """A row for each condition. Where its items' windows differ, the first item's is given."""
    rows, labels = {}, {}
    for trial, repeats in zip(stimuli.trials, stimuli.table["repeats"].tolist(), strict=True):
        design, condition = trial.design, trial.condition
        if design.name not in labels:
            names = (own.name for own in design.conditions)
            labels[design.name] = dict(zip(names, design.labels(), strict=True))
        if (design.name, condition.name) not in rows:
            rows[design.name, condition.name] = (
                labels[design.name][condition.name],
                condition.sentence,
                *design.choices(condition),
                condition.adult,
                design.response,
                design.topic,
                max(len(design.items), 1),
                repeats,
                condition.critical,
                *trial.script.window,
            )
    return pd.DataFrame([(*key, *row) for key, row in rows.items()], columns=CONDITION_COLUMNS)


def onsets(stimuli: Stimuli) -> pd.DataFrame:
    rows = [
        (trial.design.name, trial.condition.name, trial.item, word.spelled, word.onset)
        for trial in stimuli.trials
        for line in trial.script.test
        for word in line
    ]
    return pd.DataFrame(rows, columns=["design", "condition", "item", "word", "onset_ms"])
