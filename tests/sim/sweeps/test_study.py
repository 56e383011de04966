from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError
from childsim.sim.sweeps.axes import DEFAULTS
from childsim.sim.sweeps.plan import CellPlan, _batches, plan
from childsim.sim.sweeps.running import Shard
from childsim.sim.sweeps.study import read_study

EXAMPLES = Path(__file__).parents[3] / "examples"
DOSE = "input.utterances_per_month"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("study") / "study.toml"

    def read(text):
        file.write_text(text, "utf-8")
        return read_study(file)

    return read


def test_lists_make_a_grid(read):
    study = read(
        f'children = 3\n[set]\n"looking.attention" = 0.2\n'
        f'[vary]\n"{DOSE}" = [10, 20]\n"roles.feedback" = [2, "gold"]'
    )
    assert study.cells.to_numpy().tolist() == [[10, "2"], [10, "gold"], [20, "2"], [20, "gold"]]
    config = study.config(3)
    assert (config.input.utterances_per_month, config.roles.feedback) == (20, "gold")
    assert (config.looking.attention, study.runs) == (0.2, 12)


@pytest.mark.parametrize(
    "text",
    [
        "[vary]\nroles.feedback = [1, 2]",
        "[vary.roles]\nfeedback = [1, 2]",
        '\ufeff[Vary]\r\n" Roles.Feedback" = [1, 2,]\r\n',
    ],
)
def test_a_key_may_be_typed_in_any_way(read, text):
    assert read(text).cells.to_dict("list") == {"roles.feedback": [1, 2]}


def test_paths_are_relative_to_the_study_and_labelled_as_typed(read, tmp_path_factory):
    study = read('[vary]\ncorpus = ["corpora/Eve", ["a.cha", "b.cha"], []]')
    assert list(study.cells["corpus"]) == ["corpora/Eve", "a.cha, b.cha", "built-in"]
    (eve,) = study.config(0).corpus
    assert Path(eve).parents[2] == tmp_path_factory.getbasetemp()
    assert study.config(2).corpus == ()


def test_a_scenario_sets_several_parameters():
    study = read_study(EXAMPLES / "verb-final.toml")
    assert list(study.cells["language"][:2]) == ["verb-medial", "verb-final"]
    assert list(study.scenario_settings().iloc[1]) == [
        "conjoined-subjects-sov.toml",
        "SOV",
        "verb_finding",
    ]
    assert study.config(0).caregiver.word_order == "SVO"
    assert study.config(1).caregiver.word_order == "SOV"
    assert study.config(1).designs == (str(EXAMPLES / "conjoined-subjects-sov.toml"),)


@pytest.mark.parametrize(
    "name", ["amount-of-speech", "animacy-reliability", "sensitivity", "families"]
)
def test_the_examples_are_valid(name):
    study = read_study(EXAMPLES / f"{name}.toml")
    assert len({study.config(cell) for cell in study.cells.index}) == len(study.cells) > 1


