import copy
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim import ChildsimError
from childsim.environment.experiments.designs import load_design
from childsim.environment.experiments.scripts import LabParameters
from childsim.environment.experiments.stimuli import Stimuli
from childsim.sim.measures import protocol

DESIGN = """
response = "pointing"
language = "eng"
word_order = "SVO"
trials = 2
window = [200, 2000]
taught = ["cat", "dog"]
novel = ["gorp"]
items = [{ noun = "boy" }, { noun = "duck" }]
[scenes]
causal = { "{noun}" = "agent", girl = { part = "patient", gender = "female" }, action = "push" }
both = { "{noun}" = "agent", girl = "agent" }
[[conditions]]
name = "one"
sentence = "Look. The {noun} is gorping her!"
critical = "gorping"
onsets = [0, 900, 1100, 1500, 1700, 2300]
target = "causal"
other = "both"
adult = "target"
dialogue = ["She gorped"]
familiarisation = { scene = "both", speech = ["Look"] }
"""
WORDS = st.sampled_from(["agent", "both", "girl", "{noun}", "{x}", "?!", "'", "_", "", "a b", "İ"])
SCALARS = WORDS | st.text(max_size=6) | st.integers(-9, 10**6) | st.floats() | st.booleans()
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(WORDS, SCALARS, max_size=2)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("design") / "design.toml"

    def read(text):
        path.write_text(text, "utf-8")
        return load_design(path)

    return read


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("familiarisation = { scene", "Familiarization = { Scene"),
        ('dialogue = ["She gorped"]', 'dialog = "She gorped"'),
        ('"pointing"', '"Point"'),
        ('"eng"', '"English"'),
        ('word_order = "SVO"', 'word-order = "svo"'),
        ('["cat", "dog"]', '"cat, dog"'),
        ('gender = "female"', 'Gender = "F"'),
        ('adult = "target"', 'adult = "Causal"'),
        ('"Look. The {noun} is gorping her!"', '["Look", "The {noun} is gorping her!"]'),
        ('{ noun = "boy" }', '{ Noun = "boy" }'),
    ],
)
def test_other_spellings_mean_the_same(load, old, new):
    assert old in DESIGN and load(DESIGN.replace(old, new)) == load(DESIGN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "one"', 'name = "one"\ntrials = 3', "'conditions.1.trials'. It belongs above"),
        ("[scenes]", "[scenes]\ntopic = 'x'", "'topic' belongs above"),
        ("[[conditions]]", "[conditions]", "two brackets"),
        ("[200, 2000]", '"200-2000"', r"window = \[200, 2000\]"),
        ("[200, 2000]", "[0.2, 2]", "milliseconds"),
        ('girl = "agent"', 'agent = "girl"', "scenes.both.agent: the noun comes first"),
        ("gender", "gendr", "'scenes.causal.girl.gendr'. Did you mean 'gender'"),
        ("items = ", "# ", "no 'items' to fill it"),
        ("{noun}", "boy", "no blank"),
        ("both = ", "Causal = { a = 'shown' }\nboth = ", "'scenes.Causal' stands twice"),
    ],
)
def test_a_slip_is_named_with_its_file_and_key(load, old, new, message):
    with pytest.raises(ChildsimError, match=f"design.toml.*{message}"):
        load(DESIGN.replace(old, new))


def places(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


WRITTEN = tomllib.loads(DESIGN)


@settings(max_examples=400)
@given(st.sampled_from(list(places(WRITTEN))), VALUES)
def test_any_value_anywhere_gives_trials_or_a_clear_error(load, built_in, place, value):
    design = table = copy.deepcopy(WRITTEN)
    for key in place[:-1]:
        table = table[key]
    table[place[-1]] = value
    try:
        loaded = load(tomli_w.dumps(design))
        stimuli = Stimuli([loaded], built_in.heard, built_in.world, LabParameters())
        assert protocol.conditions(stimuli)["label"].str.startswith("“").all()
    except ChildsimError as error:
        assert "design" in str(error).lower() and "\n" not in str(error)
