"""What the scorecard and the benchmark share: the real corpora, and a row of results."""

import os
from dataclasses import dataclass
from pathlib import Path

POOL_CHAT = ("Eve", "Naomi", "Anne", "Bernstein", "Bates", "Bloom73")
POOL_TABLES = ("Rollins", "McCune", "Tardif", "Higginson", "Demetras2", "Nelson")


@dataclass(frozen=True)
class Figure:
    """A measured value, with the bounds that it must keep where it has a target."""

    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    basis: str = ""  # fitted or predicted, on real or synthetic speech

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def corpora() -> Path:
    folder = os.environ.get("CHILDSIM_CORPORA")
    if not folder:
        raise SystemExit("Set CHILDSIM_CORPORA to the folder of real corpora.")
    return Path(folder).resolve()


def sarah() -> Path:
    return corpora() / "brown-srl" / "Sarah"


def english_pool() -> list[Path]:
    return [corpora() / "chat" / name for name in POOL_CHAT] + [
        corpora() / "childes-db" / f"{name}.csv" for name in POOL_TABLES
    ]
