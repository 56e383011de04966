"""How time and memory grow with the dose, the children and the corpus."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from ..common import Figure
from ..processes import command, python

RAISE = """
from dataclasses import replace
from time import perf_counter
from childsim import configure
from childsim.environment.caregiver.speaking import speak
from childsim.sim.cohort import raise_cohort
from childsim.sim.inputs import read_inputs
from childsim.sim.setting import Setting
config = configure(children={children}, settings={{"input.utterances_per_month": {dose}}})
inputs = read_inputs(config)
raise_cohort(Setting(config.changed({{"children": 1}}), inputs))
speech = speak(config.caregiver, utterances_per_month={corpus})
start = perf_counter()
raise_cohort(Setting(config, replace(inputs, speech=speech, _evidence={{}})), workers=1)
print(perf_counter() - start)
"""
USUAL = {"children": 4, "dose": 100_000, "corpus": 5_000}


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        usual = python(folder, RAISE.format(**USUAL))
        for name, size in USUAL.items():
            tenfold = python(folder, RAISE.format(**USUAL | {name: 10 * size}))
            growth = float(tenfold.output) / float(usual.output)
            yield Figure(f"ten times the {name}: times as long", growth, at_most=11)
            limit = 1.1 if name == "dose" else None
            yield Figure("  times the peak memory", tenfold.mb / usual.mb, at_most=limit)
        used = command(folder, "run", "--children", "1000", "--workers", "2")
        yield Figure("a thousand children on two cores: minutes", used.seconds / 60, at_most=7)
        yield Figure("  peak MB", used.mb, at_most=2000)
