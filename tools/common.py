"""What the scorecard and the benchmark share: the real corpora, and a row of results."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from time import perf_counter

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

    def __str__(self) -> str:
        limits = ((">=", self.at_least), ("<=", self.at_most))
        target = " and ".join(f"{sign} {limit:.5g}" for sign, limit in limits if limit is not None)
        verdict = ("met" if self.met else "MISSED") if target else ""
        value = f"{self.value:,.0f}" if abs(self.value) >= 1000 else f"{self.value:.4g}"
        return f"  {self.name:<80} {value:>11} {verdict:<6} {target:<22} {self.basis}"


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


def dense_pool() -> Path:
    return corpora() / "dense"


def report(package: str, topics: Sequence[str], by_name: Sequence[str] = ()) -> int:
    """Print the figures of a package's modules, or of some, and say whether any missed.

    The topics `by_name` run only when they are asked for.
    """
    available = [m.name for m in iter_modules(import_module(package).__path__) if m.name[0] != "_"]
    if unknown := set(topics) - set(available):
        raise SystemExit(f"No topic {', '.join(unknown)}. There are: {', '.join(available)}.")
    start = perf_counter()
    if len(topics) != 1:
        # A process for each: a child's peak memory counts that of the process that started it.
        chosen = topics or [topic for topic in available if topic not in by_name]
        commands = ([sys.executable, "-m", package, topic] for topic in chosen)
        missed = sum(subprocess.call(command) != 0 for command in commands)
        print(f"\nAll took {(perf_counter() - start) / 60:.1f} minutes.")
        return missed
    print(f"\n{topics[0]}")
    missed = 0
    for figure in import_module(f"{package}.{topics[0]}").figures():
        print(figure, flush=True)
        missed += not figure.met
    print(f"  It took {(perf_counter() - start) / 60:.1f} minutes.", flush=True)
    return missed