def test_a_latin_hypercube_fills_each_stratum_once(read):
    study = read(
        f'[sample]\npoints = 10\n[vary]\n"roles.feedback" = [1, 2]\n'
        f'"input.dose_spread" = {{ low = 0, high = 1 }}\n'
        f'"input.age_window" = {{ low = 1, high = 10 }}\n'
        f'"{DOSE}" = {{ low = 1e4, high = 1e6, log = true }}'
    )
    first, second = (cells for _, cells in study.cells.groupby("roles.feedback"))
    assert sorted((first["input.dose_spread"] * 10).astype(int)) == list(range(10))
    assert sorted(first["input.age_window"]) == list(range(1, 11))
    assert sorted((np.log10(first[DOSE]) * 5).astype(int)) == list(range(20, 30))
    assert list(first[DOSE]) == list(second[DOSE])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("children = 2", r"needs a table \[vary\]"),
        ('[vary]\n"roles.feedback" = 2', r"goes under \[set\]"),
        ('[vary]\n"roles.feedback" = []', "empty list"),
        ('[vary]\n"roles.feedback" = [2, 2]', "lists 2 twice"),
        ('[vary]\n"roles.feedback" = [1]\nroles.feedback = [2]', "varied twice"),
        ('[vary]\n"roles.fedback" = [1, 2]', "Did you mean 'roles.feedback'"),
        ('[vary]\n"roles.feedback" = [7, 2]', r"cell 1 \(roles.feedback = 7\)"),
        ('[vary]\n"roles.feedback" = { low = 1, high = 3 }', "takes a list"),
        ('[vary]\n"input.dose_spread" = { low = 1, high = 0 }', "must be below"),
        ('[vary]\n"input.dose_spread" = { low = 0, high = 9 }', "not allowed"),
        ('[vary]\n"input.dose_spread" = { low = 0, high = 1, log = true }', "above 0"),
        ('[vary]\n"input.dose_spread" = { min = 0, high = 1 }', "Unknown key 'min'"),
        ("[vary]\nchildren = [1, 2]", "same children"),
        ("seed = 1\n[vary]\nseed = [1, 2]", "both set and varied"),
        ("seed = 1\n[set]\nseed = 2\n[vary]\nmonths = [[8, 9]]", "set twice"),
        ('[vary]\nchild = [{ name = "a" }]', "another name"),
        ("[vary]\ncase = [{ seed = 2 }]", "needs a name"),
        ("[sample]\npoints = 4\n[vary]\nseed = [1, 2]", "needs a range"),
        (
            '[sample]\nmethod = "Sobol"\npoints = 50\n[vary]\nseed = { low = 1, high = 9 }',
            "points = 64",
        ),
        (f"[sample]\npoints = {10**15}\n[vary]\nseed = {{ low = 1, high = 9 }}", "over the limit"),
        (f"children = 100000\n[vary]\nseed = {list(range(11))}", "over the limit"),
        ('[vary]\ncorpus = ["nowhere/at/all"]', "nowhere/at/all"),
        ('[vary]\nlearner = ["conor2009"]', "Did you mean 'connor2009'"),
    ],
)
def test_a_bad_study_is_refused_with_its_cause(read, text, message):
    with pytest.raises(ChildsimError, match=message):
        plan(read(text))


KEYS = st.sampled_from([*DEFAULTS, "low", "high", "log", "name", "roles", "case", "", "."])
NUMBERS = st.integers(-2, 40) | st.floats() | st.integers(-(2**63), 2**63 - 1)
VALUES = st.recursive(
    NUMBERS | st.booleans() | st.dates() | st.text("ab:./~\0 1", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
RANGES = st.fixed_dictionaries({"low": NUMBERS, "high": NUMBERS}, optional={"log": st.booleans()})


@given(
    st.fixed_dictionaries(
        {"vary": st.dictionaries(KEYS, st.lists(VALUES, max_size=3) | RANGES | VALUES, max_size=3)},
        optional={"set": VALUES, "sample": VALUES, "children": VALUES},
    )
)
def test_any_study_gives_cells_or_a_clear_error(read, values):
    with suppress(ChildsimError):
        study = read(tomli_w.dumps(values))
        assert len([study.config(cell) for cell in study.cells.index]) == len(study.cells) > 0


@given(
    st.lists(st.integers(0, 10**9), min_size=1, max_size=9), st.integers(1, 300), st.integers(1, 9)
)
def test_shards_hold_every_run_once(doses, children, shards):
    blank = CellPlan(*[None] * len(CellPlan._fields))
    batches = list(_batches([blank._replace(utterances=dose) for dose in doses], children))
    for first in (0, 1):
        shared = [Shard.parse(f"{i + first}/{shards}").share(batches) for i in range(shards)]
        runs = [(b.cell, child) for share in shared for b in share for child in b.children]
        assert sorted(runs) == [(c, child) for c in range(len(doses)) for child in range(children)]


@pytest.mark.parametrize("text", ["3", "5/4", "0/0", "-1/4", "a/b"])
def test_a_bad_shard_is_refused(text):
    with pytest.raises(ChildsimError, match="I/N"):
        Shard.parse(text)
