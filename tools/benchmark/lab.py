"""Sessions, with time courses, gaze samples and dialogues, small and near the stated limits."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from ..common import Figure
from ..processes import command, python

JOBS = {
    "one design, 2 children": {"children": 2, "designs": ["naigles-1990"]},
    "every design, 4 children, gaze samples": {"children": 4, "gaze_samples": True},
    "500 conditions with dialogues, 2 children": {"children": 2, "designs": ["large.toml"]},
}
OPTIONS = {"children": "--children", "designs": "--design"}


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        Path(folder, "large.toml").write_text(tomli_w.dumps(_large_design()))
        command(folder, "session", "--children", "1", "--design", "naigles-1990", "--gaze-samples")
        for number, (name, options) in enumerate(JOBS.items()):
            used = command(folder, "session", *_arguments(options), "--out", f"out-{number}")
            saved = sum(file.stat().st_size for file in Path(folder, f"out-{number}").rglob("*"))
            basis = f"{used.mb:.0f} MB, {saved / 1e6:.0f} MB saved"
            yield Figure(f"{name}: seconds", used.seconds, basis=basis)
            used = python(folder, f"import childsim; childsim.session(**{options})")
            yield Figure("  in Python, imports included", used.seconds, basis=f"{used.mb:.0f} MB")


def _arguments(options: dict) -> Iterator[str]:
    for key, value in options.items():
        if key in OPTIONS:
            yield from (OPTIONS[key], str(value[0] if isinstance(value, list) else value))
        else:
            yield "--gaze-samples"


def _large_design() -> dict:
    lines = ["The baby is blicking the cat.", "She blicked!", "Mommy is gonna blick the ball."]
    conditions = [
        {
            "name": f"dialogue {number}",
            "dialogue": [lines[(number >> line % 9) % 3] for line in range(20)],
            "sentence": "Look! The boy is blicking. Find blicking!",
            "target": "causal",
            "other": "alone",
        }
        for number in range(500)
    ]
    scenes = {"causal": {"boy": "agent", "girl": "patient"}, "alone": {"boy": "agent"}}
    return {"scenes": scenes, "conditions": conditions}
