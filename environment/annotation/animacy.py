"""The model-labelled table of animacy that teaches the paper's learner."""

from pathlib import Path

from ...corpora.access.files import read_table
from ...errors import ChildsimError
from ...parameter import DATA

ANIMATE = {"animate": True, "inanimate": False}


def animacy_table(name_or_path: str | Path = "english") -> dict[str, bool]:
    """Whether each lower-case noun is animate. Ambiguous nouns are left out."""
    path = DATA / "animacy.csv" if name_or_path == "english" else name_or_path
    table = read_table(path, required=["noun", "animacy"])
    labels = table["animacy"].str.lower()
    for line, label in labels[~labels.isin([*ANIMATE, "ambiguous"])].items():
        raise ChildsimError(
            f"{path}, line {line}: '{label}' should be animate, inanimate or ambiguous."
        )
    nouns = zip(table["noun"].str.lower(), labels, strict=True)
    return {noun: ANIMATE[label] for noun, label in nouns if label in ANIMATE}
