"""Writes docs/findings.md, and each topic's status for the product's warnings, from saved fits."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

import childsim
from childsim.analysis.fitting.scoring import ADULT, HALF, OWN_ERROR, SAMPLING
from childsim.environment.experiments.designs import builtin_designs, load_designs
from childsim.environment.experiments.findings import PREDICTS, PUBLISHED, TOPICS
from childsim.sim.storage.results import Results

from .common import dense_pool
from .fits import DEFAULT, LEARNERS, SOURCES, difference, saved

PAGE = Path(__file__).parent.parent / "docs" / "findings.md"
TEXT = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SPEECH = {"dense": "Dense pool (real)", "built-in": "Built-in (synthetic)"}


def page(fits: dict[tuple[str, str], Results]) -> str:
    dense = fits["dense", DEFAULT]
    topics = dense.topics
    missed = topics["topic"][(topics["status"] != PREDICTS) | (topics["model"] > topics["adult"])]
    return TEXT["page"].format(
        children=dense.config["children"],
        topics=table(_topics(dense, fits["built-in", DEFAULT])),
        reasons="\n".join(
            f"- **{topic.capitalize()}.** {TEXT['reasons'].get(topic, 'This is not explained.')}"
            for topic in missed
        ),
        accounts=table(_accounts(fits)),
        directions=table(_directions(dense.config["children"])),
    )


def table(rows: Iterable[dict[str, object]]) -> str:
    cells = pd.DataFrame(rows, dtype=object).fillna("").astype(str)
    lines = [cells.columns, ["---"] * cells.shape[1], *cells.to_numpy()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _topics(dense: Results, built_in: Results) -> Iterator[dict[str, object]]:
    synthetic = built_in.topics.set_index("topic")["model"]
    for row in dense.topics.to_dict("records"):
        yield {
            "Paradigm": row["topic"].capitalize(),
            "The model": row["status"],
            "Studies": row["studies"],
            "Means": row["findings"],
            "Error, dense pool": _share(row["model"]),
            "Error, built-in": _share(synthetic[row["topic"]]),
            "Adult's answer": _share(row["adult"]),
            "One half": _share(row["half"]),
            "Sampling error": _share(row["sampling"]),
        }


def _accounts(fits: dict[tuple[str, str], Results]) -> Iterator[dict[str, object]]:
    def figures(results: Results, account: str) -> dict[str, object]:
        row = results.errors.set_index("account").loc[account].to_dict()
        return {
            "Error": f"{_share(row['error'])} ({_share(row['low'])} to {_share(row['high'])})",
            "Right direction": f"{row['direction']:.0%}" if pd.notna(row["direction"]) else "",
        }

    for (source, learner), results in fits.items():
        default = fits[source, DEFAULT]
        yield {
            "Speech": SPEECH[source],
            "Learner": TEXT["learners"][learner],
            **figures(results, OWN_ERROR),
            "Less the adult's answer": _span(*difference(results, default, "adult")),
            "Less the default": _span(*difference(results, default)) * (learner != DEFAULT),
            "Not expressed": (~results.predictions["expressed"]).sum(),
        }
    for baseline in (ADULT, HALF, SAMPLING):
        yield {"Learner": baseline.capitalize(), **figures(fits["dense", DEFAULT], baseline)}


def _directions(children: int) -> Iterator[dict[str, object]]:
    """The shipped child, at the middle of each row's ages."""
    rows = pd.read_csv(PUBLISHED.with_name("directions.csv"), dtype=str)
    keys = {
        (design.study, name): (design.name, condition.name)
        for design in load_designs(builtin_designs())
        for condition in design.conditions
        for name in condition.published
    }
    rows["cell"] = [keys.get(key) for key in zip(rows["study"], rows["condition"], strict=True)]
    rows = rows.dropna(subset="cell")
    rows["month"] = (
        rows["age_months"].str.split("-", expand=True).astype(float).mean(axis=1).round()
    )
    trials = childsim.session(
        corpus=dense_pool(),
        children=children,
        ages=rows["month"].tolist(),
        designs=sorted({design for design, _ in rows["cell"]}),
    ).trials
    means = trials.groupby(["design", "condition", "month"])[["expected", "untaught"]].mean()
    for row in rows.to_dict("records"):
        expected, untaught = means.loc[(*row["cell"], int(row["month"]))]
        yield {
            "Study": row["study"],
            "Condition": row["condition"].capitalize(),
            "Months": row["age_months"].replace("-", " to "),
            "Children": "succeed" if row["result"] == "target" else row["result"],
            "Model": _share(expected, 2),
            "Untaught": _share(untaught, 2),
        }


def _share(value: float, places: int = 3) -> str:
    return f"{value:.{places}f}".removeprefix("0")


def _span(low: float, high: float) -> str:
    return f"{low:+.3f} to {high:+.3f}".replace("0.", ".").replace("-", "−")


if __name__ == "__main__":
    every = {(source, name): saved(source, name) for source in SOURCES for name in LEARNERS}
    every["dense", DEFAULT].topics[["topic", "status"]].to_csv(TOPICS, index=False)
    PAGE.write_text(page(every), "utf-8")
