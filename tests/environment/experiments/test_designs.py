import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError
from childsim.corpora.text.sentences import sentences_of
from childsim.environment.experiments.designs import builtin_designs, load_design, load_designs
from childsim.environment.experiments.findings import load_findings
from childsim.environment.experiments.scripts import LabParameters
from childsim.environment.experiments.stimuli import Stimuli

DESIGN = """
name = "mine"
[scenes]
causal = { boy = "agent", girl = "patient" }
both = { boy = "agent", girl = "agent" }
[[conditions]]
name = "one"
sentence = "The boy is gorping the girl"
target = "causal"
other = "both"
"""
JUNK = st.sampled_from(["", "?!", 3, [], ["a b"], {}, {"x": "agent"}, True, "shown", "x " * 99])


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    def save(text, name="design.toml"):
        path = tmp_path_factory.mktemp("design") / name
        path.write_text(text, "utf-8")
        return path

    return save


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('target = "causal"', 'target = "casual"', "Did you mean 'causal'"),
        ("sentence =", "sentense =", "Unknown key 'conditions.1.sentense'. Did you mean"),
        ('"patient"', '"victim"', "scenes.causal.girl = victim .* agent, patient"),
        ('other = "both"', "", "'conditions.1.other' is missing"),
        ("The boy is gorping the girl", "?", "no words"),
        ('name = "mine"', "name = mine", "line 2"),
    ],
)
def test_a_bad_design_is_explained(write, old, new, message):
    with pytest.raises(ChildsimError, match=f"design.toml.*{message}"):
        load_design(write(DESIGN.replace(old, new)))


def test_letter_case_does_not_matter(write):
    shouted = (
        DESIGN.replace("agent", "Agent").replace("causal =", "Causal =").replace("target", "TARGET")
    )
    assert load_design(write(shouted)) == load_design(write(DESIGN))


def test_a_title_does_not_end_a_sentence():
    assert sentences_of("Look! Mr. Smith's gorping.") == [["look"], ["mr", "smith's", "gorping"]]


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(ChildsimError, match="Did you mean 'yuan-2012'"):
        load_design("yuan2012")


@given(
    st.sampled_from(["name", "scenes", "conditions", "taught", "novel", "sentence", "dialogue"]),
    JUNK,
)
def test_any_value_gives_stimuli_or_a_clear_error(write, built_in, key, value):
    design = tomllib.loads(DESIGN)
    (design["conditions"][0] if key in ("sentence", "dialogue") else design)[key] = value
    try:
        loaded = load_design(write(tomli_w.dumps(design)))
        assert Stimuli([loaded], built_in.heard, built_in.world, LabParameters()).trials
    except ChildsimError as error:
        assert "design.toml" in str(error)


def test_every_published_row_is_keyed_to_a_condition():
    findings = load_findings(load_designs(builtin_designs()))
    assert (len(findings), findings["mean"].count()) == (104, 96)
    assert (findings["condition"] != "").all()


def test_findings_may_be_saved_with_semicolons_and_decimal_commas(write):
    designs = load_designs(["naigles-1990"])
    text = "My data\nDesign;Condition;Age months;Mean;N\n\nNaigles-1990;Conjoined;24,5;0,41;12\n"
    row = load_findings(designs, write(text, "f.csv")).iloc[0]
    assert row[["condition", "month", "mean", "n"]].tolist() == ["conjoined", 25, 0.41, 12]
    with pytest.raises(ChildsimError, match="line 4: mean is '41'"):
        load_findings(designs, write(text.replace("0,41", "41"), "f.csv"))


def test_too_many_items_are_counted(write):
    items = "".join(f'[[items]]\nverb = "v{number}"\n' for number in range(501))
    with pytest.raises(ChildsimError, match="'items' has 501 entries, over the limit of 500"):
        load_design(write(DESIGN + items))
