"""The fit, comparisons of corpora, training studies and power, each as a whole command."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common import Figure, corpora
from ..processes import command

CHILDREN = 4
TRAINING = 'age = 21\nsentences = "The cat and the dog are running"\ntimes = 1000\nmonths = 2'
TRAINED = """
ages = [22, 25]
training = "training.toml"

[vary]
"input.utterances_per_month" = [50000, 100000]
"""


def figures() -> Iterator[Figure]:
    families = [str(corpora() / "chat" / name) for name in ("Eve", "Naomi", "Anne")]
    size = ["--children", str(CHILDREN)]
    planned = ["power", *size, "--design", "gertner-fisher-2012", "--age", "21,25"]
    jobs = {
        "fit, to the published findings": ["fit", *size],
        "three families compared": ["sweep", "families.toml"],
        "a run on one family, with its margins": ["run", *size, "--corpus", families[-1]],
        "a session with training and twins": [
            "session",
            *size,
            "--ages",
            "22,25",
            "--training",
            "training.toml",
        ],
        "training at two doses": ["sweep", "trained.toml"],
        "power, for three numbers of trials": [*planned, "--attrition", "0.2", "--trials", "2,4,8"],
    }
    with TemporaryDirectory() as folder:
        cohort = f"children = {CHILDREN}\n"
        Path(folder, "families.toml").write_text(f"{cohort}[vary]\ncorpus = {families}")
        Path(folder, "training.toml").write_text(TRAINING)
        Path(folder, "trained.toml").write_text(cohort + TRAINED)
        for name, arguments in jobs.items():
            used = command(folder, *arguments)
            basis = f"cohorts of {CHILDREN}, {used.mb:.0f} MB"
            yield Figure(f"{name}: seconds", used.seconds, basis=basis)
